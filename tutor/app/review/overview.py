"""Reviewing a deal: its graph and worst decisions, and playing it again to compare results."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from tutor.app.activity import Activity
from tutor.app.charts import ColumnChart
from tutor.app.learner import Learner
from tutor.app.own_puzzles import keep_blunders
from tutor.app.play import saves
from tutor.app.play.game import GameActivity, GameScene
from tutor.app.play.hint_scene import cost_text
from tutor.app.play.judge import judge_for
from tutor.app.play.score_sheet import deal_points, sides
from tutor.app.play.session import DealLog, GameSession
from tutor.app.review.steps import GO_TO, ReviewSteps, Walk, go_to_step, graph_of
from tutor.app.scene import Field, Option, Scene
from tutor.coach.phrases import action_message
from tutor.coach.review import Decision, Review, trick_number
from tutor.engine import InputError, Message, message
from tutor.players.roster import STRENGTHS
from tutor.text import say
from tutor.text.markdown import literal, table

_NO_GRAPH = ColumnChart(())
_TOOLS = (Option("replay", "Replay", "r"), Option("review:trend", "How you play", "y"))
AGAIN = Option("again", "Play it again", "g")
FULL_COUNT = Option("sheet", "The count", "s")


class CostlyMove(NamedTuple):
    """The parts of an option, for setting out in columns."""

    cost: str
    played: str
    better: str
    why: str


@dataclass(frozen=True, kw_only=True)
class OverviewScene(Scene):
    kind = "review.overview"

    graph: ColumnChart = _NO_GRAPH
    costly: tuple[CostlyMove, ...] = ()
    """One for each option but the last."""


class ReviewOverview(Activity):
    """Reviews one of `deals` for one of `seats`. The blunders of `own_seat` become puzzles.

    A deal is played again against `opponent`, whose chance choices come from `seed`.
    """

    fields_in_address = ("deal", "seat", GO_TO.id)
    options_in_address = ("move-",)

    def __init__(
        self,
        learner: Learner,
        deals: Sequence[DealLog],
        seats: Sequence[int],
        own_seat: int | None = None,
        opponent: str = STRENGTHS[-1],
        seed: int = 0,
    ) -> None:
        self._opponent, self._seed = opponent, seed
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
        summary = literal(review.summary)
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
        worst = walk.review.worst
        return replace(
            scene,
            text=summary,
            fields=(*scene.fields, GO_TO),
            options=(*map(_option, worst), Option("move-start", "Step through the whole deal")),
            graph=graph_of(walk),
            costly=tuple(map(_costly, worst)),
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
        elif option == "review:trend":
            self.go(option)
        else:
            walk, _ = self._done[self._deal, self._seat]
            walk.go_to(next((d.index for d in walk.review.worst if _option(d).id == option), 0))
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

    def _replay(self, seat: int, index: int) -> Activity:
        deal, own = self._deals[self._deal], self._own_seat
        return ReplayedDeal(self.learner, deal, seat, index, self._opponent, own, self._seed)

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


def _option(decision: Decision) -> Option:
    played, better = decision.played, decision.better
    slots = {"trick": decision.trick, "cost": cost_text(played.cost)}
    label = message("review.costly", move=played.text, better=better.text, **slots)
    return Option(f"move-{decision.index}", say(label), detail=better.why)


def _costly(decision: Decision) -> CostlyMove:
    return CostlyMove(
        cost_text(decision.cost),
        say(message("review.played", trick=decision.trick, move=decision.played.text)),
        say(message("review.better", move=decision.better.text)),
        decision.better.why,
    )


def review_of(learner: Learner, session: GameSession) -> ReviewOverview | None:
    """Of a game's finished deals, if any. One in progress would give away the hidden cards."""
    finished = [deal for deal in session.deals if deal.states[-1].over]
    if not finished:
        return None
    opponent = next(filter(None, session.players), STRENGTHS[-1])
    return ReviewOverview(learner, finished, session.people, session.you, opponent, session.seed)


