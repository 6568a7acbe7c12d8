"""Ways into a game: `play`, `play:<game>`, `games` and `game:<id>`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from tutor.activities.play import routes
from tutor.ui.activity_screen import ActivityScreen, screen_for
from tutor.ui.routes import Entry

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp


def open_route(app: "TutorApp", scheme: str, argument: str) -> ActivityScreen:
    return screen_for(routes.open_route(app.learner, scheme, argument))


def entries() -> Iterable[Entry]:
    yield Entry("Play", "play", "A new game, against the computer or a friend")
    yield Entry("Saved games", "games", "Resume, review or export a game; open a record")
    for route, name in routes.game_routes().items():
        yield Entry(f"Play {name}", route)


def start(app: "TutorApp", rules: Any) -> None:
    """Offer a new game under these very rules."""
    from tutor.activities.play.new_game import new_game_with

    app.push_screen(screen_for(new_game_with(app.learner, rules)))
