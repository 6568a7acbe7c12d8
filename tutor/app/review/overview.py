"""The first screen of a review: the result, a graph of the lead, and the three main moments."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from tutor.app.activity import Activity
from tutor.app.charts import ColumnChart
from tutor.app.learner import Learner
from tutor.app.own_puzzles import keep_blunders
from tutor.app.play import saves
from tutor.app.play.judge import judge_for
from tutor.app.play.session import DealLog, GameSession
from tutor.app.review.replay import ReplayedDeal, Retry, result_of
from tutor.app.review.steps import GO_TO, ReviewSteps, Walk, go_to_step, graph_of
from tutor.app.scene import Field, Option, Scene
from tutor.coach.review import Review
from tutor.coach.story import ERRORS, Moment, MomentKind
from tutor.engine import InputError, message
from tutor.engine.cards import code
from tutor.players.roster import LEVELS
from tutor.text import say

_NO_GRAPH = ColumnChart(())
_TOOLS = (
    Option("replay", "Replay", "r"),
    Option("send", "Send", "t"),
    Option("progress", "Progress", "y"),
)
EVERY_TRICK = Option("move-start", "Every trick")


class ShownMoment(NamedTuple):
    kind: MomentKind
    option: Option
    """It shows the moment on the table. Its label, detail and cards tell it."""
    retry: Option | None


@dataclass(frozen=True, kw_only=True)
class OverviewScene(Scene):
    kind = "review.overview"

    graph: ColumnChart = _NO_GRAPH
    moments: tuple[ShownMoment, ...] = ()
    """Their options are the scene's, all but the last."""


class ReviewOverview(Activity):
    """Reviews one of `deals` for one of `seats`. The blunders of `own_seat` become puzzles.

    A deal is played again against `opponent`, whose chance choices come from `seed`. It is sent
    as a challenge to take the seat `challenger`, if there is one.
    """

    fields_in_address = ("deal", "seat", GO_TO.id)
    options_in_address = ("move-",)

    def __init__(
        self,
        learner: Learner,
        deals: Sequence[DealLog],
        seats: Sequence[int],
        own_seat: int | None = None,
        opponent: str = LEVELS[-1],
        seed: int = 0,
        challenger: int | None = None,
    ) -> None:
        self._opponent, self._seed, self._challenger = opponent, seed, challenger
        self.learner, self._deals, self._seats, self._own_seat = learner, deals, seats, own_seat
        self._deal, self._seat = len(deals) - 1, seats[0]
        self._done: dict[tuple[int, int], tuple[Walk, str]] = {}
        """By deal and seat: the review, and its summary."""
        self._begin()

    def _begin(self) -> None:
        self.job = None
        if (self._deal, self._seat) not in self._done:
            deal = self._deals[self._deal]
            judge_for(self.learner).review(self, "review", deal, self._seat, self._reviewed)

    def _reviewed(self, review: Review) -> None:
        summary = _headline(self._deals[self._deal], review)
        if review.seat == self._own_seat and (kept := keep_blunders(self.learner.profile, review)):
            code = "review.kept.one" if len(kept) == 1 else "review.kept.several"
            summary += " " + say(message(code, number=len(kept)))
        self._done[self._deal, self._seat] = Walk(self._deals[self._deal], review), summary

    def draw(self) -> Scene:
        name = self._deals[0].states[0].rules.name
        scene = OverviewScene("Review", name, fields=self._fields(), tools=_TOOLS)
        if (self._deal, self._seat) not in self._done:
            return replace(scene, prompt=say(message("review.working")))
        walk, summary = self._done[self._deal, self._seat]
        story = walk.review.story
        moments = tuple(map(_shown, story))
        told = (option for each in moments for option in (each.option, each.retry) if option)
        return replace(
            scene,
            text=summary,
            fields=(*scene.fields, GO_TO),
            options=(*told, EVERY_TRICK),
            graph=graph_of(walk)._replace(flagged=(), numbered=tuple(m.place for m in story)),
            moments=moments,
        )

    def _fields(self) -> tuple[Field, ...]:
        names, count = self._deals[0].states[0].seating.titles(), len(self._deals)
        deals = tuple(Option(str(n), f"{n} of {count}") for n in range(1, count + 1))
        seats = tuple(Option(f"seat-{seat}", names[seat]) for seat in self._seats)
        fields = (
            Field("deal", "Deal", str(self._deal + 1), deals),
            Field("seat", "Player", f"seat-{self._seat}", seats),
        )
        return tuple(field for field in fields if len(field.options) > 1)

    def choose(self, option: str) -> None:
        if option == "replay":
            self._offer_seats()
        elif option == "send":
            from tutor.app.sending.send import deal_route

            deal = self._deals[self._deal]
            self.go(deal_route(deal, self._challenger, self._opponent, self._seed))
        elif option == "progress":
            self.go(option)
        else:
            walk, _ = self._done[self._deal, self._seat]
            kind, _, place = option.partition("-")
            walk.go_to(0 if option == EVERY_TRICK.id else int(place))
            if kind == "retry":
                self.open(self._replay(self._seat, walk.index, Retry))
            else:
                self._step_through(walk)

    def _step_through(self, walk: Walk) -> None:
        self.open(ReviewSteps(walk, partial(self._replay, self._seat)))

    def _offer_seats(self) -> None:
        seats = []
        for seat, name in enumerate(self._deals[0].states[0].seating.titles()):
            own = seat == self._own_seat
            code = "review.replay.seat.own" if own else "review.replay.seat.other"
            seats.append(Option(f"seat-{seat}", say(message(code, name=name))))
        self.offer(
            "Replay this deal",
            say(message("review.replay.ask")),
            seats,
            lambda chosen: self.open(self._replay(int(chosen.removeprefix("seat-")), 0)),
        )

    def _replay(self, seat: int, index: int, kind: type[ReplayedDeal] = ReplayedDeal) -> Activity:
        deal, own = self._deals[self._deal], self._own_seat
        return kind(self.learner, deal, seat, index, self._opponent, own, self._seed)

    def fill(self, field: str, value: str) -> None:
        if field == GO_TO.id:
            walk, _ = self._done[self._deal, self._seat]
            go_to_step(walk, value)
            self._step_through(walk)
            return
        if field == "deal":
            self._deal = int(value) - 1
        else:
            self._seat = int(value.removeprefix("seat-"))
        self._begin()


