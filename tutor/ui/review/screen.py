"""A deal at a glance: the graph, skill and luck, and the worst decisions first."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, ProgressBar

from tutor.activities.own_puzzles import keep_blunders
from tutor.activities.play.session import DealLog
from tutor.activities.review.walk import Walk
from tutor.coach.review import Decision, Review, review_deal
from tutor.formats.markdown import literal
from tutor.ui.menu import Menu
from tutor.ui.play import pages
from tutor.ui.review.graph import Graph
from tutor.ui.review.steps import StepScreen
from tutor.ui.screen import TutorScreen
from tutor.ui.styles import stylesheet
from tutor.ui.thinking import stop_if_stale
from tutor.ui.widgets.prose import Prose, suited
from tutor.ui.widgets.selector import Selector

_INDENT = 6


def _line(decision: Decision, width: int) -> Content:
    """A costly decision for the list: what it lost, the better move, and why."""
    heading = Content.assemble(
        (f"{pages.cost(decision.played):>{_INDENT - 1}} ", "bold"),
        suited(f"Trick {decision.trick}: {decision.played.text}. "),
        suited(f"Better: {decision.better.text}.").stylize("bold"),
    )
    why = suited(decision.better.why).wrap(max(width, 20))
    return Content("\n").join([heading, *(line.pad_left(_INDENT) for line in why)])


class ReviewScreen(TutorScreen[None]):
    """Reviews one of `deals` for one of `seats`. The blunders of `learner` become puzzles."""

    TITLE = "Review"
    HELP = (
        "The graph is the lead that you could expect by the end of the deal, move by move. It "
        "falls for two reasons: a choice that cost points, marked ✗, and bad luck. Choices are "
        "judged only on what you could see at the time, and a difference too small for the coach "
        "to be sure of is not counted. Choose a line, or click the graph, to see it on the table."
    )
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "See it on the table"),
        Binding("n", "next", "Worst decision"),
    ]
    DEFAULT_CSS = stylesheet("review_screen")

    def __init__(
        self, deals: Sequence[DealLog], seats: Sequence[int], learner: int | None = None
    ) -> None:
        super().__init__()
        self._deals, self._seats, self._learner = deals, seats, learner
        self._reviews: dict[tuple[int, int], Review] = {}
        self._walk: Walk | None = None

    def compose_body(self) -> ComposeResult:
        names = self._deals[0].states[0].seating.titles()
        deals = [(index, f"{index + 1} of {len(self._deals)}") for index in range(len(self._deals))]
        with Vertical(id="page"):
            yield Selector("Deal", deals, len(deals) - 1, id="deal")
            yield Selector("Player", [(s, names[s]) for s in self._seats], id="seat")
            yield Prose(id="caption")
            yield ProgressBar(1, show_eta=False)
            yield Graph(6, 12)
            yield Prose(id="summary")
            yield Menu(compact=True)

    def on_mount(self) -> None:
        self.sub_title = self._deals[0].states[0].rules.name
        for selector in self.query(Selector):
            selector.display = len(selector.options) > 1
        self._begin()

    def on_selector_changed(self) -> None:
        self._begin()

    def _begin(self) -> None:
        number, seat = (self.query_one(f"#{name}", Selector).value for name in ("deal", "seat"))
        self.stop_thinking()
        if (number, seat) in self._reviews:
            self._show(number, self._reviews[number, seat])
            return
        self._walk = None
        self.query_one("#caption", Prose).update("The coach is going over the deal…")
        self.query_one("#summary", Prose).update("")
        self.query_one(Graph).show(())
        self.query_one(OptionList).clear_options()
        bar = self.query_one(ProgressBar)
        bar.display, bar.progress = True, 0
        self.refresh_bindings()
        reported = 0.0

        def watch(fraction: float) -> None:
            nonlocal reported
            stop_if_stale()
            if fraction - reported >= 0.02:
                reported = fraction
                bar.call_later(bar.update, progress=fraction)

        deal = self._deals[number]
        work = partial(review_deal, deal.states[0], tuple(deal.actions), seat, watch)
        self.think(work, partial(self._show, number))

    def _show(self, number: int, review: Review) -> None:
        summary = literal(review.summary)
        if review.seat == self._learner and (kept := keep_blunders(self.tutor.profile, review)):
            what = "A blunder has" if len(kept) == 1 else f"{len(kept)} blunders have"
            summary += f" {what} been added to [your own puzzles](puzzles:mine)."
        self._reviews[number, review.seat] = review
        self._walk = Walk(self._deals[number], review)
        self.query_one(ProgressBar).display = False
        self.query_one("#caption", Prose).update(
            "**Your expected lead**, from the deal to the count"
        )
        self.query_one(Graph).show(review.expected, [each.index for each in review.worst])
        self.query_one("#summary", Prose).update(summary)
        self._list_worst(review, 0)
        self.refresh_bindings()

    def _list_worst(self, review: Review, place: int | None) -> None:
        lines = [_line(each, self.app.size.width - _INDENT - 6) for each in review.worst]
        options = self.query_one(OptionList)
        options.set_options([*lines, Content(" " * _INDENT + "Step through the whole deal")])
        options.highlighted = place

    @on(events.Resize)
    def _wrap_again(self) -> None:
        if self._walk:
            self._list_worst(self._walk.review, self.query_one(OptionList).highlighted)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "next":
            return bool(self._walk and self._walk.review.worst) or None
        return action != "open" or self._walk is not None or None

    def _open_at(self, index: int) -> None:
        if self._walk and self.app.screen is self:
            self._walk.go_to(index)
            self.app.push_screen(StepScreen(self._walk))

    def _open_line(self, line: int) -> None:
        worst = self._walk.review.worst if self._walk else ()
        self._open_at(worst[line].index if line < len(worst) else 0)

    def action_open(self) -> None:
        self._open_line(self.query_one(OptionList).highlighted or 0)

    def action_next(self) -> None:
        self._open_line(0)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._open_line(event.option_index)

    def on_graph_picked(self, event: Graph.Picked) -> None:
        self._open_at(event.index)
