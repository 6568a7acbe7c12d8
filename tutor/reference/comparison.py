"""A comparison of games as plain data: a table whose cells know their source and how they changed.

Scenes carry it, and each front end lays it out. `markdown` is for `--plain` and the export.
"""

from itertools import cycle, groupby
from typing import Literal, NamedTuple, TypeAlias

from tutor.engine.cards import signs
from tutor.engine.notation import read_cards
from tutor.text.markdown import literal, table

Change: TypeAlias = Literal["added", "changed", "dropped", "same"]

SIGNS: dict[Change, str] = {"added": "+", "changed": "~", "dropped": "−", "same": "="}
CUSTOM = "Tables differ here: this is a custom, not a step in history."


class Citation(NamedTuple):
    label: str
    """The grade in words, such as "reconstructed by Lalanne"."""
    source: str
    number: int = 0
    """Of its note, once `Notes` has numbered it."""


class ComparisonCell(NamedTuple):
    words: tuple[str, ...]
    """In pieces, of which every second is picked out."""
    citation: Citation | None = None
    doubt: str = ""
    """The mark of a rule that is reconstructed or unverified."""
    present: bool = True
    """False if the game has no such rule."""
    change: Change = "same"
    """From the column on the left."""
    variants: tuple["ComparisonCell", ...] = ()
    """The same rule in other versions of this game, where they disagree with it."""
    cards: tuple[str, ...] = ()
    """The codes of cards that illustrate it. An empty code is a card face down."""
    figure: str = ""
    """A total, to stand before the words."""

    @property
    def text(self) -> str:
        return "".join(self.words)

    @property
    def signs(self) -> str:
        return signs(read_cards(" ".join(self.cards)))

    def markdown(self) -> str:
        pieces = zip(self.words, cycle(("", "**")))
        text = " ".join(f"{mark}{literal(piece)}{mark}" for piece, mark in pieces if piece.strip())
        if self.doubt:
            text += f" *({self.doubt})*"
        if self.citation:
            text += rf"[\[{self.citation.number}\]](source:{self.citation.source})"
        parts = [self.figure and f"**{self.figure}**:", self.signs, text]
        return " ".join(filter(None, [*parts, *(each.markdown() for each in self.variants)]))


class ComparisonRow(NamedTuple):
    title: str
    cells: tuple[ComparisonCell, ...]
    id: str = ""
    """The key of the rule, if the row is about one."""
    group: str = ""
    trial: str = ""
    """The address of a place to try the difference out."""


class Comparison(NamedTuple):
    row_heading: str
    columns: tuple[str, ...]
    rows: tuple[ComparisonRow, ...]

    def markdown(self) -> str:
        parts = []
        for group, rows in groupby(self.rows, lambda row: row.group):
            parts += [f"### {group}"] if group else []
            parts.append(table((self.row_heading, *self.columns), map(_table_row, rows)))
        return "\n\n".join(parts)


def _table_row(row: ComparisonRow) -> list[str]:
    title = f"[{row.title}](compare:{row.id})" if row.id else row.title
    return [title, *(cell.markdown() for cell in row.cells)]
