"""This checkout beside another, in turns, so that both meet the same machine.

    git worktree add ../released TAG
    python benchmarks/beside.py ../released [--rounds 15]

Each line gives the two medians, and the median of the ratios of each round.
"""

import argparse
import compileall
import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from interface import ENTER, RIGHT, Terminal

from tutor.locations import HOME_VARIABLE

HERE = Path(__file__).resolve().parents[1]
SAVE = "import interface; interface.save_game_in_its_third_deal()"
RANDOM_PLAY = """
import random, sys, time
from tutor.engine import apply, legal_actions, new_deal
from tutor.games import load_game
for line in sys.stdin:
    rules, rng, start = load_game(line.strip()).rules, random.Random(1), time.process_time()
    for _ in range(20):
        state = new_deal(rules, rng)
        while not state.over:
            state = apply(state, rng.choice(legal_actions(state)))
    print(time.process_time() - start, flush=True)
"""


class Checkout:
    def __init__(self, root: Path, home: Path) -> None:
        self.root, self.home, self.seconds = root, home, defaultdict(list)
        compileall.compile_dir(root / "tutor", quiet=1)
        self.enter()
        subprocess.run([sys.executable, "-c", SAVE], check=True)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.player = subprocess.Popen([sys.executable, "-c", RANDOM_PLAY], text=True, **pipes)

    def enter(self) -> None:
        os.chdir(self.root)
        os.environ["PYTHONPATH"] = os.pathsep.join([str(self.root), str(self.root / "benchmarks")])
        os.environ[HOME_VARIABLE] = str(self.home)

    def play(self, game: str) -> None:
        print(game, file=self.player.stdin, flush=True)
        self.seconds[f"20 random deals of {game}"].append(float(self.player.stdout.readline()))

    def open_app(self) -> Terminal:
        self.enter()
        terminal = Terminal(["-m", "tutor"], (80, 24))
        self.seconds["First frame"].append(terminal.wait_for("Settings") - terminal.started)
        terminal.rest()
        return terminal


def time_keys(checkouts: list[Checkout], rounds: int) -> None:
    terminals = [checkout.open_app() for checkout in checkouts]
    for terminal in terminals:
        terminal.press("r", "Play a(ny)? card")
    keys = [("Cursor", RIGHT, r"\[\d\]", 0.1)] * 4
    keys += [("Move", ENTER, "You play", 1.5), ("Undo", "u", "is turned up", 0.1)]
    for name, key, answer, rest in keys * rounds:
        for checkout, terminal in zip(checkouts, terminals, strict=True):
            checkout.seconds[name].append(terminal.press(key, answer)[0])
            terminal.rest(rest)
    for terminal in terminals:
        terminal.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("other", type=lambda path: Path(path).resolve())
    parser.add_argument("--rounds", type=int, default=15)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        both = [Checkout(root, Path(scratch, str(i))) for i, root in enumerate((HERE, args.other))]
        for game in ("bezique", "briscan", "brusquembille") * args.rounds * 3:
            for checkout in both:
                checkout.play(game)
        for checkout in both * args.rounds:
            checkout.open_app().close()
        time_keys(both, args.rounds)
        for checkout in both:
            checkout.player.communicate()
    for name, ours in both[0].seconds.items():
        theirs = both[1].seconds[name]
        ratio = statistics.median(a / b for a, b in zip(ours, theirs, strict=True))
        medians = (f"{statistics.median(each) * 1000:.1f} ms" for each in (ours, theirs))
        print(f"{name:<34}{' against '.join(medians)}, ratio {ratio:.2f}")


if __name__ == "__main__":
    main()
