"""Hints: every choice with its cost and its reason, and how sure the coach is."""

from typing import Literal, NamedTuple, TypeAlias

from tutor.coach.explain import Comparison, explain
from tutor.coach.phrases import action_message
from tutor.engine import EXCHANGE, Action, Message, State, View, judge, message
from tutor.players.appraisal import (
    QUICK,
    TEACHING,
    Method,
    appraise,
    is_free,
    is_seven,
    noise,
)
from tutor.players.tally import Parts
from tutor.words import say
from tutor.work import Watch, unwatched

MoveGrade: TypeAlias = Literal["best", "fine", "inaccuracy", "mistake", "blunder"]

MISTAKE, BLUNDER = 10, 20
"""The least that these cost. They are also at least two and three times the noise."""

SLIGHT = 2
"""A tie that is further behind than this is told its drawback."""
LEAST_COST = 1
"""Of passing up a score, even where the evaluation cannot tell the difference."""
MOST_TIES_NAMED = 3


class Assessment(NamedTuple):
    action: Action
    name: Message
    """Such as `Play 9♣`."""
    value: float
    """The mover's expected lead from now to the end of the deal."""
    cost: float
    """The points lost against the best choice, counting any effect on winning the game."""
    reasons: tuple[Message, ...]
    """For a good choice, what it achieves. For any other, what it gives up."""
    theme: str
    """The part that the reason is about: the key of a rule, `tricks`, `defence` or `game`."""
    parts: Parts
    good: bool = False
    """Whether it is the best, or cannot be told from it. Passing up a score never is a tie."""
    idea: str = ""
    """The id of the named idea that the reasons state, if they state one."""

    @property
    def text(self) -> str:
        return say(self.name)

    @property
    def why(self) -> str:
        return say(*self.reasons)


class Advice(NamedTuple):
    choices: tuple[Assessment, ...]
    """One for each legal action, the best first."""
    method: Method
    state: State
    """A layout of the view, for naming actions."""

    @property
    def exact(self) -> bool:
        return self.method == "exact"

    @property
    def noise(self) -> float:
        return noise(self.method, self.state.rules)

    @property
    def basis(self) -> str:
        return say(message(f"coach.basis.{self.method}"))

    @property
    def best(self) -> Assessment:
        return self.choices[0]

    @property
    def good(self) -> tuple[Assessment, ...]:
        """The choices that cannot be told from the best, and the best."""
        return tuple(choice for choice in self.choices if choice.good)

    @property
    def hint(self) -> str:
        best, *ties = self.good
        hint = (message("coach.instruction", action=best.name), *best.reasons)
        # With no clearly worse choice, the reason is a contrast with the furthest of the ties.
        nearest = self.noise / 2 if len(self.good) < len(self.choices) else SLIGHT
        ties = [tie for tie in ties if tie.cost <= nearest]
        if not ties or is_free(self.state, best.action) or best.theme == "tie":
            return say(*hint)
        names = [action_message(self.state, tie.action, "doing") for tie in ties[:MOST_TIES_NAMED]]
        level = "exact" if self.exact else "rough"
        return say(*hint, message(f"coach.ties.{level}", actions=tuple(names)))

    def choice(self, action: Action) -> Assessment:
        """The choice for a legal action, whichever of two alike copies of a card it names."""
        by_action = {choice.action: choice for choice in self.choices}
        return by_action.get(action) or by_action[judge(self.state, action).action or action]

    def grade(self, action: Action) -> MoveGrade:
        choice = self.choice(action)
        cost = choice.cost
        if cost <= self.noise:
            return "best" if choice.good and not cost else "fine"
        if cost >= max(BLUNDER, 3 * self.noise):
            return "blunder"
        return "mistake" if cost >= max(MISTAKE, 2 * self.noise) else "inaccuracy"

    def warning(self, action: Action) -> str | None:
        """What to say before a clear blunder stands. It does not name the better move."""
        if self.grade(action) != "blunder":
            return None
        choice = self.choice(action)
        if choice.theme == "game":
            return choice.why
        level = "exact" if self.exact else "rough"
        return say(*choice.reasons, message(f"coach.cost.{level}", cost=round(choice.cost)))


def advise(seen: View, quick: bool = False, watch: Watch = unwatched) -> Advice:
    """Advice for the player to move, from that player's view alone."""
    appraisal, state = appraise(seen, QUICK if quick else TEACHING, watch), seen.layout()
    best = appraisal.best(state)
    costs = {action: appraisal.merit(best) - appraisal.merit(action) for action in appraisal.parts}
    ranked = sorted(costs, key=lambda action: (action != best, costs[action]))
    worse = [
        action
        for action in ranked[1:]
        if costs[action] > noise(appraisal.method, seen.rules)
        or (appraisal.method != "exact" and _passes_up(state, action, best))
    ]
    if appraisal.method != "exact":
        costs.update({action: max(costs[action], LEAST_COST) for action in worse})
        ranked.sort(key=lambda action: costs[action])
    behind = [action for action in ranked if costs[action] > SLIGHT]
    layouts = (state,) if appraisal.method == "exact" else ()
    choices = []
    for action in ranked:
        watch(1)
        trails = action in worse or action in behind
        better, others = (best, [action]) if trails else (action, worse or behind)
        gaps = {other: costs[other] - costs[better] for other in others}
        found = explain(Comparison(seen, better, gaps, layouts, appraisal), action)
        good = action not in worse
        choices.append(
            Assessment(
                action=action,
                name=action_message(state, action),
                value=round(appraisal.value(action), 1),
                cost=round(costs[action], 1),
                reasons=(message("coach.too_close"), *found.reasons)
                if good and trails
                else found.reasons,
                theme=found.topic,
                parts=appraisal.parts[action],
                good=good,
                idea=found.idea,
            )
        )
    return Advice(tuple(choices), appraisal.method, state)


def _passes_up(state: State, action: Action, best: Action) -> bool:
    """Whether `action` goes without the score, or the exchange, that `best` takes."""
    if best.kind not in ("declare", "exchange"):
        return False
    return action.kind in ("play", "pass") or (best == EXCHANGE and is_seven(state, action))
