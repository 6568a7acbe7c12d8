"""The coach's lead over `steady` in every rule set, on shuffles that training never saw.

    python benchmarks/strength.py [--cores N] [--deals N] [--seed N] [ROW...]

Rows are numbered from 1. All of them take about an hour on one core.
"""

import argparse
import time

from tutor.engine import seating_for
from tutor.games import load_game
from tutor.players.match import run_match

SEED = 2027
ROWS = (  # game, player, shuffles, players at the table, in pairs
    ("bezique", "coach", 3000, 2, False),
    ("bezique", "coach-quick", 3000, 2, False),
    ("bezique-standard", "coach", 100, 2, False),
    ("brusquembille", "coach", 100, 2, False),
    ("brusquembille-marriage", "coach", 100, 2, False),
    ("brisque", "coach", 60, 2, False),
    ("briscan", "coach", 60, 2, False),
    ("brusquembille", "coach", 50, 3, False),
    ("brusquembille-marriage", "coach", 50, 4, True),
    ("bezique", "gentle", 200, 2, False),
    ("bezique", "random", 200, 2, False),
    ("besigue-1847", "coach", 60, 2, False),
    ("rubicon", "coach", 50, 2, False),
    ("six-pack", "coach", 50, 2, False),
    ("eight-pack", "coach", 25, 2, False),
    ("polish", "coach", 15, 2, False),
    ("bezique-three", "coach", 90, 3, False),
    ("bezique-four", "coach", 50, 4, True),
    ("pinochle", "coach", 25, 2, False),
)
OWN_DRAWS_FROM = 12
"""From this row on, a seat draws the same cards in each play of a shuffle, to cancel more luck."""


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*", type=int, default=range(1, len(ROWS) + 1))
    parser.add_argument("--cores", type=int)
    parser.add_argument("--deals", type=int, help="instead of each row's own number")
    parser.add_argument("--seed", type=int, default=SEED)
    args = parser.parse_args()
    for number in args.rows:
        game, player, deals, players, paired = ROWS[number - 1]
        deals = args.deals or deals
        rules, start, cpu = load_game(game).rules, time.perf_counter(), time.process_time()
        seating = seating_for(rules, players, paired)
        how = {"seating": seating, "own_draws": number >= OWN_DRAWS_FROM, "workers": args.cores}
        result = run_match(rules, (player, "steady"), deals, args.seed, **how)
        took = f"{time.perf_counter() - start:.0f} s"
        if args.cores == 1:
            took += f" ({time.process_time() - cpu:.0f} s of CPU)"
        error = "" if result.standard_error is None else f" ± {result.standard_error:.1f}"
        print(
            f"{number}. {game}, {players} players{' in pairs' * paired}, {player}: "
            f"{result.mean:+.1f}{error} over {deals} shuffles in {took}",
            flush=True,
        )


if __name__ == "__main__":
    main()
