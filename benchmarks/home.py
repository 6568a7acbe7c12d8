"""The processor time that Home takes, for a newcomer and for learners with more and more stored.

python benchmarks/home.py

"First" is a new process, from its first import to Home's scene. "Again" is each return to Home.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from tutor.lessons.outline import courses
from tutor.locations import HOME_VARIABLE
from tutor.puzzles.themes import themes
from tutor.store import lessons, marks, profiles
from tutor.store.store import Store

RUNS = 21
_TIMED = """
import time
start = time.process_time()
from tutor.app.navigator import Learner, Navigator
navigator = Navigator(Learner())
first = time.process_time()
navigator.go("home")
print(first - start, time.process_time() - first)
"""


def fill(folder, attempts):
    """The first three courses, sixty deals, and puzzles on every theme up to the present."""
    now, names = time.time(), list(themes())
    with closing(Store.open(folder)) as store:
        profile = profiles.current(store)
        with profile.transaction() as db:
            for course in courses()[:3]:
                for lesson in course.lessons:
                    for step in lesson.steps:
                        lessons.complete(profile, lesson.id, step.id)
            for deal in range(60):
                marks.save(profile, marks.DealMarks(str(deal), 80, 30, 0, {"ten-home": deal}))
            db.execute_many(
                "INSERT INTO attempts (profile, puzzle, game, kind, themes, solved, time) "
                "VALUES (?, ?, 'bezique', 'play', ?, ?, ?)",
                (
                    (profile.id, str(n % 4000), json.dumps([names[n % 40]]), n % 2, now - 600 * n)
                    for n in range(attempts)
                ),
            )


def milliseconds(folder):
    """The first run compiles the modules, as installing would."""
    bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{folder}/bytecode"}
    environment = os.environ | bytecode | {HOME_VARIABLE: str(folder)}
    command = [sys.executable, "-c", _TIMED]
    runs = [subprocess.check_output(command, env=environment).split() for _ in range(RUNS)]
    return [1000 * median(map(float, times)) for times in zip(*runs, strict=True)]


if __name__ == "__main__":
    for attempts in (0, 1_000, 100_000):
        with tempfile.TemporaryDirectory() as scratch:
            if attempts:
                fill(Path(scratch), attempts)
            first, again = milliseconds(scratch)
            who = f"{attempts} attempts" if attempts else "A newcomer"
            print(f"{who}: first {first:.1f} ms, again {again:.1f} ms")
