"""Leaving out the proved positions that would be dull, or unfair to ask."""

from collections import Counter

from tutor.analysis.offers import shape_in
from tutor.exercises.puzzles.middle_game import best_of, reason
from tutor.exercises.puzzles.model import Puzzle

LEAST_PART = 3
"""If no kind of points makes this much of the gap, there is nothing to tell."""
WITH_A_FACT = 3
"""A reason's sentences: the answer, a fact of the cards, and the figures."""
MOST_OF_AN_ORDER = 4


class Editor:
    def __init__(self) -> None:
        self._orders = Counter[tuple[object, ...]]()

    def accepts(self, puzzle: Puzzle) -> bool:
        if puzzle.playouts[0].size < LEAST_PART:
            return False
        if puzzle.state.phase == "play" and len(reason(puzzle)) < WITH_A_FACT:
            return False
        return puzzle.state.phase != "declare" or self._is_new_order(puzzle)

    def _is_new_order(self, puzzle: Puzzle) -> bool:
        """Nearly all of these are the single bezique before the double."""
        pair = (best_of(puzzle), puzzle.playouts[0].action)
        shapes = [shape_in(puzzle.state, a).rule if a.kind == "declare" else a.kind for a in pair]
        self._orders[key := (puzzle.state.rules.id, *shapes)] += 1
        return self._orders[key] <= MOST_OF_AN_ORDER
