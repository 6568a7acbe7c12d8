"""The built page in Chromium, as a learner with a phone uses it."""

import json

import pytest
from playwright.sync_api import expect

from tests.cli.commands import command
from tests.web.host import built, newer
from tests.web.learner import deal_and_review, follow_the_short_course, scored_game, use_tool
from tests.web.phone import DESKTOP, Tab, new_phone
from tutor.cli.publishing.site import INDEX


@pytest.mark.deep
def test_the_short_course_from_the_first_tap_to_the_verdict(phone, host):
    tab = Tab(phone, host.address, wait=False)
    titles = follow_the_short_course(tab)  # Its first tap comes before Python has started.
    assert titles[2:] == ["Your first deal", "With real cards", "Ready for the table"]
    tab.go("lessons")
    # This learner guesses in the test, and a failed test is not done.
    assert "4 of 5 done" in tab.page.inner_text("body") and not tab.errors


@pytest.mark.parametrize("game", ["brisque", "bezique"])
@pytest.mark.deep
def test_a_deal_survives_a_reload_and_is_reviewed(phone, host, game):
    deal_and_review(tab := Tab(phone, host.address, f"play:{game}"))
    assert not tab.errors


@pytest.mark.deep
def test_a_scored_game_keeps_the_screen_awake_and_counts_a_double_tap_once(phone, host):
    phone.add_init_script(
        """navigator.wakeLock.request = async () => {
          if (!self.refused) throw (self.refused = new DOMException("", "NotAllowedError"));
          self.awake = true;
          return Object.assign(new EventTarget(), { release() {} });
        }"""
    )
    tab = Tab(phone, host.address, "scores:bezique")
    tab.page.get_by_label("Player 1").fill("<b>Ann")
    scored_game(tab, "<b>Ann")
    tab.tap("Next game")
    assert tab.page.evaluate("self.awake") and not tab.errors
    tab.see("layout of counters reconstructed")
    tab.page.wait_for_timeout(400)
    tab.page.get_by_role("button", name="Marriage").last.dblclick(delay=40)
    tab.settle()
    # An answer that comes while a finger is down is drawn a moment after it lifts.
    expect(tab.page.locator(".standing strong")).to_have_text(["0", "20"])


@pytest.mark.deep
def test_offline_and_through_an_update_nothing_is_lost(phone, host):
    tab = Tab(phone, host.address, "settings")
    tab.tap("Light")
    tab.page.wait_for_function("() => navigator.serviceWorker.controller")
    host.files = {}
    tab.reload()
    tab.go("play")
    tab.tap("Deal")
    tab.tap("Hint")
    assert "Hint." in tab.text and not tab.errors

    host.files = newer()
    tab.reload()
    assert not tab.page.get_attribute("body", "data-new")
    with tab.page.expect_navigation(wait_until="load", url=lambda _: True):
        tab.button("Update").tap()
    tab.page.wait_for_selector("body[data-new]", state="attached")
    tab.settle()
    assert "light" in tab.page.get_attribute("html", "class") and tab.cards().count() >= 7


@pytest.mark.deep
def test_progress_goes_to_the_terminal_and_back_and_two_tabs_lose_nothing(
    phone, host, capsys, tmp_path
):
    tab, other = (
        Tab(phone, host.address, "lesson:tonight-tricks"),
        Tab(phone, host.address, "settings"),
    )
    tab.tap("Next")
    other.tap("Four colours")
    tab.tap("Skip")
    other.page.close()
    tab.go("profiles")
    with tab.page.expect_download() as download:
        tab.tap("Export", exact=False)
    download.value.save_as(phones := tmp_path / "phone.json")
    assert command(capsys, "progress", "import", str(phones))[0] == 0
    back = tmp_path / "back.json"
    assert command(capsys, "progress", "export", str(back))[0] == 0
    (learner,) = json.loads(back.read_text())["profiles"]
    assert learner["steps"] and {"key": "four_colours", "value": True} in learner["settings"]

    renamed = back.read_text().replace('"Learner"', '"Zoë Müller"')
    (tmp_path / "ansi.json").write_bytes(renamed.encode("cp1252"))
    for name, told in [
        ("bad.json", "bad.json, line 1"),
        ("ansi.json", "Added Zoë Müller"),
        ("back.json", "Added Learner (2)"),
    ]:
        (tmp_path / "bad.json").write_text("{oops")
        tab.go("profiles")
        tab.tap("Import", exact=False)
        with tab.page.expect_file_chooser() as chooser:
            tab.tap("Choose a file")
        chooser.value.set_files(tmp_path / name)
        tab.see(told)
        assert "/bad.json" not in tab.text
        if tab.page.locator("dialog").count():
            tab.tap("Close")
    tab.go("lesson:tonight-tricks")
    assert "Step 1 " not in tab.page.inner_text("header")


def test_the_keyboard_and_the_browsers_back(browser, host):
    tab = Tab(new_phone(browser, DESKTOP), host.address, "lesson:tonight-scoring")
    assert "Click a card" in tab.text
    for key in ("4", "Enter"):  # the ace of clubs, on the ten
        tab.page.keyboard.press(key)
    tab.page.wait_for_function("() => document.getAnimations().length")
    tab.see("✓")
    tab.page.get_by_role("link", name="brisque").first.click()
    tab.see("Say breesk")
    assert tab.page.url.endswith("#/term:brisque")
    tab.page.go_back()
    tab.page.locator(".baize").wait_for()
    tab.page.keyboard.press("Escape")
    tab.page.locator('[data-kind="home"]').wait_for()
    tab.page.wait_for_url(host.address)


FULL = "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }"
BLOCKED = "indexedDB.open = () => { throw new DOMException('', 'SecurityError') }"


@pytest.mark.parametrize(
    ("sabotage", "told"),
    [(FULL, "storage is full"), pytest.param(BLOCKED, "does not let", marks=pytest.mark.deep)],
    ids=["full", "blocked"],
)
def test_storage_that_fails_is_told_and_the_lesson_goes_on(phone, host, sabotage, told):
    """As over a home network, there is no service worker. Nor does the coach arrive."""
    phone.add_init_script("delete Navigator.prototype.serviceWorker")
    files = built({"worker/saving.js": sabotage})
    host.files = {name: data for name, data in files.items() if "coach" not in name}
    tab = Tab(phone, host.address, "lesson:tonight-tricks")
    tab.tap("Next")
    assert told in tab.text and "Step 2" in tab.text
    tab.tap("OK")
    tab.go("play")
    tab.tap("Deal")
    use_tool(tab, "Hint")
    assert "has not been downloaded" in tab.text


def test_the_page_names_no_other_site():
    assert b"http" not in built()[INDEX].replace(b"http-equiv", b"")
