"""Before Python has started: a newcomer's recorded screens, and a later visit's last screen."""

import json
import random

import pytest

from tests.web.phone import Tab
from tutor.app.start import FIRST_LESSON
from tutor.cli.publishing.recording import recording, reports_after

HOLD_PYTHON_BACK = """
const gate = new Promise((open) => { self.startPython = open; });
self.Worker = class extends Worker {
  postMessage(message) { gate.then(() => super.postMessage(message)); }
};"""


@pytest.mark.parametrize("seed", range(8))
def test_any_walk_through_the_recording_shows_what_python_would(seed):
    rng, nodes = random.Random(seed), recording()
    node, commands, recorded = nodes[0], [], []
    while node["next"] and len(commands) < 40:
        command, number = rng.choice([*node["next"].items()])
        commands.append(json.loads(command))
        recorded.append((node := nodes[number])["report"] | {"visit": 0})
    assert recorded == [each | {"visit": 0} for each in reports_after(tuple(commands))[1:]]


def test_the_recording_reaches_the_end_of_the_first_lesson():
    ends = [node["report"] for node in recording() if node["report"]["scene"].get("track")]
    assert {report["route"] for report in ends} == {FIRST_LESSON}


def early_tap(tab, name):
    tab.page.wait_for_timeout(400)  # or it would be taken for half of a double tap
    tab.button(name, exact=False).tap()


def test_a_newcomer_learns_without_python_and_loses_nothing_by_leaving(phone, host):
    host.faults = {name: "stalled" for name in host.files if name.endswith("wasm.bin")}
    tab = Tab(phone, host.address, wait=False)
    for name in ("Start", "I have never played", "Next", "king of diamonds", "ten of diamonds"):
        early_tap(tab, name)
    tab.see("The winner leads next")
    assert tab.page.url.endswith(FIRST_LESSON)
    tab.page.close()

    host.faults = {}
    tab = Tab(phone, host.address, FIRST_LESSON)
    for name in ("Next", "eight of clubs", "Next", "nine of diamonds", "Finish"):
        tab.tap(name, exact=False)
    tab.see("2 of 3")

    # A later visit shows that screen at once. Python reopens the lesson at its first step, so a
    # tap on the old screen is dropped. One on that first step is kept, the next time.
    tab.page.add_init_script(HOLD_PYTHON_BACK)
    for shown, tapped, then in (("2 of 3", "Stop here", "Step 1"), ("Step 1", "Next", "Step 2")):
        tab.page.reload()
        tab.see(shown)
        early_tap(tab, tapped)
        tab.page.evaluate("startPython()")
        tab.settle()
        assert then in tab.text
    assert not tab.errors


@pytest.mark.deep
def test_a_later_visit_starts_from_the_snapshot_with_its_own_progress_and_shuffles(phone, host):
    tab = Tab(phone, host.address, FIRST_LESSON)
    tab.tap("Next")
    tab.wait_for_snapshot()
    hands = set()
    for _ in range(2):
        tab.page.close()
        tab = Tab(phone, host.address, FIRST_LESSON)
        tab.see("Step 2")
        tab.go("play:bezique")
        tab.tap("Deal")
        hands.add(tuple(tab.cards().evaluate_all("all => all.map((card) => card.dataset.card)")))
    assert len(hands) == 2
    assert not tab.errors

    # A damaged snapshot is passed over.
    tab.value("""caches.open(`snapshot ${location.pathname}`).then(async (cache) => {
      await cache.put((await cache.keys())[0], new Response("cut short"));
    })""")
    Tab(phone, host.address, FIRST_LESSON).see("Step 2")
