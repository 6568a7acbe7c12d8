"""Tasks on a whole table: watching, playing a card, declaring, and a deal to play out."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from tutor.analysis.events import finished_trick
from tutor.engine import (
    PASS,
    Action,
    Event,
    Message,
    Rules,
    Seating,
    State,
    Verdict,
    apply,
    judge,
    legal_actions,
    message,
    new_deal,
    view,
)
from tutor.engine.cards import Card, Trump, face_of, suit_of
from tutor.engine.shapes import example_of, shape_of
from tutor.engine.tricks import why_won
from tutor.lessons.guide import is_useless
from tutor.players.tally import parts_of
from tutor.tasks import responses, story
from tutor.tasks.task import NOTHING, AnswerOption, Display, Judgement, Response, Task, remark_key
from tutor.text import say
from tutor.work import OnProgress, ignore_progress

if TYPE_CHECKING:
    from tutor.coach.advice import Advice

CONTINUE = AnswerOption("continue", "Continue")
PLAY_DEAL = AnswerOption("play", "Play the deal")
SKIP_DEAL = AnswerOption("later", "Skip it for now")

PLAY_GOALS = ("win", "lose", "legal", "points", "chips", "spare", "best")
_DEPEND_ON_TRUMPS = ("bezique", "double_bezique", "royal_marriage", "sequence")


def rules_used(events: Iterable[Event]) -> frozenset[str]:
    return frozenset(event.rule or event.kind for event in events) - {"play", "pass"}


@dataclass(frozen=True, kw_only=True)
class TableTask(Task):
    state: State
    seat: int
    revealed: frozenset[int] = frozenset()

    def display(self) -> Display:
        return self.backdrop._replace(view=view(self.state, self.seat, reveal=self.revealed))

    def backdrop_after(self, state: State) -> Display:
        """The backdrop once `state` is reached: its trick is kept, and the marks have gone."""
        return Display(last_trick=finished_trick(state.events) or self.backdrop.last_trick)


@dataclass(frozen=True, kw_only=True)
class Demonstration(TableTask):
    """See some actions played out, one at a time."""

    actions: tuple[Action, ...]

    def display(self) -> Display:
        note = "Watch" if self.actions and not self.backdrop.last_trick else ""
        return super().display()._replace(options=(CONTINUE,), note=note)

    def judge(self, response: Response) -> Judgement:
        """The draw is shown with the trick before it, if there is nothing to declare."""
        task, told = self, list[str]()
        while not told or (task.actions and legal_actions(task.state) == [PASS]):
            state, rest = apply(task.state, task.actions[0]), task.actions[1:]
            task = replace(task, state=state, actions=rest, backdrop=task.backdrop_after(state))
            told.append(story.latest(state, self.seat, explain=True))
        return Judgement("onward" if task.actions else "right", " ".join(told), task)


@dataclass(frozen=True, kw_only=True)
class OneMove(TableTask):
    """Make one move that meets `goal`."""

    graded = True
    goal: str
    stated: tuple[Response, ...] = ()
    """The author's answers. If the coach finds several moves good, only these are accepted."""
    _advice: list["Advice"] = field(default_factory=list, init=False, compare=False)

    @property
    def slow(self) -> bool:
        return self.goal == "best"

    def advice(self, on_progress: OnProgress = ignore_progress) -> "Advice":
        from tutor.coach.advice import advise

        if not self._advice:
            seen = view(self.state, reveal=self.revealed)
            quick = not self.state.stock_gone
            self._advice.append(advise(seen, quick=quick, on_progress=on_progress))
        return self._advice[0]

    def _solve(self, on_progress: OnProgress) -> Response | None:
        if self.slow:
            self.advice(on_progress)
        return super()._solve(on_progress)

    def _done(self, verdict: Verdict, *reasons: Message | Verdict | None) -> Judgement:
        assert verdict.action
        state = apply(self.state, verdict.action)
        task = replace(self, state=state, backdrop=self.backdrop_after(state))
        return Judgement("right", say(*reasons), task, rules_used(state.events) | {verdict.rule})

    def _ask_coach(self, response: Response, verdict: Verdict) -> Judgement:
        assert verdict.action
        advice = self.advice()
        choice = advice.choice(verdict.action)
        if choice not in advice.good:
            opinion = say(message("lesson.coach.objects", why=choice.why))
            return self.wrong(response, choice.why if advice.exact else opinion)
        if advice.exact:
            return self._done(verdict, message("lesson.coach.searched"))
        if self.stated and remark_key(response) not in self.stated:
            remark = self.remarks.get(remark_key(response), message("lesson.coach.other_idea"))
            return Judgement("unclear", say(message("lesson.coach.close", remark=remark)), self)
        return self._done(verdict, message("lesson.coach.agrees"))


