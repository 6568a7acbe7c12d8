"""How long the referee takes to answer a key, in the real app on a pseudo-terminal (Linux only).

Hands are typed a key at a time. A key's time runs from writing it to the last byte of the redraw,
and each hand's answer is checked on an emulated screen. The app's processor time for each key is
given too, since that hardly depends on what else the machine is doing.

With `--hard` there is no terminal. It gives the processor time for the hardest hands that we could
construct, and for random hands of cards that combine, with part of the best order declared.

    python benchmarks/referee.py [--hands 20] [--hard]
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

from tutor.app.referee.enquiry import Enquiry
from tutor.app.referee.opinion import opinion_on
from tutor.engine.cards import HEARTS, code, codes
from tutor.games import all_games, load_game
from tutor.text import say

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
        headline = say(opinion_on(Enquiry(hand=hand), load_game().rules).ruling.headline)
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


def times(**counts):
    return " ".join(f"{name.replace('T', '10')} " * count for name, count in counts.items())


HARD_HANDS = (
    ("eight-pack", times(QS=5, JD=5), ""),
    ("eight-pack", times(QS=7, JD=7), ""),
    ("eight-pack", times(QS=8, JD=7), ""),
    ("eight-pack", times(QS=7, JD=7), "QS JD;" * 7),
    ("eight-pack", times(QS=7, JD=7), "QS JD;" * 7 + "QS QS JD JD;" * 3 + times(QS=5, JD=5)),
    ("eight-pack", times(QS=7, JD=4), "QS (JD);" * 4),
    ("eight-pack", times(KH=7, QH=7), ""),
    ("eight-pack", times(KH=7, QH=7), "KH QH;" * 33),
    ("eight-pack", times(KH=5, QH=5), "KH (QH);(KH) QH;" * 2),
    ("eight-pack", times(KH=2, QH=2), "KH QH;" * 33),
    ("eight-pack", times(KS=4, QS=5, JD=5), ""),
    ("eight-pack", times(AH=4, AS=4, AC=3, AD=3), ""),
    ("eight-pack", times(AH=8, AS=2, AC=2, AD=2), ""),
    ("eight-pack", times(AH=4, AS=4, AC=3, AD=3), "AH (AS) (AC) (AD);AS AC AD (AH);AH AS AC AD"),
    ("eight-pack", times(KH=4, QH=4, KS=2, QS=2, KC=1, KD=1), ""),
    ("eight-pack", times(KH=2, QH=2, KS=2, QS=2, KC=2, QC=2, KD=1, QD=1), ""),
    ("eight-pack", times(AH=2, TH=2, KH=4, QH=4, JH=2), ""),
    ("six-pack", times(QS=6, JD=5), ""),
    ("six-pack", times(KS=3, QS=4, JD=4), ""),
    ("six-pack", times(KH=5, QH=6), ""),
    ("rubicon", times(QS=4, JD=4), ""),
    ("rubicon", times(KS=4, QS=4), "KS QS;" * 9),
    ("pinochle", "KS QS KH QH KC QC KD QD JD AH 10H JH", ""),
    ("pinochle", "KS KS QS QS KH QH KC QC KD QD JD JD", ""),
    ("pinochle", "KS KS KH KH KC KC KD KD QS QH QC QD", ""),
    ("pinochle", "AH AH 10H 10H KH KH QH QH JH JH 9H", ""),
    ("bezique", "KS KS QS QS JD JD 7H", ""),
    ("bezique-three", times(QS=3, JD=3, KS=2), ""),
    ("bezique-four", times(QS=3, JD=3, KS=2), ""),
    ("briscan", "AH KH QH JH 10H", ""),
    ("polish", times(KS=2, KH=2, KC=2, KD=2, QS=2, QH=2, QC=2, QD=2, JD=2, AH=2, TH=2, JH=2), ""),
)


def answer(rules, hand, declared, trump):
    """The milliseconds that it took, and the ruling."""
    cards = {"open_cards": hand, "trick": "AS AC"} if rules.from_tricks else {"hand": hand}
    asked = Enquiry(trump=trump, declared=declared, **cards).under(rules)
    start = time.process_time()
    ruling = opinion_on(asked, rules).ruling
    return (time.process_time() - start) * 1000, ruling


def report_hand(name, hand, milliseconds, ruling):
    proved = all(getattr(note, "code", "") != "referee.plan.not_proved" for note in ruling.notes)
    outcome = f"{len(ruling.steps)} steps" if not ruling.fault else "impossible"
    print(f"{milliseconds:5.0f} ms  {name:<22}{outcome:<11}{'' if proved else 'UNPROVED '}{hand}")


def rich_hands(rules, rng, count):
    for _ in range(count):
        faces = rng.sample(["KH", "QH", "KS", "QS", "JD", "KC", "QC", "KD", "QD", "AH", "JH"], 11)
        pack = [code(card) for card in rules.pack]
        kinds = max(rng.randint(2, 8), -(-rules.hand // rules.packs))
        hand = " ".join(rng.sample([c for c in pack if c in faces[:kinds]], rules.hand - 1))
        steps = answer(rules, hand, "", HEARTS)[1].steps
        done = [step.argument("cards") for step in steps[: rng.randint(0, len(steps))]]
        yield hand, ";".join(" ".join(map(code, cards)) for cards in done)[:200].rpartition(";")[0]


def hard_hands(count):
    rng = random.Random(0)
    for game in all_games():  # The first answer also reads the game's file.
        answer(game.rules, "KH QH", "", HEARTS)
    for name, hand, declared in HARD_HANDS:
        rules = load_game(name).rules
        trumps = (HEARTS,) if rules.turn_up or declared else (HEARTS, None)
        slowest = max((answer(rules, hand, declared, t) for t in trumps), key=lambda each: each[0])
        report_hand(name, f"{hand} {declared}"[:100], *slowest)
    print(f"The slowest of {count} random rich hands:")
    for game in all_games() if count else ():
        rules = game.rules
        timed = [
            (*answer(rules, hand, declared, HEARTS), f"{hand} {declared}")
            for hand, declared in rich_hands(rules, rng, count)
        ]
        milliseconds, ruling, hand = max(timed, key=lambda each: each[0])
        report_hand(game.id, hand, milliseconds, ruling)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hands", type=int, default=20)
    parser.add_argument("--hard", action="store_true")
    args, rng = parser.parse_args(), random.Random(0)
    if args.hard:
        hard_hands(args.hands)
        return
    hands = [codes(rng.sample(range(64), 7)) for _ in range(args.hands)]
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"BEZIQUE_TUTOR_HOME": home, "TERM": "xterm-256color"}
        command = [
            sys.executable,
            "-c",
            "from tutor.frontends.terminal.app import run; run('referee')",
        ]
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        with subprocess.Popen(command, env=environment, **streams) as app:
            try:
                terminal = Terminal(ours)
                terminal.wait_for("Give")
                type_hands("Dealt hands", terminal, app.pid, hands)
                type_hands("Rich hands", terminal, app.pid, RICH_HANDS)
            finally:
                app.kill()


if __name__ == "__main__":
    main()
