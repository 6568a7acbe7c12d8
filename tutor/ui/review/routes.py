"""Ways into the review: `review` and `record:<path>`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from tutor.ui.activity_screen import ActivityScreen, screen_for
from tutor.ui.routes import Entry

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp


def open_route(app: "TutorApp", scheme: str, argument: str) -> ActivityScreen:
    from tutor.activities.review import routes

    return screen_for(routes.open_route(app.learner, scheme, argument))


def entries() -> Iterable[Entry]:
    yield Entry("Review a game", "review", "Where the points went, in a saved game or a record")
