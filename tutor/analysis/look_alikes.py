"""The groups of cards in a hand that a learner might take for a declaration, rightly or not."""

from collections.abc import Iterator
from itertools import combinations

from tutor.engine import State, Verdict, ask
from tutor.engine.cards import (
    ACE,
    JACK,
    KING,
    QUEEN,
    SEVEN,
    Cards,
    codes,
    face_of,
    in_order,
    is_red,
    rank_of,
    suit_of,
)
from tutor.engine.combinations import RUN_ORDER


def look_alikes(state: State) -> list[str]:
    """Declarations in notation, from the hand of the player to move."""
    hand = in_order(map(face_of, state.seats[state.to_move].hand))
    sizes = (5,) if state.rules.sequence else (3, 4, 5)
    groups = [*_singles(hand), *_pairs(hand), *_fours(hand), *_suited(hand, sizes)]
    unique = {tuple(sorted(group)): group for group in groups}
    return [f"declare {codes(group)}" for group in unique.values()]


def spent_combinations(state: State) -> list[Verdict]:
    """The refusals of combinations that are held, but with a card that has been used up."""
    verdicts = (ask(state, action) for action in look_alikes(state))
    return [each for each in verdicts if each.rule == "reuse" and len(each.cards) == 1]


def _singles(hand: Cards) -> Iterator[Cards]:
    return ((face,) for face in hand if rank_of(face) in (SEVEN, ACE))


def _pairs(hand: Cards) -> Iterator[Cards]:
    for pair in combinations(dict.fromkeys(hand), 2):
        low, high = sorted(pair, key=rank_of)
        ranks = rank_of(high), rank_of(low)
        if ranks == (KING, QUEEN) and is_red(high) == is_red(low):
            yield high, low
        elif ranks == (QUEEN, JACK) and is_red(low) and not is_red(high):
            yield high, low
            if hand.count(high) == hand.count(low) == 2:
                yield high, high, low, low


def _fours(hand: Cards) -> Iterator[Cards]:
    for rank in sorted(set(map(rank_of, hand))):
        alike = tuple(face for face in hand if rank_of(face) == rank)
        if len(alike) >= 4:
            yield alike[:4]


def _suited(hand: Cards, sizes: tuple[int, ...]) -> Iterator[Cards]:
    """Cards of a suit that lie side by side, whether sorted for tricks or for runs."""
    for suit in sorted(set(map(suit_of, hand))):
        held = [face for face in dict.fromkeys(hand) if suit_of(face) == suit]
        for order in (held, sorted(held, key=lambda face: RUN_ORDER.index(rank_of(face)))):
            for size in sizes:
                for start in range(len(order) - size + 1):
                    yield tuple(order[start : start + size])
