"""A comparison of rules: the lineage along the top, and a column for each game."""

from collections.abc import Iterator
from itertools import cycle, groupby
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from tutor.app.explorer import Change, Comparison, ComparisonCell, ComparisonRow
from tutor.app.explorer.compare import RULE, ComparisonScene
from tutor.app.navigator import Visit
from tutor.app.scene import Fill, Option
from tutor.frontends.terminal.explorer.base import (
    GAME_KEYS,
    MUTED,
    GameNames,
    GamePairScreen,
    Strip,
)
from tutor.frontends.terminal.screen import IF_ROOM
from tutor.frontends.terminal.widgets.menu import GUTTER, Row, RowList, heading
from tutor.frontends.terminal.widgets.prose import Prose, side_by_side, suited

_NARROWEST_CELL = 12
_CARD_BACK = "▒"
_STYLES: dict[Change, str] = {
    "added": "bold $text-success",
    "changed": "bold $text-warning",
    "dropped": "bold $text-error",
    "same": "bold",
}


class ComparisonScreen(GamePairScreen[ComparisonScene]):
    AUTO_FOCUS = "RowList"
    HELP = (
        "Each game is set against the one to its left, and the words that changed are in bold. "
        "**↑ ↓** choose a rule, whose notes are shown below. **Enter** opens it in full, and **t** "
        "tries it out. The main differences come first: **m** shows the rest, and **d** switches "
        "between the differences and all the rules.\n\n"
        "**← →**, or a click on the top line, step along the lineage. If there are more games than "
        "fit, they scroll. **1** and **2** change one of a pair, **a** compares all five, **c** "
        f"chooses any games, and **i** follows one idea. {GAME_KEYS} They use the last game."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "Earlier", key_display="←", priority=True),
        Binding("right", "step(1)", "Later", key_display="→", priority=True),
        Binding("n", "choose('next')", "Next idea"),
        Binding("b", "choose('branches')", "Branches"),
        Binding("m", "choose('more')", "More"),
        Binding("d", "choose('differences')", "Filter"),
        Binding("t", "try", "Try it"),
        Binding("a", "choose('five')", "All five", group=IF_ROOM),
        Binding("i", "choose('compare:ideas')", "One idea", group=IF_ROOM),
        Binding("c", "choose('choose-games')", "Games"),
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._list = RowList(self._rows)
        self._drawn: Comparison | None = None
        self._first_column = 0

    @property
    def comparison(self) -> Comparison:
        assert self.scene.comparison
        return self.scene.comparison

    @property
    def _row(self) -> ComparisonRow | None:
        return next((row for row in self.comparison.rows if row.id == self._list.key), None)

    def compose_body(self) -> ComposeResult:
        yield Strip()
        yield Prose(id="idea")
        yield GameNames()
        yield Static(id="heads")
        yield self._list
        yield Prose(id="notes")

    def draw(self, scene: ComparisonScene) -> None:
        if self.comparison == self._drawn:
            return
        if not self._drawn or self.comparison.columns != self._drawn.columns:
            self._first_column, self._list.highlighted = 0, None
        self._drawn = self.comparison
        self.query_one(Strip).show(scene.lineage)
        self.query_one("#idea", Prose).show(scene.text)
        self.query_one(GameNames).show(self.pair)
        self.query_one("#heads").display = not self.pair
        self._list.rebuild()
        self.on_option_list_option_highlighted()

    def footer_options(self) -> list[Option]:
        """The arrows stand for Earlier and Later."""
        return []

    def current_game(self) -> str:
        return self.scene.last_game

    def _fitting(self) -> int:
        return max(2, min(len(self.comparison.columns), self._list.row_width // _NARROWEST_CELL))

    def _rows(self, width: int) -> Iterator[Row]:
        count, names = self._fitting(), self.comparison.columns
        first = min(self._first_column, len(names) - count)
        in_view, widths = slice(first, first + count), [max(width // count, 3)] * count
        heads = [[Content.styled(f" {name}", "bold")] for name in names[in_view]]
        (line,) = side_by_side(heads, widths)
        more = f"\n ← → {len(names) - count} more" if len(names) > count else ""
        self.query_one("#heads", Static).update(line.pad_left(GUTTER) + more)
        for group, rows in groupby(self.comparison.rows, lambda row: row.group):
            if group:
                yield heading(group)
            for row in rows:
                cells = [_lines(cell, widths[0]) for cell in row.cells[in_view]]
                title = Content.styled(row.title, "bold $text-accent")
                yield Row(row.id, [title, *side_by_side(cells, widths)])

    def on_option_list_option_highlighted(self) -> None:
        """Show the notes of the rule under the cursor, and then the cautions."""
        cells = [each for c in (self._row.cells if self._row else ()) for each in (c, *c.variants)]
        notes = [line.rstrip("\\") for each in self.scene.panels for line in each.text.split("\n")]
        numbers = sorted({cell.citation.number for cell in cells if cell.citation})
        lines = [*(notes[number - 1] for number in numbers), *self.scene.prompt.split("\n\n")]
        self.query_one("#notes", Prose).update("\\\n".join(filter(None, lines)))

    def on_option_list_option_selected(self) -> None:
        if self._row and self.app.screen is self:
            self.send(Fill(RULE, self._row.id))

    def action_try(self) -> None:
        if self._row:
            self.follow(self._row.trial)

    def action_step(self, step: int) -> None:
        if hidden := len(self.comparison.columns) - self._fitting():
            self._first_column = min(max(self._first_column + step, 0), hidden)
            self._list.rebuild()
        else:
            self.action_choose("later" if step > 0 else "earlier")


def _lines(cell: ComparisonCell, width: int) -> list[Content]:
    styles = cycle(("" if cell.present else MUTED, _STYLES[cell.change]))
    pieces = (suited(piece).stylize_before(next(styles)) for piece in cell.words)
    cards = cell.signs or _CARD_BACK * len(cell.cards)
    text = Content.assemble(
        suited(f"{cards}  " if cards else ""),
        *pieces,
        (f" ({cell.doubt})" if cell.doubt else "", "italic $text-secondary"),
        (f" [{cell.citation.number}]" if cell.citation else "", MUTED),
    )
    lines = [line.pad_left(1) for line in text.wrap(width - 2)]
    return lines + [line for variant in cell.variants for line in _lines(variant, width)]
