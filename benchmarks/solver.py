"""Time the exact last eight tricks, every move valued, beside a plain memoised search.

python benchmarks/solver.py [GAME] [POSITIONS]
"""

import random
import statistics
import sys
import time
from functools import cache

from tutor.engine import Seat, Seating, State
from tutor.engine.tricks import beats, card_points, replies
from tutor.games import load_game
from tutor.players.solver import solve


def random_ending(rules, rng):
    faces = [card % 32 for card in rng.sample(range(64), 16)]
    cards = [face + 32 * (face in faces[:index]) for index, face in enumerate(faces)]
    seats = Seat(tuple(cards[:8])), Seat(tuple(cards[8:]))
    return State(rules, Seating(), seats, rng.randrange(4), None, (), 0)


def plain_search(state):
    """Minimax over sorted hands of faces, with a memo and no pruning. Returns values by face."""
    rules, trump = state.rules, state.trump
    last_trick = rules.last_trick if rules.last_trick_at == "deal" else 0

    def without(hand, card):
        index = hand.index(card)
        return hand[:index] + hand[index + 1 :]

    def after_lead(mine, theirs, led):
        rest, values = without(mine, led), []
        for reply in set(replies(rules, trump, rules.end_play, theirs, (led,))[0]):
            points, other = card_points(rules, (led, reply)), without(theirs, reply)
            if beats(rules, trump, reply, led):
                values.append(-points - best(other, rest))
            else:
                values.append(points + best(rest, other))
        return min(values)

    @cache
    def best(mine, theirs):
        return max(after_lead(mine, theirs, led) for led in set(mine)) if mine else last_trick

    mine, theirs = (tuple(sorted(card % 32 for card in seat.hand)) for seat in state.seats)
    return {led: after_lead(mine, theirs, led) for led in set(mine)}


def timed(function, state):
    start = time.process_time()
    answer = function(state)
    return answer, 1000 * (time.process_time() - start)


def main(game="bezique", positions=1000):
    rules, rng = load_game(game).rules, random.Random(1)
    quick, plain = [], []
    for _ in range(int(positions)):
        state = random_ending(rules, rng)
        (solution, ours), (expected, theirs) = timed(solve, state), timed(plain_search, state)
        assert {move.cards[0] % 32: v for move, v in solution.values.items()} == expected
        quick.append(ours)
        plain.append(theirs)
    median, baseline = statistics.median(quick), statistics.median(plain)
    print(
        f"{game}: median {median:.1f} ms, worst {max(quick):.0f} ms; plain search "
        f"{baseline:.1f} ms, worst {max(plain):.0f} ms; {baseline / median:.1f} times as fast"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
