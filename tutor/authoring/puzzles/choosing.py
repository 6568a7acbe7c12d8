"""Picking a varied few from many finds."""

from collections import Counter
from collections.abc import Hashable, Iterable

from tutor.authoring.puzzles.mining import Find
from tutor.exercises.puzzles.answers import answer_of


def spread(finds: Iterable[Find], count: int) -> list[Find]:
    """Up to `count` finds: every variety once, then yes against no, then theme against theme."""
    pool = [(find, _side(find)) for find in finds]
    taken = Counter[Hashable]()
    chosen: list[Find] = []

    def crowding(item: tuple[Find, str]) -> tuple[int, ...]:
        find, side = item
        theme = find.idea.themes[0]
        ahead = taken["yes"] - taken["no"]
        uneven = {"yes": ahead > 1, "no": ahead < -1}.get(side, False)
        met = taken[find.variety]
        return uneven, met > 0, taken[theme], taken[theme, side], met

    while pool and len(chosen) < count:
        find, side = pool.pop(min(range(len(pool)), key=lambda index: crowding(pool[index])))
        chosen.append(find)
        theme = find.idea.themes[0]
        taken.update([find.variety, theme, side, (theme, side)])
    return chosen


def _side(find: Find) -> str:
    return answer_of(find.puzzle)[0] if find.puzzle.question in ("may", "secret") else ""
