"""Every activity has a name, such as `lesson:trumps`, by which any front end can open it.

Each area is a module with `open_route(learner, scheme, argument)`, imported when first asked for.
"""

from importlib import import_module

from tutor.activities.activity import Activity
from tutor.activities.learner import Learner
from tutor.engine import InputError

AREAS = {
    "lessons.routes": ("lesson", "lessons", "file"),
    "puzzles.routes": ("puzzle", "puzzles"),
    "play.routes": ("play", "game", "games"),
    "review.routes": ("review", "record"),
    "referee.routes": ("referee",),
    "scores.routes": ("scores",),
    "house_rules.routes": ("house-rules",),
    "profiles": ("profiles",),
    "reading": (
        *("explorer", "article", "rules", "rule", "term"),
        *("source", "search", "compare", "glossary"),
    ),
}


def open_route(learner: Learner, route: str) -> Activity:
    """Raises `InputError` if the route leads nowhere."""
    scheme, _, argument = route.partition(":")
    for area, schemes in AREAS.items():
        if scheme in schemes:
            module = import_module(f"tutor.activities.{area}")
            activity: Activity = module.open_route(learner, scheme, argument)
            return activity
    raise InputError(f"There is no place in the app called {route}.")
