"""Tasks on a whole table: watching, one play or declaration, and a deal to play out."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from tutor.engine import (
    EXCHANGE,
    PASS,
    Action,
    Event,
    Rules,
    Seating,
    State,
    Verdict,
    apply,
    judge,
    legal_actions,
    new_deal,
    play,
    view,
)
from tutor.engine.cards import ACE, SEVEN, face_of, rank_of, sign, trump_name
from tutor.engine.declarations import seven_of_trumps
from tutor.engine.shapes import shape_of
from tutor.engine.tricks import why_won
from tutor.exercises.lessons.task import Answer, Outcome, Scene, Task, remark_key
from tutor.players.tally import parts_of
from tutor.words import say
from tutor.words.english import counted
from tutor.words.narration import describe
from tutor.words.rendering import a_shape

if TYPE_CHECKING:
    from tutor.coach.advice import Advice

CONTINUE = "Continue"
NOTHING = "Nothing to declare"
SWAP = "Exchange the seven"
PLAY_DEAL, SKIP_DEAL = "Play the deal", "Skip it for now"

_TURN_ON_TRUMPS = ("bezique", "double_bezique", "royal_marriage", "sequence")
PLAY_GOALS = ("win", "lose", "legal", "points", "chips", "best")


def tell(state: State, seat: int, *, explain: bool = False) -> str:
    """What `seat` saw of the action that led to `state`."""
    names = state.seating.titles()
    sentences = []
    for event in view(state, seat).events:
        if event.kind == "trick" and explain:
            sentences.append(say(why_won(state.rules, state.trump, event.cards)))
        elif event.kind != "pass" and (event.kind != "draw" or event.cards or explain):
            sentences.append(describe(event, names, seat))
    return " ".join(sentences)


def rules_used(events: Iterable[Event]) -> frozenset[str]:
    return frozenset(event.rule or event.kind for event in events) - {"play", "pass"}


def answer_for(action: Action) -> Answer:
    return {PASS: NOTHING, EXCHANGE: SWAP}.get(action, action.cards)


def declaring_options(state: State) -> tuple[str, ...]:
    """The buttons that go with a hand. They are offered even where the engine would refuse."""
    seven = seven_of_trumps(state)
    holds_seven = seven in set(map(face_of, state.seats[state.to_move].hand))
    may_swap = holds_seven and state.turn_up is not None and state.rules.seven_exchange != "never"
    return (SWAP, NOTHING) if may_swap else (NOTHING,)


@dataclass(frozen=True, kw_only=True)
class TableTask(Task):
    state: State
    seat: int
    revealed: frozenset[int] = frozenset()

    def scene(self) -> Scene:
        return self.backdrop._replace(view=view(self.state, self.seat, reveal=self.revealed))

    def backdrop_after(self, state: State) -> Scene:
        """The backdrop once `state` is reached: its trick is kept, and the marks have gone."""
        finished = any(event.kind == "trick" for event in state.events)
        return Scene(trick_events=state.events if finished else self.backdrop.trick_events)


@dataclass(frozen=True, kw_only=True)
class Watch(TableTask):
    """See some actions played out, one at a time."""

    actions: tuple[Action, ...]

    def scene(self) -> Scene:
        return super().scene()._replace(options=(CONTINUE,))

    def judge(self, answer: Answer) -> Outcome:
        """The draw is shown with the trick before it, if there is nothing to declare."""
        task, told = self, list[str]()
        while not told or (task.actions and legal_actions(task.state) == [PASS]):
            state, rest = apply(task.state, task.actions[0]), task.actions[1:]
            task = replace(task, state=state, actions=rest, backdrop=task.backdrop_after(state))
            told.append(tell(state, self.seat, explain=True))
        return Outcome("onward" if task.actions else "right", " ".join(told), task)


@dataclass(frozen=True, kw_only=True)
class _OneMove(TableTask):
    graded: ClassVar[bool] = True
    goal: str
    stated: tuple[Answer, ...] = ()
    """The author's answers. They pick the lesson's point from among the coach's near-ties."""

    @cached_property
    def advice(self) -> "Advice":
        from tutor.coach.advice import advise

        return advise(view(self.state, reveal=self.revealed), quick=not self.state.stock_gone)

    def _done(self, verdict: Verdict, text: str) -> Outcome:
        assert verdict.action
        state = apply(self.state, verdict.action)
        task = replace(self, state=state, backdrop=self.backdrop_after(state))
        return Outcome("right", text, task, rules_used(state.events) | {verdict.rule})

    def _ask_coach(self, answer: Answer, verdict: Verdict) -> Outcome:
        assert verdict.action
        advice = self.advice
        choice = advice.choice(verdict.action)
        if choice not in advice.good:
            return self.wrong(answer, choice.why if advice.exact else f"The coach: {choice.why}")
        if advice.exact:
            return self._done(verdict, "Nothing does better: every line was searched.")
        if self.stated and remark_key(answer) not in self.stated:
            close = "The coach finds that too close to call wrong."
            more = self.remarks.get(remark_key(answer), "It is not this step's idea, though.")
            return Outcome("unclear", f"{close} {more} Try another.", self)
        return self._done(verdict, "The coach agrees.")


