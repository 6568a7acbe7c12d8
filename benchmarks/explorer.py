"""How long each view of the explorer takes to answer, in the terminal and on the page.

    python benchmarks/explorer.py [--runs 5] [--cold]

The terminal is a real pseudo-terminal, which needs a POSIX system, and the page is in Chromium.
Each view is opened for the first time, after the pause on Home in which the app loads the history.
`--cold` leaves that pause out.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from interface import ENTER, RIGHT, Terminal
from playwright.sync_api import sync_playwright

from tests.web.host import built, hosted
from tests.web.phone import Tab, launch, new_phone
from tutor.locations import HOME_VARIABLE
from tutor.reference.content import what_ifs

UP, DOWN, BACK = "\x1b[A", "\x1b[B", "\x1b"
SLOWEST_QUESTION = str(list(what_ifs()).index("follow-suit") + 1)

# One walk from Home: a name, a key, and what shows that it was answered. No name, no timing.
KEYS = [
    ("History", "3", "Three cards"),
    ("Move in the tree", DOWN, "Step one|side by side"),
    ("An article", ENTER, "Step one"),
    ("", BACK, "Briscola"),
    ("The tour", "t", "card game for two"),
    ("The tour, next", "n", "theirs"),
    ("", BACK, "Briscola"),
    ("", UP + UP + RIGHT, "Compare"),
    ("Compare", ENTER, "Chips"),
    ("Step along the lineage", RIGHT, "Cards in hand"),
    ("All five", "a", "64"),
    ("All rules", "d", "The deal"),
    ("", BACK, "Briscola"),
    ("", RIGHT, "Try it"),
    ("Same cards", ENTER, "Cinq-cents"),
    ("Same trick", "w", "May play"),
    ("Same shuffle", "w", "matched"),
    ("Same shuffle, next trick", RIGHT, "trick 1"),
    ("What if", "w", "any game"),
    ("What if, a question", SLOWEST_QUESTION, "deals"),
    ("What if, first figures after that", "", "too soon"),
    ("What if, cancel", "c", "Cancelled"),
    ("", BACK, "any game"),
    ("", BACK, "Briscola"),
    ("", RIGHT, "Timeline"),
    ("Timeline", ENTER, "Leipzig"),
    ("Search", "/", "Type a term"),
    ("Search, first key", "j", "found"),
]
ADDRESSES = {
    "Profiles, as a control": "profiles",
    "History": "explorer",
    "An article": "article:step-marriage",
    "The tour": "explorer:tour",
    "The tour, next": "explorer:tour/2",
    "Compare": "compare:two",
    "Step along the lineage": "compare:brisque/briscan",
    "All five": "compare",
    "All rules": "compare//show=all",
    "Same cards": "explorer:cards",
    "Same trick": "explorer:trick",
    "Same shuffle": "explorer:tables",
    "What if": "explorer:what-if",
    "Timeline": "explorer:timeline",
    "Rules": "rules:bezique",
    "Search, first key": "search:j",
    "What if, a question": "explorer:what-if/follow-suit",
}
TIME_TO_DRAW = """(address) => new Promise((done) => {
  const start = performance.now();
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    requestAnimationFrame(() => done(performance.now() - start));
  });
  watcher.observe(document.querySelector("#app"), { childList: true, subtree: true });
  location.hash = `/${address}`;
})"""
Timings = Iterator[tuple[str, float]]


def in_the_terminal(cold: bool) -> Timings:
    terminal = Terminal(["-m", "tutor"], (80, 24))
    terminal.wait_for("Settings")
    time.sleep(0 if cold else 3)
    for name, key, answer in KEYS:
        if key:
            terminal.rest(0 if "cancel" in name else 0.35)  # or it may count as a doubled key
        used, start = terminal.processor_time(), time.perf_counter()
        os.write(terminal.fd, key.encode())
        taken = terminal.wait_for(answer) - start
        if name:
            yield f"Terminal: {name}", 1000 * taken
            yield f"Terminal, processor: {name}", 1000 * (terminal.processor_time() - used)
    terminal.close()


def thread_time(processes: list[int]) -> float:
    """Milliseconds that every thread of these processes has run. Linux only."""
    files = (file for each in processes for file in Path(f"/proc/{each}/task").glob("*/schedstat"))
    return sum(int(file.read_text().split()[0]) for file in files) / 1e6


def on_the_page(cold: bool) -> Timings:
    with sync_playwright() as playwright, hosted(built()) as server:
        browser = launch(playwright)
        tab = Tab(new_phone(browser), server.address, "/settings")
        running = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
        renderers = [each["id"] for each in running["processInfo"] if each["type"] == "renderer"]
        tab.page.wait_for_timeout(0 if cold else 15_000)
        for name, address in ADDRESSES.items():
            used = thread_time(renderers)
            taken = tab.page.evaluate(TIME_TO_DRAW, address)
            yield f"Page, processor: {name}", thread_time(renderers) - used
            yield f"Page: {name}", taken
            tab.page.wait_for_timeout(0 if cold else 500)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--cold", action="store_true")
    args, times = parser.parse_args(), defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ[HOME_VARIABLE] = scratch
        for _ in range(args.runs):
            for name, taken in (*in_the_terminal(args.cold), *on_the_page(args.cold)):
                times[name].append(taken)
    for name in sorted(times, key=lambda name: name.partition(":")[0]):
        each = times[name]
        print(f"{name}: median {statistics.median(each):.0f} ms, best {min(each):.0f} ms")


if __name__ == "__main__":
    main()
