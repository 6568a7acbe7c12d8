"""The exact last eight tricks, compiled, to finish each deal of self-play.

The shipped solver is plain Python and too slow for a million deals. The tests check this one
against it.
"""

import numpy as np
from numba import from_dtype, int64, njit

from scripts.training.compiling import OPTIONS, compiled
from scripts.training.game import HAND
from tutor.engine.cards import FACE_COUNT
from tutor.players.learned.bits import index, lowest

FAR = 10_000
IN_SUIT, TRUMPING, WINNING = range(3)
SEARCH = np.dtype(
    [
        *((name, "i8") for name in ("serial", "must_win", "last_trick")),
        ("faces", "i8", (2, HAND)),
        ("worth", "i8", (2, HAND)),
        ("replies", "i8", (2, HAND, 3)),
        ("found_in", "i4", 2 << 2 * HAND),  # the serial of the search that `bounds` is from
        ("bounds", "i2", (2 << 2 * HAND, 2)),
    ]
)


@compiled
def exact_lead(rules: np.record, search: np.record, leader: int, follower: int) -> int:
    """How far the leader comes out ahead with these two hands."""
    search.serial += 1
    search.must_win, search.last_trick = rules.must_win, rules.last_of_deal
    _lay_out(rules, search, leader, follower)
    full = (1 << HAND) - 1
    low, high, guess = -FAR, FAR, 0
    while low < high:
        bar = max(guess, low + 1)
        guess = _search(search, 0, full, full, bar)
        low, high = (guess, high) if guess >= bar else (low, guess)
    return guess


@compiled
def _lay_out(rules: np.record, search: np.record, leader: int, follower: int) -> None:
    for side, hand in enumerate((leader, follower)):
        place = 0
        for face in range(FACE_COUNT):
            for _ in range((hand >> face & 1) + (hand >> face + FACE_COUNT & 1)):
                search.faces[side, place], search.worth[side, place] = face, rules.worth[face]
                place += 1
    search.replies[:] = 0
    for side in range(2):
        for i in range(HAND):
            for j in range(HAND):
                led, reply = search.faces[side, i], search.faces[1 - side, j]
                search.replies[side, i, IN_SUIT] |= (reply // 8 == led // 8) << j
                search.replies[side, i, TRUMPING] |= (reply < 8) << j
                search.replies[side, i, WINNING] |= (rules.beaten_by[led] >> reply & 1) << j


@compiled
def _legal(search: np.record, side: int, led: int, theirs: int) -> int:
    replies = search.replies[side, led]
    legal = theirs & replies[IN_SUIT] or theirs & replies[TRUMPING] or theirs
    return legal & replies[WINNING] if search.must_win and legal & replies[WINNING] else legal


@compiled
def _is_choice(search: np.record, side: int, cards: int, place: int) -> bool:
    """Whether the card is there, and is not the second of two alike."""
    twin = place and cards >> place - 1 & 1
    return cards >> place & 1 != 0 and not (
        twin and search.faces[side, place - 1] == search.faces[side, place]
    )


@njit(int64(from_dtype(SEARCH), int64, int64, int64, int64), **OPTIONS)
def _search(search: np.record, side: int, mine: int, theirs: int, bar: int) -> int:
    """A bound on the leader's value that shows whether it reaches `bar`."""
    if not mine:
        return search.last_trick
    key = side << 2 * HAND | mine << HAND | theirs
    if search.found_in[key] != search.serial:
        search.found_in[key] = search.serial
        search.bounds[key, 0], search.bounds[key, 1] = -FAR, FAR
    elif search.bounds[key, 0] >= bar or search.bounds[key, 1] < bar:
        return search.bounds[key, 0 if search.bounds[key, 0] >= bar else 1]
    best = -FAR
    for i in range(HAND - 1, -1, -1):
        if not _is_choice(search, side, mine, i):
            continue
        legal, wins = _legal(search, side, i, theirs), search.replies[side, i, WINNING]
        worst, untried = FAR, legal
        while untried and worst >= bar:
            reply = lowest(untried & wins or untried)
            untried ^= reply
            j = index(reply)
            if not _is_choice(search, 1 - side, legal, j):
                continue
            points = search.worth[side, i] + search.worth[1 - side, j]
            rest, other = mine ^ 1 << i, theirs ^ reply
            if reply & wins:
                value = -points - _search(search, 1 - side, other, rest, 1 - bar - points)
            else:
                value = points + _search(search, side, rest, other, bar - points)
            worst = min(worst, value)
        best = max(best, worst)
        if best >= bar:
            break
    search.bounds[key, 0 if best >= bar else 1] = best
    return best
