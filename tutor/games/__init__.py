"""The games as data: each rule with its value, source and grade."""

from tutor.games.catalogue import (
    DEFAULT_GAME,
    all_games,
    fill,
    game_ids,
    game_of,
    lineage,
    load_game,
    rules_in_force,
    with_options,
)
from tutor.games.game import GRADES, Entry, Evidence, Game
from tutor.games.topics import topics

__all__ = [
    "DEFAULT_GAME",
    "GRADES",
    "Entry",
    "Evidence",
    "Game",
    "all_games",
    "fill",
    "game_ids",
    "game_of",
    "lineage",
    "load_game",
    "rules_in_force",
    "topics",
    "with_options",
]
