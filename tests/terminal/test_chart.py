"""Charts, against drawings worked out by hand."""

import pytest

from tests.terminal.driver import WidgetScreen, drive
from tutor.app.charts import Bar, BarChart, BarRow, ColumnChart
from tutor.frontends.terminal.widgets.chart import ChartView


async def drawn(chart, width, rows=3):
    class Stage(WidgetScreen):
        def compose_body(self):
            view = ChartView(rows, rows)
            view.styles.width = width
            view.show(chart)
            yield view

    async with drive(screen=Stage) as user:
        height = user.screen.query_one(ChartView).size.height
        return [line.rstrip() for line in user.lines[1 : 1 + height]]


async def test_a_gain_is_above_zero_and_a_loss_below():
    chart = ColumnChart((100, 50, 25, -50), flagged=(2,), cursor=0)
    assert await drawn(chart, 11) == [
        " +100│█",
        "     │██▄_",
        "  -50│   █",
        "      ▲ ✗",
    ]


@pytest.mark.parametrize("rows", [3, 6, 7, 12])
async def test_any_height_is_labelled_with_the_range_of_the_values(rows):
    lines = await drawn(ColumnChart((5, 130, -20, 60)), 20, rows)
    assert {line[:5].strip() for line in lines} - {"0", ""} == {"+130", "-20"}


async def test_bars_share_a_scale_and_show_their_margins():
    rows = (
        BarRow("Then", (Bar(30, "30", highlighted=True),)),
        BarRow("Now", (Bar(60, "60", margin=30),)),
    )
    assert await drawn(BarChart(rows, most=100), 21) == [
        "Then  ███······· 30",
        "Now   ▒▒▒├─●──┤· 60",
    ]
