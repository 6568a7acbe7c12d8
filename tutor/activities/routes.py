"""Every activity has a name, such as `lesson:trumps`, by which any front end can open it.

Each area is a module with `open_route(learner, scheme, argument)`, imported when first asked for.
One with more than a few places to search for lists them in `destinations()`.
"""

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from tutor.engine import InputError

if TYPE_CHECKING:
    from tutor.activities.activity import Activity
    from tutor.activities.learner import Learner

HOME = "home"
FILE_SCHEMES = ("file", "record")
"""These read a file of this computer. No link may use them, nor anyone in a browser."""

AREAS = {
    "start": ("start",),
    "crib": ("crib",),
    "lessons.routes": ("lesson", "lessons", "file"),
    "puzzles.routes": ("puzzle", "puzzles"),
    "set_deals.routes": ("set-deal", "set-deals"),
    "counting.routes": ("counting",),
    "play.routes": ("play", "game", "games"),
    "review.routes": ("review", "record"),
    "referee.routes": ("referee",),
    "mishaps": ("mishap",),
    "scores.routes": ("scores",),
    "house_rules.routes": ("house-rules",),
    "profiles": ("profiles",),
    "restoring": ("backups",),
    "reading": (
        *("explorer", "article", "rules", "rule", "term"),
        *("source", "search", "compare", "glossary", "law", "laws"),
    ),
}


class Destination(NamedTuple):
    """A place that can be searched for."""

    title: str
    route: str
    help: str = ""


_DESTINATIONS = (
    Destination("Start here", "start", "One question, and then the lesson that suits you"),
    Destination("Crib", "crib", "The game on one page, to keep beside you or to print"),
    Destination("Set deals", "set-deals", "A few tricks with one plan to find, in three levels"),
    Destination("Counting drill", "counting", "Watch a deal, and say which cards have gone"),
    Destination("Play", "play", "A new game, against the computer or a friend"),
    Destination("Saved games", "games", "Resume, review or export a game; open a record"),
    Destination("Review a game", "review", "Where the points went, in a saved game or a record"),
    Destination("How you play", "review:trend", "Your grade and progress: points lost, by idea"),
    Destination("Referee", "referee", "What can I declare? Who wins this trick? May I play this?"),
    Destination("Something went wrong", "mishap", "A misdeal, a revoke, a wrong draw: the remedy"),
    Destination("Score keeper", "scores", "Keep the score of a game with real cards; past games"),
    Destination("House rules", "house-rules", "Choose the switches once, and name the set"),
    Destination("Profiles", "profiles", "Change learner; export, import or reset progress"),
    Destination("Backups", "backups", "Bring back progress from an automatic backup"),
)


def all_destinations() -> Iterator[Destination]:
    for area in ("lessons", "puzzles", "play"):
        yield from import_module(f"tutor.activities.{area}.routes").destinations()
    yield from _DESTINATIONS


def scheme_of(route: str) -> str:
    return route.partition(":")[0]


def open_route(learner: "Learner", route: str) -> "Activity":
    """Raises `InputError` if the route leads nowhere."""
    scheme, _, argument = route.partition(":")
    for area, schemes in AREAS.items():
        if scheme in schemes:
            module = import_module(f"tutor.activities.{area}")
            activity: Activity = module.open_route(learner, scheme, argument)
            return activity
    raise InputError(f"There is no place in the app called {route}.")
