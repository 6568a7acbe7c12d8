"""The command palette: it goes to anything that search finds."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING, ClassVar, cast

from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from tutor.app.destinations import SCREENS
from tutor.app.explorer.search import Item, load_index, search
from tutor.engine.errors import fold

if TYPE_CHECKING:
    from tutor.frontends.terminal.app import TutorApp

_MOST_HITS = 30


def _words_lacking(words: list[str], item: Item) -> int:
    """Here a place is wanted by its name, so one that only mentions the words comes later."""
    return sum(word not in fold(f"{item.kind} {item.title}") for word in words)


class Palette(CommandPalette):
    """Textual's palette, made safe against keys that come faster than it can draw."""

    # Its own paging fails on a list that has not been drawn yet.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "command_list('first')", show=False),
        Binding("pagedown", "command_list('last')", show=False),
    ]

    def __init__(self) -> None:
        super().__init__(placeholder="Go to a lesson, a rule, a term or a screen")

    def dismiss(self, result: None = None) -> AwaitComplete:
        return super().dismiss() if self.app.screen is self else AwaitComplete()


class RouteProvider(Provider):
    _chosen = False

    async def startup(self) -> None:
        await asyncio.to_thread(load_index)

    def _go(self, route: str) -> None:
        if not self._chosen:  # A doubled Enter chooses twice.
            self._chosen = True
            cast("TutorApp", self.app).go(route)

    async def discover(self) -> Hits:
        for title, route, _ in SCREENS:
            yield DiscoveryHit(Content(title), partial(self._go, route), title)

    async def search(self, query: str) -> Hits:
        found = sorted(search(query), key=partial(_words_lacking, fold(query).split()))
        for place, item in enumerate(found[:_MOST_HITS], start=1):
            about = Content(f"{item.kind}. {item.text}").truncate(70, ellipsis=True)
            shown = Content.assemble((item.title, "bold"), "\n", about.stylize("dim not bold"))
            yield Hit(1 / place, shown, partial(self._go, item.route), item.title)
