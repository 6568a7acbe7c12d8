"""The routes `scores` (the list of sheets), `scores:new` and `scores:<rules>`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from textual.screen import Screen

from tutor.ui.routes import Entry

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp


def open_route(app: "TutorApp", scheme: str, argument: str) -> Screen[Any]:
    from tutor.activities import house_rules
    from tutor.progress import settings
    from tutor.ui.scores.past import PastGamesScreen
    from tutor.ui.scores.setup import RULES_SETTING, NewSheetScreen

    if not argument:
        return PastGamesScreen()
    as_last_time = argument == "new"
    wanted = settings.get(app.profile, RULES_SETTING, "") if as_last_time else argument
    chosen = house_rules.find(app.profile, wanted, or_default=as_last_time)
    return NewSheetScreen(house_rules.choices(app.profile), chosen.key)


def entries() -> Iterator[Entry]:
    yield Entry("Score keeper", "scores", "Keep the score of a game with real cards; past games")
