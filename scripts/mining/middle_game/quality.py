"""Limits the puzzles of the commonest patterns."""

from collections import Counter

from tutor.analysis.offers import shape_in
from tutor.coach.situation import situation_of
from tutor.puzzles.middle_game import best_of
from tutor.puzzles.model import Puzzle

MOST_ALIKE = 4


class Editor:
    def __init__(self) -> None:
        self._patterns = Counter[tuple[object, ...]]()

    def accepts(self, puzzle: Puzzle) -> bool:
        if not (pattern := _pattern(puzzle)):
            return True
        self._patterns[key := (puzzle.state.rules.id, *pattern)] += 1
        return self._patterns[key] <= MOST_ALIKE


def _pattern(puzzle: Puzzle) -> tuple[str, ...]:
    """A key for the two over-common sorts: an order of declarations, and a late sure lead."""
    state, best = puzzle.state, best_of(puzzle)
    if state.phase == "declare":
        pair = (best, puzzle.playouts[0].action)
        return tuple(shape_in(state, a).rule if a.kind == "declare" else a.kind for a in pair)
    sure = not state.trick and not situation_of(puzzle.seen).beaters(best.cards[0])
    return ("sure lead", puzzle.playouts[0].part) if sure and puzzle.seen.draws_left == 2 else ()
