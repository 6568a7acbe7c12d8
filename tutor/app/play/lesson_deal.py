"""The deal in a lesson's step. It is saved after every move, so that it can be resumed.

A guided deal also has a stacked pack, an opponent who lets the learner win the tricks that they
need, and a guide: see `guided_game.py`.
"""

import random
from collections.abc import Mapping
from typing import Any

from tutor.app.learner import Learner
from tutor.app.play.game import GameActivity
from tutor.app.play.guided_game import GuidedGame
from tutor.app.play.rule_tips import RuleTips
from tutor.app.play.session import DealLog, GameSession
from tutor.engine import Action, State, apply, legal_actions
from tutor.lessons.guide import lenient_move
from tutor.lessons.parser import Lesson, LessonStep
from tutor.lessons.table_tasks import DealTask
from tutor.store import lessons

LEARNER = 0
"""The learner's seat."""


class StackedDeal(DealLog):
    """The learner draws the first of each two cards in the stock, whoever wins the trick.

    When needed, the two are swapped in every earlier state too, so the record still replays.
    """

    def __init__(self, start: State) -> None:
        self._theirs = frozenset(start.stock[1::2])
        super().__init__(start)

    def add(self, action: Action) -> None:
        now = self.states[-1]
        if len(now.stock) > 1:
            draws = (e for e in apply(now, action).events if e.kind == "draw")
            if any(e.seat == LEARNER and e.cards[0] in self._theirs for e in draws):
                self.states = [_swapped(state, len(now.stock)) for state in self.states]
        super().add(action)


def _swapped(state: State, depth: int) -> State:
    """With the two cards swapped that will be on top when `depth` are left."""
    stock, at = list(state.stock), len(state.stock) - depth
    stock[at], stock[at + 1] = stock[at + 1], stock[at]
    return state._replace(stock=tuple(stock))


class GuidedSession(GameSession):
    def computer_action(self, state: State) -> Action:
        return lenient_move(state, LEARNER)


def lesson_deal(
    learner: Learner, lesson: Lesson, key: str, step: LessonStep, new_seed: int
) -> GameActivity:
    """The step's saved deal, or else a new one. `key` is the lesson's key in the store."""
    task = step.task
    assert isinstance(task, DealTask)
    saved = lessons.load_unfinished(learner.profile, key, step.id)
    seed = saved["seed"] if isinstance(saved.get("seed"), int) else new_seed
    start = task.dealt(random.Random(seed))
    deal = StackedDeal(start) if task.guided else DealLog(start)
    _replay(deal, _list_in(saved, "actions"))
    rule_tips = RuleTips(learner, lesson.teaches, task.notes)
    rule_tips.unsaid = {k: v for k, v in task.notes.items() if k not in _list_in(saved, "said")}

    def save(session: GameSession) -> None:
        said = [rule for rule in task.notes if rule not in rule_tips.unsaid]
        state = {"seed": seed, "actions": session.deal.actions, "said": said}
        lessons.save_unfinished(learner.profile, key, step.id, state)

    players = (None, *[task.opponent] * (len(start.seats) - 1))
    session = (GuidedSession if task.guided else GameSession)([deal], players, one_deal=True)
    activity = GuidedGame if task.guided else GameActivity
    return activity(learner, session, title=lesson.title, rule_tips=rule_tips, on_change=save)


def _list_in(saved: Mapping[str, Any], key: str) -> list[Any]:
    return saved[key] if isinstance(saved.get(key), list) else []


def _replay(deal: DealLog, saved_actions: list[Any]) -> None:
    """Stop at the first action that is illegal, as one may be if the lesson has been edited."""
    for saved in saved_actions:
        legal = legal_actions(deal.states[-1])
        action = next((each for each in legal if [each.kind, list(each.cards)] == saved), None)
        if action is None:
            return
        deal.add(action)
