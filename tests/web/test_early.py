"""Before Python has started: a newcomer's recorded screens, and a later visit's last screen."""

import json
import random

import pytest

from tests.web.phone import Tab
from tutor.app.start import FIRST_LESSON
from tutor.cli.publishing.recording import recording, reports_after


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

    # A later visit shows that screen at once, and a tap on it is not given to another screen.
    tab.page.reload()
    tab.see("2 of 3")
    tab.settle()
    assert not tab.errors
