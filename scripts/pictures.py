"""Take the README's pictures from the real app.

python scripts/pictures.py
"""

import subprocess
import sys
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from playwright.sync_api import sync_playwright

from tests.web.host import built, hosted
from tests.web.phone import Tab, launch, new_phone

HERE = Path(__file__).resolve().parent
PICTURES = {
    "lesson": ["lesson:marriages", "--keys", "n", "n", "n"],
    "puzzle": ["puzzles:draw-trumps", "--keys", "wait:1"],
    "history": ["explorer"],
    "compare": ["compare"],
}


def phone_screens(tab: Tab) -> Iterator[None]:
    tab.go("settings")
    tab.tap("Light")
    tab.go("home")
    tab.see("Ready to use offline")
    tab.page.locator(".notice").wait_for(state="detached")
    yield
    tab.go("lesson:tonight-deal")
    tab.tap(tab.page.locator(".bar .first"))
    while not tab.page.locator(".offer.drawn").count():
        advised = tab.page.locator("button.card.marked")
        tab.tap(advised.first if advised.count() else "Hint")
    yield
    tab.go("referee//hand=AH 10H KH QH JH QS JD")
    yield
    tab.go("article:after-1861")
    tab.page.locator(".picture").scroll_into_view_if_needed()
    yield
    tab.go("scores:bezique")
    tab.tap("Start")
    for player, score in [("South", "Sequence"), ("North", "Four kings"), ("South", "Bezique")]:
        tab.tap(f"Score for {player}")
        tab.tap(tab.page.locator(".pad button", has_text=score).first)
    yield


def phone_picture(path: Path) -> None:
    """Five screens of the web page, side by side."""
    with sync_playwright() as playwright, hosted(built()) as server:
        browser = launch(playwright)
        tab = Tab(
            new_phone(browser, (390, 780), device_scale_factor=1.5, reduced_motion="reduce"),
            server.address,
        )
        shots = [b64encode(tab.page.screenshot()).decode() for _ in phone_screens(tab)]
        sheet = browser.new_page(viewport={"width": 1858, "height": 736})
        style = "width: 360px; margin: 0 4px; border-radius: 18px"
        images = (f'<img style="{style}" src="data:image/png;base64,{shot}">' for shot in shots)
        sheet.set_content("".join(images))
        sheet.screenshot(path=path, omit_background=True)


def main() -> None:
    folder = HERE.parent / "docs" / "pictures"
    folder.mkdir(exist_ok=True)
    for name, steps in PICTURES.items():
        command = [sys.executable, HERE / "screenshot.py", *steps, "-o", folder / f"{name}.png"]
        subprocess.run(command, check=True)
    phone_picture(folder / "phone.png")


if __name__ == "__main__":
    main()
