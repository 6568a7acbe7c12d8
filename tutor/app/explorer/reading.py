"""Reading a page of the reference: an article, the rules, the glossary, the timeline or a note."""

from dataclasses import dataclass
from typing import NamedTuple

from tutor.app.crib import find_game, save_crib
from tutor.app.explorer.base import LINKS, PLAY, SEARCH, ExplorerActivity, links_in, read_number
from tutor.app.learner import Learner
from tutor.app.scene import Markdown, Option, Scene
from tutor.games import Game, load_game
from tutor.reference.content import timeline
from tutor.reference.page import Page
from tutor.reference.pages import page_for
from tutor.reference.rule_pages import rule_note, rules_page
from tutor.reference.sources import cite, doubt_of, with_notes

_NEXT, _CRIB = Option("next", "Next", "n"), Option("crib", "Save a crib sheet", "c")
_INDEXES = ("explorer:articles", "rules", "compare:ideas")
"""Pages that are only a list of links."""
_NOTES = ("term", "source", "law", "rule")
"""The schemes of pages that are short enough for a pop-up."""


@dataclass(frozen=True, kw_only=True)
class PageScene(Scene):
    kind = "explorer.page"

    game: str = ""
    """The id of the game that the page is about, if any."""
    start_at: str = ""
    """The first words of a paragraph to scroll to."""
    index: Markdown = ""
    """If the page is a list of options: the same list as links, with their summaries."""


class NoteScene(Scene):
    kind = "explorer.note"


class TimelineDate(NamedTuple):
    year: int
    when: str
    title: str
    details: Markdown
    doubt: str
    source: str
    route: str


@dataclass(frozen=True, kw_only=True)
class TimelineScene(Scene):
    kind = "explorer.timeline"

    dates: tuple[TimelineDate, ...]
    start: int
    """The index of the date to open at."""


class Reading(ExplorerActivity):
    def __init__(self, learner: Learner, route: str) -> None:
        super().__init__(learner)
        self._start_at = ""
        self._turn_to(route)

    def _turn_to(self, route: str) -> None:
        scheme, _, name = route.partition(":")
        self._route, self._is_note = route, scheme in _NOTES
        self._rules: Game | None = None
        self._page: Page
        if scheme == "rules" and name:
            self._rules = find_game(self.learner, name)
            page = rules_page(self._rules)
            self._page = page._replace(text=with_notes(page.text))
        elif scheme == "rule":
            game, _, key = name.rpartition("/")
            self._page = rule_note(find_game(self.learner, game), key)
        else:
            self._page = page_for(route)

    @property
    def route(self) -> str:
        return self._route

    @property
    def hidden_fields(self) -> dict[str, str | None]:
        return {"at": self._start_at or None}

    def fill(self, field: str, value: str) -> None:
        self._start_at = value

    def draw(self) -> Scene:
        page = self._page
        if self._is_note:
            return NoteScene(page.title, text=page.text, tools=self._tools())
        if page.route in _INDEXES:
            options, tools = links_in(page.text), self._tools()[1:]
            return PageScene(page.title, options=options, tools=tools, index=page.text)
        return PageScene(
            page.title, text=page.text, tools=self._tools(), game=page.game, start_at=self._start_at
        )

    def _tools(self) -> tuple[Option, ...]:
        offered = {
            LINKS: "](" in self._page.text,
            _NEXT: self._page.next,
            PLAY: self._page.game and not self._is_note,
            _CRIB: self._rules,
            SEARCH: True,
        }
        return tuple(tool for tool, applies in offered.items() if applies)

    def choose(self, option: str) -> None:
        if option == _NEXT.id:
            self._start_at = ""
            self._turn_to(self._page.next)
        elif option == PLAY.id:
            self.play(self._rules or load_game(self._page.game))
        elif option == _CRIB.id and self._rules:
            save_crib(self, self._rules)
        else:
            super().choose(option)


class Timeline(Reading):
    def __init__(self, learner: Learner, number: str = "1") -> None:
        """`number` is that of the date to open at, counted from 1."""
        super().__init__(learner, "explorer:timeline")
        self._start = min(max(read_number(number), 1), len(timeline())) - 1
        if self._start:
            self._route += f"/{self._start + 1}"

    def draw(self) -> Scene:
        dates = tuple(
            TimelineDate(
                date.year,
                date.when,
                date.title,
                with_notes(f"{date.text} {cite(date.evidence)}", brief=True),
                doubt_of(date.evidence),
                date.evidence.source,
                date.more,
            )
            for date in timeline()
        )
        page = self._page
        return TimelineScene(
            page.title, text=page.text, tools=self._tools(), dates=dates, start=self._start
        )
