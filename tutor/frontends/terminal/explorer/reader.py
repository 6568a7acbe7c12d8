"""Reading the reference: its pages, its pop-up notes, the timeline and the search."""

from collections.abc import Iterator
from itertools import cycle
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region

from tutor.app.explorer.base import PLAY
from tutor.app.explorer.contents import QUERY, SearchScene
from tutor.app.explorer.reading import NoteScene, PageScene, TimelineDate, TimelineScene
from tutor.app.navigator import Visit
from tutor.app.scene import Choose, Fill
from tutor.frontends.terminal.explorer.base import (
    GAME_BINDINGS,
    GAME_KEYS,
    MUTED,
    ExplorerScreen,
    NoteBox,
)
from tutor.frontends.terminal.widgets.canvas import Canvas, Painted
from tutor.frontends.terminal.widgets.fields import LineInput
from tutor.frontends.terminal.widgets.menu import Row, RowList
from tutor.frontends.terminal.widgets.prose import Prose

_TICK = 50
"""Years between the labels on the scale."""

_KIND_WIDTH = 10


class NoteScreen(NoteBox, ExplorerScreen[NoteScene]):
    """A term, a rule, a law or a source, over whatever screen is showing."""

    def __init__(self, visit: Visit) -> None:
        ExplorerScreen.__init__(self, visit)
        self._text, self._heading = self.scene.text, self.scene.title


class Reader(Prose):
    def scroll_to_text(self, text: str) -> None:
        """Bring the paragraph that starts with `text` to the top."""
        wanted = "".join(text.split())[:30]
        lines = ["".join(line.plain.split()).lstrip("•") for line in self._lines(self._text_width)]
        for row, line in enumerate(lines):
            if line and "".join(lines[row : row + 3]).startswith(wanted):
                self.scroll_to(y=max(0, row - 1), animate=False)
                return


class PageScreen(ExplorerScreen[PageScene]):
    AUTO_FOCUS = "Reader"
    HELP = (
        "**↑ ↓** scroll. **← →** move between the links, and **Enter** or a click follows one. "
        "A number in square brackets is a note, of a source and [its grade](article:grades).\n\n"
        f"**n** turns to the next page. {GAME_KEYS} On a rules page, **c** saves a crib sheet "
        "to print."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "choose('crib')", "Crib"),
        *GAME_BINDINGS,
    ]

    def compose_body(self) -> ComposeResult:
        yield Reader()

    def draw(self, scene: PageScene) -> None:
        self.query_one(Reader).update(self.spelt(scene.text or scene.index))

    def on_mount(self) -> None:
        if start := self.spelt(self.scene.start_at):
            self.call_after_refresh(self.query_one(Reader).scroll_to_text, start)

    def current_game(self) -> str:
        return self.scene.game

    def action_visit(self, area: str) -> None:
        if area == PLAY.id:  # The page may be about house rules, which have no game id.
            self.send(Choose(PLAY.id))
        else:
            super().action_visit(area)


