"""Loading the history ahead of time, so that none of its screens waits for a file or an import."""

from collections.abc import Iterator
from importlib import import_module

_MODULES = ("reading", "contents", "compare", "tour", "two_tables", "simulation")


def warm_up() -> Iterator[bool]:
    """Yields True after each short step. A front end takes the steps while the user is idle."""
    from tutor.games import game_ids, load_game

    for name in game_ids():
        yield bool(load_game(name).entries)
    for name in _MODULES:
        yield bool(import_module(f"tutor.app.explorer.{name}"))

    from tutor.reference import articles, content, laws, sources, tour

    for load in (
        *(sources.load_sources, articles.load_articles, laws.load_laws, tour.load_tour),
        *(content.family_tree, content.timeline, content.what_ifs, content.load_glossary),
    ):
        yield bool(load())
