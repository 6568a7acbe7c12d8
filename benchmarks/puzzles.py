"""Start-up and the next puzzle, as shipped and with ten times the bank and 100,000 attempts.

    python benchmarks/puzzles.py [--runs 9]

Both are timed in a real pseudo-terminal, in turns, each from its own copy of the app. The large
bank is the real one ten times over, under new ids.
"""

import argparse
import compileall
import os
import random
import re
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import chdir
from pathlib import Path

from interface import ENTER, Terminal

from tutor.locations import HOME_VARIABLE, content_root
from tutor.puzzles.check import check_puzzles
from tutor.puzzles.files import PATH_FILE, listings
from tutor.store import attempts, profiles, schedule
from tutor.store.attempts import Result
from tutor.store.store import Store

COPIES, ATTEMPTS, PRESSES = 10, 100_000, 12
REPEATS = 20
"""Attempts are recorded as the app does it, and then copied this many times over."""


def install(folder: Path, copies: int, tried: int) -> None:
    for name in ("tutor", "lessons", "puzzles"):
        shutil.copytree(content_root() / name, folder / name)
    compileall.compile_dir(folder / "tutor", quiet=1)
    for path in [path for path in folder.glob("puzzles/**/*.toml") if path.name != PATH_FILE]:
        text = path.read_text(encoding="utf-8")
        for copy in range(1, copies):
            renamed = re.sub(r'(?m)^id = "', f'id = "{copy}-', text)
            path.with_stem(f"{path.stem}-{copy}").write_text(renamed, encoding="utf-8")
    store, rng = Store.open(folder / "home"), random.Random(1)
    profile, bank = profiles.current(store), list(listings().values())
    with profile.transaction() as db:
        for number in range(tried // REPEATS):
            name, *details, _ = rng.choice(bank)
            result = Result(f"{rng.randrange(1, copies)}-{name}", *details, rng.random() < 0.7)
            attempts.record(profile, result, now=number)
            schedule.note(profile, result, now=number)
        db.execute_many(
            "INSERT INTO attempts SELECT * FROM attempts WHERE rowid <= ?",
            [(tried // REPEATS,)] * (REPEATS - 1),
        )
    store.close()


def visit(folder: Path, seconds: dict[str, list[tuple[float, float]]]) -> None:
    os.environ[HOME_VARIABLE] = str(folder / "home")
    with chdir(folder):
        terminal = Terminal(["-m", "tutor"], (80, 24))
    clock = terminal.wait_for("Settings") - terminal.started
    seconds["Start-up"].append((clock, terminal.processor_time()))
    terminal.press("1", "Glossary")
    seconds["Puzzle menu"].append(terminal.press("2", "Choose your own"))
    seconds["First puzzle"].append(terminal.press(ENTER, "Trumps"))
    for _ in range(PRESSES):
        terminal.rest(0.4)
        seconds["Next puzzle"].append(terminal.press("n", "Trumps"))
    terminal.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=9)
    runs = parser.parse_args().runs
    usual, large = defaultdict(list), defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        install(Path(scratch, "usual"), 1, 0)
        install(Path(scratch, "large"), COPIES, ATTEMPTS)
        for _ in range(runs):
            visit(Path(scratch, "usual"), usual)
            visit(Path(scratch, "large"), large)
    for index, measure in enumerate(("By the clock", "Processor time")):
        print(f"{measure + ', median (worst) ms':36}{'usual':>12}{'large':>12}   ratio")
        for name in usual:
            both = [[each[index] * 1000 for each in run[name]] for run in (usual, large)]
            cells = [f"{statistics.median(each):.0f} ({max(each):.0f})" for each in both]
            ratio = statistics.median(both[1]) / statistics.median(both[0])
            print(f"  {name:34}{cells[0]:>12}{cells[1]:>12}{ratio:8.2f}")
    start = time.process_time()
    count, _ = check_puzzles()
    print(f"Proving {count} puzzles: {time.process_time() - start:.1f} s of CPU time")


if __name__ == "__main__":
    main()
