"""Ticking the games to compare."""

from collections.abc import Callable, Sequence

from tutor.activities.activity import Activity
from tutor.activities.scene import Option
from tutor.engine import message
from tutor.games import Game, all_games
from tutor.words import say

CHOOSE_GAMES = Option("choose-games", "Choose games", "g")
_DONE = Option("done", "Done", "d")
FEWEST = 2


def ticked(games: Sequence[Game], *toggled: str) -> list[Game]:
    """In the family's order, once the games with these ids have been ticked or unticked."""
    ids = {game.id for game in games} ^ set(toggled)
    return [game for game in all_games() if game.id in ids]


def tick_games(
    activity: Activity, games: Sequence[Game], then: Callable[[list[Game]], object]
) -> None:
    """Each choice ticks or unticks a game and asks again. `then` gets two games or more."""

    def answered(chosen: str) -> None:
        if chosen == _DONE.id:
            then(list(games))
        else:
            tick_games(activity, ticked(games, chosen), then)

    options = [
        Option(game.id, game.name, detail="ticked" if game in games else "") for game in all_games()
    ]
    enough = len(games) >= FEWEST
    text = say(message(f"history.ticking.{'enough' if enough else 'few'}", count=len(games)))
    activity.offer(CHOOSE_GAMES.label, text, [*[_DONE] * enough, *options], answered)
