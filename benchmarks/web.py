"""The web page in Chromium, at a phone's size, on loopback held to 5 Mbit/s with 100 ms of delay.

    python benchmarks/web.py [--runs 3] [--only visits|taps]

Times are taken inside the page: from the start of loading, or from a tap, to the frame that shows
the answer. Bytes are those that the server sent.
"""

import argparse
import random
import statistics
import sys
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from playwright.sync_api import Browser, sync_playwright

from tests.web.host import built, hosted
from tests.web.learner import offered
from tests.web.phone import Tab, launch, new_phone
from tests.web.test_every_screen import WALKS
from tutor.app.start import FIRST_LESSON
from tutor.games import all_games

SECONDS_A_STEP = 4
FIRST_STEPS = (
    ["Next"],
    ["ten of diamonds", "Next"],
    ["eight of clubs", "Next"],
    ["nine of diamonds", "Finish"],
)
MOVES = 12
STOPWATCH = """
self.times = {};
const note = (name) => requestAnimationFrame(() => { times[name] ??= performance.now(); });
self.restart = () => { self.times = { tap: performance.now() }; };
addEventListener("click", restart, true);
new MutationObserver((changes) => {
  const root = document.documentElement;
  if (!root || !document.querySelector("header")) return;
  const redrawn = changes.some((change) => change.target.id === "app" && change.addedNodes.length);
  if (redrawn && !root.hasAttribute("data-opening")) note("drawn");
  if (!root.hasAttribute("data-starting")) note("python");
  if (document.querySelector(".prompt.note")?.textContent.startsWith("Hint.")) note("hint");
}).observe(document, { childList: true, subtree: true, attributeFilter: ["data-starting"] });
"""
Figures = dict[str, list[float]]


def since(tab: Tab, name: str) -> float:
    tab.page.wait_for_function(f"() => times.{name}")
    return tab.page.evaluate(f"times.{name} - (times.tap ?? 0)") / 1000


def first_lesson(tab: Tab) -> float:
    """The longest wait of someone who takes a few seconds over each step."""
    waits = []
    for taps in FIRST_STEPS:
        for name in taps:
            tab.page.wait_for_timeout(1000 * SECONDS_A_STEP / len(taps))
            card = tab.page.locator(f'button.card[aria-label^="{name}"]')
            (card if " of " in name else tab.button(name)).tap()
            waits.append(since(tab, "drawn"))
    return max(waits)


def visits(browser: Browser, figures: Figures) -> None:
    with hosted(built()) as server, new_phone(browser) as phone:
        server.delay, server.bytes_a_second = 0.1, 5e6 / 8
        phone.add_init_script(STOPWATCH)
        tab = Tab(phone, server.address, FIRST_LESSON, wait=False)
        figures["From the link to the first lesson, s"].append(since(tab, "drawn"))
        figures["Longest wait in the first lesson, s"].append(first_lesson(tab))
        tab.page.wait_for_function("() => navigator.serviceWorker.controller")
        figures["Downloaded in all, MB"].append(server.bytes_sent / 1e6)
        tab.go("lesson:tonight-scoring")
        tab.wait_for_snapshot()
        for _ in range(3):
            address = tab.page.url
            tab.page.goto("about:blank")
            tab.page.goto(address)
            figures["A later visit, until it is shown, s"].append(since(tab, "drawn"))
            figures["A later visit, until it answers, s"].append(since(tab, "python"))
            tab.page.wait_for_timeout(1000)


def taps(browser: Browser, figures: Figures) -> None:
    """Every screen is opened, and every game played for a few moves, at a person's pace."""
    times, rng = {}, random.Random(1)
    with hosted(built()) as server, new_phone(browser, reduced_motion="reduce") as phone:
        phone.add_init_script(STOPWATCH)
        tab = Tab(phone, server.address)
        tab.page.wait_for_timeout(15_000)  # Home is read, and the rest of the tutor loads.
        for route in dict.fromkeys(walk.partition(" > ")[0] for walk in WALKS):
            tab.page.evaluate("restart()")
            tab.go(route)
            times[route] = since(tab, "drawn")
        for game in all_games():
            tab.go(f"play:{game.id}")
            tab.tap("Deal")
            times[f"{game.id}: deal"] = since(tab, "drawn")
            for move in range(MOVES):
                cards = tab.page.locator(".own button.card:not(.dimmed)")
                offers = tab.page.locator(".offer")
                if not cards.count():
                    break
                tab.page.wait_for_timeout(2000 if move < 2 else 400)
                if move < 2:
                    tab.tap("Hint")
                    figures["A hint after two seconds, s"].append(since(tab, "hint"))
                tab.tap(offers.first if offers.count() else cards.nth(rng.randrange(cards.count())))
                times[f"{game.id}: move {move}"] = since(tab, "drawn")
                if offered(tab, "Take it back"):
                    tab.tap(tab.page.locator(".bar button", has_text="anyway"))
    figures["A tap, s"] += times.values()
    slow = sorted(times.items(), key=lambda each: -each[1])[:12]
    print("Slowest taps:", ", ".join(f"{name} {seconds:.3f}" for name, seconds in slow))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", choices=("visits", "taps"))
    args, figures = parser.parse_args(), defaultdict(list)
    with sync_playwright() as playwright:
        for part in (each for each in (visits, taps) if args.only in (None, each.__name__)):
            for _ in range(args.runs if part is visits else 1):
                with launch(playwright) as browser:
                    part(browser, figures)
    for name, values in figures.items():
        print(f"{name:<42}median {statistics.median(values):.3f}, worst {max(values):.3f}")


if __name__ == "__main__":
    main()
