"""All five games side by side: a short value in each cell, and the chosen one told in full."""

import textwrap
from collections.abc import Iterator
from itertools import groupby
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from tutor.games import lineage, topics
from tutor.history.compare_pages import cell_text
from tutor.history.differences import CUSTOM, SIGNS, Cell, Thread, follow, nearest_pair
from tutor.history.page import brief_name
from tutor.ui.explorer.base import (
    CHANGE_STYLES,
    GAME_KEYS,
    MUTED,
    AboutGameScreen,
    legend,
    padded,
    side_by_side,
)
from tutor.ui.explorer.pair import PairScreen
from tutor.ui.explorer.rows import GUTTER, Row, RowList, heading
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.prose import Prose

_MARKS = {"unverified": "?", "reconstructed": "*"}
_NARROWEST_TITLE, _WIDEST_CELL = 18, 22


def _widths(width: int) -> list[int]:
    """Of the titles, and then of each game's column."""
    games = len(lineage())
    cell = min(_WIDEST_CELL, (width - max(_NARROWEST_TITLE, width // 5)) // games)
    return [min(26, width - games * cell), *[cell] * games]


def _cell(cell: Cell, width: int, *, quiet: bool) -> list[Content]:
    """`quiet` is for a cell that may only repeat the one to its left."""
    entry, mark = cell.entry, _MARKS.get(cell.entry.evidence.grade, "")
    if cell.step and cell.change != "same":
        # A sure rule may still be an unsure change. Then it is the sign that is marked.
        weaker = _MARKS.get(cell.step.evidence.grade, "")
        sign = SIGNS[cell.change] + ("" if weaker == mark else weaker)
        text = f"{sign} {entry.or_else('gone')}{mark}"
        lines = textwrap.wrap(text, width - 1, subsequent_indent="  ")
        return [Content.styled(line, CHANGE_STYLES[cell.change]) for line in lines]
    text = entry.short + mark if entry.or_else("") else "·"
    if quiet and len(text) > width - 2:
        text = "same" + mark
    return [Content.styled(line, MUTED if quiet else "") for line in textwrap.wrap(text, width)]


class MatrixScreen(AboutGameScreen):
    TITLE = "Compare: all five games"
    AUTO_FOCUS = "RowList"
    HELP = (
        "Each sign marks a change from the game to its left. **↑ ↓** choose a rule and **← →** a "
        "game, or click a cell: it is told in full below, with its grade and source. A difference "
        "has [the weaker grade](article:grades) of its two sides: a mark after a sign says that "
        "the change is less sure than the rule.\n\n"
        "Where the family and the books play Bezique differently, the books have a line of their "
        "own.\n\n**Enter** follows the rule through every game. **d** shows only the rules that "
        f"differ. **t** opens this game and the one before in full. {GAME_KEYS}"
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False, priority=True),
        Binding("right", "step(1)", "Game", key_display="←→", priority=True),
        Binding("d", "differences", "Differences"),
        Binding("t", "pair", "Two games"),
    ]
    DEFAULT_CSS = stylesheet("matrix_screen")

    def __init__(self) -> None:
        super().__init__()
        self.column, self.differences_only = 0, False
        threads = {key: follow(key) for key in topics()}
        self._threads = {key: thread for key, thread in threads.items() if thread.used}
        self._list = RowList(self._rows, preview=True)

    def compose_body(self) -> ComposeResult:
        yield Static(id="heads")
        yield self._list
        marks = "  ".join(f"{mark} {grade}" for grade, mark in _MARKS.items())
        yield Static(legend() + Content.styled(f"· none  {marks}", MUTED), id="legend")
        yield Prose()

    def current_game(self) -> str:
        return lineage()[self.column].id

    def _rows(self, width: int) -> Iterator[Row]:
        shown = [key for key, t in self._threads.items() if t.varies or not self.differences_only]
        what = "that differ" if self.differences_only else "in all"
        self.sub_title = f"{len(shown)} rules {what}"
        for group, keys in groupby(shown, lambda key: topics()[key].group):
            yield heading(group)
            for key in keys:
                yield Row(key, self._lines(key, self._threads[key], _widths(width)))

    def _lines(self, key: str, thread: Thread, widths: list[int]) -> list[Content]:
        title = textwrap.wrap(topics()[key].title, widths[0] - 1, subsequent_indent=" ")
        cells = [_cell(cell, widths[1], quiet=bool(cell.step)) for cell in thread.cells]
        lines = side_by_side([list(map(Content, title)), *cells], widths)
        for form in thread.forms:
            name = [Content.styled(f"  {brief_name(form.game)}", f"italic {MUTED}")]
            cells = [
                _cell(form, widths[1], quiet=False) if cell.game.id == form.game.variant_of else []
                for cell in thread.cells
            ]
            lines += side_by_side([name, *cells], widths)
        return lines

    def _show_cursor(self) -> None:
        title, *widths = _widths(self._list.row_width)
        heads = [Content(" " * (GUTTER + title - 1))]
        for column, (game, width) in enumerate(zip(lineage(), widths, strict=True)):
            here = column == self.column
            name = game.name if len(game.name) < width - 1 else game.short_name
            style = "bold $baize on $baize-gold" if here else "bold"
            heads.append(padded(Content.styled(f"{'▸' if here else ' '}{name} ", style), width))
        self.query_one("#heads", Static).update(Content("").join(heads))
        if self._list.key:
            thread = self._threads[self._list.key]
            cell = thread.cells[self.column]
            forms = [form for form in thread.forms if form.game.variant_of == cell.game.id]
            lines = [f"**{each.game.name}.** {cell_text(each)}" for each in (cell, *forms)]
            if any(form.change != cell.change for form in forms):
                lines.append(CUSTOM)
            self.query_one(Prose).update("\\\n".join(lines))

    def on_option_list_option_highlighted(self) -> None:
        self._show_cursor()

    def on_option_list_option_selected(self) -> None:
        if self.app.screen is self:
            self.tutor.go(f"compare:{self._list.key}")

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._list.region.y - 1 <= event.screen_y < self._list.region.bottom:
            title, cell, *_ = _widths(self._list.row_width)
            column = (event.screen_x - GUTTER - title) // cell
            if 0 <= column < len(lineage()) and column != self.column:
                if event.screen_y >= self._list.region.y:
                    self._list.hold_next_click()
                self.action_step(column - self.column)

    def action_step(self, step: int) -> None:
        self.column = (self.column + step) % len(lineage())
        self._show_cursor()

    def action_differences(self) -> None:
        self.differences_only = not self.differences_only
        self._list.rebuild()

    def action_pair(self) -> None:
        self.app.push_screen(PairScreen(*nearest_pair(lineage()[self.column])))
