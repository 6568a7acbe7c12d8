"""The same page in Firefox. Its ESR cannot pause Python, and so takes another way through jobs."""

import pytest

from tests.web.firefox import FIREFOX, firefox

pytestmark = [pytest.mark.deep, pytest.mark.skipif(not FIREFOX, reason="needs Firefox")]


async def test_a_lesson_and_then_offline_a_deal_its_review_and_a_score(host, tmp_path):
    async with firefox(tmp_path) as tab:
        await tab.visit(f"{host.address}#/lesson:tonight-scoring")
        assert await tab.tap(among='[aria-label="ace of clubs"]') and "✓" in await tab.text()
        assert await tab.tap("Next")
        await tab.until("Boolean(navigator.serviceWorker.controller)")
        host.files = {}
        await tab.reload()
        assert "Step 2 of" in await tab.text()

        await tab.visit(f"{host.address}#/play:bezique")
        assert await tab.tap("Off") and await tab.tap("Deal") and await tab.tap("Hint")
        assert "Hint." in await tab.text()
        while not await tab.tap("See the count"):
            moves = (".offer", ".bar [data-key=insist]", "button.card:not(.dimmed)")
            for among in moves:
                if await tab.tap(among=among):
                    break
        assert await tab.tap("Review this deal") and "You finished this deal" in await tab.text()

        await tab.visit(f"{host.address}#/scores:bezique")
        for label in ("Start", "Score for South", "Double bezique"):
            assert await tab.tap(label)
        await tab.reload()
        assert "South: double bezique 500" in await tab.text()
