"""The list of saved games."""

from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from tutor.activities.play import saves as game_saves
from tutor.engine import InputError
from tutor.formats.markdown import literal
from tutor.progress import games
from tutor.ui.dialogs import OneOf, make_sure
from tutor.ui.menu import MenuScreen, when
from tutor.ui.play.files import ask_for_record, export_record
from tutor.ui.review.routes import review_session
from tutor.ui.widgets.choices import Choice

_MOST_LISTED = 500


class SavedGamesScreen(MenuScreen):
    TITLE = "Saved games"
    INTRODUCTION = "Every game is saved here as you play. Choose one to resume or review it."
    HELP = (
        "Choose a game to resume it, review its finished deals, export it or delete it. An "
        "exported record is a text file that `bezique-tutor replay` reads, and that **o** opens "
        "in the review."
    )
    BINDINGS: ClassVar[list[BindingType]] = [Binding("o", "open", "Open a record file")]

    def menu(self) -> list[Choice]:
        saved = [
            Choice(game, when(game.updated), detail=game.summary)
            for game in games.recent(self.tutor.profile, _MOST_LISTED)
        ]
        return [*saved, Choice(None, "New game")]

    def chosen(self, game: games.Listed | None) -> None:
        if game is None:
            self.tutor.go("play")
            return
        choices = [
            Choice("resume", "See how it ended" if game.finished else "Resume"),
            Choice("review", "Review"),
            Choice("export", "Export the record"),
            Choice("delete", "Delete"),
        ]
        self.app.push_screen(OneOf(literal(game.summary), choices), partial(self._do, game))

    def _do(self, game: games.Listed, verb: str | None) -> None:
        def delete() -> None:
            games.delete(self.tutor.profile, game.id)
            self.reload()

        if verb == "resume":
            self.tutor.go(f"game:{game.id}")
        elif verb == "delete":
            question = f"Delete this game for good?\n\n{literal(game.summary)}"
            make_sure(self.app, question, "Delete", "Keep it", delete)
        elif verb:
            try:
                session, _ = game_saves.resume(self.tutor.profile, game.id)
            except InputError as error:
                self.tutor.tell(str(error), error=True)
            else:
                (review_session if verb == "review" else export_record)(self.tutor, session)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "open" or not self.tutor.served

    def action_open(self) -> None:
        ask_for_record(self.tutor)
