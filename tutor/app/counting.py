"""The counting drill: watch a deal a trick at a time, and now and then say what has gone."""

import random
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from tutor.analysis.events import finished_trick
from tutor.app.activity import Activity
from tutor.app.learner import Learner
from tutor.app.play.prompts import told
from tutor.app.play.session import seen_by
from tutor.app.scene import CardRow, Markdown, Option, Scene
from tutor.app.table import shown, table_scene
from tutor.engine import Message, State, message, view
from tutor.engine.cards import Cards, face_of, in_order
from tutor.games import DEFAULT_GAME, load_game
from tutor.puzzles.counting import (
    LARGEST_ANSWER,
    LEVELS,
    OPPONENT,
    WATCHER,
    CountingQuestion,
    HowMany,
    WhichCards,
    name_of,
    new_round,
)
from tutor.store import drills
from tutor.store.profiles import Profile
from tutor.text import say

DRILL = "counting"
_NEXT, _AGAIN = Option("next", "Next trick", "n"), Option("again", "Another deal", "n")
_EASIER = Option("easier", "Easier", "e")


class Marked(NamedTuple):
    right: bool
    text: str
    """Markdown."""
    rows: tuple[CardRow, ...] = ()
    """The cards that show the answer, in place of the table."""


@dataclass(frozen=True, kw_only=True)
class CountingScene(Scene):
    kind = "counting.drill"

    stage: Literal["watching", "asking", "answered"]
    progress: str
    reminder: Markdown


def level_of(profile: Profile) -> int:
    return max(1, min(drills.level(profile, DRILL), len(LEVELS)))


class CountingDrill(Activity):
    def __init__(self, learner: Learner, seed: int | None = None) -> None:
        self.learner, self._rng, self._dealt = learner, random.Random(seed), 0
        self._deal()

    def _deal(self) -> None:
        self.level, self._dealt = level_of(self.learner.profile), self._dealt + 1
        self.round = new_round(load_game(DEFAULT_GAME).rules, LEVELS[self.level - 1], self._rng)
        self.trick, self._outcome = 0, ""
        self._verdicts: dict[int, Marked] = {}

    @property
    def _state(self) -> State:
        return self.round.tricks[self.trick][-1]

    @property
    def question(self) -> CountingQuestion | None:
        """The one that waits for an answer."""
        return None if self.trick in self._verdicts else self.round.questions.get(self.trick)

    def draw(self) -> Scene:
        scene, question = self._watching(), self.question
        if verdict := self._verdicts.get(self.trick):
            return replace(
                scene,
                table=None if verdict.rows else scene.table,
                rows=verdict.rows,
                text="",
                prompt="\n\n".join(filter(None, (verdict.text, self._outcome))),
                tone="good" if verdict.right else "bad",
                options=(_AGAIN if self._outcome else _NEXT._replace(label="Play on"),),
                stage="answered",
            )
        if question is None:
            return scene
        scene = replace(
            scene, prompt=_question_text(self._state, question), tone="note", stage="asking"
        )
        if isinstance(question, WhichCards):
            state = self._state
            hand = in_order(state.seats[WATCHER].hand)
            row = CardRow(shown(question.offered, state.trump))
            text = f"{scene.text} {say(message('counting.your_hand', cards=hand))}"
            return replace(
                scene,
                table=None,
                rows=(row,),
                picking="many",
                checks_cards=True,
                text=text,
                options=(),
            )
        numbers = map(str, range(min(question.total, LARGEST_ANSWER) + 1))
        return replace(scene, options=tuple(Option(each, each, each) for each in numbers))

    def _watching(self) -> CountingScene:
        states, state = self.round.tricks[self.trick], self._state
        names = state.seating.titles(WATCHER)
        tracked = tuple(name_of(state, each) for each in LEVELS[self.level - 1].tracked)
        last = next(filter(None, (finished_trick(each.events) for each in states)), None)
        note = "" if self.trick else say(message("counting.ready"))
        marks = " ".join(
            "·" if (known := self._verdicts.get(stop)) is None else "✓" if known.right else "✗"
            for stop in self.round.questions
        )
        progress = message("counting.progress", trick=self.trick, tricks=len(self.round.tricks) - 1)
        return CountingScene(
            "Counting",
            say(message("counting.place", level=self.level, levels=len(LEVELS), deal=self._dealt)),
            table_scene(view(state, WATCHER), names=names, last_trick=last, note=note),
            text=told(seen_by(WATCHER, states), names, WATCHER) if self.trick else "",
            prompt="" if self.trick else _briefing(state, self.level, tracked),
            options=(_NEXT,),
            tools=(_EASIER,) if self.level > 1 else (),
            narrated=self.trick > 0,
            stage="watching",
            progress=f"{say(progress)}  {marks}",
            reminder=say(message("counting.reminder", names=tracked)),
        )

    def choose(self, option: str) -> None:
        if option == _NEXT.id:
            self.trick += 1
        elif option == _AGAIN.id:
            self._deal()
        elif option == _EASIER.id:
            self.confirm(say(message("counting.easier")), "Easier", "Play on", self._go_down)
        elif isinstance(question := self.question, HowMany):
            self._answered_with(_mark_number(self._state, question, int(option)))

    def _go_down(self) -> None:
        drills.set_level(self.learner.profile, DRILL, self.level - 1)
        self._deal()

    def pick(self, cards: Cards, selected: bool) -> None:
        if not isinstance(question := self.question, WhichCards):
            return
        if len(cards) == len(question.answer):
            self._answered_with(_mark_cards(self._state, question, cards))
        else:
            self.tell(say(message("counting.pick", wanted=len(question.answer), given=len(cards))))

    def _answered_with(self, verdict: Marked) -> None:
        self._verdicts[self.trick] = verdict
        asked, right = len(self._verdicts), sum(each.right for each in self._verdicts.values())
        if asked < len(self.round.questions):
            return
        step = 1 if right == asked else -1 if 2 * right < asked else 0
        level = max(1, min(self.level + step, len(LEVELS)))
        drills.set_level(self.learner.profile, DRILL, level)
        way = "top" if step > 0 else "stay"
        if level != self.level:
            way = "up" if level > self.level else "down"
        outcome = message(f"counting.outcome.{way}", right=right, asked=asked, level=level)
        self._outcome = say(outcome)


