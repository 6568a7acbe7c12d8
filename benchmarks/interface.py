"""The app in a real pseudo-terminal: first frame, key presses and memory. Needs a POSIX system.

    python benchmarks/interface.py [--runs 9] [--size 80x24]

The first frame is timed from starting the process to the menu's last line arriving, in turns with
a bare Textual app. A key press is timed from writing the key to the arrival of what it changes.
"""

import argparse
import compileall
import fcntl
import os
import pty
import random
import re
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from contextlib import suppress
from pathlib import Path

import tutor
from tutor.app.play.new_game import Setup, TableSize
from tutor.app.play.saves import Autosave
from tutor.engine import legal_actions
from tutor.games import load_game
from tutor.locations import HOME_VARIABLE
from tutor.store import profiles, settings
from tutor.store.store import Store

BARE = """
from textual.app import App
from textual.widgets import Footer, Static
class Bare(App):
    def compose(self):
        yield Static("Settings")
        yield Footer()
Bare().run()
"""
RIGHT, ENTER, QUIT = "\x1b[C", "\r", "\x11"
ESCAPES = re.compile(r"\x1b\[[0-9;?<>$]*[a-zA-Z]")


class Terminal:
    """A Python process on the far side of a pseudo-terminal."""

    def __init__(self, arguments: list[str], size: tuple[int, int]) -> None:
        self.fd, far = pty.openpty()
        fcntl.ioctl(far, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [sys.executable, *arguments], stdin=far, stdout=far, stderr=far, env=environment
        )
        os.close(far)

    def wait_for(self, pattern: str) -> float:
        """The time at which the output has come to match `pattern`."""
        received, limit = b"", time.monotonic() + 10
        while not re.search(pattern, ESCAPES.sub("", received.decode(errors="replace"))):
            if not select.select([self.fd], [], [], max(0, limit - time.monotonic()))[0]:
                self.process.kill()
                shown = ESCAPES.sub("", received.decode(errors="replace"))
                raise TimeoutError(f"the app never showed {pattern!r}, only: {shown[-2000:]}")
            received += os.read(self.fd, 1 << 16)
        return time.perf_counter()

    def rest(self, quiet: float = 0.1) -> None:
        """Read on until nothing has come for a while."""
        while select.select([self.fd], [], [], quiet)[0]:
            if not os.read(self.fd, 1 << 16):
                return

    def processor_time(self) -> float:
        """Seconds that the main thread has run, which other programs disturb less. Linux only."""
        counts = Path(f"/proc/{self.process.pid}/schedstat")
        return int(counts.read_text().split()[0]) / 1e9 if counts.exists() else float("nan")

    def press(self, key: str, answer: str) -> tuple[float, float]:
        """The seconds to the answer: by the clock, and on the processor."""
        self.rest()
        used, start = self.processor_time(), time.perf_counter()
        os.write(self.fd, key.encode())
        return self.wait_for(answer) - start, self.processor_time() - used

    def close(self) -> float:
        """Quit, and return the peak memory in megabytes."""
        os.write(self.fd, QUIT.encode())
        with suppress(OSError):  # how Linux reports that the far side has closed
            self.rest(30)
        *_, usage = os.wait4(self.process.pid, 0)
        os.close(self.fd)
        return usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def first_frames(runs: int, size: tuple[int, int]) -> None:
    apps = {"bare Textual app": ["-c", BARE], "Bezique Tutor": ["-m", "tutor"]}
    seconds: dict[str, list[float]] = {name: [] for name in apps}
    megabytes = {}
    for _ in range(runs):
        for name, arguments in apps.items():
            terminal = Terminal(arguments, size)
            seconds[name].append(terminal.wait_for("Settings") - terminal.started)
            terminal.rest()
            megabytes[name] = terminal.close()
    medians = [statistics.median(each) for each in seconds.values()]
    for name, median in zip(apps, medians, strict=True):
        print(f"First frame, {name}: {median * 1000:.0f} ms, {megabytes[name]:.0f} MB")
    print(f"  ratio {medians[1] / medians[0]:.2f}")


def save_game_in_its_third_deal() -> None:
    """A game against the strongest player, far enough on that saving it is real work."""
    session, rng = (
        Setup(load_game().rules, TableSize(), "alone", "coach").begin(1),
        random.Random(1),
    )
    while len(session.deals) < 3 or (session.turn, session.state.phase) != ("person", "play"):
        if session.state.over:
            session.deal_again()
        else:
            session.act(rng.choice(legal_actions(session.state)))
    store = Store.open()
    profile = profiles.current(store)
    Autosave(profile).save(session)
    settings.put(profile, "warnings", False)
    store.close()


def key_presses(runs: int, size: tuple[int, int]) -> None:
    terminal = Terminal(["-m", "tutor"], size)
    terminal.wait_for("Resume game")
    terminal.press("r", "Play a(ny)? card")
    cursor = [terminal.press(RIGHT, r"\[\d\]") for _ in range(runs * 8)]
    moves = []
    for _ in range(runs * 2):
        terminal.press("h", r"Hint\.")
        moves.append(terminal.press(ENTER, "You play"))
        terminal.rest(1.5)
        moves.append(terminal.press("u", "is turned up"))
    for name, presses in [("cursor", cursor), ("move or undo", moves)]:
        clock, processor = (
            f"median {statistics.median(each) * 1000:.0f} ms, worst {max(each) * 1000:.0f} ms"
            for each in zip(*presses, strict=True)
        )
        print(f"Key press, {name}: {clock}; on the processor, {processor}")
    print(f"Peak memory, playing the coach with hints: {terminal.close():.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--size", default="80x24")
    args = parser.parse_args()
    width, height = map(int, args.size.split("x"))
    compileall.compile_dir(Path(tutor.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ[HOME_VARIABLE] = scratch
        save_game_in_its_third_deal()
        first_frames(args.runs, (width, height))
        key_presses(args.runs, (width, height))


if __name__ == "__main__":
    main()
