"""How long the referee takes to answer a key, in the real app on a pseudo-terminal (Linux only).

Hands are typed a key at a time. A key's time runs from writing it to the last byte of the redraw,
and each hand's answer is checked on an emulated screen. The app's processor time for each key is
given too, since that hardly depends on what else the machine is doing.

    python benchmarks/referee.py [--hands 20]
"""

import argparse
import os
import pty
import random
import select
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

import pyte

from tutor.activities.referee.enquiry import Enquiry
from tutor.activities.referee.opinion import opinion_on
from tutor.engine.cards import codes
from tutor.games import load_game
from tutor.words import say

QUIET = 0.15
"""Seconds without output after which a redraw is taken to be over."""

RICH_HANDS = (
    "KS KS QS QS JD JD 7H",
    "KS KS KH KH KD KC QS",
    "AH 10H KH QH JH 7H 7H",
    "QS QS QH QH JD JD KH",
)
"""Hands with many orders to weigh, which a random deal seldom gives."""


class Terminal:
    def __init__(self, descriptor):
        self.descriptor = descriptor
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self.screen)

    def press(self, key):
        """Seconds from the key to the end of what it draws."""
        start = last = time.perf_counter()
        os.write(self.descriptor, key.encode())
        drawn = b""
        while select.select([self.descriptor], [], [], QUIET if drawn else 30)[0]:
            drawn += os.read(self.descriptor, 1 << 16)
            last = time.perf_counter()
        self._stream.feed(drawn)
        return last - start

    def wait_for(self, text):
        """Whether the screen showed the text already."""
        already = True
        while not any(text in line for line in self.screen.display):
            already = False
            self.press("")
        return already


def processor_seconds(pid):
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def type_hands(name, terminal, pid, hands):
    elapsed, worked = [], []
    for hand in hands:
        for key in hand:
            before = processor_seconds(pid)
            elapsed.append(terminal.press(key))
            worked.append(processor_seconds(pid) - before)
        headline = say(opinion_on(Enquiry(hand=hand), load_game().rules).finding.headline)
        if not terminal.wait_for(headline):
            sys.exit("A redraw paused for too long to be timed. Try on a quieter machine.")
        terminal.press("\x15")  # Ctrl+U
    report(f"{name}, elapsed", elapsed)
    report(f"{name}, processor", worked)


def report(name, times):
    ordered = sorted(seconds * 1000 for seconds in times)
    print(
        f"{name}: {len(ordered)} keys, median {statistics.median(ordered):.0f} ms, "
        f"99th percentile {ordered[len(ordered) * 99 // 100]:.0f} ms, worst {ordered[-1]:.0f} ms"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hands", type=int, default=20)
    rng = random.Random(0)
    hands = [codes(rng.sample(range(64), 7)) for _ in range(parser.parse_args().hands)]
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"BEZIQUE_TUTOR_HOME": home, "TERM": "xterm-256color"}
        command = [sys.executable, "-c", "from tutor.ui.app import run; run('referee')"]
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        with subprocess.Popen(command, env=environment, **streams) as app:
            try:
                terminal = Terminal(ours)
                terminal.wait_for("Type or pick")
                type_hands("Dealt hands", terminal, app.pid, hands)
                type_hands("Rich hands", terminal, app.pid, RICH_HANDS)
            finally:
                app.kill()


if __name__ == "__main__":
    main()
