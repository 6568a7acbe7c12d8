"""The exact last eight tricks, compiled with Numba, to finish each deal of self-play.

The shipped solver is plain Python and too slow for a million deals. The tests check this one
against it.
"""

import numpy as np
from numba import njit

from tutor.players.learned.bits import CARDS, unpack
from tutor.players.learned.table import DealBatch

HAND = 8
FAR = 10_000
UNKNOWN = 2 * FAR
FACTS = "Tuple((int64[:, ::1], int64[::1], int64[:, :, ::1], boolean, int64, int32[:, ::1], int64))"


def exact_leads(table: DealBatch) -> np.ndarray:
    """For each deal whose stock has just gone: how far the leader comes out ahead."""
    rules = table.variant.rules
    hands = np.column_stack([table.hands[table.rows, table.mover ^ side] for side in (0, 1)])
    cards = np.nonzero(unpack(hands))[1].reshape(-1, 2, HAND) % CARDS % 32
    return _solve_all(
        np.sort(cards, axis=2).astype(np.int64),
        table.variant.worth.astype(np.int64),
        rules.end_play == "follow-win-trump",
        rules.last_trick if rules.last_trick_at == "deal" else 0,
    )


@njit
def _solve_all(cards, worth, must_win, last_trick):
    leads = np.empty(len(cards), np.float32)
    memo = np.full((2 << 2 * HAND, 3), -1, np.int32)  # deal, lower bound, upper bound
    masks = np.zeros((2, HAND, 3), np.int64)  # replies in suit, trumps, replies that win
    for deal in range(len(cards)):
        masks[:] = 0
        for side in range(2):
            for i, led in enumerate(cards[deal, side]):
                for j, reply in enumerate(cards[deal, 1 - side]):
                    same = reply // 8 == led // 8
                    masks[side, i, 0] |= same << j
                    masks[side, i, 1] |= (reply < 8) << j
                    masks[side, i, 2] |= (reply > led if same else reply < 8) << j
        facts = (cards[deal], worth, masks, must_win, last_trick, memo, deal)
        full = (1 << HAND) - 1
        low, high, guess = -FAR, FAR, 0
        while low < high:
            bar = max(guess, low + 1)
            guess = _search(facts, np.int64(0), full, full, bar)
            low, high = (guess, high) if guess >= bar else (low, guess)
        leads[deal] = guess
    return leads


@njit
def _recall(memo, key, deal, bar):
    """A bound already found in this deal that settles `bar`, or `UNKNOWN`."""
    if memo[key, 0] != deal:
        memo[key, 0], memo[key, 1], memo[key, 2] = deal, -FAR, FAR
    if memo[key, 1] >= bar:
        return memo[key, 1]
    return memo[key, 2] if memo[key, 2] < bar else UNKNOWN


@njit
def _legal(replies, theirs, must_win):
    legal = theirs & replies[0] or theirs & replies[1] or theirs
    return legal & replies[2] if must_win and legal & replies[2] else legal


@njit(f"int64({FACTS}, int64, int64, int64, int64)")
def _search(facts, side, mine, theirs, bar):
    """A bound on the leader's value that shows whether it reaches `bar`."""
    cards, worth, masks, must_win, last_trick, memo, deal = facts
    if not mine:
        return last_trick
    key = side << 2 * HAND | mine << HAND | theirs
    known = _recall(memo, key, deal, bar)
    if known != UNKNOWN:
        return known
    best = -FAR
    for i in range(HAND - 1, -1, -1):
        if not mine >> i & 1 or (i and mine >> i - 1 & 1 and cards[side, i - 1] == cards[side, i]):
            continue
        wins = masks[side, i, 2]
        legal = _legal(masks[side, i], theirs, must_win)
        worst = FAR
        for turn in range(2 * HAND):
            j, winning = turn % HAND, turn < HAND
            if not legal >> j & 1 or (wins >> j & 1) != winning:
                continue
            points = worth[cards[side, i]] + worth[cards[1 - side, j]]
            rest, other = mine ^ 1 << i, theirs ^ 1 << j
            if winning:
                value = -points - _search(facts, 1 - side, other, rest, 1 - bar - points)
            else:
                value = points + _search(facts, side, rest, other, bar - points)
            worst = min(worst, value)
            if worst < bar:
                break
        best = max(best, worst)
        if best >= bar:
            break
    memo[key, 1 if best >= bar else 2] = best
    return best
