"""Leaving out the proved positions that would be dull, or unfair to ask."""

from collections import Counter

from tutor.analysis.offers import shape_in
from tutor.coach.phrases import action_message
from tutor.exercises.puzzles.middle_game import best_of, facts_for
from tutor.exercises.puzzles.model import Puzzle

LEAST_PART = 3
"""If no kind of points makes this much of the gap, there is nothing to tell."""
LEAST_SWING = 15
"""In deals of 100: how much oftener the declaration that decides a race is made, or stopped."""
MOST_OF_AN_ORDER = 4


def is_fair(puzzle: Puzzle) -> bool:
    """Whether the answer can be reasoned from the cards, and told in a few plain words."""
    best, tempting = best_of(puzzle), puzzle.playouts[0]
    if tempting.size < LEAST_PART:
        return False
    if puzzle.state.phase != "play":
        return True
    if tempting.for_the_game and abs(tempting.often[0] - tempting.often[1]) < LEAST_SWING:
        return False
    names = (action_message(puzzle.state, each) for each in (best, tempting.action))
    numbered = any(name.argument("card").code == "coach.card.one_of" for name in names)
    return bool(facts_for(puzzle, best)) and not numbered


class Editor:
    def __init__(self) -> None:
        self._orders = Counter[tuple[object, ...]]()

    def accepts(self, puzzle: Puzzle) -> bool:
        return puzzle.state.phase != "declare" or self._is_new_order(puzzle)

    def _is_new_order(self, puzzle: Puzzle) -> bool:
        """Nearly all of these are the single bezique before the double."""
        pair = (best_of(puzzle), puzzle.playouts[0].action)
        shapes = [shape_in(puzzle.state, a).rule if a.kind == "declare" else a.kind for a in pair]
        self._orders[key := (puzzle.state.rules.id, *shapes)] += 1
        return self._orders[key] <= MOST_OF_AN_ORDER
