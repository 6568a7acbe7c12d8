"""Mine the bundled puzzles again: `python scripts/build_bank.py FOLDER`.

An id is made from the position, so the same puzzle always has the same one. Released ids must stay
in the bank: write to a new folder, and take from it what is wanted.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tutor.authoring.puzzles.candidates import PuzzleSource
from tutor.authoring.puzzles.choosing import spread
from tutor.authoring.puzzles.mining import Find, mine
from tutor.authoring.puzzles.writing import fingerprint
from tutor.exercises.puzzles.themes import themes
from tutor.games import load_game

SEED = 1
MOST_OF_A_VARIETY = 14


class Dig(NamedTuple):
    game: str
    source: PuzzleSource
    deals: int
    wanted: dict[str, int]
    """How many to keep of each sort: see `sort_of`."""


_RULES = {"may": 90, "score": 14, "differ": 12, "agree": 4, "find": 18, "first": 12, "legal": 12}
_BRISCAN = {"may": 26, "score": 4, "differ": 4, "agree": 1, "find": 4, "first": 6, "legal": 3}

PLAN = [
    Dig("bezique", "rules", 2500, _RULES),
    Dig("bezique", "ending", 4000, {"play": 70, "whole": 18}),
    Dig("bezique", "stock", 400, {"play": 36}),
    Dig("bezique", "early", 110, {"play": 28}),
    Dig("bezique-standard", "rules", 1200, {"may": 14, "differ": 4, "legal": 6}),
    Dig("bezique-standard", "ending", 200, {"play": 9, "whole": 2}),
    Dig("bezique-standard", "stock", 50, {"play": 4}),
    Dig("brusquembille", "rules", 100, {"may": 2, "differ": 2, "legal": 2}),
    Dig("brusquembille", "ending", 900, {"play": 16}),
    Dig("brusquembille", "stock", 400, {"play": 10}),
    Dig("brusquembille-marriage", "rules", 200, {"may": 8, "score": 2, "differ": 2}),
    Dig("brusquembille-marriage", "ending", 700, {"play": 12}),
    Dig("brusquembille-marriage", "stock", 700, {"play": 9}),
    Dig("brusquembille-marriage", "secret", 9000, {"secret": 5}),
    Dig("brisque", "rules", 500, {"may": 14, "score": 3, "differ": 3, "agree": 1, "legal": 3}),
    Dig("brisque", "ending", 150, {"play": 12}),
    Dig("brisque", "stock", 150, {"play": 4}),
    Dig("briscan", "rules", 600, _BRISCAN),
    Dig("briscan", "ending", 150, {"play": 12}),
]


def sort_of(find: Find) -> str:
    """The question, with two of them split further."""
    if find.puzzle.question == "versus":
        return "differ" if "games-differ" in find.variety else "agree"
    return "whole" if "last-eight" in find.idea.themes else find.puzzle.question


def dig(plan: Dig) -> list[Find]:
    found, made = [], Counter[str]()

    def wanted(variety: str, _: object) -> bool:
        return made[variety] < (2 if "games-agree" in variety else MOST_OF_A_VARIETY)

    for find in mine(load_game(plan.game).rules, SEED, [plan.source], range(plan.deals), wanted):
        found.append(find)
        made[find.variety] += 1
    return found


def write_bank(pools: Iterable[tuple[Dig, list[Find]]], folder: Path) -> None:
    files: dict[tuple[str, str], list[str]] = defaultdict(list)
    positions: set[str] = set()
    for plan, pool in pools:
        for sort, count in plan.wanted.items():
            fitting = (find for find in pool if sort_of(find) == sort)
            new = [find for find in fitting if fingerprint(find.puzzle) not in positions]
            for find in spread(new, count):
                positions.add(fingerprint(find.puzzle))
                files[plan.game, find.idea.themes[0]].append(find.text)
    for (game, theme), entries in files.items():
        path = folder / game / f"{theme}.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        heading = f"# {load_game(game).name}: {themes()[theme].title}\n"
        path.write_text("\n".join([heading, *entries]), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    write_bank(((plan, dig(plan)) for plan in PLAN), parser.parse_args().folder)
