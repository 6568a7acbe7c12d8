"""Use the app as a person does: by keys, by clicks, and by reading the screen."""

import asyncio
import os
import time
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from rich.cells import cell_len
from textual import events

from tutor.engine.cards import face_of
from tutor.engine.notation import read_card
from tutor.frontends.terminal.app import TutorApp
from tutor.frontends.terminal.screen import BaseScreen, KeyBar, TitleBar
from tutor.frontends.terminal.widgets.picker import CARD_KEYS, CardPicker

PATIENCE = float(os.environ.get("TEST_PATIENCE", "60"))
"""Seconds before a wait fails. Only a broken test takes this long."""


class StoppedClock:
    """Time passes only between one input and the next, so that no test depends on its speed."""

    def __init__(self):
        self.time, self.between = 1e9, 10.0

    def now(self):
        return self.time

    def given(self, event):
        self.time += self.between
        return self.time


class WidgetScreen(BaseScreen):
    """A screen with no activity, on which a test puts widgets by writing `compose_body`."""

    BINDINGS = (("escape", "back", "Back"),)

    def compose(self):
        yield TitleBar()
        yield from self.compose_body()
        yield KeyBar()


class User:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app
        if not isinstance(self.app.debouncer.clock, StoppedClock):
            self.app.debouncer.clock = StoppedClock()

    @contextmanager
    def hurrying(self, seconds=0.15):
        """Within this, each key or press of the mouse comes so soon after the last."""
        clock = self.app.debouncer.clock
        before, clock.between = clock.between, seconds
        try:
            yield
        finally:
            clock.between = before

    async def mouse(self, x, y):
        """A click as a terminal sends it. The pilot's own clicks go straight to the screen."""
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
            await self.settle()

    @property
    def screen(self):
        return self.app.screen

    @property
    def lines(self):
        """The screen's rows, as the terminal would show them."""
        with self.app._context():
            return [strip.text for strip in self.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.lines)

    def sees(self, text):
        """Whether the screen shows `text`, however it is wrapped."""
        wanted = " ".join(text.split())
        if wanted in _unwrapped(self.lines):
            return True
        # Text in one of several columns wraps within its own widget.
        lines = self.lines
        regions = (widget.region for widget in self.screen._compositor.visible_widgets)
        return any(
            wanted
            in _unwrapped(line[max(0, r.x) : r.right] for line in lines[max(0, r.y) : r.bottom])
            for r in regions
        )

    async def open(self, activity):
        with self.app._context():
            self.app.navigator.open(activity)
            self.app.sync_screens()
        await self.until(lambda: self.screen.is_mounted)
        return self.screen

    async def settle(self):
        await self.pilot.pause(0)
        await self.pilot.pause(0)

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.settle()

    async def type(self, text):
        await self.pilot.press(*("space" if letter == " " else letter for letter in text))
        await self.settle()

    async def until(self, condition, what="the condition"):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            if self.app._exception:
                raise self.app._exception
            assert time.monotonic() < deadline, f"Waited in vain for {what}:\n{self.text}"
            await asyncio.sleep(0.02)
        await self.settle()

    async def see(self, text):
        await self.until(lambda: self.sees(text), repr(text))

    def find(self, text):
        """Each place where `text` starts, as (column, row), in reading order."""
        return [
            (cell_len(line[:start]), y)
            for y, line in enumerate(self.lines)
            for start in range(len(line))
            if line.startswith(text, start)
        ]

    async def click_at(self, x, y):
        await self.pilot.click(offset=(x, y))
        await self.settle()

    async def click(self, text, nth=0):
        """Click on some text, once it is there. `nth=-1` is the lowest, as in the footer."""
        await self.until(lambda: self.find(text), repr(text))
        x, y = self.find(text)[nth]
        await self.click_at(x + cell_len(text) // 2, y)

    async def picker(self):
        """The table or strip that is waiting for a card."""

        def active():
            return [each for each in self.screen.query(CardPicker) if each.active and each.region]

        await self.until(active, "cards to pick from")
        return active()[0]

    async def click_card(self, card):
        picker = await self.picker()
        region = picker.target_region(_place(picker, card))
        await self.click_at(region.x + 1, region.y + 1)

    async def key_card(self, card):
        """Bring the cursor to a card, with its digit if it has one."""
        picker = await self.picker()
        place = _place(picker, card)
        await self.press(CARD_KEYS[min(place, 14)], *["right"] * (place - 14))

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.settle()

    def save_png(self, path):
        import resvg_py

        svg = self.app.export_screenshot(title=" ").replace("Fira Code", "DejaVu Sans Mono")
        Path(path).write_bytes(bytes(resvg_py.svg_to_bytes(svg_string=svg)))


def _place(picker, card):
    """`card` is a name such as "QS", or the very card. A copy not yet selected is preferred."""
    if not isinstance(card, str):
        return picker.cards.index(card)
    face = face_of(read_card(card))
    places = [place for place, held in enumerate(picker.cards) if face_of(held) == face]
    return min(places, key=lambda place: place in picker.selected)


def _unwrapped(lines):
    return " ".join(" ".join(line.strip(" │▌▐▎|") for line in lines).split())


@asynccontextmanager
async def drive(
    route=None, *, size=(80, 24), screen=None, activity=None, animation=False, **options
):
    """Start the app at a route, or on what `screen()` or `activity()` makes."""
    app = TutorApp(route, **options)
    if not animation:
        app.animation_level = "none"
    async with app.run_test(size=size, notifications=True) as pilot:
        user = User(pilot)
        if screen:
            await app.push_screen(screen())
        if activity:
            await user.open(activity())
        await user.settle()
        yield user