class Scale(Painted):
    """The dates as dots on a line, spaced by year."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"scale--line", "scale--here"}

    place = 0
    dates: tuple[TimelineDate, ...] = ()

    def paint(self, canvas: Canvas) -> None:
        if not self.dates:
            return
        dates, line = self.dates, self.part("scale--line")
        first, last = dates[0].year // _TICK * _TICK, dates[-1].year + 5

        def column(year: int) -> int:
            return 3 + round((year - first) * (canvas.width - 7) / (last - first))

        canvas.put(2, 1, "─" * (canvas.width - 4), line)
        for year in range(first, last, _TICK):
            canvas.put(column(year), 1, "┬", line)
            canvas.put(column(year) - 2, 2, str(year), line)
        for place, date in reversed(list(enumerate(dates))):
            canvas.put(column(date.year), 1, "●")
            canvas.targets.append((Region(column(date.year), 0, 1, 3), place))
        here = column(dates[self.place].year)
        canvas.put(here, 0, "▼", self.part("scale--here"))
        canvas.put(here, 1, "●", self.part("scale--here"))


class TimelineScreen(ExplorerScreen[TimelineScene]):
    AUTO_FOCUS = "RowList"
    HELP = (
        "The arrows move through the dates, and so does a click on one. **Enter**, or a second "
        "click, reads on. Each date has a note with [its grade](article:grades), and **s** opens "
        "its source."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False),
        Binding("right", "step(1)", show=False),
        Binding("s", "source", "Source"),
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._dates = RowList(self._rows, preview=True)

    def compose_body(self) -> ComposeResult:
        yield Scale()
        yield self._dates
        yield Prose()

    def draw(self, scene: TimelineScene) -> None:
        self.query_one(Scale).dates = scene.dates
        self._dates.rebuild(self._dates.key or str(scene.start))

    @property
    def _date(self) -> TimelineDate:
        return self.scene.dates[self._dates.highlighted or 0]

    def _rows(self, width: int) -> Iterator[Row]:
        for number, date in enumerate(self.scene.dates):
            start = Content.assemble((f"{date.when:>8}", "bold $text-accent"), (" ┼ ", MUTED))
            line = start + date.title + Content.styled(date.doubt and f" ({date.doubt})", "italic")
            yield Row(str(number), [line])

    def on_option_list_option_highlighted(self) -> None:
        scale = self.query_one(Scale)
        scale.place = self._dates.highlighted or 0
        scale.repaint()
        self.query_one(Prose).update(self._date.details)

    def on_option_list_option_selected(self) -> None:
        self.follow(self._date.route)

    def on_painted_clicked(self, event: Painted.Clicked) -> None:
        self._dates.highlighted = event.target

    def action_step(self, step: int) -> None:
        self._dates.highlighted = (self._dates.highlighted or 0) + step

    def action_source(self) -> None:
        self.follow(f"source:{self._date.source}")


class SearchScreen(ExplorerScreen[SearchScene]):
    AUTO_FOCUS = "Input"
    HELP = (
        "Type to search the articles, rules, laws, lessons, glossary, timeline and sources. Every "
        "word must be there, and the start of a word is enough. **↑ ↓** choose a result, and "
        "**Enter** or a click opens it. For puzzles, use **Ctrl+P**."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step(-1)", show=False, priority=True),
        Binding("down", "step(1)", "Choose", key_display="↑↓", priority=True),
        Binding("enter", "open", "Open", priority=True),
        Binding("question_mark", "help", "Help", key_display="?", priority=True),
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        query = self.scene.fields[0].value
        self._input = LineInput(query, placeholder="Search for…", compact=True, max_length=200)
        self._list = RowList(self._rows)
        self._list.can_focus = False
        self._drawn_for: str | None = None

    def compose_body(self) -> ComposeResult:
        yield self._input
        yield self._list

    def footer_depends_on(self) -> object:
        return None

    def on_input_changed(self) -> None:
        if self._input.value != self.scene.fields[0].value:
            self.send(Fill(QUERY, self._input.value))

    def draw(self, scene: SearchScene) -> None:
        if scene.fields[0].value != self._drawn_for:
            self._drawn_for = scene.fields[0].value
            self._list.rebuild("0")

    def _rows(self, width: int) -> Iterator[Row]:
        if self.scene.text:
            yield Row(None, [Content.styled(f" {self.scene.text}", MUTED)])
        for index, result in enumerate(self.scene.results):
            category = (f" {result.category}".ljust(_KIND_WIDTH), "$text-accent")
            pieces = zip(result.excerpt, cycle((MUTED, "underline $foreground")))
            lines = (
                Content.assemble(category, (result.title, "bold")),
                Content.assemble(" " * _KIND_WIDTH, *pieces),
            )
            yield Row(str(index), [line.truncate(width, ellipsis=True) for line in lines])

    def action_step(self, step: int) -> None:
        if results := self.scene.results:
            self._list.highlighted = ((self._list.highlighted or 0) + step) % len(results)

    def action_open(self) -> None:
        self.on_input_changed()  # Enter may arrive before the last letter has been reported.
        if self.scene.results:
            self.follow(self.scene.results[self._list.highlighted or 0].route)

    def on_option_list_option_selected(self) -> None:
        self.action_open()
