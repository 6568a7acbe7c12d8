"""Bar charts with error bars, drawn by plotext."""

from typing import NamedTuple

from textual.color import Color
from textual_plotext import PlotextPlot

from tutor.history.simulate import Estimate

_TICKS = 5
_FRAME_ROWS = 2


class Bar(NamedTuple):
    label: str
    estimate: Estimate
    switched: bool


class Chart(PlotextPlot):
    """Bars that start at zero, one to a row, each ending in its 95% interval."""

    def __init__(self, rows: int) -> None:
        super().__init__()
        self.styles.height = rows + _FRAME_ROWS
        self._scale = 0.0
        self._shown: tuple[list[Bar], float | None] | None = None

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, self._recolour)

    def _recolour(self, _: object) -> None:
        if self._shown:
            self.show(*self._shown)

    def show(self, bars: list[Bar], most: float | None = None) -> None:
        """`most` fixes the end of the scale, as at 100 for a share."""
        self._shown = bars, most
        reach = max(bar.estimate.value + bar.estimate.margin for bar in bars)
        self._scale = most or _round_up(reach)
        plot, rows = self.plt, range(len(bars), 0, -1)
        plot.clear_data()
        plot.xaxes(True, False)
        plot.yaxes(True, False)
        plot.xlim(0, self._scale)
        plot.ylim(1, max(2, len(bars)))
        plot.xticks(
            ticks := [self._scale * n / _TICKS for n in range(_TICKS + 1)],
            [f"{t:g}" for t in ticks],
        )
        plot.yticks(list(rows), [f"{bar.label} " for bar in bars])
        for row, bar in zip(rows, bars, strict=True):
            self._draw(bar, row)
        self.refresh()

    def _draw(self, bar: Bar, row: int) -> None:
        value, margin = bar.estimate.value, bar.estimate.margin
        low, high = max(0, value - margin), min(self._scale, value + margin)
        ink = self._colour("foreground")
        if value:
            marker, colour = ("█", "accent") if bar.switched else ("▒", "primary")
            self.plt.plot([0, value], [row, row], marker=marker, color=self._colour(colour))
        if margin:
            self.plt.plot([low, high], [row, row], marker="─", color=ink)
            self.plt.scatter([low], [row], marker="├", color=ink)
            self.plt.scatter([high], [row], marker="┤", color=ink)
        self.plt.scatter([value], [row], marker="●", color=ink)

    def _colour(self, name: str) -> tuple[int, int, int]:
        return Color.parse(self.app.theme_variables[name]).rgb


def _round_up(reach: float) -> float:
    """A scale that divides into round ticks."""
    steps = (step * 10**power for power in range(9) for step in (1, 2, 3, 4, 5, 6, 8))
    return float(next(step * _TICKS for step in steps if step * _TICKS >= reach))