@dataclass(frozen=True, kw_only=True)
class Play(_OneMove):
    """Play one card."""

    def scene(self) -> Scene:
        return super().scene()._replace(pick="one")

    def judge(self, answer: Answer) -> Outcome:
        assert not isinstance(answer, str)
        verdict = judge(self.state, play(answer[0]))
        if not verdict.action:
            return self.wrong(answer, say(verdict), [verdict.rule])
        if self.goal == "best":
            return self._ask_coach(answer, verdict)
        after = apply(self.state, verdict.action)
        if self.goal == "legal":
            return self._done(verdict, say(verdict))
        if self.goal in ("win", "lose"):
            won = after.to_move in after.seating.allies(self.seat)
            why = say(why_won(after.rules, after.trump, (*self.state.trick, answer[0])))
            if won == (self.goal == "win"):
                return self._done(verdict, why)
            return self.wrong(answer, f"That would {'win' if won else 'lose'} the trick. {why}")
        return self._judge_gain(answer, verdict, after)

    def _judge_gain(self, answer: Answer, verdict: Verdict, after: State) -> Outcome:
        gain, unit = self._gain(after), self.goal.removesuffix("s")
        plays = [action for action in legal_actions(self.state) if action.kind == "play"]
        most = max(self._gain(apply(self.state, action)) for action in plays)
        tricks = [event for event in after.events if event.kind == "trick"]
        why = say(why_won(after.rules, after.trump, tricks[0].cards)) if tricks else ""
        result = f"No {unit}s change hands"
        if gain:
            result = f"That {'brings you' if gain > 0 else 'gives away'} {counted(abs(gain), unit)}"
        for event in after.events:
            if event.kind == "score" and event.rule != "card_points" and unit == "point":
                result += f", counting {event.points} for {say(event.what)}"
        if gain == most:
            outcome = self._done(verdict, f"{why} {result}.".strip())
            return outcome._replace(
                rules=outcome.rules | {"card_points"} if tricks else outcome.rules
            )
        return self.wrong(answer, f"{why} {result}. You can do better.".strip())

    def _gain(self, after: State) -> int:
        if self.goal == "chips":
            return after.seats[self.seat].chips - self.state.seats[self.seat].chips
        return round(sum(parts_of(after, after.events, self.seat).values()))

    def usual_hint(self) -> str:
        card = self.solution()
        assert isinstance(card, tuple)
        return f"Look at your {sign(card[0])[-1]} cards."


@dataclass(frozen=True, kw_only=True)
class Declare(_OneMove):
    """Declare, exchange the seven, or say that there is nothing to declare."""

    def scene(self) -> Scene:
        if self.goal == "seven_exchange":
            return super().scene()._replace(options=(SWAP,))
        return super().scene()._replace(pick="many", options=declaring_options(self.state))

    @cached_property
    def _offers(self) -> list[Verdict]:
        actions = [
            each for each in legal_actions(self.state) if each.kind in ("declare", "exchange")
        ]
        return [judge(self.state, action) for action in actions]

    @cached_property
    def _wanted(self) -> list[Verdict]:
        if self.goal != "most":
            return [offer for offer in self._offers if offer.rule == self.goal]
        most = max((offer.points for offer in self._offers), default=0)
        return [offer for offer in self._offers if offer.points == most]

    def answers(self) -> list[Answer]:
        scene = self.scene()
        offers = self._offers if scene.pick == "many" else ()
        offered = [answer_for(offer.action) for offer in offers if offer.action]
        return list(dict.fromkeys([*offered, *scene.options]))

    def judge(self, answer: Answer) -> Outcome:
        if answer == NOTHING and (self.goal != "best" or self.state.phase != "declare"):
            return self._judge_nothing()
        if isinstance(answer, str):
            verdict = judge(self.state, EXCHANGE if answer == SWAP else PASS)
        elif lone_card(answer):
            return Outcome("unclear", SELECT_ALL, self)
        else:
            verdict = judge(self.state, Action("declare", answer))
        if not verdict.action:
            return self.wrong(answer, say(verdict), [verdict.rule])
        if self.goal == "best":
            return self._ask_coach(answer, verdict)
        if verdict.action in [offer.action for offer in self._wanted]:
            trumps = f"{trump_name(self.state.trump).capitalize()} are trumps. "
            return self._done(verdict, trumps * (verdict.rule in _TURN_ON_TRUMPS) + say(verdict))
        other = "you have something worth more" if self.goal == "most" else "not what was asked"
        return self.wrong(answer, f"{say(verdict)} That is allowed, but {other}.")

    def _judge_nothing(self) -> Outcome:
        if self._offers:
            most = max(offer.points for offer in self._offers)
            worth = f"something here that scores {most}" if most else "something you can do here"
            return self.wrong(NOTHING, f"There is {worth}.")
        text = "Nothing in this hand can score now."
        return Outcome("right", text, self, frozenset(["declare_when"]))

    def usual_hint(self) -> str:
        answer = self.solution()
        if isinstance(answer, tuple) and (
            shape := shape_of(self.state.rules, self.state.trump, answer)
        ):
            return f"Look for {a_shape(shape)}."
        return "The answer is one of the buttons."


SELECT_ALL = "That is only one card. Select all the cards that you mean, and then declare them."


def lone_card(answer: Answer) -> bool:
    """Whether this is one card that no game scores alone, and so an unfinished selection."""
    if isinstance(answer, str):
        return False
    return len(answer) == 1 and rank_of(answer[0]) not in (SEVEN, ACE)


@dataclass(frozen=True, kw_only=True)
class Deal(Task):
    """Play a deal against the computer: from a position, or freshly shuffled."""

    rules: Rules
    seating: Seating
    opponent: str
    start: State | None

    def scene(self) -> Scene:
        return self.backdrop._replace(options=(PLAY_DEAL, SKIP_DEAL))

    def dealt(self, rng: random.Random) -> State:
        """The learner has the first seat and leads."""
        return self.start or new_deal(self.rules, rng, self.seating, len(self.seating.names) - 1)

    def judge(self, answer: Answer) -> Outcome:
        return Outcome("right", "", self)
