"""Sets of cards as 64-bit masks, many at a time. Suits are renamed so that trumps come first."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tutor.engine.cards import FACE_COUNT, RANKS, SEVEN, SUITS, make_face

Masks: TypeAlias = NDArray[np.uint64]
Floats: TypeAlias = NDArray[np.float32]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]

CARDS = 2 * FACE_COUNT
SECOND_PACK = np.uint64(FACE_COUNT)
"""The shift between the two copies of a card."""
NONE = np.uint64(0)
FIRST_PACK = np.uint64(2**FACE_COUNT - 1)
BIT = np.uint64(1) << np.arange(CARDS, dtype=np.uint64)


def count(cards: Masks) -> Ints:
    return np.bitwise_count(cards).astype(np.intp)


def both_copies(*faces: int) -> np.uint64:
    return np.uint64(sum(1 << face | 1 << face + FACE_COUNT for face in set(faces)))


def of_ranks(*ranks: int) -> np.uint64:
    return both_copies(*(make_face(rank, suit) for rank in ranks for suit in SUITS))


TRUMPS = both_copies(*RANKS)
TRUMP_SEVENS = both_copies(SEVEN)


def once(cards: Masks) -> Masks:
    """The faces that are there at least once."""
    return (cards | cards >> SECOND_PACK) & FIRST_PACK


def twice(cards: Masks) -> Masks:
    """The faces that are there twice."""
    return cards & cards >> SECOND_PACK & FIRST_PACK


def doubled(faces: Masks) -> Masks:
    """Both copies of these faces."""
    return faces | faces << SECOND_PACK


def one_of_each(cards: Masks) -> Masks:
    """The cards without the second copy of any face."""
    return cards & ~(cards << SECOND_PACK)


def lowest(cards: Masks) -> Masks:
    return cards & (~cards + 1)


def index(card: Masks) -> Ints:
    """The number of a single card; `CARDS` for none."""
    return count(card - 1)


def unpack(masks: NDArray[np.unsignedinteger[Any]]) -> NDArray[np.uint8]:
    """A row of noughts and ones for each row of masks."""
    little = np.ascontiguousarray(masks, dtype=masks.dtype.newbyteorder("<"))
    return np.unpackbits(little.view(np.uint8).reshape(len(masks), -1), axis=1, bitorder="little")
