"""Stepping through a reviewed deal on the table."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll

from tutor.activities.play.session import seen_by
from tutor.activities.review.walk import Walk
from tutor.activities.table import table_scene
from tutor.engine import view
from tutor.formats.markdown import literal
from tutor.ui.dialogs import Notice
from tutor.ui.play import pages
from tutor.ui.review.graph import Graph
from tutor.ui.screen import TutorScreen
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.prose import Prose
from tutor.ui.widgets.table import CardTable


class StepScreen(TutorScreen[None]):
    TITLE = "Review"
    HELP = (
        "The table shows each moment as the player saw it, and the text judges the move that came "
        "next. **← →** step, **Home** and **End** jump, and a click on the graph goes there. "
        "**n** goes to the next worst decision, **h** lists every choice with its cost, and **a** "
        "turns up all the hands, which the judgement never uses."
    )
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "Earlier", key_display="←"),
        Binding("right,enter,space", "step(1)", "Later", key_display="→"),
        Binding("home", "step(-9999)", show=False),
        Binding("end", "step(9999)", show=False),
        Binding("n", "next", "Next worst"),
        Binding("h", "choices", "Choices"),
        Binding("a", "reveal", "All hands"),
    ]
    DEFAULT_CSS = stylesheet("step_screen")

    def __init__(self, walk: Walk) -> None:
        super().__init__()
        self.walk = walk
        self._revealed = False

    def compose_body(self) -> ComposeResult:
        yield CardTable()
        yield VerticalScroll(Prose(id="news"), Prose(id="verdict"), can_focus=False)
        yield Graph(3, 7)

    def on_mount(self) -> None:
        self._show()

    def _show(self) -> None:
        walk = self.walk
        state, decision, seat = walk.state, walk.decision, walk.review.seat
        wrong = decision if decision in walk.review.worst else None
        self.query_one(CardTable).show(
            table_scene(
                view(state, seat, reveal=range(len(state.seats)) if self._revealed else ()),
                marked=wrong.better.action.cards if wrong else (),
                last_trick=walk.deal.last_trick(walk.index),
                names=walk.names,
            )
        )
        events = seen_by(seat, walk.arrival())
        news = self.query_one("#news", Prose)
        news.update(pages.told(events, walk.names, walk.you))
        news.display = bool(events)
        verdict = self.query_one("#verdict", Prose)
        verdict.update(self._verdict(wrong is not None))
        verdict.set_classes("-bad" if wrong else "-good" if decision else "")
        expected = walk.review.expected
        self.query_one(Graph).show(expected, [each.index for each in walk.review.worst], walk.index)
        lead = round(expected[walk.index])
        self.sub_title = f"Step {walk.place + 1} of {len(walk.stops)} · expected lead {lead:+}"
        self.refresh_bindings()

    def _verdict(self, wrong: bool) -> str:
        decision = self.walk.decision
        if decision is None:
            return literal(self.walk.review.summary) if self.walk.at_end else ""
        played, better = decision.played, decision.better
        if wrong:
            return (
                f"✗ **{literal(played.text)}: {decision.grade}, {pages.cost(played)} points.** "
                f"{literal(played.why)}\\\n"
                f"▼ **Better: {literal(better.text)}.** {literal(better.why)}"
            )
        if played.action == better.action:
            return f"✓ **{literal(played.text)}: the coach's choice too.** {literal(played.why)}"
        return f"✓ **{literal(played.text)}: fine.** Nothing else was clearly better."

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "choices":
            return self.walk.decision is not None or None
        if action == "next":
            return bool(self.walk.review.worst) or None
        return True

    def action_step(self, steps: int) -> None:
        self.walk.step(steps)
        self._show()

    def action_next(self) -> None:
        self.walk.next_worst()
        self._show()

    def action_reveal(self) -> None:
        self._revealed = not self._revealed
        self._show()

    def action_choices(self) -> None:
        if decision := self.walk.decision:
            self.app.push_screen(Notice("Every choice", pages.all_choices(decision.advice)))

    def on_graph_picked(self, event: Graph.Picked) -> None:
        self.walk.go_to(event.index)
        self._show()
