"""Ways into a game: `play`, `play:<game>`, `games` and `game:<id>`."""

from collections.abc import Iterator

from tutor.activities.activity import Activity
from tutor.activities.learner import Learner
from tutor.activities.routes import Destination
from tutor.games import all_games


def open_route(learner: Learner, scheme: str, argument: str) -> Activity:
    # The coach comes with these, and a mere list of the routes should not wait for it.
    from tutor.activities import house_rules
    from tutor.activities.play import saves
    from tutor.activities.play.game import GameActivity
    from tutor.activities.play.new_game import NewGame
    from tutor.activities.play.saved import SavedGames

    if scheme == "play":
        return NewGame(learner, argument and house_rules.find(learner.profile, argument).key)
    if scheme == "game" and argument:
        return GameActivity(learner, *saves.resume(learner.profile, argument))
    return SavedGames(learner)


def destinations() -> Iterator[Destination]:
    return (Destination(f"Play {game.name}", f"play:{game.id}") for game in all_games())
