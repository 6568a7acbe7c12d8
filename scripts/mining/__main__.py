"""Mine the bundled content from self-play, into a new folder.

Copy what is wanted from FOLDER into `puzzles/`. The middle game and
the set deals need Numba: `uv run --group train python -m scripts.mining ...`.
"""

import argparse
import time
from importlib import import_module
from pathlib import Path

MINERS = {"bank": "bank", "middle-game": "middle_game.miner", "set-deals": "set_deals"}
"""The module of each. It is imported only if chosen, so that the bank does not need Numba."""


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.mining", description=__doc__)
    parser.add_argument("what", choices=MINERS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", default=(), help="these games, searches or plans")
    parser.add_argument("--limit", type=int, help="the most deals, or batches, in each search")
    args = parser.parse_args(argv)
    args.folder.mkdir(parents=True, exist_ok=True)
    miner = import_module(f"scripts.mining.{MINERS[args.what]}")
    count = miner.run(args.folder, args.seed, args.only, args.limit)
    print(f"Wrote {count} to {args.folder} in {time.process_time():.0f} s of CPU.")


if __name__ == "__main__":
    main()
