"""Stepping through a reviewed deal on the table."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass

from tutor.app.activity import Activity
from tutor.app.charts import ColumnChart
from tutor.app.play.hint_scene import cost_text, show_every_choice
from tutor.app.play.prompts import told
from tutor.app.play.session import DealLog, nothing_to_declare, seen_by
from tutor.app.scene import Field, Option, Scene
from tutor.app.table import table_scene
from tutor.coach.review import Decision, Review
from tutor.engine import InputError, State, message, view
from tutor.text import say
from tutor.text.markdown import literal

GO_TO = Field("step", "Go to step")


class Walk:
    """A place in a reviewed deal. It stops before every action but the automatic draws."""

    def __init__(self, deal: DealLog, review: Review) -> None:
        self.deal, self.review, self.you = deal, review, review.seat
        self.names = deal.states[0].seating.titles(self.you)
        moves = enumerate(deal.states[:-1])
        self.stops = [index for index, state in moves if not nothing_to_declare(state)]
        self.stops.append(len(deal.actions))
        self.place = 0
        self._decisions = {decision.index: decision for decision in review.decisions}

    @property
    def index(self) -> int:
        """How many of the deal's actions have been taken."""
        return self.stops[self.place]

    @property
    def state(self) -> State:
        return self.deal.states[self.index]

    @property
    def decision(self) -> Decision | None:
        """The reviewed player's choice at this moment, if there was one to make."""
        return self._decisions.get(self.index)

    @property
    def at_end(self) -> bool:
        return self.place == len(self.stops) - 1

    def arrival(self) -> list[State]:
        """The states passed since the stop before. Their events tell how this one came about."""
        first = self.stops[self.place - 1] + 1 if self.place else 0
        return self.deal.states[first : self.index + 1]

    def step(self, steps: int) -> None:
        self.place = max(0, min(self.place + steps, len(self.stops) - 1))

    def place_of(self, index: int) -> int:
        return max(0, bisect_right(self.stops, index) - 1)

    def go_to(self, index: int) -> None:
        self.place = self.place_of(index)

    def next_worst(self) -> None:
        """Go to the worst decision, or from one of them to the next less costly."""
        worst = [decision.index for decision in self.review.worst]
        if worst:
            after = worst.index(self.index) + 1 if self.index in worst else 0
            self.go_to(worst[after % len(worst)])


@dataclass(frozen=True, kw_only=True)
class StepScene(Scene):
    kind = "review.steps"

    graph: ColumnChart
    remarks: tuple[str, ...]
    """The prompt in its parts: the verdict, and then any better move, which is marked."""


def graph_of(walk: Walk) -> ColumnChart:
    """The lead that could be expected after each action."""
    leads, worst = walk.review.expected, walk.review.worst
    steps = tuple(walk.place_of(index) + 1 for index in range(len(leads)))
    mistakes = tuple(each.index for each in worst)
    # The axis spans at least 40 points, so that a quiet deal looks quiet.
    return ColumnChart(leads, least_range=40, flagged=mistakes, steps=steps)


def go_to_step(walk: Walk, typed: str) -> None:
    steps = range(1, len(walk.stops) + 1)
    if typed not in map(str, steps):
        raise InputError(say(message("review.no_such_step", steps=len(steps))))
    walk.place = int(typed) - 1


class ReviewSteps(Activity):
    """`take_over` gives the game that goes on after so many of the deal's actions."""

    def __init__(
        self, walk: Walk, take_over: Callable[[int], Activity] | None = None, title: str = "Review"
    ) -> None:
        self._take_over, self._title = take_over, title
        self.walk, self._graph = walk, graph_of(walk)
        self._revealed = self._stepped_on = False

    def draw(self) -> Scene:
        walk = self.walk
        state, decision, seat = walk.state, walk.decision, walk.review.seat
        wrong = decision if walk.index in self._graph.flagged else None
        table = table_scene(
            view(state, seat, reveal=range(len(state.seats)) if self._revealed else ()),
            marked=wrong.better.action.cards if wrong else (),
            last_trick=walk.deal.last_trick(walk.index),
            names=walk.names,
        )
        events = seen_by(seat, walk.arrival())
        place = {"step": walk.place + 1, "steps": len(walk.stops)}
        summary = (literal(walk.review.summary),) if walk.at_end else ()
        remarks = _verdict(decision, wrong is not None) if decision else summary
        return StepScene(
            self._title,
            say(message("review.place", lead=round(self._graph.values[walk.index]), **place)),
            table,
            text=told(events, walk.names, walk.you),
            prompt="\n\n".join(remarks),
            tone="bad" if wrong else "good" if decision else "plain",
            fields=(GO_TO,),
            options=(Option("leave", "Done") if walk.at_end else Option("later", "Later"),),
            tools=self._tools(),
            narrated=self._stepped_on,
            graph=self._graph._replace(cursor=walk.index),
            remarks=remarks,
        )

    def _tools(self) -> tuple[Option, ...]:
        found = [Option("earlier", "Earlier"), Option("start", "Start"), Option("end", "End")]
        if self._graph.flagged:
            found.append(Option("worst", "Next worst", "n"))
        if self.walk.decision:
            found.append(Option("choices", "Every choice", "h"))
        if self._take_over and not self.walk.state.over:
            found.append(Option("take-over", "Take over", "t"))
        return (*found, Option("reveal", "All hands", "a"))

    def choose(self, option: str) -> None:
        walk, whole = self.walk, len(self.walk.stops)
        steps = {"later": 1, "earlier": -1, "start": -whole, "end": whole}
        self._stepped_on = option == "later"
        if option in steps:
            walk.step(steps[option])
        elif option == "worst":
            walk.next_worst()
        elif option == "take-over" and self._take_over:
            self.open(self._take_over(walk.index))
        elif option == "reveal":
            self._revealed = not self._revealed
        elif option == "choices" and walk.decision:
            show_every_choice(self, walk.decision.advice)
        else:
            self.leave()

    def fill(self, field: str, value: str) -> None:
        self._stepped_on = False
        go_to_step(self.walk, value)


def _verdict(decision: Decision, wrong: bool) -> tuple[str, ...]:
    played, better = decision.played, decision.better
    right = "review.verdict.best" if played.action == better.action else "review.verdict.fine"
    verdict = message(
        "review.verdict.wrong" if wrong else right,
        move=literal(played.text),
        grade=decision.grade,
        cost=cost_text(played.cost),
        why=literal(played.why),
    )
    instead = message("review.instead", move=literal(better.text), why=literal(better.why))
    return (say(verdict), say(instead)) if wrong else (say(verdict),)
