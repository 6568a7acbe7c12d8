"""The served app in a real browser, driven by the mouse."""

import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import pyte
import pytest
from playwright.sync_api import sync_playwright

from tutor.activities.scores import saves
from tutor.progress import attempts, lessons, profiles
from tutor.progress.store import Store
from tutor.ui.gestures import DOUBLE_CLICK

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE = 90

pytestmark = pytest.mark.skipif(
    not CHROMIUM or sys.platform != "linux",
    reason="needs Linux and Chromium: apt-get install chromium",
)


class Tab:
    """The page paints a canvas, so its text is read by emulating the terminal that it is sent."""

    def __init__(self, context, url):
        self.page = context.new_page()
        self.screen = pyte.Screen(80, 24)
        self.page.on("websocket", self._connected)
        self.page.goto(url)

    def _connected(self, socket):
        width, height = map(int, re.findall(r"=(\d+)", socket.url))
        self.screen.resize(height, width)
        stream = pyte.ByteStream(self.screen)
        socket.on("framereceived", lambda data: isinstance(data, bytes) and stream.feed(data))

    def until(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline, "\n".join([f"No {what}:", *self.screen.display])
            self.page.wait_for_timeout(50)
        return found

    def see(self, text):
        """The column and row of the lowest place that shows `text`, once one does."""

        def places():
            return [
                (line.find(text), y) for y, line in enumerate(self.screen.display) if text in line
            ]

        return self.until(places, repr(text))[-1]

    def click(self, text, times=1):
        # The place must hold still: a screen is painted in several pieces.
        place = None
        self.page.wait_for_timeout(DOUBLE_CLICK * 1000)  # or two clicks in one place would be one
        while place != (place := self.see(text)):
            self.page.wait_for_timeout(150)
        box = self.page.locator(".xterm-screen").bounding_box()
        self.page.mouse.click(
            box["x"] + (place[0] + len(text) / 2) * box["width"] / self.screen.columns,
            box["y"] + (place[1] + 0.5) * box["height"] / self.screen.lines,
            click_count=times,
        )


@pytest.fixture
def server():
    command = [sys.executable, "-m", "tutor", "serve", "--no-browser", "--port", "0", "--tabs", "2"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        process.url = re.search(r"http://\S+", process.stdout.readline())[0]
        yield process
        process.kill()


@pytest.fixture
def browser():
    with sync_playwright() as playwright:
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=[offline, "--disable-gpu"]
        )
        context = browser.new_context(viewport={"width": 900, "height": 540})
        context.set_default_timeout(PATIENCE * 1000)
        yield context
        browser.close()


def running(parent=None):
    """The ids of live processes, or of those that `parent` started."""
    found = set()
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, started_by = stat.read_text().rpartition(")")[2].split()[:2]
            if state != "Z" and parent in (None, int(started_by)):
                found.add(int(stat.parent.name))
    return found


def test_two_tabs_on_one_profile_take_a_lesson_step_and_a_puzzle(server, browser):
    asked = []
    browser.on("request", lambda request: asked.append(request.url))
    first, second = Tab(browser, server.url), Tab(browser, server.url)
    for words in ("Start here", "the full course", "What is a trick?"):
        first.click(words)
    second.click("Puzzles")
    second.click("The graded path")
    second.see("Yes")

    third = browser.new_page()
    third.goto(server.url)
    third.get_by_text("too many tabs").wait_for()
    third.close()

    for step in (1, 2):
        first.see(f"Step {step} of")
        first.click("Next")
    first.see("Step 3 of")
    for card in ("A♣", "10♣", "K♣", "9♣", "Check"):
        first.click(card)
    first.see("That ten catches everybody")
    second.click("Yes")
    second.see("Next puzzle")
    first.click("Next")
    first.see("Step 4 of")

    assert len(running(server.pid)) == 2
    second.page.close()
    first.until(lambda: len(running(server.pid)) == 1, "end of the second app")
    (app,) = running(server.pid)
    server.send_signal(signal.SIGINT)
    first.page.get_by_text("Bezique Tutor has closed").wait_for()
    assert (server.wait(PATIENCE), server.stdout.read()) == (0, "")
    assert app not in running()

    assert asked and all(url.startswith(server.url + "/") for url in asked)
    with closing(Store.open()) as store:
        (profile,) = profiles.saved(store)
        assert lessons.load(profile).credits["tricks", "put-them-in-order"] == 1
        assert len(attempts.tried(profile)) == 1


def test_keys_work_at_once_and_a_killed_server_leaves_no_app_behind(server, browser):
    tab = Tab(browser, server.url)
    tab.see("Referee")
    tab.page.keyboard.press("5")
    tab.see("What can I declare?")
    (app,) = running(server.pid)
    server.kill()
    tab.until(lambda: app not in running(), "end of the app")
    tab.page.get_by_text("Bezique Tutor has closed").wait_for()


def test_enter_starts_a_lesson_on_a_fresh_page_and_ctrl_c_does_not_close_it(server, browser):
    tab = Tab(browser, server.url)
    tab.see("Start here")
    tab.page.keyboard.press("Enter")
    tab.see("How much do you know already?")
    tab.page.keyboard.press("1")
    tab.see("Step 1 of")
    tab.page.keyboard.press("Control+c")
    tab.page.keyboard.press("n")
    tab.see("Step 2 of")


def test_a_double_click_and_a_doubled_key_act_once(server, browser):
    tab = Tab(browser, server.url)
    tab.click("Score keeper", times=2)
    tab.click("New game", times=2)
    tab.click("Start", times=2)
    tab.click("k South", times=2)
    tab.see("South  80")
    tab.page.keyboard.type("QQ")
    tab.see("North  60")
    tab.click("Count the deal", times=2)
    tab.click("The rest", times=2)
    tab.click("Score it", times=2)
    tab.see("Deal 2")
    tab.page.keyboard.press("=")  # It comes after all the rest, so they have been dealt with.
    tab.see("Close")
    with closing(Store.open()) as store:
        (game,) = saves.past_games(profiles.current(store))
    assert game.summary.startswith("South 80, North 220 ")


def test_a_crib_is_downloaded(server, browser):
    tab = Tab(browser, server.url)
    tab.click("Play ")
    tab.click("Its rules")
    tab.see("Rules: Bezique")
    with tab.page.expect_download() as started:
        tab.page.keyboard.press("c")
    assert re.fullmatch(r"crib-.*\.html", started.value.suggested_filename)
    sheet = started.value.path().read_text(encoding="utf-8")
    assert "Double bezique" in sheet and sheet.rstrip().endswith("</html>")
    assert len(running(server.pid)) == 1


def test_a_reloaded_tab_keeps_its_profile(server, browser):
    with closing(Store.open()) as store:
        ann, bob = (profiles.create(store, name) for name in ("Annabel", "Roberto"))
        profiles.choose(ann)
        tab = Tab(browser, server.url)
        tab.see("Annabel")
        profiles.choose(bob)
    tab.page.reload()
    tab.screen.reset()
    tab.see("Annabel")
    Tab(browser, server.url).see("Roberto")
