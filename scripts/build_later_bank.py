"""Mine the puzzles of the games with later rules: `python scripts/build_later_bank.py FOLDER`.

Each game has its own list of ideas, so that its puzzles are about what is new in it. As with
`build_bank.py`, write to a new folder: released ids must stay in the bank.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from tutor.authoring.puzzles.candidates import PuzzleSource
from tutor.authoring.puzzles.mining import Find, mine
from tutor.exercises.puzzles.idea_themes import PuzzleIdea
from tutor.exercises.puzzles.later.endings import has_own_endings
from tutor.exercises.puzzles.themes import themes
from tutor.games import load_game

SEED = 1
ENDING = "play"
"""Stands for an exact ending with any idea."""

PLAN: dict[str, tuple[int, dict[str, int]]] = {
    "besigue-1847": (700, {
        "may no-growing": 4, "may first-turn-no": 3, "may first-turn-yes": 2, "may couple-fixed": 2,
        "score five-cards": 3, "most win-and-spare": 4, "legal must-win": 2, ENDING: 4,
    }),
    "rubicon": (130, {
        "score marriage-makes": 5, "score sequence-makes": 1, "score trumps-taken": 4,
        "may before-trumps": 3, "score sequence-plain-suit": 4, "first first-trumps": 3,
        "may again-four": 5, "may again-suit": 2, "score again-suit": 2, "may again-bezique": 3,
        "score again-bezique": 1, "may again-marriage": 3, "may unbroken four": 4,
        "may unbroken suit": 2, "may unbroken bezique": 4, "may down-suit": 4,
        "may partners-change": 6, "may unbroken-marriage": 5, "score many-pairs": 3,
        "may down-bezique": 3, "first first-climb": 1, "most gap four 1": 8, "most gap suit 1": 5,
        "most gap suit 2": 4, "most gap bezique 1": 2, "most gap bezique 2": 3,
        "most win-and-spare": 3, "legal must-win": 3, ENDING: 7,
    }),
    "six-pack": (22, {
        "score trump-four": 5, "score alike-plain": 3, "score alike-early": 1, "may tens-plain": 2,
        "may trump-four": 1, "may down-four": 2, "first first-climb": 2, "first first-trumps": 1,
        "score many-pairs": 2, "score again-four": 1, "may unbroken four": 2,
        "most gap four 2": 4, "most gap bezique 3": 1, "most gap suit 2": 2, "most gap four 1": 2,
        "most gap bezique 2": 1, "most gap suit 1": 2, "score again-suit": 1,
        "legal must-win": 1, ENDING: 3,
    }),
    "eight-pack": (11, {
        "score trump-five": 3, "may trump-five": 2, "may five-plain": 3, "may down-four": 2,
        "score trump-four": 2, "score many-pairs": 2, "may down-bezique": 1, "first first-climb": 3,
        "score alike-plain": 2, "may tens-plain": 1, "may unbroken four": 1, "most gap four 3": 2,
        "most gap four 2": 2, "most gap bezique 3": 2, "most gap bezique 2": 1,
        "most gap suit 2": 2, "most gap four 1": 1, ENDING: 2,
    }),
    "polish": (40, {
        "may from-hand": 1, "score won-suit": 1, "score won-bezique": 1, "score won-four": 2,
        "score won-several": 2, "score won-seven": 2, "score won-spent": 2,
        "most bring-home suit 1": 1, "most bring-home suit 2": 2, "most bring-home four 1": 2,
        "most bring-home bezique 1": 2, "most give-nothing": 4, ENDING: 5,
    }),
    "bezique-three": (330, {
        "score many-pairs": 2, "may many-pairs": 1, "may again-double": 3, "may unbroken-double": 2,
        "may only-the-double": 4, "may down-bezique": 1, "most last-hand-spare": 5,
        "legal third-free": 3, "legal third-overtrump": 3, "legal third-trumped": 2,
        "legal third-beat": 3,
    }),
    "bezique-four": (70, {
        "may passed": 4, "score passed": 1, "may passed-spent": 3, "score many-pairs": 1,
        "most feed-partner": 4, "most last-hand-spare": 2, "legal beat-partner": 3,
        "legal trump-partner": 2, "legal third-undertrump": 2, "legal third-overtrump": 2,
    }),
    "pinochle": (90, {
        "may no-fresh-card": 3, "may one-fresh-card": 3, "first first-fresh": 3,
        "may suit-missing": 2, "may each-suit": 2, "score small-prize": 1, "may dix-now": 1,
        "may dix-second": 1, "may dix-wait": 1, "most win-and-spare": 2, "legal must-win": 2,
        ENDING: 4,
    }),
}  # fmt: skip
"""By game: the most deals to search, and how many of each variety to keep."""


def _sort(variety: str) -> str:
    return ENDING if variety.startswith(f"{ENDING} ") else variety


def dig(game: str) -> Iterator[Find]:
    most_deals, quota = PLAN[game]
    left, taken = Counter(quota), Counter[str]()

    rules = load_game(game).rules

    def wanted(variety: str, idea: PuzzleIdea) -> bool:
        if _sort(variety) != ENDING:
            return left[variety] > 0
        if has_own_endings(rules):
            return left[ENDING] > 0 and taken[variety] <= quota[ENDING] // 2
        return left[ENDING] > 0 and not taken[idea.themes[0]]

    deals = (deal for deal in range(most_deals) if left.total())
    sources: list[PuzzleSource] = ["rules", "ending"] if ENDING in quota else ["rules"]
    for find in mine(rules, SEED, sources, deals, wanted, several=True):
        if wanted(find.variety, find.idea):
            left[_sort(find.variety)] -= 1
            taken.update([find.variety, find.idea.themes[0]])
            yield find


def write_game(game: str, folder: Path) -> None:
    files: dict[str, list[str]] = defaultdict(list)
    for find in dig(game):
        files[find.idea.themes[0]].append(find.text)
    (folder / game).mkdir(parents=True, exist_ok=True)
    for theme, entries in files.items():
        heading = f"# {load_game(game).name}: {themes()[theme].title}\n"
        text = "\n".join([heading, *entries])
        (folder / game / f"{theme}.toml").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("games", nargs="*", help="by default, all of them")
    args = parser.parse_args()
    for name in args.games or PLAN:
        write_game(name, args.folder)
