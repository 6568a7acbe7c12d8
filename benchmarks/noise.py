"""Measure how far the coach's gap between two choices is from the gap in long play-outs.

    python benchmarks/noise.py GAME POSITIONS LAYOUTS [--last]

Positions come from `coach-quick` playing itself; `--last` takes the last trick of the stock. In
each, the best card and one of the next three are played out to the end of the deal in the same
layouts, by `steady` (with `--last`, `coach-quick`) and then the solver. The play-outs' own sampling
error is taken out of the figure reported. For Bezique, `judgement.py` is the better measure.
"""

import argparse
import random
import statistics

import numpy as np

from tutor.engine import apply, legal_actions, new_deal, view
from tutor.games import load_game
from tutor.players import solver
from tutor.players.appraisal import QUICK, TEACHING, appraise, noise
from tutor.players.match import play_out
from tutor.players.roster import make_player
from tutor.players.sampling import likely_layout
from tutor.players.tally import standing


def position(rules, rng, last):
    """A turn with three or more cards to choose from, and nothing else."""
    while True:
        states = []
        for _, state in play_out(new_deal(rules, rng), [make_player("coach-quick")] * 2):
            if state.stock_gone:
                break
            actions = legal_actions(state)
            only_cards = len(actions) > 2 and all(action.kind == "play" for action in actions)
            if only_cards and (state.last_of_stock or not last):
                states.append(state)
        if states:
            return rng.choice(states)


def play(seen, action, layouts, seed):
    rng, leads = random.Random(seed), []
    player = make_player("coach-quick" if seen.layout().last_of_stock else "steady")
    for _ in range(layouts):
        state = apply(solver.for_points(likely_layout(seen, rng)), action)
        while not state.stock_gone:
            state = apply(state, player(view(state)))
        leads.append(standing(state, seen.seat) + solver.value(state, seen.seat))
    return np.array(leads)


def report(method, threshold, rows):
    claimed, found, variance = map(np.array, zip(*rows, strict=True))
    error = max(0, np.mean((claimed - found) ** 2) - variance.mean()) ** 0.5
    called = found[claimed > threshold]
    print(
        f"{method}: {len(rows)} positions, error {error:.1f} (play-outs' own "
        f"{variance.mean() ** 0.5:.1f}); mean gap {claimed.mean():.1f}, in play-outs "
        f"{found.mean():.1f}; {(called > 0).sum()} of {len(called)} gaps over the threshold of "
        f"{threshold} were confirmed"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game")
    parser.add_argument("positions", type=int)
    parser.add_argument("layouts", type=int)
    parser.add_argument("--last", action="store_true")
    args = parser.parse_args()
    rules, rng, rows = load_game(args.game).rules, random.Random(1), {}
    for seed in range(args.positions):
        seen = view(position(rules, rng, args.last))
        appraisals = {each.method: each for each in (appraise(seen, e) for e in (QUICK, TEACHING))}
        first = next(iter(appraisals.values()))
        best, *rest = sorted(first.parts, key=first.value, reverse=True)
        other = rng.choice(rest[:3])
        gaps = play(seen, best, args.layouts, seed) - play(seen, other, args.layouts, seed)
        variance = statistics.variance(gaps.tolist()) / args.layouts
        for method, each in appraisals.items():
            claimed = each.value(best) - each.value(other)
            sign = 1 if claimed >= 0 else -1
            rows.setdefault(method, []).append((sign * claimed, sign * gaps.mean(), variance))
    for method, measured in rows.items():
        report(method, noise(method, rules), measured)


if __name__ == "__main__":
    main()
