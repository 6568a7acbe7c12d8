"""Mine the bank's middle-game puzzles and twins: `python scripts/build_middle_game.py WORK FOLDER`.

WORK keeps what has been proved, so a run that is stopped goes on from there. FOLDER is laid out as
`puzzles/` is. Released ids must stay in the bank: write to a new folder, and take what is wanted.
Needs Numba.
"""

import argparse
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from scripts.middle_game.digging import Digger
from scripts.middle_game.plan import PLAN
from scripts.middle_game.shelving import write
from scripts.training.playouts import PlayOuts

SEED = 1


def mine(work: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    play_outs = PlayOuts()
    for dig in PLAN:
        digger = Digger(play_outs, dig, SEED)
        digger.run(work / f"{dig.name}.jsonl")
        found = f"{digger.made.total()} of {sum(dig.wanted.values())}"
        print(f"{dig.name}: {found}, after {time.process_time():.0f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    mine(args.work)
    write(args.work, SEED, args.folder)
