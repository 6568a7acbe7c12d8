"""The computer players, by name. Each is given a view, so none can see a hidden card."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from tutor.engine import Action, InputError, View
from tutor.engine.errors import quoted, suggest
from tutor.players.appraisal import PLAYING, QUICK, choose
from tutor.players.copies import play_alike
from tutor.players.habits import (
    Habit,
    forgetting,
    hoarding,
    planning_nothing,
    play_with_habits,
    wasting_trumps,
)
from tutor.players.sampling import rng_for
from tutor.players.steady import play_at_random, play_steadily

Player: TypeAlias = Callable[[View], Action]

ABOUT = {
    "random": "Plays any legal card, and declares whatever it happens to hold.",
    "gentle": "Knows the rules but often misses the best card: for a first game.",
    "steady": "Keeps its combinations and guards its high cards, but counts nothing.",
    "coach-quick": "Weighs every card, remembers what has gone and plays the last tricks exactly.",
    "coach": "The strongest: it also deals the unseen cards many ways and looks ahead.",
    "level-1": "Plans nothing: it breaks up what it should keep, and throws its trumps about.",
    "level-2": "Collects its combinations, but wastes trumps on tricks that hold nothing.",
    "level-3": "Saves its trumps, but hoards cards that have nothing more to give.",
    "level-4": "Keeps the right cards and guards its aces and tens, but counts nothing.",
    "level-5": "Weighs every card as the coach does, but forgets what has gone.",
    "level-6": "The coach itself. It remembers every card, and looks ahead.",
}
NAMES = tuple(ABOUT)
LEVELS = tuple(name for name in NAMES if name.startswith("level-"))
"""The ladder of opponents, the weakest first. Each has lost one fault of the level below."""
BY_CHANCE = ("random", "gentle")
"""The players whose choices depend on a seed."""
NEAREST_LEVEL = {"steady": "level-4", "coach-quick": "level-6", "coach": "level-6"}
"""The other players are nearest to the first level."""
_HABITS: dict[str, tuple[Habit, ...]] = {
    "level-1": (hoarding, wasting_trumps, planning_nothing),
    "level-2": (hoarding, wasting_trumps),
    "level-3": (hoarding,),
}

GENTLE_CARE = 0.4
"""The share of its cards that `gentle` plays as `steady` would. The rest are random."""


def make_player(name: str, seed: int = 0) -> Player:
    """The player called `name`. With the same seed it always does the same in the same view."""
    if name not in ABOUT:
        raise InputError(f"no player is called {quoted(name)}. {suggest(name, NAMES)}")
    if name in _HABITS:
        return lambda seen: play_with_habits(seen, _HABITS[name])
    if name in ("steady", "level-4"):
        return play_steadily
    if name == "level-5":
        return partial(play_alike, player=lambda seen: choose(forgetting(seen), QUICK))
    if name == "level-6":
        return partial(play_alike, player=make_player("coach"))
    if name == "random":
        return lambda seen: play_at_random(seen, rng_for(seen, seed))
    if name == "gentle":
        return lambda seen: _play_gently(seen, seed)
    return lambda seen: choose(seen, QUICK if name == "coach-quick" else PLAYING)


def _play_gently(seen: View, seed: int) -> Action:
    rng = rng_for(seen, seed)
    return play_steadily(seen) if rng.random() < GENTLE_CARE else play_at_random(seen, rng)
