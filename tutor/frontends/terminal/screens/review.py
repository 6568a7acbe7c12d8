"""Reviews: the overview of a deal, and its moves one by one."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, ProgressBar

from tutor.app.review.overview import OverviewScene, ShownMoment
from tutor.app.review.steps import StepScene
from tutor.app.scene import Field, Fill
from tutor.engine.notation import read_cards
from tutor.frontends.terminal.activity_screen import ActivityScreen
from tutor.frontends.terminal.debounce import AllowsRepeats
from tutor.frontends.terminal.widgets.canvas import Painted
from tutor.frontends.terminal.widgets.chart import ChartView
from tutor.frontends.terminal.widgets.fields import FieldRows
from tutor.frontends.terminal.widgets.menu import Menu
from tutor.frontends.terminal.widgets.prose import Prose, group_lines, side_by_side, suited
from tutor.frontends.terminal.widgets.table import CardTable
from tutor.text.markdown import CardGroup

_CAPTION = "**Your expected lead**, from the deal to the count"


def _moment_lines(moments: Sequence[ShownMoment], width: int) -> Iterator[Content]:
    """For each option of the moments: its cards with the words beside them, or its label."""
    groups = (CardGroup(read_cards(each.option.cards), "") for each in moments)
    cards = [group_lines(group, width // 2) for group in groups]
    left = max((rows[0].cell_length for rows in cards), default=0)
    right = max(width - left - 3, 20)
    for number, (each, rows) in enumerate(zip(moments, cards, strict=True), 1):
        heading = suited(f"{number} · {each.option.label}").stylize("bold")
        words = [*heading.wrap(right), *suited(each.option.detail).wrap(right)]
        lines = side_by_side([rows, words], [left, right], 2)
        gap = [] if each.retry else [Content("")]
        yield Content("\n").join(line.pad_left(1) for line in (*lines, *gap))
        if each.retry:
            yield Content.styled(each.retry.label, "bold $accent").pad_left(left + 3)


def _selectors(scene: OverviewScene) -> tuple[Field, ...]:
    """The graph stands for the field that takes a step's number."""
    return tuple(field for field in scene.fields if field.options)


class ReviewScreen(ActivityScreen[OverviewScene]):
    HELP = (
        "The graph is the lead that you could expect by the end of the deal, move by move. Its "
        "numbers are the moments that mattered most. Choose one, or click the graph, to see it on "
        "the table. Choices are judged only on what you could see at the time. **Every trick** "
        "has all your mistakes, **r** replays the deal from either seat, and **y** charts your "
        "play over time."
    )
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "open", "See it")]

    _listed: object = None

    def compose_body(self) -> ComposeResult:
        with Vertical(id="page"):
            if fields := _selectors(self.scene):
                yield FieldRows(fields, self.send)
            yield Prose(id="caption")
            yield ProgressBar(1, show_eta=False)
            yield ChartView(4, 12)
            yield Prose(id="summary")
            yield Menu(compact=True)

    def draw(self, scene: OverviewScene) -> None:
        for rows in self.query(FieldRows):
            rows.show(_selectors(scene))
        self.query_one("#caption", Prose).update(scene.prompt or _CAPTION)
        self.query_one(ProgressBar).display = scene.work is not None
        self.query_one(ChartView).show(scene.graph)
        self.query_one("#summary", Prose).update(scene.text)
        if (scene.graph, scene.moments) != self._listed:
            self._listed = (scene.graph, scene.moments)
            self._list_options(0)

    def _list_options(self, place: int | None) -> None:
        scene, menu = self.scene, self.query_one(OptionList)
        lines = [*_moment_lines(scene.moments, self.app.size.width - 6)]
        lines += [Content(f" {each.label}") for each in scene.options[len(lines) :]]
        menu.set_options(lines)
        menu.highlighted = place if lines else None

    @on(events.Resize)
    def _wrap_again(self) -> None:
        if self._listed:
            self._list_options(self.query_one(OptionList).highlighted)

    def show_progress(self, fraction: float) -> None:
        self.query_one(ProgressBar).update(progress=fraction)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "open" or bool(self.scene.options) or None

    def action_open(self) -> None:
        self.choose_at(self.query_one(OptionList).highlighted or 0)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.choose_at(event.option_index)

    def on_painted_clicked(self, event: Painted.Clicked) -> None:
        steps = self.scene.graph.steps
        if self.app.screen is self and event.target < len(steps):
            self.send(Fill("step", str(steps[event.target])))


class StepScreen(AllowsRepeats, ActivityScreen[StepScene]):
    HELP = (
        "The table shows each moment as the player saw it, and the text judges the move that came "
        "next. **← →** step, **Home** and **End** jump, and a click on the graph goes there. "
        "**n** goes to the next worst decision, **h** lists every choice with its cost, and **a** "
        "turns up all the hands, which the judgement never uses. **t** takes over: you play on "
        "from here against the computer, and then compare the two results."
    )
    AUTO_FOCUS = ""
    GREYS_KEYS = True
    REPEATING_KEYS = ("enter", "space")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "choose('earlier')", "Earlier", key_display="←"),
        Binding("right,enter,space", "choose('later')", "Later", key_display="→"),
        Binding("home", "choose('start')", show=False),
        Binding("end", "choose('end')", show=False),
        Binding("n", "choose('worst')", "Worst"),
        Binding("h", "choose('choices')", "Choices"),
        Binding("a", "choose('reveal')", "Hands"),
        Binding("t", "choose('take-over')", "Take over"),
    ]

    def compose_body(self) -> ComposeResult:
        yield CardTable()
        yield VerticalScroll(Prose(id="news"), Prose(id="verdict"), can_focus=False)
        yield ChartView(3, 7)

    def draw(self, scene: StepScene) -> None:
        assert scene.table
        self.query_one(CardTable).show(scene.table)
        self.query_one("#news", Prose).show(scene.text)
        self.query_one("#verdict", Prose).show("\\\n▼ ".join(scene.remarks), scene.tone)
        self.query_one(ChartView).show(scene.graph)

    def on_painted_clicked(self, event: Painted.Clicked) -> None:
        self.send(Fill("step", str(self.scene.graph.steps[event.target])))
