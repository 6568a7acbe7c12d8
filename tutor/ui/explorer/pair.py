"""Two games side by side, each rule in full."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from tutor.games import Entry, Game, lineage
from tutor.history.compare_pages import difference_note
from tutor.history.differences import CUSTOM, SIGNS, Difference, compare
from tutor.ui.explorer.base import CHANGE_STYLES, GAME_KEYS, MUTED, graded, side_by_side
from tutor.ui.explorer.heads import TwoGameScreen
from tutor.ui.explorer.reader import Note
from tutor.ui.explorer.rows import GUTTER, Row, RowList, heading
from tutor.ui.widgets.prose import suited

_INDENT = Content("  ")


class PairScreen(TwoGameScreen):
    TITLE = "Compare"
    AUTO_FOCUS = "RowList"
    HELP = (
        "**← →** step along the lineage. For any other pair, press **1** or **2**, or click a "
        "game's name. **d** switches between the differences and all the rules.\n\n"
        "Each side has its own grade, and a difference has [the weaker](article:grades) of the "
        "two. **Enter** or a click opens a rule's sources.\n\n"
        f"**t** plays one shuffle at both tables. {GAME_KEYS} They use the game on the right."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "along(-1)", "Earlier", key_display="←", priority=True),
        Binding("right", "along(1)", "Later", key_display="→", priority=True),
        Binding("d", "differences", "Differences"),
        Binding("t", "tables", "Two tables"),
    ]

    def __init__(self, first: Game, second: Game) -> None:
        self.games = (first, second)
        super().__init__(self.games)
        self.differences_only = True
        self._list = RowList(self._rows)

    def compose_body(self) -> ComposeResult:
        yield self.heads
        yield self._list

    def change(self, side: int, game: Game) -> None:
        first, second = self.games
        self._show((first, game) if side else (game, second))

    def action_along(self, step: int) -> None:
        """Go to the next or the previous step of the lineage."""
        games = lineage(whole=True)
        here = games.index(self.games[1]) + 1 if self.games[1] in games else len(games) + (step < 0)
        arrival = min(max(here + step, 2), len(games))
        self._show((games[arrival - 2], games[arrival - 1]))

    def _show(self, games: tuple[Game, Game]) -> None:
        self.games = games
        self.heads.show(games)
        self._list.highlighted = None
        self._list.rebuild()

    def _rows(self, width: int) -> Iterator[Row]:
        rows = compare(*self.games)
        counts = Counter(row.change for row in rows)
        self.title = "Compare: " + ("differences only" if self.differences_only else "all rules")
        self.sub_title = "  ".join(
            f"{sign}{counts[change]} {change}" for change, sign in SIGNS.items() if change != "same"
        )
        half = (width + GUTTER + 1) // 2
        widths = [half, width - half]
        cautions = [Content.styled(game.caution, "italic $text-secondary") for game in self.games]
        if any(cautions):
            yield Row(None, _columns(cautions, widths))
        shown = [row for row in rows if row.matters or not self.differences_only]
        for group, members in groupby(shown, lambda row: row.after.group):
            yield heading(group)
            yield from (Row(row.key, self._lines(row, widths)) for row in members)
        if not shown:
            yield Row(None, [Content("These two have the same rules. Press 1 or 2 to change one.")])

    def _lines(self, row: Difference, widths: list[int]) -> list[Content]:
        same = row.change == "same"
        title = f"{SIGNS[row.change]} {row.after.title}"
        head = Content.styled(title, "bold" if same else CHANGE_STYLES[row.change])
        if not same:
            head += Content.styled(f": {row.change} ", MUTED) + graded(row.evidence)
        lines = [head, *_columns([_told(row.before), _told(row.after)], widths)]
        for variant in row.variants:
            sign = SIGNS[variant.difference.change]
            text = Content.styled(f"{sign} {variant.game.name}: ", "bold") + _told(variant.entry)
            cells = [Content(""), text] if variant.side == "after" else [text, Content("")]
            lines += _columns(cells, widths)
        if row.custom:
            lines.append(_INDENT + Content.styled(CUSTOM, "italic $text-secondary"))
        return [*lines, Content("")]

    def on_option_list_option_selected(self) -> None:
        for row in compare(*self.games):
            if row.key == self._list.key:
                self.app.push_screen(Note(difference_note(row, *self.games)))

    def action_differences(self) -> None:
        self.differences_only = not self.differences_only
        self._list.rebuild()

    def action_tables(self) -> None:
        self.tutor.go(f"explorer:tables/{self.games[0].id}/{self.games[1].id}")


def _told(entry: Entry) -> Content:
    text = suited(f"{entry.text} ")
    return (text if entry.present else text.stylize_before(MUTED)) + graded(entry.evidence)


def _columns(cells: list[Content], widths: list[int]) -> list[Content]:
    wrapped = [
        [_INDENT + line for line in cell.wrap(width - 3)]
        for cell, width in zip(cells, widths, strict=True)
    ]
    return side_by_side(wrapped, widths)
