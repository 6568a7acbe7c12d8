"""Solves many short endings at once, by dynamic programming over the cards left in each hand."""

from functools import cache
from itertools import combinations

import numpy as np

from tutor.players.learned.bits import Bools, Floats, Ints
from tutor.work import Steps

ILLEGAL = 2**11
"""Added for each tier of a reply. No ending is worth half as much, so the lowest tier is chosen."""


@cache
def _hands(size: int, left: int) -> tuple[Ints, Ints, Ints]:
    """Every hand of `left` of the cards: its bit mask, its cards, and the mask without each."""
    cards = np.array([*combinations(range(size), left)])
    masks = (1 << cards).sum(axis=1)
    return masks, cards.T, masks - (1 << cards.T)


class Endings:
    """The arrays are by leader, card led, reply and deal. A card is its slot in the hand."""

    def __init__(self, points: Floats, wins: Bools, tiers: Ints, last_trick: int) -> None:
        size, deals = points.shape[2:]
        self.wins, self.rows = wins, np.arange(deals)
        self.gain = (np.where(wins, -points, points) + ILLEGAL * tiers).astype(np.int16)
        self.held = np.full((2, deals), 2**size - 1)
        self.values = np.full((2, 2**size, 2**size, deals), last_trick, np.int16)
        """What the leader gains: by leader, the leader's hand, the other hand and deal."""

    def solve(self, done: float) -> Steps[None]:
        """Fill in `values`, from the last trick back. Yields `done` between short steps."""
        size, wins = self.gain.shape[1], self.wins
        for left in range(1, size):
            masks, cards, rest = _hands(size, left)
            # The axes are the card led, the reply, the leader's hand, the other hand and the deal.
            lead, reply = cards[:, None, :, None], cards[None, :, None, :]
            mine, theirs = rest[:, None, :, None], rest[None, :, None, :]
            on_lead = self.values[0, mine, theirs], self.values[1, mine, theirs]
            for seat in (0, 1):
                yield done
                keeps, loses = on_lead[seat], on_lead[1 - seat].transpose(1, 0, 3, 2, 4)
                later = keeps - wins[seat, lead, reply] * (keeps + loses)
                worst = (self.gain[seat, lead, reply] + later).min(axis=1)
                self.values[seat, masks[:, None], masks] = _without_tiers(worst).max(axis=0)

    def best_trick(self, leader: Ints) -> tuple[Ints, Ints]:
        """The best lead in each deal, and the best reply. Both are then out of the hands."""
        rows, bits = self.rows, 1 << np.arange(self.gain.shape[1])[:, None]
        mine, theirs = self.held[leader, rows], self.held[1 - leader, rows]
        after = (mine & ~bits)[:, None], (theirs & ~bits)[None]
        keeps = self.values[leader, after[0], after[1], rows]
        loses = self.values[1 - leader, after[1], after[0], rows]
        gain, wins = (np.where(leader, each[1], each[0]) for each in (self.gain, self.wins))
        values = np.where(theirs & bits, gain + np.where(wins, -loses, keeps), 10 * ILLEGAL)
        lead = np.where(mine & bits, _without_tiers(values.min(axis=1)), -ILLEGAL).argmax(axis=0)
        reply = values[lead, :, rows].argmin(axis=1)
        self.held[leader, rows] -= 1 << lead
        self.held[1 - leader, rows] -= 1 << reply
        return lead, reply


def _without_tiers(values: Ints) -> Ints:
    return np.asarray((values + ILLEGAL // 2 & ILLEGAL - 1) - ILLEGAL // 2)
