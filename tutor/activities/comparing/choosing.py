"""Ticking the games to compare."""

from collections.abc import Callable, Sequence

from tutor.activities.activity import Activity
from tutor.activities.scene import Option
from tutor.engine import message
from tutor.games import Game, all_games
from tutor.words import say

CHOOSE_GAMES = Option("choose-games", "Choose games", "g")
_DONE = Option("done", "Done", "d")


def tick_games(
    activity: Activity, games: Sequence[Game], then: Callable[[list[Game]], object]
) -> None:
    """Each choice ticks or unticks a game and asks again. `then` gets two games or more."""

    def answered(chosen: str) -> None:
        if chosen == _DONE.id:
            then(list(games))
        else:
            ticked = {game.id for game in games} ^ {chosen}
            tick_games(activity, [game for game in all_games() if game.id in ticked], then)

    options = [
        Option(game.id, game.name, detail="ticked" if game in games else "") for game in all_games()
    ]
    enough = len(games) > 1
    text = say(message(f"history.ticking.{'enough' if enough else 'few'}", count=len(games)))
    activity.offer(CHOOSE_GAMES.label, text, [*[_DONE] * enough, *options], answered)