def _briefing(state: State, level: int, names: tuple[Message, ...]) -> str:
    tracked, _, last = LEVELS[level - 1]
    tip = tracked[0] if len(tracked) == 1 else last or "several"
    return say(
        message("counting.task", names=names),
        message(f"counting.tip.{tip}", opponent=_opponent(state)),
    )


def _opponent(state: State) -> str:
    return state.seating.titles()[OPPONENT]


def _question_text(state: State, question: CountingQuestion) -> str:
    slots: dict[str, object] = {"opponent": _opponent(state)}
    if isinstance(question, HowMany):
        slots |= {"name": name_of(state, question.tracked), "total": question.total}
    else:
        slots["number"] = len(question.answer)
    return say(message(f"counting.ask.{question.asks}", **slots))


def _mark_number(state: State, question: HowMany, given: int) -> Marked:
    slots = {
        "what": question.tracked,
        "total": question.total,
        "gone": len(question.gone),
        "in_sight": question.in_sight,
        "unseen": question.unseen,
        "opponent": _opponent(state),
    }
    working = message(f"counting.sum.{'held' if question.asks == 'held' else 'unseen'}", **slots)
    if given == question.answer:
        return Marked(True, say(message("counting.right", answer=given), working))
    wrong = message("counting.wrong", answer=question.answer, given=given)
    too_many_gone = (given > question.answer) == (question.asks == "gone")
    method = "high" if too_many_gone else f"low.{question.tracked}"
    text = f"{say(wrong, working)}\n\n{say(message(f'counting.method.{method}'))}"
    if not question.gone:
        return Marked(False, text)
    tricks, cards = zip(*question.gone, strict=True)
    labels = tuple(say(message("counting.fell", trick=trick)) for trick in tricks)
    return Marked(False, text, (CardRow(shown(cards, state.trump), labels),))


def _mark_cards(state: State, question: WhichCards, picked: Cards) -> Marked:
    missed, extra = question.faults(picked)
    opponent = _opponent(state)
    if not (missed or extra):
        return Marked(
            True, say(message("counting.cards.right", cards=question.answer, opponent=opponent))
        )
    faults = [message("counting.cards.wrong", cards=question.answer, opponent=opponent)]
    faults += [message("counting.cards.missed", cards=missed)] if missed else []
    faults += [message("counting.cards.extra", cards=extra, opponent=opponent)] if extra else []
    labels = tuple(
        opponent
        if card in question.answer
        else say(message("counting.fell", trick=question.fell[card]))
        for card in question.offered
    )
    at_fault = [card for card in question.offered if face_of(card) in (*missed, *extra)]
    row = CardRow(shown(question.offered, state.trump, at_fault), labels)
    return Marked(False, f"{say(*faults)}\n\n{say(message('counting.method.cards'))}", (row,))
