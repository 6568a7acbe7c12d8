"""Files past each limit, at the usual size and at ten times it, under a cap on time and memory.

    python benchmarks/limits.py

Each file goes to the real command, in a process of its own. Needs Linux, for the cap on memory.
"""

import json
import os
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from tutor.engine import apply, legal_actions, new_deal, next_deal
from tutor.formats.records import Deal, record_text
from tutor.games import with_options

CPU_SECONDS, MEMORY_MB = 10, 1000

# Only the command is measured: Python's start, the imports and the games' files come first.
_CHILD = """
import json, sys, time, tracemalloc
import tutor.cli.check, tutor.cli.progress
from tutor.__main__ import main
from tutor.games import all_games
all_games()
if sys.argv[1] == "memory":
    tracemalloc.start()
start = time.process_time()
status = main(sys.argv[2:])
print(json.dumps([status, time.process_time() - start, tracemalloc.get_traced_memory()[1]]))
"""

POSITION = 'turn_up = "9H"\nphase = "declare"\nsouth.hand = "KS QS KH QH 9C 8C 7D"\n'
QUESTION = f'question = "may"\naction = "declare KS QS"\n{POSITION}'
STEP = f'Declare a [[marriage]].\n```toml\ntask = "declare"\n{POSITION}```\n[Next](lesson:fours)\n'


class Result(NamedTuple):
    status: int
    said: str
    seconds: float
    megabytes: float


def lesson(steps, step=STEP):
    return "# Weddings\n" + "".join(f"## Step {number}\n{step}" for number in range(steps))


def puzzles(count, puzzle=QUESTION):
    return "".join(f'[[puzzle]]\nid = "p{number}"\n{puzzle}' for number in range(count))


def record(count):
    """So many deals of random play, with a target that they cannot reach."""
    rng, deals = random.Random(1), []
    state = new_deal(with_options("bezique", {"target": 10_000}).rules, rng)
    for _ in range(count):
        start, actions = state, []
        while not state.over:
            actions.append(rng.choice(legal_actions(state)))
            state = apply(state, actions[-1])
        deals.append(Deal(start, tuple(actions)))
        state = next_deal(state, rng)
    return record_text(deals)


def export(attempts=0, profiles=1):
    rows = [
        {"puzzle": f"p{n}", "game": "bezique", "kind": "play", "solved": n % 2, "time": 1.7e9 + n}
        for n in range(attempts)
    ]
    people = [{"name": f"Learner {n}", "attempts": rows} for n in range(profiles)]
    return json.dumps({"application": "bezique-tutor", "format": 1, "profiles": people})


def folder(files):
    return {f"{number}-lesson-{number}.md": lesson(1) for number in range(files)}


def task(block):
    return lesson(1, f"```toml\n{block}\n```\n")


_WIDE_ENDING = """question = "play"
proof = "exact"
trump = "H"
south.hand = "KS QS KH QH KC QC KD QD JD"
north.hand = "AS 10S AH 10H AC 10C AD JD QS"
options = {hand = 9, end_play = "free", declare_late = true}
"""
_WIDE_GOAL = """task = "goal"
goal = "points"
need = 5000
turn_up = "9H"
south.hand = "AS KS 8H 9C 8C JC 7D QD"
"""

