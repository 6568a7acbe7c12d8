"""Ways into a game: `play`, `play:<game>`, `games`, `game:<id>` and two functions."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from tutor.engine import Rules, State
from tutor.games import all_games, game_of
from tutor.ui.routes import Entry

if TYPE_CHECKING:
    from textual.screen import Screen

    from tutor.activities.play.session import GameSession
    from tutor.ui.app import TutorApp


def open_route(app: "TutorApp", scheme: str, argument: str) -> "Screen[Any]":
    from tutor.activities import house_rules
    from tutor.activities.play import saves as game_saves
    from tutor.ui.play.saved import SavedGamesScreen
    from tutor.ui.play.screen import PlayScreen
    from tutor.ui.play.setup import SetupScreen

    if scheme == "play":
        return SetupScreen(argument and house_rules.find(app.profile, argument).key)
    if scheme == "game" and argument:
        return PlayScreen(*game_saves.resume(app.profile, argument))
    return SavedGamesScreen()


def entries() -> Iterable[Entry]:
    yield Entry("Play", "play", "A new game, against the computer or a friend")
    yield Entry("Saved games", "games", "Resume, review or export a game; open a record")
    for game in all_games():
        yield Entry(f"Play {game.name}", f"play:{game.id}")


def start(app: "TutorApp", rules: Rules) -> None:
    """Offer a new game under these very rules."""
    from tutor.ui.play.setup import SetupScreen

    game = game_of(rules)
    app.push_screen(SetupScreen(game.id, game if game.switched else None))


def play_from(
    app: "TutorApp",
    state: State,
    *,
    seat: int | None = None,
    opponent: str = "steady",
    title: str = "",
    done: Callable[["GameSession"], object] | None = None,
) -> None:
    """Play out one deal from `state`, unsaved, as `seat` (by default the player to move).

    `done` is given the session when the player leaves, whether or not the deal is over.
    """
    from tutor.activities.play.session import GameSession
    from tutor.ui.play.screen import PlayScreen

    person = state.to_move if seat is None else seat
    players = [None if each == person else opponent for each in range(len(state.seats))]
    session = GameSession.from_state(state, players)

    def left(_: None) -> None:
        if done:
            done(session)

    app.push_screen(PlayScreen(session, title=title), left)
