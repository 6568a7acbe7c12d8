"""The search screen: results as you type."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content, Span

from tutor.engine.message import message
from tutor.history.pages import page_for
from tutor.history.search import MOST_RESULTS, Item, first_match, matches, search
from tutor.ui.explorer.base import MUTED
from tutor.ui.explorer.reader import PageScreen
from tutor.ui.explorer.rows import Row, RowList
from tutor.ui.screen import TutorScreen
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.words_input import WordsInput
from tutor.words import say

_KIND_WIDTH = 10
_WORDS_BEFORE = 5


class SearchScreen(TutorScreen[None]):
    TITLE = "Search"
    AUTO_FOCUS = "Input"
    HELP = (
        "Type to search the articles, rules, glossary, timeline and sources. Every word must be "
        "there, and the start of a word is enough. **↑ ↓** choose a result, and **Enter** or a "
        "click opens it. For lessons and puzzles, use **Ctrl+P**."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step(-1)", show=False, priority=True),
        Binding("down", "step(1)", "Choose", key_display="↑↓", priority=True),
        Binding("enter", "open", "Open", priority=True),
        Binding("question_mark", "help", "Help", key_display="?", priority=True),
    ]
    DEFAULT_CSS = stylesheet("search_screen")

    def __init__(self, query: str = "") -> None:
        super().__init__()
        self._query = WordsInput(query, placeholder="Search for…", compact=True, max_length=200)
        self._results = RowList(self._rows)
        self._results.can_focus = False
        self._found: list[Item] = []
        self._searched = ""

    def compose_body(self) -> ComposeResult:
        yield self._query
        yield self._results

    def on_mount(self) -> None:
        # The first search builds the index. Let that happen before anything is typed.
        self.think(lambda: search("index"), lambda _: None, lambda error: None)

    def on_input_changed(self) -> None:
        if self._searched != self._query.value:
            self._searched = self._query.value
            self._found = search(self._searched)
            count = len(self._found)
            more = " or more" if count == MOST_RESULTS else ""
            self.sub_title = f"{count}{more} found" if self._searched.strip() else ""
            self._results.rebuild("0")

    def _rows(self, width: int) -> Iterator[Row]:
        if not self._found:
            text = say(
                message("history.nothing_found" if self._searched.strip() else "history.search")
            )
            yield Row(None, [Content.styled(f" {text}", MUTED)])
        for place, item in enumerate(self._found):
            kind = Content.styled(f" {item.kind}".ljust(_KIND_WIDTH), "$text-accent")
            lines = [kind + Content.styled(item.title, "bold"), self._excerpt(item, width)]
            yield Row(str(place), [line.truncate(width, ellipsis=True) for line in lines])

    def _excerpt(self, item: Item, width: int) -> Content:
        """The text around the first word found, with the words found underlined."""
        words = item.text.split()
        found = first_match(words, self._searched) or 0
        in_sight = len(" ".join(words[: found + 3])) < width - _KIND_WIDTH
        start = 0 if in_sight else max(0, found - _WORDS_BEFORE)
        text, spans = " " * _KIND_WIDTH + ("…" if start else ""), []
        for word in words[start:]:
            if len(text) > width:
                break
            if matches(word, self._searched):
                spans.append(Span(len(text), len(text) + len(word), "underline $foreground"))
            text += f"{word} "
        return Content(text, [Span(0, len(text), MUTED), *spans])

    def action_step(self, step: int) -> None:
        if self._found:
            self._results.highlighted = ((self._results.highlighted or 0) + step) % len(self._found)

    def action_open(self) -> None:
        self.on_input_changed()
        if self._found:
            item = self._found[self._results.highlighted or 0]
            if item.route.startswith("article:"):
                self.app.push_screen(PageScreen(page_for(item.route), start_at=item.text))
            else:
                self.tutor.go(item.route)

    def on_option_list_option_selected(self) -> None:
        self.action_open()
