"""Any two choices side by side: what each leads to, how often, and for how many points."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from tutor.app.activity import Activity
from tutor.app.play.judge import Judge
from tutor.app.scene import Field, Option, Scene
from tutor.coach.advice import Advice, Assessment, Outcome, outcomes
from tutor.coach.phrases import action_message
from tutor.engine import State, legal_actions, message, write_action
from tutor.text import say
from tutor.text.english import capital
from tutor.text.markdown import literal


class OutcomeRow(NamedTuple):
    """Each pair has a figure for the first choice and one for the second, or is empty."""

    name: str
    points: tuple[int, ...]
    percents: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class CompareScene(Scene):
    kind = "play.compare"

    names: tuple[str, ...] = ()
    outcomes: tuple[OutcomeRow, ...] = ()
    """What the scene's text says in words."""


class CompareChoices(Activity):
    """It opens on the coach's choice and the one that its reason answers."""

    fields_in_address = ("first", "second")

    def __init__(self, judge: Judge, state: State) -> None:
        self._state = state
        self._advice: Advice | None = None
        self._actions = {write_action(state, each): each for each in legal_actions(state)}
        self._picked = dict(zip(("first", "second"), self._actions, strict=False))
        self._touched = False
        judge.advise(self, "compare", state, self._advised)

    def _advised(self, advice: Advice) -> None:
        self._advice = advice
        if not self._touched:
            pair = advice.best.action, advice.best.rival or advice.choices[1].action
            written = (write_action(advice.state, action) for action in pair)
            self._picked = dict(zip(self._picked, written, strict=True))

    def fill(self, field: str, value: str) -> None:
        self._picked[field], self._touched = value, True

    def draw(self) -> Scene:
        names = {
            key: capital(say(action_message(self._state, action, "doing")))
            for key, action in self._actions.items()
        }
        options = tuple(Option(key, name) for key, name in names.items())
        fields = tuple(Field(key, capital(key), now, options) for key, now in self._picked.items())
        scene = CompareScene("Compare", fields=fields)
        if not (advice := self._advice):
            return replace(scene, prompt=say(message("outcome.working")))
        first, second = (advice.choice(self._actions[key]) for key in self._picked.values())
        if first is second:
            return replace(scene, prompt=say(message("outcome.same")))
        pair = tuple(names[key] for key in self._picked.values())
        rows = tuple(map(_row, outcomes(advice, first, second)))
        return replace(
            scene,
            text="\n\n".join(literal(_spoken(row, *pair)) for row in rows),
            prompt=_verdict(advice, first, second),
            names=pair,
            outcomes=rows,
        )


def _row(outcome: Outcome) -> OutcomeRow:
    percents = tuple(round(100 * chance) for chance in outcome.chances or ())
    return OutcomeRow(say(outcome.name), tuple(map(round, outcome.points or ())), percents)


def _spoken(row: OutcomeRow, first: str, second: str) -> str:
    slots = dict(zip(("one", "other"), row.percents, strict=False))
    slots |= zip(("points_one", "points_other"), row.points, strict=False)
    code = "outcome.spoken.both" if row.percents else "outcome.spoken.points"
    if not row.points:
        code = "outcome.spoken.chances"
    return say(message(code, name=row.name, first=first, second=second, **slots))


def _verdict(advice: Advice, first: Assessment, second: Assessment) -> str:
    better, worse = sorted((first, second), key=lambda choice: choice.cost)
    if not (gap := round(worse.cost - better.cost)):
        return say(message("outcome.level"))
    move = capital(say(action_message(advice.state, better.action, "doing")))
    why = say(*advice.between(better.action, worse.action))
    code = "outcome.ahead.clearly" if gap > advice.noise else "outcome.ahead.slightly"
    return say(message(code, move=literal(move), points=gap, why=literal(why)))
