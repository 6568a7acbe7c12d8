"""Records in and out of the app."""

from typing import TYPE_CHECKING

from tutor.activities import user_files
from tutor.activities.play import saves as game_saves
from tutor.activities.play.session import GameSession
from tutor.engine import InputError
from tutor.ui.dialogs import Notice, OneOf, Prompt
from tutor.ui.widgets.choices import Choice

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp

_TITLE = "Open a record"


def export_record(app: "TutorApp", session: GameSession) -> None:
    try:
        text = game_saves.export(session)
    except InputError as error:
        app.tell(str(error), error=True)
    else:
        app.push_screen(Notice("Exported", text))


def ask_for_record(app: "TutorApp") -> None:
    """Offer the latest exports, or any other file by its path."""

    def typed(path: str | None) -> None:
        if path:
            app.go(f"record:{path}")

    def picked(path: str | None) -> None:
        if path == "":
            app.push_screen(Prompt("Which file holds the record?", title=_TITLE), typed)
        else:
            typed(path)

    latest = [Choice(str(path), path.name) for path in user_files.listed(".toml")[:8]]
    if latest:
        choices = [*latest, Choice("", "Another file…")]
        app.push_screen(OneOf("Which record?", choices, title=_TITLE), picked)
    else:
        picked("")