class Play(OneMove):
    """Play one card."""

    def display(self) -> Display:
        return super().display()._replace(pick="one")

    def judge(self, response: Response) -> Judgement:
        verdict = responses.verdict_on(self.state, response)
        if not verdict.action:
            return self.wrong(response, say(verdict), [verdict.rule])
        if self.goal == "best":
            return self._ask_coach(response, verdict)
        if self.goal == "legal":
            return self._done(verdict, verdict)
        if self.goal == "spare":
            return self._judge_spare(response, verdict, verdict.action.cards[0])
        after = apply(self.state, verdict.action)
        trick = finished_trick(after.events)
        why = why_won(after.rules, after.trump, trick.cards) if trick else None
        if self.goal not in ("win", "lose"):
            return self._judge_gain(response, verdict, after, why)
        won = after.to_move in after.seating.allies(self.seat)
        if won == (self.goal == "win"):
            return self._done(verdict, why)
        outcome = message("lesson.play.would_win" if won else "lesson.play.would_lose")
        return self.wrong(response, say(outcome, why))

    def _judge_spare(self, response: Response, verdict: Verdict, card: Card) -> Judgement:
        """For the goal of throwing away a card that is of no use."""
        if is_useless(self.state.rules, self.state.trump, card):
            return self._done(verdict, message("lesson.play.idle", card=card))
        return self.wrong(response, say(message("lesson.play.useful", card=card)))

    def _judge_gain(
        self, response: Response, verdict: Verdict, after: State, why: Message | None
    ) -> Judgement:
        plays = [action for action in legal_actions(self.state) if action.kind == "play"]
        most = max(self._gain(apply(self.state, action)) for action in plays)
        if self._gain(after) < most:
            return self.wrong(response, say(why, self._gained(after), message("lesson.play.more")))
        done = self._done(verdict, why, self._gained(after))
        return done._replace(rules=done.rules | {"card_points"}) if why else done

    def _gain(self, after: State) -> int:
        if self.goal == "chips":
            return after.seats[self.seat].chips - self.state.seats[self.seat].chips
        return round(sum(parts_of(after, after.events, self.seat).values()))

    def _gained(self, after: State) -> Message:
        gain = self._gain(after)
        scores = tuple(
            message("lesson.count.score", points=event.points, what=event.what)
            for event in after.events
            if event.kind == "score" and event.rule != "card_points"
        )
        unit = "with_scores" if scores and self.goal == "points" else self.goal
        case = "level" if gain == 0 else "gained" if gain > 0 else "lost"
        return message(f"lesson.gain.{unit}.{case}", amount=abs(gain), scores=scores)

    def usual_hint(self) -> str:
        return suit_hint(self.solution())


def suit_hint(solution: Response | None) -> str:
    if not isinstance(solution, tuple):
        return say(message("lesson.hint.no_cards"))
    return say(message("lesson.hint.suit", suit=suit_of(solution[0])))


@dataclass(frozen=True, kw_only=True)
class DealTask(Task):
    """Play a deal against the computer: from a position, or freshly shuffled."""

    rules: Rules
    seating: Seating
    opponent: str
    start: State | None
    guided: bool = False
    notes: Mapping[str, str] = field(default_factory=dict)
    """By rule: the author's words for the moment when it first comes up. Markdown."""

    def display(self) -> Display:
        return self.backdrop._replace(options=(PLAY_DEAL, SKIP_DEAL))

    def dealt(self, rng: random.Random) -> State:
        """The learner has the first seat and leads."""
        return self.start or new_deal(self.rules, rng, self.seating, len(self.seating.names) - 1)

    def judge(self, response: Response) -> Judgement:
        return Judgement("right", "", self)


