"""The same page in Firefox, which cannot pause Python and so takes another way through jobs."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.web.learner import follow_the_lesson
from tests.web.phone import PATIENCE, Tab
from tests.web.test_by_touch import deal_and_review, scored_game

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")

pytestmark = [pytest.mark.deep, pytest.mark.skipif(not FIREFOX, reason="needs Firefox")]


def test_a_lesson_a_deal_and_a_scored_game(host):
    with sync_playwright() as playwright:
        browser = playwright.firefox.launch(channel="moz-firefox", executable_path=FIREFOX)
        context = browser.new_context(viewport={"width": 360, "height": 640})
        context.set_default_timeout(PATIENCE)
        tab = Tab(context, host.address, "settings", touch=False)
        tab.tap(tab.page.get_by_role("group", name="Animation").get_by_text("Off"))
        tab.go("lesson:tonight-scoring")
        follow_the_lesson(tab)
        tab.go("play:bezique")
        deal_and_review(tab)
        tab.go("scores:bezique")
        scored_game(tab)
        browser.close()
