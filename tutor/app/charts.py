"""Charts as data, which a scene may carry and each front end draws in its own way."""

from typing import NamedTuple


class ColumnChart(NamedTuple):
    """One quantity over time, as columns above and below zero that fill the width."""

    values: tuple[float, ...]
    caption: str = ""
    least_range: float = 1
    """The axis spans at least this much, so that small values look small."""
    flagged: tuple[int, ...] = ()
    """The indexes of values that are marked as mistakes."""
    numbered: tuple[int, ...] = ()
    """The indexes of values that are marked 1, 2 and so on."""
    cursor: int | None = None
    steps: tuple[int, ...] = ()
    """For each value, the number of the review's step that a click on it goes to."""


class Bar(NamedTuple):
    value: float | None
    """None leaves only the figure."""
    figure: str = ""
    margin: float = 0
    """Half the width of the value's confidence interval."""
    highlighted: bool = False


class BarRow(NamedTuple):
    label: str
    bars: tuple[Bar, ...]
    """One for each series. They are drawn side by side."""
    strong: bool = False


class BarChart(NamedTuple):
    """Labelled rows of horizontal bars, which all start at zero and share one scale."""

    rows: tuple[BarRow, ...]
    most: float | None = None
    """The end of the scale, such as 100 for percentages. By default the longest bar sets it."""
    headings: tuple[str, ...] = ()
    """The name of each series."""
    units: tuple[str, str] = ("", "")
    """What the bars measure, and what the figures do."""
