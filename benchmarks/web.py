"""The web page in Chromium, at a phone's size, served from this machine.

    python benchmarks/web.py [--runs 3]

Times are taken inside the page: from the start of loading, or from a tap, to the frame that shows
the answer. Bytes are those that the server sent.
"""

import argparse
import statistics
import sys
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from playwright.sync_api import Browser, sync_playwright

from tests.web.host import built, hosted
from tests.web.learner import offered
from tests.web.phone import Tab, launch, new_phone

LESSON = "lesson:tonight-tricks"
STOPWATCH = """
self.times = {};
const note = (name) => requestAnimationFrame(() => { times[name] ??= performance.now(); });
addEventListener("click", () => { self.times = { tap: performance.now() }; }, true);
new MutationObserver(() => {
  if (document.querySelector('[data-kind="home"]')) note("home");
  if (document.querySelector('[data-kind="lessons.player"]')) note("lesson");
  note("drawn");
}).observe(document, { childList: true, subtree: true });
"""
Figures = dict[str, list[float]]


def since(tab: Tab, name: str) -> float:
    tab.page.wait_for_function(f"() => times.{name}")
    return tab.page.evaluate(f"times.{name} - (times.tap ?? 0)") / 1000


def one_run(browser: Browser, figures: Figures) -> None:
    with hosted(built()) as server:
        phone = new_phone(browser)
        phone.add_init_script(STOPWATCH)
        tab = Tab(phone, server.address, LESSON)
        figures["Downloaded before the first lesson, MB"].append(server.bytes_sent / 1e6)
        figures["Home readable, s"].append(since(tab, "home"))
        figures["First lesson, first visit, s"].append(since(tab, "lesson"))
        tab.page.wait_for_function("() => navigator.serviceWorker.controller")
        figures["Downloaded in all, MB"].append(server.bytes_sent / 1e6)
        tab.page.close()
        tab = Tab(phone, server.address, LESSON)
        figures["First lesson, later visit, s"].append(since(tab, "lesson"))
        tab.page.wait_for_timeout(3000)
        play(tab, figures)
        phone.close()


def play(tab: Tab, figures: Figures) -> None:
    tab.go("play:bezique")
    tab.tap("Off")
    tab.tap("Deal")
    for _ in range(12):
        offers = tab.page.locator(".offer")
        tab.tap(offers.first if offers.count() else tab.cards().last)
        figures["A move, saved and drawn, s"].append(since(tab, "drawn"))
        if offered(tab, "Take it back"):
            tab.tap(tab.page.locator(".bar button", has_text="anyway"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=3)
    runs, figures = parser.parse_args().runs, defaultdict(list)
    with sync_playwright() as playwright:
        for _ in range(runs):
            browser = launch(playwright)
            one_run(browser, figures)
            browser.close()
    for name, values in figures.items():
        print(f"{name:<42}median {statistics.median(values):.3f}, worst {max(values):.3f}")


if __name__ == "__main__":
    main()
