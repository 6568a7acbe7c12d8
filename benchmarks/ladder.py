"""Each step of the ladder: a level's lead over the one below, in points a deal.

    python benchmarks/ladder.py [--deals N] [--seed N] [--steps N...] [GAME...]

Every shuffle is played from each side, and a seat draws the same cards each time.
"""

import argparse
import time

from tutor.engine import seating_for
from tutor.games import load_game
from tutor.players.match import run_match
from tutor.players.roster import LEVELS

SEED = 2027


def step(rules, lower, deals, seed):
    """The lead of level `lower + 1` over level `lower`, with its standard error."""
    seating = seating_for(rules, rules.seats, rules.pairs and rules.seats == 4)
    names = LEVELS[lower], LEVELS[lower - 1]
    result = run_match(rules, names, deals, seed, seating=seating, own_draws=True, workers=1)
    return f"{result.mean:+,.0f} ± {result.standard_error:,.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=["bezique"])
    parser.add_argument("--deals", type=int, default=400)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument(
        "--steps", type=int, nargs="+", default=range(1, len(LEVELS)), help="by their lower levels"
    )
    args = parser.parse_args()
    for name in args.games:
        game, began = load_game(name), time.process_time()
        leads = " | ".join(step(game.rules, lower, args.deals, args.seed) for lower in args.steps)
        took = time.process_time() - began
        print(f"| {game.short_name} | {args.deals} | {leads} | {took:.0f} s of CPU", flush=True)


if __name__ == "__main__":
    main()
