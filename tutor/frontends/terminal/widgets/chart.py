"""The one widget that draws charts."""

from math import ceil
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region

from tutor.app.charts import Bar, BarChart, ColumnChart
from tutor.frontends.terminal.widgets.canvas import BOLD, Canvas, Painted, clip

_AXIS_WIDTH = 6
_WIDEST_LABEL = 28
_BLOCKS = {(True, True): "█", (True, False): "▀", (False, True): "▄"}
"""By whether the upper and the lower half of a cell are filled."""


class ChartView(Painted):
    """A column chart is `rows` high, or `tall_rows` in a tall terminal.

    The target of a click on a column is the index of its value.
    """

    COMPONENT_CLASSES: ClassVar[set[str]] = {
        "chart--positive",
        "chart--negative",
        "chart--bar",
        "chart--highlight",
        "chart--faint",
    }

    _chart: ColumnChart | BarChart | None = None

    def __init__(self, rows: int = 5, tall_rows: int = 12) -> None:
        super().__init__()
        self._rows, self._tall_rows = rows, tall_rows

    def show(self, chart: ColumnChart | BarChart) -> None:
        self._chart = chart
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        chart = self._chart
        if isinstance(chart, BarChart) and chart.rows:
            self._paint_bars(canvas, chart)
        elif isinstance(chart, ColumnChart) and chart.values and canvas.width > _AXIS_WIDTH + 2:
            self._paint_columns(canvas, chart)

    def _paint_columns(self, canvas: Canvas, chart: ColumnChart) -> None:
        faint = self.part("chart--faint")
        rows = self._tall_rows if self.tall else self._rows
        columns = _columns(chart, canvas.width - _AXIS_WIDTH - 1)
        values = chart.values
        rows_above, per_row = vertical_scale(values, rows, chart.least_range)
        if chart.caption:
            canvas.put(0, 0, chart.caption, faint)
        top = canvas.height
        labels = axis_labels(values, rows_above, per_row, rows)
        for y in range(rows):
            canvas.put(0, top + y, f"{labels.get(y, ''):>{_AXIS_WIDTH - 1}}│", faint)
        for x, index in columns:
            style = self._column_style(chart, index)
            zero = 2 * rows_above  # These count half rows, from the top.
            start, end = sorted((zero, zero - round(2 * chart.values[index] / per_row)))
            for y in range(rows):
                if block := _BLOCKS.get((start <= 2 * y < end, start <= 2 * y + 1 < end)):
                    canvas.put(x, top + y, block, style)
                elif y == rows_above - 1:
                    canvas.put(x, top + y, "_", faint)
            canvas.targets.append((Region(x, top, 1, rows + 1), index))
        self._paint_footing(canvas, chart, columns, top + rows)

    def _column_style(self, chart: ColumnChart, index: int) -> Style:
        if index == chart.cursor:
            return self.part("chart--highlight")
        return self.part("chart--positive" if chart.values[index] >= 0 else "chart--negative")

    def _paint_footing(
        self, canvas: Canvas, chart: ColumnChart, columns: list["_Column"], y: int
    ) -> None:
        """The row under the columns: numbers, ✗ for a mistake and ▲ for the cursor."""
        canvas.extend(y + 1)

        def nearest(index: int) -> int:
            distance = min(abs(column.value_index - index) for column in columns)
            close = [column.x for column in columns if abs(column.value_index - index) == distance]
            return close[len(close) // 2]

        marks = [(index, "✗", self.part("chart--negative")) for index in chart.flagged]
        marks += [(index, str(n), BOLD) for n, index in enumerate(chart.numbered, 1)]
        for index, mark, style in marks:
            canvas.put(nearest(index), y, mark, style)
            canvas.targets.append((Region(nearest(index), 0, 1, y + 1), index))
        if chart.cursor is not None:
            canvas.put(nearest(chart.cursor), y, "▲", self.part("chart--highlight"))

    def _paint_bars(self, canvas: Canvas, chart: BarChart) -> None:
        bars = [bar for row in chart.rows for bar in row.bars]
        most = chart.most or max((bar.value or 0) + bar.margin for bar in bars) or 1
        left = min(_WIDEST_LABEL, max(cell_len(row.label) for row in chart.rows) + 2)
        series = len(chart.rows[0].bars)
        width = (canvas.width - left) // series - 2
        length = max(1, width - max(cell_len(bar.figure) for bar in bars) - 1)
        starts = [left + number * (width + 2) for number in range(series)]
        for x, heading in zip(starts, chart.headings, strict=False):
            canvas.put(x, 0, clip(heading, width), BOLD)
        if any(chart.units):
            faint = self.part("chart--faint")
            y, (of_bars, of_figures) = canvas.height, chart.units
            for x in starts:
                canvas.put(x, y, of_bars, faint)
                canvas.put(x + width - cell_len(of_figures), y, of_figures, faint)
        for y, row in enumerate(chart.rows, start=canvas.height):
            style = BOLD if row.strong else None
            canvas.put(0, y, clip(row.label, left - 1), style)
            for x, bar in zip(starts, row.bars, strict=True):
                self._paint_bar(canvas, x, y, bar, length, most)
                canvas.put(x + width - cell_len(bar.figure), y, bar.figure, style)

    def _paint_bar(
        self, canvas: Canvas, x: int, y: int, bar: Bar, length: int, most: float
    ) -> None:
        if bar.value is None:
            return

        def cells(value: float) -> int:
            return max(0, min(length, round(length * value / most)))

        canvas.put(x, y, "·" * length, self.part("chart--faint"))
        # The two kinds differ in more than colour, for those who cannot see it.
        block, part = ("█", "chart--highlight") if bar.highlighted else ("▒", "chart--bar")
        canvas.put(x, y, block * cells(bar.value), self.part(part))
        low, high = cells(bar.value - bar.margin), cells(bar.value + bar.margin)
        if high - low >= 3:
            canvas.put(x + low, y, "├" + "─" * (high - low - 2) + "┤")
            canvas.put(x + max(low, cells(bar.value) - 1), y, "●")


class _Column(NamedTuple):
    x: int
    value_index: int


def _columns(chart: ColumnChart, room: int) -> list[_Column]:
    last = len(chart.values) - 1
    return [_Column(_AXIS_WIDTH + x, round(x * last / (room - 1))) for x in range(room)]


def vertical_scale(values: tuple[float, ...], rows: int, least_range: float) -> tuple[int, float]:
    """How many rows lie above zero, and the value of one row, for the closest fit."""
    highest, depth = max(0, *values), -min(0, *values)
    if not depth:
        return rows, max(highest, least_range) / rows

    def per_row(above: int) -> float:
        return max(highest / above, depth / (rows - above), least_range / rows)

    above = min(range(1, rows), key=lambda each: (per_row(each), abs(2 * each - rows)))
    return above, per_row(above)


def axis_labels(values: tuple[float, ...], above: int, per_row: float, rows: int) -> dict[int, str]:
    """By row: zero, the highest value and the lowest, so that they are the same at any height."""
    highest, lowest = round(max(values)), round(min(values))
    labels = {min(above, rows - 1): "0"}
    if highest > 0:
        labels[max(0, above - ceil(highest / per_row))] = f"{highest:+}"
    if lowest < 0:
        labels[min(rows, above + ceil(-lowest / per_row)) - 1] = str(lowest)
    return labels
