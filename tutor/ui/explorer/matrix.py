"""Several games side by side: a short value in each cell, and the chosen one told in full."""

import textwrap
from collections.abc import Iterator
from itertools import groupby
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from tutor.games import Game, lineage, topics
from tutor.history.compare_pages import cell_text
from tutor.history.differences import CUSTOM, Cell, Thread
from tutor.history.grid import cell_words, threads_of, usual_grade
from tutor.history.page import brief_name
from tutor.ui.explorer.base import (
    CHANGE_STYLES,
    GAME_KEYS,
    MUTED,
    AboutGameScreen,
    side_by_side,
)
from tutor.ui.explorer.choosing import pick_games
from tutor.ui.explorer.pair import PairScreen
from tutor.ui.explorer.rows import GUTTER, Row, RowList, heading
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.prose import Prose

_NARROWEST_TITLE, _NARROWEST_CELL, _WIDEST_CELL = 17, 10, 22
_WEAK_HEADS = {"reconstructed": "rebuilt", "unverified": "unchecked"}
"""Short enough for a narrow column."""


def _widths(width: int, games: int) -> list[int]:
    """Of the titles, and then of each game's column."""
    cell = min(_WIDEST_CELL, (width - max(_NARROWEST_TITLE, width // 5)) // games)
    return [min(26, width - games * cell), *[cell] * games]


def _cell(cell: Cell, width: int, *, repeats: bool) -> list[Content]:
    """`repeats` is for a cell that may only repeat the one to its left."""
    text, grade, style = cell_words(cell), cell.entry.evidence.grade, ""
    if cell.change != "same":
        style = CHANGE_STYLES[cell.change]
    elif repeats or not cell.entry.present:
        text, style = "same" if cell.entry.present else text, MUTED
    lines = [Content.styled(line, style) for line in textwrap.wrap(text, width - 1)]
    if cell.entry.present and grade in _WEAK_HEADS and grade != usual_grade(cell.game):
        lines.append(Content.styled(f"({_WEAK_HEADS[grade]})", f"italic {MUTED}"))
    return lines


class MatrixScreen(AboutGameScreen):
    AUTO_FOCUS = "RowList"
    HELP = (
        "Each game is set against the one to its left. Under its name is "
        "[the grade](article:grades) that most of its rules have, and a rule that is less sure "
        "says so: *rebuilt* is reconstructed, and *unchecked* unverified. **↑ ↓** choose a rule "
        "and **← →** a game, or click a cell: it is told in full below, with its source.\n\n"
        "Where the family and the books play Bezique differently, the books have a line of their "
        "own.\n\n**Enter** follows the rule through every game. **c** chooses other games, **d** "
        "shows only the rules that differ, and **t** opens this game and the one before in full. "
        + GAME_KEYS
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False, priority=True),
        Binding("right", "step(1)", "Game", key_display="←→", priority=True),
        Binding("c", "choose", "Choose games"),
        Binding("d", "differences", "Differences"),
        Binding("t", "pair", "Two games"),
    ]
    DEFAULT_CSS = stylesheet("matrix_screen")

    def __init__(self, games: list[Game]) -> None:
        super().__init__()
        self.differences_only = False
        self._list = RowList(self._rows, preview=True)
        self._hold(games)

    def _hold(self, games: list[Game]) -> None:
        self.games, self.column, self._threads = games, 0, threads_of(games)
        self.title = "Compare: " + ("all five games" if games == lineage() else "your choice")

    def compose_body(self) -> ComposeResult:
        yield Static(id="heads")
        yield self._list
        yield Prose()

    def current_game(self) -> str:
        return self.games[self.column].id

    def _rows(self, width: int) -> Iterator[Row]:
        shown = [key for key, t in self._threads.items() if t.varies or not self.differences_only]
        what = "that differ" if self.differences_only else "in all"
        self.sub_title = f"{len(shown)} rules {what}"
        for group, keys in groupby(shown, lambda key: topics()[key].group):
            yield heading(group)
            for key in keys:
                yield Row(
                    key, self._lines(key, self._threads[key], _widths(width, len(self.games)))
                )

    def _lines(self, key: str, thread: Thread, widths: list[int]) -> list[Content]:
        title = textwrap.wrap(topics()[key].title, widths[0] - 1, subsequent_indent=" ")
        cells = [_cell(cell, widths[1], repeats=bool(cell.step)) for cell in thread.cells]
        lines = side_by_side([list(map(Content, title)), *cells], widths)
        for form in thread.forms:
            name = [Content.styled(f"  {brief_name(form.game)}", f"italic {MUTED}")]
            cells = [
                _cell(form, widths[1], repeats=False)
                if cell.game.id == form.game.variant_of
                else []
                for cell in thread.cells
            ]
            lines += side_by_side([name, *cells], widths)
        return lines

    def _show_cursor(self) -> None:
        title, *widths = _widths(self._list.row_width, len(self.games))
        heads = [[Content(""), Content.styled(" Rules mostly", "italic")]]
        for column, (game, width) in enumerate(zip(self.games, widths, strict=True)):
            here, grade = column == self.column, usual_grade(game)
            name = game.name if len(game.name) < width - 1 else game.short_name
            grade_word = grade if len(grade) < width else _WEAK_HEADS.get(grade, grade)
            style = "bold $baize on $baize-gold" if here else "bold"
            head = Content.styled(f"{'▸' if here else ' '}{name} ", style)
            heads.append([head, Content.styled(f" {grade_word}", "italic")])
        lines = side_by_side(heads, [GUTTER + title - 1, *widths])
        self.query_one("#heads", Static).update(Content("\n").join(lines))
        self._tell_cell()

    def _tell_cell(self) -> None:
        if self._list.key:
            thread = self._threads[self._list.key]
            cell = thread.cells[self.column]
            forms = thread.forms_of(cell.game)
            lines = [f"**{each.game.name}.** {cell_text(each)}" for each in (cell, *forms)]
            if thread.is_custom(cell):
                lines.append(CUSTOM)
            self.query_one(Prose).update("\\\n".join(lines))

    def on_option_list_option_highlighted(self) -> None:
        self._show_cursor()

    def on_option_list_option_selected(self) -> None:
        if self.app.screen is self:
            self.tutor.go(f"compare:{self._list.key}")

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._list.region.y - 2 <= event.screen_y < self._list.region.bottom:
            title, cell, *_ = _widths(self._list.row_width, len(self.games))
            column = (event.screen_x - GUTTER - title) // cell
            if 0 <= column < len(self.games) and column != self.column:
                if event.screen_y >= self._list.region.y:
                    self._list.hold_next_click()
                self.action_step(column - self.column)

    def action_step(self, step: int) -> None:
        self.column = (self.column + step) % len(self.games)
        self._show_cursor()

    def action_differences(self) -> None:
        self.differences_only = not self.differences_only
        self._list.rebuild()

    def action_pair(self) -> None:
        self.app.push_screen(PairScreen(*self.games[max(0, self.column - 1) :][:2]))

    def action_choose(self) -> None:
        def chosen(games: list[Game]) -> None:
            self._hold(games)
            self._list.rebuild()
            self._show_cursor()

        room = (self._list.row_width - _NARROWEST_TITLE) // _NARROWEST_CELL
        pick_games(self, self.games, room, chosen)
