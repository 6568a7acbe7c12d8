"""The routes `referee` and `referee:<rules>`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from textual.screen import Screen

from tutor.ui.routes import Entry

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp


def open_route(app: "TutorApp", scheme: str, argument: str) -> Screen[Any]:
    from tutor.activities import house_rules
    from tutor.progress import settings
    from tutor.ui.referee.screen import RULES_SETTING, RefereeScreen

    wanted = argument or settings.get(app.profile, RULES_SETTING, "")
    chosen = house_rules.find(app.profile, wanted, or_default=not argument)
    return RefereeScreen(house_rules.choices(app.profile), chosen.key)


def entries() -> Iterator[Entry]:
    yield Entry("Referee", "referee", "What can I declare? Who wins this trick? May I play this?")