@dataclass(frozen=True, kw_only=True)
class Declare(OneMove):
    """Declare, exchange the seven, or say that there is nothing to declare."""

    def display(self) -> Display:
        if self.goal == "seven_exchange":
            return super().display()._replace(options=(responses.swap_option(self.state),))
        options = responses.declaring_options(self.state)
        return super().display()._replace(pick="many", options=options)

    @cached_property
    def _offers(self) -> list[Verdict]:
        # One for each set of faces: with eight packs there can be thousands of choices of copies.
        by_faces: dict[object, Action] = {}
        for action in legal_actions(self.state):
            if action.kind in ("declare", "exchange"):
                by_faces.setdefault(tuple(map(face_of, action.cards)), action)
        return [judge(self.state, action) for action in by_faces.values()]

    @property
    def _most(self) -> int:
        return max((offer.points for offer in self._offers), default=0)

    def answers(self) -> list[Response]:
        display = self.display()
        offers = self._offers if display.pick == "many" else ()
        offered = [responses.response_for(offer.action) for offer in offers if offer.action]
        return list(dict.fromkeys([*offered, *(option.id for option in display.options)]))

    def judge(self, response: Response) -> Judgement:
        if response == NOTHING.id and (self.goal != "best" or self.state.phase != "declare"):
            return self._judge_nothing()
        if not isinstance(response, str) and remark_key(response) in self.remarks:
            # The author has a remark on exactly these cards, so do not complete them.
            verdict = judge(self.state, Action("declare", response))
        elif query := responses.ambiguity(self, self.state, response):
            return query
        else:
            verdict = responses.verdict_on(self.state, response, declaring=True)
        if not verdict.action:
            return self.wrong(response, say(verdict), [verdict.rule])
        return self._judge_allowed(responses.response_for(verdict.action), verdict)

    def _judge_allowed(self, response: Response, verdict: Verdict) -> Judgement:
        if self.goal == "best":
            return self._ask_coach(response, verdict)
        if self.goal == "most" and verdict.points < self._most:
            return self.wrong(response, say(verdict, message("lesson.declare.worth_more")))
        if self.goal not in ("most", verdict.rule):
            return self.wrong(response, say(verdict, message("lesson.declare.not_asked")))
        if verdict.rule in _DEPEND_ON_TRUMPS and self.state.trump is not None:
            return self._done(verdict, message("lesson.trumps", suit=self.state.trump), verdict)
        return self._done(verdict, verdict)

    def _judge_nothing(self) -> Judgement:
        if not self._offers:
            text = say(message("lesson.declare.nothing"))
            return Judgement("right", text, self, frozenset(["declare_when"]))
        if self._most:
            return self.wrong(NOTHING.id, say(message("lesson.declare.missed", points=self._most)))
        return self.wrong(NOTHING.id, say(message("lesson.declare.missed_action")))

    def give_up(self, final: bool) -> Judgement:
        """A final answer comes with its reason, since the learner will not see it judged."""
        told, solution = super().give_up(final), self.solution()
        if final and solution:
            answer = message("lesson.feedback.answer_explained", reason=self.judge(solution).text)
            return told._replace(text=say(answer))
        return told

    def usual_hint(self) -> str:
        cards, state = self.solution(), self.state
        if isinstance(cards, tuple) and (shape := shape_of(state.rules, state.trump, cards)):
            return say(message("lesson.hint.shape", shape=shape))
        return say(message("lesson.hint.no_cards"))


@dataclass(frozen=True, kw_only=True)
class Recap(Task):
    """After a deal, shows each of the author's notes that did not come up, with its cards."""

    rules: Rules
    trump: Trump
    notes: tuple[tuple[str, str], ...]
    """A rule's key, and Markdown."""

    def display(self) -> Display:
        return self.backdrop._replace(options=(CONTINUE,))

    def judge(self, response: Response) -> Judgement:
        (rule, text), rest = self.notes[0], self.notes[1:]
        cards = Display(cards=example_of(self.rules, self.trump, rule), trump=self.trump)
        told = say(message("lesson.deal.skipped", text=text))
        task = replace(self, backdrop=cards, notes=rest)
        return Judgement("onward" if rest else "right", told, task)