def _headline(deal: DealLog, review: Review) -> str:
    if not review.finished:
        return say(review.standing, review.errors)
    mine, theirs = result_of(deal, review.seat)
    result = "won" if mine > theirs else "lost" if mine < theirs else "level"
    return say(message(f"review.result.{result}", mine=mine, theirs=theirs), review.errors)


def _shown(moment: Moment) -> ShownMoment:
    heading, cards = say(moment.heading), tuple(map(code, moment.cards))
    option = Option(f"move-{moment.place}", heading, detail=say(moment.words), cards=cards)
    retry = Option(f"retry-{moment.place}", "Try it again") if moment.kind in ERRORS else None
    return ShownMoment(moment.kind, option, retry)


def review_of(learner: Learner, session: GameSession) -> ReviewOverview | None:
    """Of a game's finished deals, if any. One in progress would give away the hidden cards."""
    finished = [deal for deal in session.deals if deal.states[-1].over]
    if not finished:
        return None
    opponent = next(filter(None, session.players), LEVELS[-1])
    return ReviewOverview(
        learner, finished, session.people, session.you, opponent, session.seed, session.challenger
    )


def open_record(learner: Learner, file: str) -> ReviewOverview:
    return review_of_record(learner, saves.read_deals(file), file)


def review_of_record(learner: Learner, record: Sequence[DealLog], file: str) -> ReviewOverview:
    deals = [deal for deal in record if deal.actions]
    if not deals:
        raise InputError(say(message("review.no_actions", file=file)))
    return ReviewOverview(learner, deals, range(len(deals[0].states[0].seats)))


def open_saved_review(learner: Learner, game_id: str) -> ReviewOverview:
    session, _ = saves.resume(learner.profile, game_id)
    judge_for(learner).reopen(session)
    if review := review_of(learner, session):
        return review
    raise InputError(say(message("review.too_soon")))
