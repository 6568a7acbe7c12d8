"""What if: the list of rules to switch, and the simulation of the result as it runs."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import ProgressBar, Static

from tutor.app.charts import BarChart
from tutor.app.explorer.simulation import SimulationScene
from tutor.app.explorer.what_if import CURRENT, SwitchesScene
from tutor.app.navigator import Visit
from tutor.app.scene import Choose, Dialog
from tutor.frontends.terminal.dialogs import OneOf
from tutor.frontends.terminal.explorer.base import MUTED, NEXT_TAB, TABS_HELP, ExplorerScreen, Tabs
from tutor.frontends.terminal.screen import BaseScreen
from tutor.frontends.terminal.screens.menus import MenuScreen
from tutor.frontends.terminal.themes import ROOMY
from tutor.frontends.terminal.widgets.chart import ChartView
from tutor.frontends.terminal.widgets.menu import Row, RowList, heading
from tutor.frontends.terminal.widgets.prose import Prose, padded
from tutor.text.markdown import literal

_MOST_CHARTS = 4


class QuestionsScreen(MenuScreen):
    HELP = f"Choose a question. You can change its switches afterwards, and play it. {TABS_HELP}"
    BINDINGS: ClassVar[list[BindingType]] = [NEXT_TAB]

    def compose_body(self) -> ComposeResult:
        yield Tabs(self.scene)
        yield from super().compose_body()

    def action_next_tab(self) -> None:
        self.query_one(Tabs).turn()


class SwitchesScreen(ExplorerScreen[SwitchesScene]):
    AUTO_FOCUS = "RowList"
    HELP = (
        "**Enter** or a click offers other settings for a rule: those that the family's games "
        "use. If the switches together make no game, you are told why, and can switch on.\n\n"
        "**s** simulates the result beside the usual game, and **g** plays it. **c** changes the "
        "game, and **u** undoes all the switches."
    )

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._list = RowList(self._rows)

    def compose_body(self) -> ComposeResult:
        yield self._list
        yield Prose()

    def draw(self, scene: SwitchesScene) -> None:
        if not scene.dialog:
            first_switched = next((each.key for each in scene.switches if each.switched), None)
            self._list.rebuild(self._list.key or first_switched)
            self._explain()

    def _rows(self, width: int) -> Iterator[Row]:
        group = ""
        for option, switch in zip(self.scene.options, self.scene.switches, strict=True):
            if option.group != group:
                group = option.group
                yield heading(group)
            line = padded(Content(f"  {option.label}"), 30)
            if switch.switched:
                now = (f" → {switch.switched}", "bold $text-warning")
                line += Content.assemble((switch.usual, MUTED), now)
            elif width >= ROOMY:
                line = padded(line + switch.usual, 48) + Content.styled(switch.text, MUTED)
            else:
                line += switch.usual
            yield Row(switch.key, [padded(line, width)])

    def on_option_list_option_highlighted(self) -> None:
        self._explain()

    def _explain(self) -> None:
        """Show the rule under the cursor in full, or why the switches make no game."""
        scene, status = self.scene, self.query_one(Prose)
        status.set_classes("-bad" if scene.prompt else "-note")
        switched = any(each.switched for each in scene.switches)
        advice = "**Press s to simulate.**" if switched else "**Enter switches a rule.**"
        rule = [literal(each.text) for each in scene.switches if each.key == self._list.key]
        status.update(f"✗ {scene.prompt}" if scene.prompt else "\\\n".join([*rule, advice]))

    def on_option_list_option_selected(self) -> None:
        self.send(Choose(self._list.key or ""))

    def dialog_for(self, dialog: Dialog) -> BaseScreen:
        current = (n for n, each in enumerate(dialog.options) if each.detail.startswith(CURRENT))
        return OneOf(dialog.text, dialog.options, title=dialog.title, start=next(current, 0))


class SimulationScreen(ExplorerScreen[SimulationScene]):
    AUTO_FOCUS = "VerticalScroll"
    HELP = (
        "The game is dealt as it is (▒) and with your switches (█), from the same shuffles. The "
        "dot is the figure, and the whiskers ├─●─┤ show how far the luck of the deals may have "
        "moved it. They close in as more deals are played. Single deals are measured, so a rule "
        "about winning the whole game changes little here.\n\n"
        "**c** cancels the run and keeps what it has found. **g** plays this variant, and **e** "
        "edits its switches. `bezique-tutor simulate` gives the same figures."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pagedown", "page(1)", "More", key_display="PgDn", priority=True)
    ]

    def compose_body(self) -> ComposeResult:
        yield Static(Content(self.scene.switched), id="switched")
        with Horizontal():
            yield ProgressBar(self.scene.deals, show_eta=False, show_percentage=False)
            yield Static(id="count")
        with VerticalScroll():
            for _ in range(_MOST_CHARTS):
                yield Static(classes="measure")
                yield ChartView()
            yield Static(Content.styled(self.spelt(self.scene.method), MUTED))

    def present(self, *, unasked: bool = False) -> None:
        if self.visit is self.tutor.navigator.top:  # Dealing waits while another screen is open.
            super().present(unasked=unasked)

    def _mark_change(self, *, unasked: bool) -> None:
        if not unasked:  # New figures move no button, so they must not cancel a click.
            super()._mark_change(unasked=unasked)

    def draw(self, scene: SimulationScene) -> None:
        self.query_one(ProgressBar).update(total=scene.deals, progress=scene.done)
        self.query_one("#count", Static).update(scene.status)
        titles, charts = self.query(".measure").results(Static), self.query(ChartView)
        for each, title, chart in zip(scene.measurements, titles, charts, strict=False):
            verdict = (self.spelt(each.verdict), "bold $text-accent" if each.clear else MUTED)
            title.update(Content.assemble((f"{each.title}  ", "bold"), verdict))
            chart.show(self._spelt_chart(each.chart))

    def _spelt_chart(self, chart: BarChart) -> BarChart:
        rows = tuple(
            row._replace(bars=tuple(b._replace(figure=self.spelt(b.figure)) for b in row.bars))
            for row in chart.rows
        )
        return chart._replace(rows=rows)
