"""Hints: every choice with its cost and its reason, and how sure the coach is."""

from typing import Literal, NamedTuple, TypeAlias

from tutor.coach import faults, merits, reasons
from tutor.coach.endings import Endings
from tutor.coach.phrases import name_action
from tutor.engine import EXCHANGE, PASS, Action, State, View, judge
from tutor.players.appraisal import (
    QUICK,
    TEACHING,
    Appraisal,
    Method,
    appraise,
    is_free,
    is_seven,
    noise,
)
from tutor.players.tally import Parts, added
from tutor.words.english import capital, listed
from tutor.work import Watch, unwatched

Grade: TypeAlias = Literal["best", "fine", "inaccuracy", "mistake", "blunder"]

MISTAKE, BLUNDER = 10, 20
"""The least that these cost. They are also at least two and three times the noise."""

BASES: dict[Method, str] = {
    "exact": "Proved: every card is known, and every line of play was searched.",
    "look-ahead": "The coach's choice: learned by self-play, and tried on many likely layouts.",
    "evaluation": "The coach's choice: learned by self-play, without looking ahead.",
    "sampling": "The coach's choice: likely layouts of the cards, each played to the end.",
    "estimate": "The coach's choice: an estimate from the cards still unseen.",
}
SLIGHT = 2
"""A tie that is further behind than this is told its drawback."""
LEAST_COST = 1
"""Of passing up a score, even where the evaluation cannot tell the difference."""
MOST_TIES_NAMED = 3


class Choice(NamedTuple):
    action: Action
    text: str
    """Such as `Play 9♣`."""
    value: float
    """The mover's expected lead from now to the end of the deal."""
    cost: float
    """The points lost against the best choice, counting any effect on winning the game."""
    why: str
    """For a good choice, what it achieves. For any other, what it gives up."""
    theme: str
    """The part that the reason is about: the key of a rule, `tricks`, `defence` or `game`."""
    parts: Parts
    good: bool = False
    """Whether it is the best, or cannot be told from it. Passing up a score never is a tie."""


class Advice(NamedTuple):
    choices: tuple[Choice, ...]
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
        return BASES[self.method]

    @property
    def best(self) -> Choice:
        return self.choices[0]

    @property
    def good(self) -> tuple[Choice, ...]:
        """The choices that cannot be told from the best, and the best."""
        return tuple(choice for choice in self.choices if choice.good)

    @property
    def hint(self) -> str:
        best, *ties = self.good
        hint = f"{best.text}. {best.why}"
        # With no clearly worse choice, the reason is a contrast with the furthest of the ties.
        nearest = self.noise / 2 if len(self.good) < len(self.choices) else SLIGHT
        ties = [tie for tie in ties if tie.cost <= nearest]
        if not ties or is_free(self.state, best.action) or best.theme == "tie":
            return hint
        names = [_as_alternative(tie.text) for tie in ties[:MOST_TIES_NAMED]]
        level = "just as good" if self.exact else "about as good"
        others = listed(dict.fromkeys(names), "or")
        return f"{hint} {capital(others)} is {level}."

    def choice(self, action: Action) -> Choice:
        """The choice for a legal action, whichever of two alike copies of a card it names."""
        by_action = {choice.action: choice for choice in self.choices}
        return by_action.get(action) or by_action[judge(self.state, action).action or action]

    def grade(self, action: Action) -> Grade:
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
        return f"{choice.why} It costs {'' if self.exact else 'about '}{choice.cost:.0f} points."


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
    explainer = _Explainer(seen, state, appraisal)
    choices = []
    for action in ranked:
        watch(1)
        if action in worse:
            theme, why = explainer.against(action, best)
        elif costs[action] > SLIGHT:
            theme, drawback = explainer.against(action, best)
            why = f"Too close to call, though {_as_clause(drawback)}"
        else:
            theme, why = explainer.in_favour(action, worse or behind)
        value, cost = round(appraisal.value(action), 1), round(costs[action], 1)
        text, parts = name_action(state, action), appraisal.parts[action]
        choices.append(Choice(action, text, value, cost, why, theme, parts, action not in worse))
    return Advice(tuple(choices), appraisal.method, state)


def _passes_up(state: State, action: Action, best: Action) -> bool:
    """Whether `action` goes without the score, or the exchange, that `best` takes."""
    if best.kind not in ("declare", "exchange"):
        return False
    return action.kind in ("play", "pass") or (best == EXCHANGE and is_seven(state, action))


class _Explainer:
    """Finds what separates two choices, and has it put into words."""

    def __init__(self, seen: View, state: State, appraisal: Appraisal) -> None:
        self.seen, self.state, self.appraisal = seen, state, appraisal
        self.endings = Endings(state) if appraisal.method == "exact" else None

    def in_favour(self, action: Action, worse: list[Action]) -> reasons.Reason:
        if len(self.appraisal.parts) == 1:
            return reasons.Reason("forced", reasons.forced(self.state, action))
        if worse and self._game_decides(action, worse[0]):
            return reasons.for_the_game(self.state, action)
        if self.endings:
            return self.endings.in_favour(action, worse)
        # The nearer an alternative comes, the more a player needs to hear why not that one.
        weights = [1 / rank for rank in range(1, len(worse) + 1)]
        gaps = [
            added(self._gap(action, other), weight=weight / sum(weights))
            for other, weight in zip(worse, weights, strict=True)
        ]
        return merits.in_favour(self.seen, action, worse, added(*gaps))

    def against(self, action: Action, best: Action) -> reasons.Reason:
        if self._game_decides(best, action):
            return reasons.against_the_game(self.state, best)
        if self.endings:
            return self.endings.against(action, best)
        if action == PASS and is_free(self.state, best):
            ending = [each for each in self.appraisal.parts if not is_free(self.state, each)]
            best = max(
                [each for each in ending if each != PASS], key=self.appraisal.merit, default=best
            )
        return faults.against(self.seen, action, best, self._gap(best, action))

    def _gap(self, better: Action, worse: Action) -> Parts:
        parts = self.appraisal.parts
        return added(parts[better], added(parts[worse], weight=-1))

    def _game_decides(self, better: Action, worse: Action) -> bool:
        stakes, value = self.appraisal.stakes, self.appraisal.value
        return stakes.get(better, 0) - stakes.get(worse, 0) > max(value(better) - value(worse), 0)


def _as_clause(sentence: str) -> str:
    """A sentence without its capital, unless that belongs to a card."""
    return sentence[0].lower() + sentence[1:] if sentence[1].islower() else sentence


def _as_alternative(text: str) -> str:
    """`Play 9♣` as `9♣`, and `Declare nothing` as `declaring nothing`."""
    verb, rest = text.split(" ", 1)
    return rest if verb == "Play" else f"{verb.lower().removesuffix('e')}ing {rest}"
