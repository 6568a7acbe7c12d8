"""Seeded random keys, clicks and resizes, starting from every part of the app."""

import random
import re

import pytest

from tests.terminal.driver import drive
from tests.terminal.monkey import monkey
from tests.terminal.test_review import RECORD
from tutor.app import routes

STARTS = [
    *("home", "learn", "lessons", "lesson:tricks", "lesson:marriages", "lesson:last-eight"),
    *("lesson:final-test", "lesson:brusquembille-pairs", "puzzles", "puzzles:next"),
    *("puzzles:last-eight", "puzzles:all-on-offer", "play", "games", "explorer", "compare"),
    *(
        "explorer:timeline",
        "explorer:tour/2",
        "explorer:cards",
        "explorer:trick",
        "explorer:tables",
    ),
    "explorer:what-if",
    *("article:briscan", "rules:bezique", "search", "glossary", "referee", "set-up", "scores"),
    *("house-rules", "profiles", "settings", "start", "crib", "mishap", "backups"),
    *("set-deals", "counting", "progress", "today", "my-rules:new"),
    "record:deal.toml",
    *("receive", *(f"{way}:BZ10MNDkFHBrOxDZsX2rfs6dFKFTIOHX" for way in ("send", "sent"))),
]


async def roam(start, steps, seed):
    """Returns how many steps were taken."""
    async with drive(start, ascii=seed % 3 == 2, animation=seed % 2 == 1) as user:
        assert start == "home" or len(user.app.screen_stack) > 1, user.text

        async def steer(step):
            for route in ("home", start) if step % 50 == 49 else ():
                user.app.go(route)
                await user.settle()

        taken = await monkey(user, random.Random(f"{start} {seed}"), steps, steer=steer)
        if user.app._exit:
            return taken

        # Wherever it has got to, Esc leads home.
        await user.resize(80, 24)
        for _ in range(60):
            if len(user.app.screen_stack) > 1:
                await user.press("escape")
        assert len(user.app.screen_stack) == 1, user.text
    return taken


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """Whatever the monkey exports under a name that it typed lands here."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "deal.toml").write_text(RECORD)


def test_the_monkey_starts_in_every_area():
    def area(pattern):
        return re.split("[.:]", routes.ROUTES[pattern])[0]

    started = {area(pattern) for pattern in map(routes.pattern_for, STARTS) if pattern}
    missed = sorted(set(map(area, routes.ROUTES)) - started)
    assert missed == []


@pytest.mark.parametrize("start", ["lesson:marriages", "puzzles:next", "explorer", "referee"])
@pytest.mark.sample(2)
async def test_a_short_monkey_breaks_nothing(start):
    assert await roam(start, 25, seed=0) == 25


@pytest.mark.deep
@pytest.mark.parametrize("start", STARTS)
async def test_a_long_monkey_breaks_nothing(start):
    steps = seed = 0
    while steps < 400:
        seed += 1
        steps += await roam(start, 200, seed)


@pytest.mark.parametrize(
    ("keys", "screens"),
    [(["enter"] * 4, 2), (["escape", "escape", "ctrl+p"], None), (["s", "pagedown", "escape"], 1)],
)
async def test_the_palette_keeps_up_with_a_quick_typist(keys, screens):
    async with drive() as user:
        await user.press("ctrl+p")
        await user.type("settings")
        await user.until(lambda: user.screen.query_one("CommandList").highlighted is not None)
        for key in keys:
            user.app.simulate_key(key)
        await user.pilot.pause(0.1)
        await user.until(lambda: screens in (None, len(user.app.screen_stack)))
        assert user.app.is_running
