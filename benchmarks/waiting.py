"""How long a player of Bezique waits for the coach, in the real terminal app and the real page.

    python benchmarks/waiting.py [--turns 8] [terminal] [page] [page-without-jspi]

Each resumes a game whose first deal was played with time to think, and opens that deal's review
from the store. Then at each turn it waits two seconds and asks for a hint. In the page it also
times the first answer to a tap on Hint made as the turn begins, while the coach is at work.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from playwright.sync_api import sync_playwright

from benchmarks.interface import ENTER, Terminal
from tests.app.learning import think
from tests.web.host import built, hosted
from tests.web.learner import CARDS, count, use_tool
from tests.web.phone import Tab, launch, new_phone
from tests.web.test_storage import NO_SERVICE_WORKER, STORE_AS_THE_LAST_RELEASE_DID
from tutor.app.learner import Learner
from tutor.app.play.judge import judge_for
from tutor.app.play.new_game import Setup, TableSize
from tutor.app.play.saves import Autosave
from tutor.engine import view
from tutor.games import load_game
from tutor.locations import HOME_VARIABLE
from tutor.players.roster import make_player
from tutor.store.store import FILE_NAME

THOUGHT = 2
STOPWATCH = """
let tapped = 0;
self.waits = {};
addEventListener("click", () => { tapped = performance.now(); self.waits = {}; }, true);
const note = (name, shown) => shown && requestAnimationFrame(() => {
  waits[name] ??= (performance.now() - tapped) / 1000;
});
const has = (selector) => document.querySelector(selector);
new MutationObserver(() => {
  note("hint", has(".prompt.note")?.textContent.startsWith("Hint."));
  note("review", has(':root:not([data-working]) [data-kind="review.overview"]'));
  note("answer", has(".prompt.note"));
}).observe(document, { childList: true, subtree: true, attributes: true });
"""


def save_a_game():
    """In its second deal, with the learner to play. Returns its route."""
    learner, steady = Learner(), make_player("steady")
    learner.prefer(warnings=False, animation=False, explain=False)
    session = Setup(load_game().rules, TableSize(), "alone", "steady").begin(1)
    while not session.state.over:
        session.act(steady(view(session.state)))
    judge_for(learner).follow(session, saved=True)
    think(learner)
    session.deal_again()
    while (session.turn, session.state.phase) != ("person", "play"):
        session.act(steady(view(session.state)))
    autosave = Autosave(learner.profile)
    autosave.save(session)
    learner.close()
    return f"game:{autosave.version.id}"


def in_the_terminal(turns, figures):
    terminal = Terminal(["-m", "tutor"], (80, 24))
    terminal.wait_for("Resume game")
    terminal.press("r", "Hint")
    time.sleep(THOUGHT)
    figures["review"].append(terminal.press("r", r"[Aa]t trick \d+")[0])
    terminal.press("\x1b", "Hint")
    for _ in range(turns):
        time.sleep(THOUGHT)
        figures["hint"].append(terminal.press("h", r"Hint\.")[0])
        terminal.rest(0.5)
        terminal.press(ENTER, r"You \w+")
    terminal.close()


def in_the_page(turns, figures, image, route, jspi):
    def waited(name):
        tab.page.wait_for_function(f"() => waits.{name}")
        return tab.value(f"waits.{name}")

    appended = {} if jspi else {"worker/main.js": "delete WebAssembly.Suspending;"}
    with hosted(built(appended)) as host, sync_playwright() as playwright:
        phone = new_phone(launch(playwright))
        phone.add_init_script(f"{NO_SERVICE_WORKER}; {STOPWATCH}")
        host.files["blank.html"] = b"<title>For writing the store</title>"
        blank = phone.new_page()
        blank.goto(host.address + "blank.html")
        blank.evaluate(STORE_AS_THE_LAST_RELEASE_DID, list(image))
        tab = Tab(phone, host.address, route)
        time.sleep(5 * THOUGHT)  # NumPy is downloaded and imported, once for each visit.
        use_tool(tab, "Review a finished deal")
        figures["review"].append(waited("review"))
        tab.tap("Back")
        for thought in (THOUGHT, 0) * turns:
            time.sleep(thought)
            tab.tap("Hint")
            name = "hint" if thought else "answer"
            figures["hint" if thought else "tap while the coach works"].append(waited(name))
            tab.tap_on(*((".offer", 0) if count(tab, ".offer") else (CARDS, -1)))
        assert not tab.errors, tab.errors


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("where", nargs="*", default=["terminal", "page", "page-without-jspi"])
    parser.add_argument("--turns", type=int, default=8)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ[HOME_VARIABLE] = scratch
        route = save_a_game()
        image = (Path(scratch) / FILE_NAME).read_bytes()
        for where in args.where:
            figures = defaultdict(list)
            if where == "terminal":
                in_the_terminal(args.turns, figures)
            else:
                in_the_page(args.turns, figures, image, route, jspi=where == "page")
            for name, times in figures.items():
                median, worst = 1000 * statistics.median(times), 1000 * max(times)
                print(f"{where}, {name}: median {median:.0f} ms, worst {worst:.0f} ms", flush=True)


if __name__ == "__main__":
    main()
