"""Loading ahead of time, so that no screen waits for a file or an import."""

from collections.abc import Callable, Iterator
from importlib import import_module

from tutor.app.learner import Learner
from tutor.app.routes import ROUTES, open_route
from tutor.app.scene import Scene
from tutor.lessons.outline import outlines
from tutor.text.rendering import TEMPLATES, templates

_ROUTES = (
    *("learn", "lessons", "puzzles", "play", "referee", "crib", "mishap"),
    *("glossary", "laws", "explorer", "explorer:tour", "compare:two", "explorer:cards"),
    *("explorer:what-if/marriages", "explorer:tables", "explorer:timeline", "search:bezique"),
    "rules:bezique",
)


def warm_up(learner: Learner, prepare: Callable[[Scene], object]) -> Iterator[bool]:
    """Yields True after each short step. A front end takes the steps while the user is idle.

    `prepare` does whatever the front end would cache on first drawing a scene.
    """
    from tutor.games import game_ids, lineage, load_game

    for name in game_ids():
        yield bool(load_game(name).entries)
    for name in dict.fromkeys(target.partition(":")[0] for target in ROUTES.values()):
        yield bool(import_module(f"{__package__}.{name}"))
    for name in ("tutor.text.markdown", "tutor.reference.pages", "tutor.app.explorer.search"):
        yield bool(import_module(name))
    from tutor.formats.codes.packing import pack
    from tutor.puzzles.files import listings
    from tutor.reference.compare_pages import compare_rules, keys_of

    yield bool(listings())
    pack({}, 1)  # The first code has to read the primer.
    yield True
    yield bool(keys_of(lineage(), differing=True))
    yield bool(compare_rules(lineage(), keys_of(lineage(), differing=False)))
    for route in _ROUTES:
        scene = open_route(learner, route).scene()
        yield True
        prepare(scene)
        yield True


def load_everything(learner: Learner, prepare: Callable[[Scene], object]) -> None:
    """Every step of `warm_up`, and the lessons and templates too. For when nobody is waiting."""
    list(warm_up(learner, prepare))
    for lesson in outlines():
        open_route(learner, f"lesson:{lesson}")
    for file in TEMPLATES.glob("*.toml"):
        templates(file.stem)
