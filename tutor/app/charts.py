"""Charts as data, which a scene may carry and each front end draws in its own way."""

from typing import NamedTuple


class ColumnChart(NamedTuple):
    """Values in order from left to right, as columns above and below zero."""

    values: tuple[float, ...]
    caption: str = ""
    continuous: bool = False
    """True if the values trace one quantity over time, so that they are stretched to fill the
    width. Otherwise each has a column of its own, and the oldest are left out if space is short."""
    least_range: float = 1
    """The axis spans at least this much, so that small values look small."""
    labels: tuple[str, ...] = ()
    """Text to go under each column, where it fits."""
    flagged: tuple[int, ...] = ()
    """The indexes of values that are marked as mistakes."""
    numbered: tuple[int, ...] = ()
    """The indexes of values that are marked 1, 2 and so on."""
    faint: tuple[int, ...] = ()
    """The indexes of values that do not count."""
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
