"""The same page in WebKit."""

import re

import pytest

from tests.tools import require
from tests.web.host import newer
from tests.web.learner import deal_and_review, follow_the_lesson, offered, read
from tests.web.webkit import DRIVER, webkit

pytestmark = pytest.mark.deep


def test_a_lesson_and_a_deal_offline_and_then_an_update(host, tmp_path):
    require(DRIVER, "WebKitWebDriver and xvfb-run")
    (wasm,) = (name for name in host.files if name.endswith("wasm.bin"))
    host.faults = {wasm: "corrupt"}
    with webkit(tmp_path / "browser") as tab:
        tab.navigate(f"{host.address}#/lesson:tonight-tricks")
        tab.until("document.querySelector('[role=alert]')")
        assert wasm in tab.text
        host.faults = {}
        tab.reload()
        tab.until("document.documentElement.dataset.offline === 'ready'")

        host.files = {}
        tab.reload()
        follow_the_lesson(tab)
        tab.visit(f"{host.address}#/play:brisque")
        deal_and_review(tab)

        host.files = newer()
        tab.visit(f"{host.address}#/lessons")
        tab.reload()
        tab.until("document.querySelector('[data-key=update]')")
        tab.value('setTimeout(() => document.querySelector("[data-key=update]").click(), 100)')
        tab.until_reloaded("document.body.dataset.new")
        assert re.search(r"Tricks and trumps\s+done", read(tab, "main")) and not offered(
            tab, "Update"
        )
