"""The expected result of a deal, move by move, as bars above and below level."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import ceil
from typing import ClassVar

from textual.geometry import Region
from textual.message import Message

from tutor.ui.styles import stylesheet
from tutor.ui.themes import TALL
from tutor.ui.widgets.canvas import Canvas, Painted

_AXIS_WIDTH = 6
_LEAST_RANGE = 40
"""Points from the bottom of the graph to its top, at least, so that a quiet deal looks quiet."""
_HALVES = {(True, True): "█", (True, False): "▀", (False, True): "▄"}


class Graph(Painted):
    """A click picks a moment. The row beneath marks each mistake with ✗ and the cursor with ▲."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {
        "graph--up",
        "graph--down",
        "graph--axis",
        "graph--now",
    }
    DEFAULT_CSS = stylesheet("graph")

    @dataclass
    class Picked(Message):
        index: int

    def __init__(self, rows: int, tall_rows: int) -> None:
        super().__init__()
        self._heights = rows, tall_rows
        self._values: Sequence[float] = ()
        self._mistakes: Collection[int] = ()
        self._cursor: int | None = None

    def show(
        self, values: Sequence[float], mistakes: Collection[int] = (), cursor: int | None = None
    ) -> None:
        self._values, self._mistakes, self._cursor = values, mistakes, cursor
        self.repaint()

    def clicked(self, target: int) -> None:
        self.post_message(self.Picked(target))

    def paint(self, canvas: Canvas) -> None:
        values, columns = self._values, canvas.width - _AXIS_WIDTH - 1
        if not values or columns < 2:
            return
        rows = self._heights[self.app.size.height >= TALL]
        above, per_row = _scale(max(0, *values), -min(0, *values), rows)
        axis = self.part("graph--axis")
        labels = _labels(values, above, per_row, rows)
        for y in range(rows):
            canvas.put(0, y, f"{labels.get(y, ''):>{_AXIS_WIDTH - 1}}│", axis)

        def column_of(index: int) -> int:
            return round(index * (columns - 1) / max(1, len(values) - 1))

        now = None if self._cursor is None else column_of(self._cursor)
        marked = {column_of(index): index for index in self._mistakes}
        for column in range(columns):
            index = round(column * (len(values) - 1) / (columns - 1))
            x, value = _AXIS_WIDTH + column, values[index]
            part = "now" if column == now else "up" if value >= 0 else "down"
            low, high = sorted((2 * above, 2 * above - round(2 * value / per_row)))
            for y in range(rows):
                filled = (low <= 2 * y < high, low <= 2 * y + 1 < high)
                if any(filled):
                    canvas.put(x, y, _HALVES[filled], self.part(f"graph--{part}"))
                elif y == above - 1:
                    canvas.put(x, y, "_", axis)
            canvas.targets.append((Region(x, 0, 1, rows + 1), marked.get(column, index)))
        canvas.extend(rows + 1)
        for column in marked:
            canvas.put(_AXIS_WIDTH + column, rows, "✗", self.part("graph--down"))
        if now is not None:
            canvas.put(_AXIS_WIDTH + now, rows, "▲", self.part("graph--now"))


def _labels(values: Sequence[float], above: int, per_row: float, rows: int) -> dict[int, str]:
    """By row: level, and the deal's own highest and lowest, which are the same at any height."""
    labels, top, bottom = {above: "0"}, round(max(values)), round(min(values))
    if top > 0:
        labels[max(0, above - ceil(top / per_row))] = f"{top:+}"
    if bottom < 0:
        labels[min(rows, above + ceil(-bottom / per_row)) - 1] = f"{bottom:+}"
    return labels


def _scale(top: float, depth: float, rows: int) -> tuple[int, float]:
    """How many rows lie above level, and the points to a row, for the closest fit."""

    def per_row(above: int) -> float:
        return max(top / above, depth / (rows - above), _LEAST_RANGE / rows)

    above = min(range(1, rows), key=lambda each: (per_row(each), abs(2 * each - rows)))
    return above, per_row(above)
