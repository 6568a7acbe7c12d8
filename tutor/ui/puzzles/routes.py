"""The screens behind the routes into practice."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tutor.activities.puzzles import routes
from tutor.ui.activity_screen import ActivityScreen, screen_for
from tutor.ui.routes import Entry

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp


def open_route(app: "TutorApp", scheme: str, argument: str) -> ActivityScreen:
    return screen_for(routes.open_route(app.learner, scheme, argument))


def entries() -> Iterable[Entry]:
    return (Entry(*place) for place in routes.places())
