"""Fast NumPy filters over batches of turns, so that the engine sees only promising ones."""

import numpy as np

from scripts.mining.middle_game.proofs import LEVEL, promising_lead
from tutor.engine.cards import ACE, JACK, KING, QUEEN, TEN, make_face
from tutor.players.learned.bits import TRUMPS, both_copies, of_ranks, once
from tutor.players.learned.encoded_rules import DECLARE, FOLLOW, LEAD, LOST, WON

HONOURS = of_ranks(JACK, QUEEN, KING, TEN, ACE)
ROYAL = of_ranks(KING, QUEEN) & TRUMPS
BEZIQUE = both_copies(make_face(QUEEN, 1), make_face(JACK, 2))
"""Under the family's rules, where neither card is ever a trump."""


def _cards(masks: np.ndarray, among: np.uint64) -> np.ndarray:
    return masks.astype(np.uint64) & among


def clear(turns: np.recarray) -> np.ndarray:
    """One, two or late in the deal three choices are level, and well ahead of the rest."""
    values, found = -np.sort(-turns["values"]), np.zeros(len(turns), bool)
    for count in (1, 2, 3):
        level = values[:, 0] - values[:, count - 1] <= LEVEL
        ahead = values[:, count - 1] - values[:, count] >= promising_lead(turns.left)
        found |= level & ahead & (turns.choices >= 2 * count) & (count < 3 or turns.left < 16)
    return found


def leading(turns: np.recarray) -> np.ndarray:
    return turns.step == LEAD


def replying(turns: np.recarray) -> np.ndarray:
    return turns.step == FOLLOW


def winning(turns: np.recarray) -> np.ndarray:
    return replying(turns) & (turns.standing == WON)


def ducking(turns: np.recarray) -> np.ndarray:
    return replying(turns) & (turns.standing == LOST)


def declaring(turns: np.recarray) -> np.ndarray:
    return turns.step == DECLARE


def playing(turns: np.recarray) -> np.ndarray:
    return turns.step != DECLARE


def closing(turns: np.recarray) -> np.ndarray:
    return turns.left <= 7


def late(turns: np.recarray) -> np.ndarray:
    return turns.left <= 11


def threatened(turns: np.recarray) -> np.ndarray:
    return np.bitwise_count(_cards(turns.theirs, HONOURS)) > 1


def plays_a_ten(turns: np.recarray) -> np.ndarray:
    return _cards(turns.card, of_ranks(TEN) & ~TRUMPS) > 0


def gives_up_a_hope(turns: np.recarray) -> np.ndarray:
    """The card played is one of a couple, a four or a sequence that can no longer be made."""
    live, card = turns.unseen | turns.hand, once(turns.card.astype(np.uint64))
    mates = (card & of_ranks(KING)) >> np.uint64(1) | (card & of_ranks(QUEEN)) << np.uint64(1)
    mates |= np.where(card & BEZIQUE, once(BEZIQUE) ^ card, 0).astype(np.uint64)
    dead = mates & ~once(live.astype(np.uint64)) > 0
    for rank in map(of_ranks, (JACK, QUEEN, KING, ACE)):
        held, left = (np.bitwise_count(_cards(cards, rank)) for cards in (turns.hand, live))
        dead |= (card & rank > 0) & (held > 1) & (left < 4)
    held, left = (np.bitwise_count(once(_cards(c, HONOURS & TRUMPS))) for c in (turns.hand, live))
    return (dead | (card & HONOURS & TRUMPS > 0) & (held > 2) & (left < 5)) & (turns.left > 5)


def _shows(turns: np.recarray, couple: np.uint64) -> np.ndarray:
    return np.bitwise_count(once(_cards(turns.theirs, couple))) == 2


def faces_a_couple(turns: np.recarray) -> np.ndarray:
    """The opponent shows the royal marriage or a bezique, and either can grow."""
    return _shows(turns, ROYAL) | _shows(turns, BEZIQUE)


def holds_a_killer(turns: np.recarray) -> np.ndarray:
    """The mover keeps the last of a card that most of a double or a sequence is waiting for."""
    kept, others = turns.hand & ~turns.card, turns.unseen | turns.theirs

    def of_sequence(cards: np.ndarray) -> np.ndarray:
        return np.bitwise_count(once(_cards(cards, HONOURS & TRUMPS)))

    def of_double(cards: np.ndarray) -> np.ndarray:
        return np.bitwise_count(_cards(cards, BEZIQUE))

    sequence = (of_sequence(turns.theirs) > 2) & (of_sequence(others | kept) == 5)
    double = (of_double(turns.theirs) > 2) & (of_double(others | kept) == 4)
    return sequence & (of_sequence(others) < 5) | double & (of_double(others) < 4)
