"""Looking back over a deal: each decision is judged on what the player could see at the time."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from tutor.coach.advice import Advice, Assessment, MoveGrade, advise
from tutor.coach.story import Moment, choice_moment, lucky_moments, story_of
from tutor.engine import (
    Action,
    Message,
    State,
    View,
    apply,
    legal_actions,
    message,
    view,
)
from tutor.engine.deal import pack_for
from tutor.players.tally import parts_of, standing
from tutor.text import say
from tutor.work import OnProgress, ignore_progress, share_of

Adviser: TypeAlias = Callable[[State, OnProgress], Advice]


class TakenBack(NamedTuple):
    """A move that was chosen, and then withdrawn at a warning or undone."""

    before: tuple[Action, ...]
    """The deal's actions until then, some of which may have been undone too."""
    state: State
    action: Action
    warned: bool


class Decision(NamedTuple):
    index: int  # type: ignore[assignment]
    """Which of the deal's actions it is."""
    state: State
    """Before the action."""
    action: Action
    advice: Advice
    taken_back: TakenBack | None = None

    @property
    def played(self) -> Assessment:
        return self.advice.choice(self.action)

    @property
    def better(self) -> Assessment:
        return self.advice.best

    @property
    def cost(self) -> float:
        return self.played.cost

    @property
    def points_lost(self) -> float:
        """The cost; but where the game itself was at stake, only the points of this deal."""
        if self.played.theme == "game":
            return max(self.better.value - self.played.value, 0)
        return self.cost

    @property
    def is_error(self) -> bool:
        return self.cost > self.advice.noise

    @property
    def grade(self) -> MoveGrade:
        return self.advice.grade(self.action)

    @property
    def trick(self) -> int:
        return trick_number(self.state)


def trick_number(state: State) -> int:
    """The number of the trick being played, or just won."""
    # A position need not say who won the earlier tricks, so they are counted by what is left.
    left = sum(len(seat.hand) for seat in state.seats) + len(state.stock) + len(state.trick)
    if state.turn_up is not None:
        left += 1
    finished = (len(pack_for(state.rules, len(state.seats))) - left) // len(state.seats)
    return finished + 1 if state.phase == "play" else finished


class Review(NamedTuple):
    """A lead is one side's points less the other's, in this deal alone.

    `result` = `expected[0]` - `lost` + `luck`.
    """

    seat: int
    decisions: tuple[Decision, ...]
    """Forced moves are left out."""
    expected: tuple[float, ...]
    """The lead that the seat could expect at the end, after each number of actions."""
    finished: bool
    story: tuple[Moment, ...] = ()
    """The two or three moments that did most to decide the deal, in order."""
    taken_back: tuple[Decision, ...] = ()
    """The errors that did not stand, in the order made. They are no part of `lost`."""

    @property
    def worst(self) -> tuple[Decision, ...]:
        """The decisions that cost more than the noise, the costliest first."""
        errors = [each for each in self.decisions if each.is_error]
        return tuple(sorted(errors, key=lambda each: -each.cost))

    @property
    def result(self) -> float:
        """The lead at the end; in an unfinished deal, the lead expected."""
        return self.expected[-1]

    @property
    def lost(self) -> float:
        """The points given away by the `worst` decisions."""
        return round(sum(each.points_lost for each in self.worst), 1)

    @property
    def luck(self) -> float:
        """What the draws and the other side's play added to the hand as dealt."""
        return round(self.result - self.expected[0] + self.lost, 1)

    @property
    def summary(self) -> str:
        luck = round(self.luck)
        code = "coach.review.luck.some" if luck else "coach.review.luck.none"
        luck_told = message(code, dealt=round(self.expected[0]), luck=luck)
        lost = sum(each.points_lost for each in self.taken_back)
        undone = message("coach.review.taken_back", errors=len(self.taken_back), lost=lost)
        return say(self.standing, self.errors, undone if lost else None, luck_told)

    @property
    def standing(self) -> Message:
        lead = round(self.result)
        stage = "finished" if self.finished else "unfinished"
        standing = "ahead" if lead > 0 else "behind" if lead else "level"
        return message(f"coach.review.{stage}.{standing}", points=abs(lead))

    @property
    def errors(self) -> Message:
        errors, decisions = len(self.worst), len(self.decisions)
        if errors == 1:
            code = "coach.review.errors.one" if decisions > 1 else "coach.review.errors.only"
        else:
            code = "coach.review.errors.more" if errors else "coach.review.errors.none"
        return message(code, errors=errors, decisions=decisions, lost=self.lost)


def decision_view(state: State) -> View:
    """What the mover knows. With two players and no stock that includes the other hand, even if a
    record that starts late does not list the cards that it follows from."""
    seen = view(state)
    known = state.stock_gone and len(state.seats) == 2
    return view(state, reveal=(0, 1)) if known and not seen.deducible else seen


def is_forced(state: State) -> bool:
    """A forced move is no decision. It is valued only for the review's graph."""
    return len(legal_actions(state)) == 1


def advise_afresh(state: State, on_progress: OnProgress) -> Advice:
    return advise(decision_view(state), on_progress=on_progress)


def review_deal(
    start: State,
    actions: Sequence[Action],
    seat: int,
    on_progress: OnProgress = ignore_progress,
    adviser: Adviser = advise_afresh,
    taken_back: Iterable[TakenBack] = (),
) -> Review:
    """Judge the play of `seat`. The deal need not be finished."""
    opening = [event for event in start.events if event.kind == "score"]
    before = standing(start, seat) - sum(parts_of(start, opening, seat).values())
    state, states, decisions = start, [start], []
    expected: list[float | None] = [None] * (len(actions) + 1)
    for index, action in enumerate(actions):
        if state.to_move == seat:
            advice = adviser(state, share_of(on_progress, index, len(actions)))
            so_far = standing(state, seat) - before
            expected[index] = so_far + advice.best.value
            expected[index + 1] = so_far + advice.choice(action).value
            if not is_forced(state):
                decisions.append(Decision(index, state, action, advice))
        states.append(state := apply(state, action))
    if state.over:
        expected[-1] = standing(state, seat) - before
    elif state.to_move == seat:
        expected[-1] = standing(state, seat) - before + adviser(state, ignore_progress).best.value
    undone = (
        Decision(len(each.before), each.state, each.action, adviser(each.state, on_progress), each)
        for each in taken_back
        if each.state.to_move == seat
    )
    errors = tuple(each for each in undone if each.is_error)
    leads = _filled(expected)
    choices = [choice_moment(d.index, d.trick, d.advice, d.action) for d in decisions]
    # A move that was taken back can be shown only if the deal still passes through its position.
    for d in (d for d in errors if d.state in states[d.index : d.index + 1]):
        moment = choice_moment(d.index, d.trick, d.advice, d.action)
        choices.append(moment and moment._replace(kind="taken_back"))
    story = story_of([*filter(None, choices), *lucky_moments(states, leads, seat)])
    return Review(seat, tuple(decisions), leads, state.over, story, errors)


def _filled(series: Sequence[float | None]) -> tuple[float, ...]:
    """Fills each gap, where others were playing, with the last value before it."""
    last = next((point for point in series if point is not None), 0.0)
    return tuple(round(last := last if point is None else point, 1) for point in series)