def open_record(learner: Learner, file: str) -> ReviewOverview:
    deals = [deal for deal in saves.read_deals(file) if deal.actions]
    if not deals:
        raise InputError(say(message("review.no_actions", file=file)))
    return ReviewOverview(learner, deals, range(len(deals[0].states[0].seats)))


def open_saved_review(learner: Learner, game_id: str) -> ReviewOverview:
    session, _ = saves.resume(learner.profile, game_id)
    judge_for(learner).reopen(session)
    if review := review_of(learner, session):
        return review
    raise InputError(say(message("review.too_soon")))


class ReplayedDeal(GameActivity):
    """The same hands and stock, after `index` of the deal's actions. It is not saved or graded.

    `own_seat` is the one that the learner had the first time, if any.
    """

    def __init__(
        self,
        learner: Learner,
        deal: DealLog,
        seat: int,
        index: int,
        opponent: str,
        own_seat: int | None,
        seed: int = 0,
    ) -> None:
        self._before, self._seat, self._index, self._own_seat = deal, seat, index, own_seat
        self._players = tuple(
            None if s == seat else opponent for s in range(len(deal.states[0].seats))
        )
        trick = trick_number(deal.states[index])
        code = "review.replay.title.later" if index else "review.replay.title.start"
        title = say(message(code, trick=trick))
        super().__init__(learner, self._new_session(seed), title=title)

    def _new_session(self, seed: int) -> GameSession:
        so_far = DealLog(self._before.states[0], self._before.actions[: self._index])
        session = GameSession([so_far], self._players, seed, one_deal=True)
        session.undo_from = self._index
        return session

    def draw(self) -> GameScene:
        scene = super().draw()
        if scene.stage != "count" or not self._before.states[-1].over:
            return scene
        done, *rest = scene.options
        return replace(scene, text=self._compared(), options=(done, AGAIN, *rest, FULL_COUNT))

    def choose(self, option: str) -> None:
        if option == AGAIN.id:
            self.session = self._new_session(self.session.seed)
            self._after_change()
        else:
            super().choose(option)

    def _compared(self) -> str:
        seating, seat = self.session.state.seating, self._seat
        (mine, theirs), (mine_now, theirs_now) = (
            _result(deal, seat) for deal in (self._before, self.session.deal)
        )
        then, now, name = mine - theirs, mine_now - theirs_now, seating.titles()[seat]
        change = "same" if now == then else "better" if now > then else "worse"
        is_own = seat == self._own_seat
        first = "You then" if is_own else f"{literal(name)} then"
        rows = (
            ("These cards", str(mine), str(mine_now)),
            ("Against them", str(theirs), str(theirs_now)),
            ("**Lead**", f"**{then:+}**", f"**{now:+}**"),
        )
        code = f"review.replay.{'own' if is_own else 'other'}.{change}"
        verdict = message(code, points=abs(now - then), name=literal(name))
        drawn = not self._before.states[self._index].stock_gone
        caution = message("review.replay.caution") if drawn else None
        said = say(verdict, self._first_difference(), caution)
        return f"{table(['The same deal', first, 'You now'], rows, 'lrr')}\n\n{said}"

    def _first_difference(self) -> Message | None:
        """Where the player of these cards first chose otherwise, if nobody else did sooner."""
        pairs = zip(self._before.actions, self.session.deal.actions, strict=False)
        at = next((at for at, (one, other) in enumerate(pairs) if one != other), None)
        if at is None or (state := self._before.states[at]).to_move != self._seat:
            return None
        then, now = (
            literal(say(action_message(state, deal.actions[at], "doing")))
            for deal in (self._before, self.session.deal)
        )
        return message("review.replay.parted", trick=trick_number(state), then=then, now=now)


def _result(deal: DealLog, seat: int) -> tuple[int, int]:
    """The points of the seat's side in this deal, and the most that another side made."""
    scored = list(zip(sides(deal.states[0].seating), deal_points(deal), strict=True))
    return (
        next(points for side, points in scored if seat in side),
        max(points for side, points in scored if seat not in side),
    )
