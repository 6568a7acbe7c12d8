"""The route `house-rules`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from textual.screen import Screen

from tutor.ui.routes import Entry

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp


def open_route(app: "TutorApp", scheme: str, argument: str) -> Screen[Any]:
    from tutor.activities.house_rules.routes import open_route
    from tutor.ui.activity_screen import screen_for

    return screen_for(open_route(app.learner, scheme, argument))


def entries() -> Iterator[Entry]:
    yield Entry("House rules", "house-rules", "Choose the switches once, and name the set")
