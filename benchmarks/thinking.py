"""How long the coach takes over a move, a hint and a review, and its memory. Times are CPU time.

python benchmarks/thinking.py [DEALS [GAME...]]
"""

import random
import resource
import statistics
import sys
import time

from tutor.coach.advice import advise
from tutor.coach.review import review_deal
from tutor.engine import apply, legal_actions, new_deal, seating_for, view
from tutor.games import all_games, load_game
from tutor.players.roster import make_player


def timed(times, function, *arguments):
    start = time.process_time()
    answer = function(*arguments)
    times.append(time.process_time() - start)
    return answer


def slowest(times):
    percentile = statistics.quantiles(times, n=100, method="inclusive")[-1]
    return f"{percentile:.2f} s at the 99th percentile, {max(times):.2f} s at worst"


def measure(rules, players, deals):
    moves, hints, reviews = [], [], []
    coach, rng = make_player("coach"), random.Random(1)
    paired = rules.pairs and rules.partners == "opposite"
    for _ in range(deals):
        start = state = new_deal(rules, rng, seating_for(rules, players, paired))
        actions = []
        while not state.over:
            chosen = len(legal_actions(state)) > 1
            actions.append(timed(moves if chosen else [], coach, view(state)))
            if chosen and state.to_move == 1:
                timed(hints, advise, view(state))
            state = apply(state, actions[-1])
        timed(reviews, review_deal, start, actions, 0)
    print(f"{rules.id}, {players} players")
    print(f"  {len(moves)} moves: {slowest(moves)}\n  {len(hints)} hints: {slowest(hints)}")
    print(
        f"  review: {statistics.median(reviews):.1f} s, {max(reviews):.1f} s at worst", flush=True
    )


def main(deals, names):
    for game in map(load_game, names) if names else all_games():
        for players in sorted({min(game.rules.players), max(game.rules.players)}):
            measure(game.rules, players, deals)
    unit = 1 if sys.platform == "darwin" else 1024
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6:.0f} MB")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5, sys.argv[2:])