PAST_A_LIMIT = {
    # What is too large: the file's ending, what it holds, and words of the refusal.
    "position, size": (".toml", lambda: "#" * 2_000_001, "limit of 2 MB"),
    "position, nesting": (".toml", lambda: "a = " + "[" * 1_000_000, "limit of 20"),
    "position, dotted key": (".toml", lambda: "a." * 900_000 + "a = 1", "limit of 20"),
    "position, digits": (".toml", lambda: "stock = 0x" + "f" * 1_000_000, "100 digits"),
    "position, cards": (".toml", lambda: f'trick = "{"AS " * 500_000}"\n{POSITION}', "300 cards"),
    "position, accents": (
        ".toml",
        lambda: 'game = "a' + "\u0301\u0316" * 200_000 + '"',
        "no game called",
    ),
    "record, actions": (
        ".toml",
        lambda: record(1).replace("actions = [", "actions = [" + '"pass",' * 1000),
        "1000 actions",
    ),
    "record, deals": (".toml", lambda: "[[deal]]\n" * 1001, "1000 deals"),
    "puzzles, count": (".toml", lambda: "[[puzzle]]\n" * 180_000, "10000 puzzles"),
    "puzzle, answers": (
        ".toml",
        lambda: puzzles(1, f'question = "find"\n{POSITION}answer = {["KS QS"] * 10_000}'),
        "100 answers",
    ),
    "puzzle, explanation": (
        ".toml",
        lambda: puzzles(1) + f'explanation = "{"{a " * 100_000}"',
        "2000 characters",
    ),
    "puzzle, proof": (".toml", lambda: puzzles(1, _WIDE_ENDING), "too many ways to play"),
    "lesson, size": (".md", lambda: "x" * 200_001, "limit of 0.2 MB"),
    "lesson, steps": (".md", lambda: lesson(10_000, ""), "200 steps"),
    "lesson, title": (".md", lambda: "# " + "[" * 190_000 + "\n## Step\n", "200 characters"),
    "lesson, passage": (".md", lambda: lesson(1, "[a](" * 45_000), "5000 characters"),
    "lesson, hint": (
        ".md",
        lambda: task(f'task = "winner"\ncards = "AS KS"\nhint = "{"[a](" * 45_000}"'),
        "5000 characters",
    ),
    "lesson, actions": (
        ".md",
        lambda: task(f'task = "watch"\n{POSITION}actions = {["pass"] * 101}'),
        "100 actions",
    ),
    "lesson, goal": (".md", lambda: task(_WIDE_GOAL), "too many ways to play"),
    "folder, files": ("", lambda: folder(2001), "2000 files"),
    "export, size": (".json", lambda: " " * 80_000_001, "limit of 80 MB"),
    "export, nesting": (".json", lambda: "[" * 1_000_000, "limit of 20"),
    "export, lists": (".json", lambda: "[" + "[]," * 20_000_000 + "[]]", "2,000,000 lists"),
    "export, profiles": (".json", lambda: export(profiles=501), "500 profiles"),
}

USUAL = {
    # What is counted: the file's ending, what it holds, and the usual count.
    "record, deals": (".toml", record, 5),
    "puzzles": (".toml", puzzles, 50),
    "lesson, steps": (".md", lesson, 15),
    "folder, lessons": ("", folder, 30),
    "export, attempts": (".json", export, 2_000),
}


def _cap():
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_MB * 10**6, MEMORY_MB * 10**6))


def capped(ending, content, measure="time"):
    """Give a file to `check`, or to `progress import`. `content` is a folder's if it is a dict."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, f"sample{ending}")
        if isinstance(content, dict):
            path.mkdir()
            for name, text in content.items():
                (path / name).write_text(text, "utf-8")
        else:
            path.write_text(content, "utf-8")
        words = ["progress", "import"] if ending == ".json" else ["check"]
        done = subprocess.run(
            [sys.executable, "-c", _CHILD, measure, *words, path],
            # NumPy sets memory aside for each core, which would count against the cap.
            env=os.environ | {"BEZIQUE_TUTOR_HOME": scratch, "OPENBLAS_NUM_THREADS": "1"},
            preexec_fn=_cap,
            capture_output=True,
            text=True,
            check=False,
        )
    if done.returncode:
        raise RuntimeError(f"it crashed or hit the cap ({done.returncode}): {done.stderr[-500:]}")
    status, seconds, peak = json.loads(done.stdout.splitlines()[-1])
    return Result(status, done.stdout + done.stderr, seconds, peak / 1e6)


def refusal(name):
    """Raises unless the file is refused in the expected words, within the cap."""
    ending, make, words = PAST_A_LIMIT[name]
    result = capped(ending, make())
    if result.status == 0 or words not in result.said:
        raise RuntimeError(f"{name} was not refused with {words!r}: {result.said[:500]}")
    return result


def main():
    print(f"Refused, under {CPU_SECONDS} s of processor time and {MEMORY_MB} MB:")
    for name in PAST_A_LIMIT:
        print(f"  {name:22} {refusal(name).seconds * 1000:6.0f} ms", flush=True)
    print("Accepted:")
    for name, (ending, make, usual) in USUAL.items():
        for count in (usual, 10 * usual):
            timed, traced = (capped(ending, make(count), what) for what in ("time", "memory"))
            if timed.status:
                raise RuntimeError(f"{name} was refused: {timed.said[:500]}")
            cost = f"{timed.seconds * 1000:6.0f} ms {traced.megabytes:6.1f} MB"
            print(f"  {name:18} {count:6} {cost}", flush=True)


if __name__ == "__main__":
    main()
