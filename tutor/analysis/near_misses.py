"""The groups in a hand that look as if they might be declared. The engine says why they fail."""

from collections.abc import Iterator
from itertools import combinations

from tutor.engine import Rules
from tutor.engine.cards import (
    KING,
    QUEEN,
    RANKS,
    SUITS,
    TEN,
    Cards,
    Trump,
    face_mask,
    face_of,
    in_order,
    make_face,
    rank_of,
    suit_of,
)
from tutor.engine.combinations import SEQUENCE_RANKS
from tutor.engine.shapes import shapes
from tutor.games import load_game


def temptations(rules: Rules, trump: Trump, hand: Cards) -> list[Cards]:
    """Groups of faces, the likeliest to be tried first. Some may be perfectly legal."""
    faces = in_order(map(face_of, hand))
    held = face_mask(faces)
    own = [
        shape.faces for shape in shapes(rules, trump).values() if shape.mask & held == shape.mask
    ]
    groups = [
        *own,
        *_beziques_elsewhere(held),
        *_of_one_rank(faces),
        *_of_one_suit(rules, faces),
        *_odd_couple(faces),
    ]
    if len(faces) <= 2:
        groups.append(faces)
    return list({face_mask(group): group for group in groups}.values())


def _beziques_elsewhere(held: int) -> Iterator[Cards]:
    """What would be bezique under some trump, in the rules that the course teaches."""
    for trump in SUITS:
        for shape in shapes(load_game().rules, trump).values():
            if shape.category == "bezique" and shape.mask & held == shape.mask:
                yield shape.faces


def _of_one_rank(faces: Cards) -> Iterator[Cards]:
    for rank in reversed(RANKS):
        alike = [face for face in faces if rank_of(face) == rank]
        if len(alike) >= 4 or (len(alike) == 3 and rank in SEQUENCE_RANKS):
            # Different suits come first, so that the four is a good one if any is.
            different = list(dict.fromkeys(alike))
            twins = [face for face in different if alike.count(face) > 1]
            yield in_order([*different, *twins][:4])


def _of_one_suit(rules: Rules, faces: Cards) -> Iterator[Cards]:
    for suit in SUITS:
        top = tuple(face for rank in SEQUENCE_RANKS if (face := make_face(rank, suit)) in faces)
        if len(top) >= 4 or (rules.runs and len(top) == 3 and TEN in map(rank_of, top)):
            yield top


def _odd_couple(faces: Cards) -> Iterator[Cards]:
    """A king and a queen of different suits, if neither has a partner."""
    courts = [face for face in dict.fromkeys(faces) if rank_of(face) in (KING, QUEEN)]
    suits = [suit_of(face) for face in courts]
    single = [face for face in courts if suits.count(suit_of(face)) == 1]
    for pair in combinations(single, 2):
        if rank_of(pair[0]) != rank_of(pair[1]):
            yield pair
            return
