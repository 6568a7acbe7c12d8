"""The questions to try under the rules that Bezique lacks."""

import random
from collections.abc import Iterator

from tutor.analysis.offers import declarations
from tutor.engine import State, ask, legal_actions, write_action
from tutor.engine.cards import Cards, codes, face_of, in_order, rank_of
from tutor.engine.declarations import seven_of_trumps
from tutor.engine.settlement import brisque_count, settle
from tutor.engine.shapes import shapes_within
from tutor.engine.tricks import card_points
from tutor.exercises.puzzles import rulings
from tutor.exercises.puzzles.model import Question
from tutor.exercises.puzzles.takings import plays_last, richest, takings

LONGEST_ENDING = 5
CLEAR = 10
"""The least by which the richest card of a trick must lead."""


def rulings_to_try(state: State, rng: random.Random) -> Iterator[tuple[Question, str]]:
    rules, hand = state.rules, state.seats[state.to_move].hand
    if state.stock_gone and state.trick and len(hand) > 3:
        yield "legal", ""
    if plays_last(state) and not state.stock_gone:
        yield from _last_to_play(state)
    if state.turn_up is not None and seven_of_trumps(state) in set(map(face_of, hand)):
        yield "may", "exchange"
    if state.phase == "declare" or (rules.from_tricks and rng.random() < 0.1):
        for faces in _groups(state):
            action = f"declare {codes(faces)}"
            yield "may", action
            if ask(state, action).legal:
                yield "score", action
        if 2 <= len(declarations(state)) <= 4 and len(rulings.orders(state)) > 1:
            yield "first", ""


def _last_to_play(state: State) -> Iterator[tuple[Question, str]]:
    found, right = takings(state), richest(state)
    wrong = [taking.points for action, taking in found.items() if action not in right]
    if len(right) <= 2 < len(wrong) and found[right[0]].points - wrong[0] >= CLEAR:
        yield "most", ""
    if state.rules.from_tricks:
        yield from (("score", write_action(state, action)) for action in found)


def _groups(state: State) -> list[Cards]:
    """Each combination held, whether or not it may score, and what looks like a four or a five."""
    hand = state.seats[state.to_move].hand
    groups = [shape.faces for shape in shapes_within(state.rules, state.trump, hand)]
    for rank in state.rules.ranking[:5]:
        alike = in_order(face_of(card) for card in hand if rank_of(card) == rank)
        most_copies_first = tuple(sorted(alike, key=alike.count, reverse=True))
        groups += [in_order(most_copies_first[:size]) for size in (4, 5) if len(alike) >= size]
    return [faces for faces in dict.fromkeys(groups) if len(faces) > 1]


def is_fair_ending(state: State) -> bool:
    """Whether it is short, and the points that the solver plays for are what counts."""
    hand = state.seats[state.to_move].hand
    if not state.stock_gone or len(state.seats) > 2 or not 2 < len(hand) <= LONGEST_ENDING:
        return False
    return len(legal_actions(state)) > 1 and (
        not state.rules.rubicon_line or _last_trick_pays(state)
    )


def _last_trick_pays(state: State) -> bool:
    """Whether the last trick betters the mover's settlement, however the brisques may lie."""
    rules, me = state.rules, state.to_move
    every = card_points(rules, rules.pack) if brisque_count(rules) else 0

    def worth(taker: int) -> set[int]:
        scores = [s + rules.last_trick * (seat == taker) for seat, s in enumerate(state.scores)]
        results = (settle(rules, scores, (won, every - won)) for won in range(0, every + 1, 10))
        return {each.points if each.winner == me else -each.points for each in results}

    ours, theirs = worth(me), worth(1 - me)
    return len(ours) == len(theirs) == 1 and min(ours) > max(theirs)
