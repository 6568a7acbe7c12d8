"""Keeps puzzles that call for the same thought far apart."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from tutor.coach.situation import situation_of
from tutor.engine import InputError
from tutor.puzzles.files import Listing, listings
from tutor.puzzles.ideas import idea_of
from tutor.puzzles.middle_game import argument
from tutor.puzzles.model import Puzzle
from tutor.puzzles.twins import change

MOST_READ = 24
"""How many of the nearest puzzles are read, in search of a thought not met lately."""
LATELY = 14
"""How many puzzles back a thought still feels familiar."""

_ALIKE = {
    "used up": (
        *("remarriage", "fifth", "bezique-used", "sequence-used"),
        *("marriage-after-sequence", "single-after-double"),
    ),
    "still fresh": ("shared", "marriage-second"),
    "find": ("find-spent", "find-face-up"),
    "no combination": ("tens-no", "bezique-wrong", "sequence-plain"),
    "grows": ("sequence-after-marriage", "double-after-single", "double-joined"),
    "order": ("first-small", "first-last-chance", "bezique-second"),
    "moment": ("moment-leading", "moment-late", "moment-last-chance", "exchange-on-turn"),
    "lead": ("late", "trump"),
    "lesser": ("throw",),
    "stop": ("stop-declaration",),
}
"""The cases and themes that a learner would take for one thought."""
_THOUGHTS = {case: thought for thought, cases in _ALIKE.items() for case in cases}


class Variety(NamedTuple):
    thought: str
    detail: str = ""
    """What sets the puzzle apart from others that call for the same thought."""


def least_familiar(nearest: Iterable[Listing], met: list[Variety]) -> Listing | None:
    """The first of a new variety whose thought was not met lately, or else the nearest to that."""
    last_met = {key: turn for turn, each in enumerate(met) for key in (each.thought, each)}

    def familiarity(listing: Listing) -> tuple[int, int]:
        variety = variety_of(listing)
        since = len(met) - last_met.get(variety.thought, -LATELY)
        return max(LATELY - since, 0), last_met.get(variety, -1)

    read = []
    for each in islice(_by_turns(nearest), MOST_READ):
        if familiarity(each) == (0, -1):
            return each
        read.append(each)
    return min(read, key=familiarity, default=None)


def _by_turns(nearest: Iterable[Listing]) -> Iterator[Listing]:
    """The first few of each theme, and then the rest, so that a large theme hides no small one."""
    taken, rest = Counter[tuple[str, ...]](), []
    for each in nearest:
        taken[each.themes] += 1
        if taken[each.themes] <= 2:
            yield each
        else:
            rest.append(each)
    yield from rest


@lru_cache(maxsize=256)
def variety_of(listing: Listing) -> Variety:
    """It takes no search."""
    try:
        case, detail = _case_of(listing.load())
    except InputError:  # It is raised again, and shown, if the puzzle is served.
        return Variety(listing.id)
    return Variety(_THOUGHTS.get(case, case), f"{case} {detail}")


def _case_of(puzzle: Puzzle) -> tuple[str, str]:
    if (twin := listings().get(puzzle.twin)) and (found := change(puzzle.seen, twin.load().seen)):
        return found.code.split(".")[2], ""
    if puzzle.playouts and (told := argument(puzzle)):
        at, tempting = situation_of(puzzle.seen), puzzle.playouts[0].action
        keeps_the_seven = at.exchange_is_open and any(map(at.is_seven, tempting.cards))
        about = [hope.shape.rule for hope in told.hopes[:1]]
        return "seven" if keeps_the_seven else told.case, f"{bool(at.seen.trick)} {about}"
    idea = None if puzzle.is_searched else idea_of(puzzle)
    return idea.case if idea else "".join(puzzle.themes[:1]), " ".join(puzzle.themes)
