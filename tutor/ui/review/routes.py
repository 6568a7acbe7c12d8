"""Ways into the review: `record:<path>`, and from a game."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from tutor.ui.routes import Entry, RouteError

if TYPE_CHECKING:
    from textual.screen import Screen

    from tutor.activities.play.session import GameSession
    from tutor.ui.app import TutorApp


def open_route(app: "TutorApp", scheme: str, argument: str) -> "Screen[Any] | None":
    from tutor.activities.play import saves as game_saves
    from tutor.ui.review.screen import ReviewScreen

    if scheme == "review":
        app.go("games")
        return None
    deals = [deal for deal in game_saves.read_deals(argument) if deal.actions]
    if not deals:
        raise RouteError(f"{argument} holds no actions, so there is nothing to review.")
    return ReviewScreen(deals, range(len(deals[0].states[0].seats)))


def entries() -> Iterable[Entry]:
    yield Entry("Review a game", "review", "Where the points went, in a saved game or a record")


def review_session(app: "TutorApp", session: "GameSession") -> None:
    """Review a game's finished deals. One in progress would give away the hidden cards."""
    from tutor.activities.play.session import DealLog
    from tutor.ui.review.screen import ReviewScreen

    finished = [DealLog(d.states[0], d.actions) for d in session.deals if d.states[-1].over]
    if finished:
        app.push_screen(ReviewScreen(finished, session.people, learner=session.you))
    else:
        app.tell("A deal can be reviewed once it is over.")
