"""Hints: every choice with its cost and its reason, and how sure the coach is."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from tutor.analysis.dominance import dominates
from tutor.analysis.hopes import Hope
from tutor.analysis.offers import combination
from tutor.coach.explain import Comparison, Explanation, explain, wins_at_once
from tutor.coach.explain.best_lines import is_sure
from tutor.coach.explain.middle_game.reasons import SLIGHT
from tutor.coach.hint import Hint, hint_for
from tutor.coach.phrases import action_message, name_rule
from tutor.coach.plan import aims_of, feared, plan, threat
from tutor.coach.situation import situation_of
from tutor.engine import EXCHANGE, PASS, Action, Message, State, View, judge, message
from tutor.engine.cards import face_of, rank_of, suit_of
from tutor.engine.declarations import bars
from tutor.players.appraisal import (
    QUICK,
    TEACHING,
    Appraisal,
    appraising,
    delays_exchange,
    is_free,
    is_seven,
    noise,
    uses_networks,
)
from tutor.players.forecast import TRICK, Chances, is_last_chance, sure_score
from tutor.players.tally import THEIR
from tutor.text import say
from tutor.work import OnProgress, Steps, ignore_progress, run_steps

MoveGrade: TypeAlias = Literal["best", "fine", "inaccuracy", "mistake", "blunder"]

MISTAKE, BLUNDER = 10, 20
"""The least cost of each grade. It must also be two, or three, times the method's noise."""

SAME = 1
"""Estimates no further apart than this are equally best."""
LEAST_COST = 1
"""The cost of passing up a score, even where the values cannot tell the difference."""
LEAST_SHOWN = 1.5
MOST_KINDS = 5


class Assessment:
    """The coach's opinion of one legal action. Its reasons are worked out when first read."""

    def __init__(self, advice: "Advice", action: Action) -> None:
        appraisal, ranked = advice.appraisal, advice.ranked
        self._advice, self.action = advice, action
        self.parts, self.chances = appraisal.parts[action], appraisal.chances[action]
        self.value = round(appraisal.value(action), 1)
        """The mover's expected lead from now to the end of the deal."""
        self.cost = round(ranked.costs[action], 1)
        """The points lost against the best choice, counting any effect on winning the game."""
        self.good = action not in ranked.worse
        """Whether it is the best, or cannot be told from it. Passing up a score is never a tie."""

    @cached_property
    def explanation(self) -> Explanation:
        """An action that trails is explained against the best, and any other against the rest."""
        advice, action, (costs, worse) = self._advice, self.action, self._advice.ranked
        behind = [each for each in costs if costs[each] > SLIGHT]
        if action not in worse and action not in behind:
            gaps = {other: costs[other] - costs[action] for other in costs if other != action}
            apart = {other: gaps[other] for other in worse or behind}
            level = {other: gap for other, gap in gaps.items() if other not in apart}
            return explain(replace(advice.comparison(action, apart), level=level), action)
        found = explain(advice.comparison(advice.best.action, {action: costs[action]}), action)
        reasons = list(found.reasons)
        if self.good:
            reasons.insert(reasons[0].code == "reason.breaks", message("coach.too_close"))
        return found._replace(reasons=tuple(reasons))

    @property
    def reasons(self) -> tuple[Message, ...]:
        """For a good choice, what it achieves. For any other, what it gives up."""
        return self.explanation.reasons

    @property
    def theme(self) -> str:
        """What the reason is about: the key of a rule, `tricks`, `defence` or `game`."""
        return self.explanation.topic

    @property
    def idea(self) -> str:
        """The id of the named idea that the reasons state, if they state one."""
        return self.explanation.idea

    @property
    def rival(self) -> Action | None:
        """The other choice that the reason answers."""
        return self.explanation.instead_of

    @property
    def name(self) -> Message:
        """Such as `Play 9♣`."""
        return action_message(self._advice.state, self.action)

    @property
    def text(self) -> str:
        return say(self.name)

    @property
    def why(self) -> str:
        return say(*self.reasons)


class Advice:
    """An appraisal, ranked and put into words. It is quick to make, since words are made lazily."""

    def __init__(self, seen: View, appraisal: Appraisal) -> None:
        self.seen, self.appraisal, self.method = seen, appraisal, appraisal.method
        self.state = seen.layout()
        """For naming actions."""
        self.ranked = ranking(seen, appraisal)
        self.choices = tuple(Assessment(self, action) for action in self.ranked.costs)
        """One for each of the `actions_to_weigh`, which are nearly always all, the best first."""

    @cached_property
    def plan(self) -> tuple[Message, ...]:
        """What the hand is playing for, and whether a declaration can wait."""
        return () if self._wins else plan(self.seen, self.best.action, self._aims, self._chances)

    @cached_property
    def threat(self) -> tuple[Message, ...]:
        """What an opponent's known cards could grow into."""
        return () if self._wins else threat(self.seen, self._chances)

    @cached_property
    def prospects(self) -> tuple[tuple[int, Hope], ...]:
        """The combinations that the plan and the threat are about, each with its player's seat."""
        after = situation_of(self.seen).hopes_after(self.best.action)
        ready = [hope for hope in after if not hope.missing][:1]
        own = [(self.seen.seat, hope) for hope in (*ready, *self._aims)][:2]
        return () if self._wins else (*own, *feared(self.seen, self._chances))

    @property
    def _wins(self) -> bool:
        return wins_at_once(self.state, self.best.action)

    @property
    def _aims(self) -> list[Hope]:
        return aims_of(self.seen, self.best.action, self.appraisal.parts)

    @property
    def _chances(self) -> Chances:
        return self.best.chances if uses_networks(self.seen) else {}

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

    @cached_property
    def hint(self) -> Hint:
        best, *rest = self.choices
        faces = sorted(map(face_of, best.action.cards))
        others = (c for c in rest if c.cost > SAME or sorted(map(face_of, c.action.cards)) != faces)
        return hint_for(situation_of(self.seen), [c.action for c in (best, *others)], best.reasons)

    @property
    def outlook(self) -> str:
        """The plan and the threat, in full."""
        parts = {"coach.part.plan": self.plan, "coach.part.threat": self.threat}
        return say(*(message(code, text=say(*part)) for code, part in parts.items() if part))

    def between(self, better: Action, worse: Action) -> tuple[Message, ...]:
        """Why one choice is better than another, for any two."""
        gap = {worse: self.choice(worse).cost - self.choice(better).cost}
        return explain(self.comparison(better, gap), better).reasons

    def comparison(self, better: Action, gaps: dict[Action, float]) -> Comparison:
        layouts = (self.state,) if self.exact else ()
        return Comparison(self.seen, better, gaps, layouts, self.appraisal)

    def choice(self, action: Action) -> Assessment:
        """The choice for a legal action, or the nearest one if these copies were not weighed."""
        by_action = {choice.action: choice for choice in self.choices}
        listed = action if action in by_action else judge(self.state, action).action or action
        if listed in by_action:
            return by_action[listed]
        wanted = combination(self.state, action)
        alike = (
            a for a in by_action if a.kind == "declare" and combination(self.state, a) == wanted
        )
        return by_action[max(alike, key=lambda each: len({*each.cards} & {*action.cards}))]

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
        code = "coach.cost.exact" if self.exact else "coach.cost.rough"
        return say(*choice.reasons, message(code, cost=round(choice.cost)))


class Ranking(NamedTuple):
    costs: dict[Action, float]
    """The points that each action gives up, the best first."""
    worse: list[Action]
    """Those that are clearly worse than the best."""

    @property
    def best(self) -> Action:
        return next(iter(self.costs))


def advise(seen: View, quick: bool = False, on_progress: OnProgress = ignore_progress) -> Advice:
    """Advice for the player to move, from that player's view alone."""
    return run_steps(advising(seen, quick), on_progress)


def advising(seen: View, quick: bool = False) -> Steps[Advice]:
    """Every reason is worked out here too, since one in a long ending takes a search."""
    appraisal = yield from appraising(seen, QUICK if quick else TEACHING)
    # Ranking reads each card's stakes. They are slow in a big game, so each is a step of its own.
    for action in appraisal.parts:
        if action.kind == "play":
            yield 1
            situation_of(seen).stakes(action.cards[0])
    advice = Advice(seen, appraisal)
    for choice in advice.choices:
        yield 1
        _ = choice.explanation
    yield 1
    _ = advice.hint
    return advice


def ranking(seen: View, appraisal: Appraisal) -> Ranking:
    """Puts the choices in order, and says which are clearly worse than the best.

    Among choices that the values cannot tell apart the natural one comes first, so that a hint
    never has to invent a reason for an odd one.
    """
    state, margin = seen.layout(), noise(appraisal.method, seen.rules)
    exact, best = appraisal.method == "exact", appraisal.best(state)
    if not exact:
        best = _natural(seen, appraisal, best, margin)
    elif len(state.seats) == 2:
        best = next(_sure_points(state, appraisal, best), best)
    costs = {a: max(appraisal.merit(best) - appraisal.merit(a), 0) for a in appraisal.parts}
    worse = {action for action, cost in costs.items() if cost > margin}
    for action in () if exact else costs:
        if action != best and _passes_up(seen, action, best):
            worse.add(action)
            if not delays_exchange(state, action):
                costs[action] = max(costs[action], LEAST_COST)
    if not exact and PASS in worse:
        # Passing goes below every score that cannot be told from it.
        costs[PASS] = max(cost for cost in costs.values() if cost <= max(costs[PASS], margin))
    ranked = sorted(costs, key=lambda action: (action != best, costs[action], action == PASS))
    return Ranking({a: costs[a] for a in ranked}, [a for a in ranked if a in worse])


def _sure_points(state: State, appraisal: Appraisal, best: Action) -> Iterator[Action]:
    """The cards as good as `best` that are worth points, are not trumps, and must win now."""
    for action in appraisal.parts:
        if action.kind == best.kind == "play" and appraisal.merit(action) == appraisal.merit(best):
            card = action.cards[0]
            plain = suit_of(card) != state.trump and state.rules.sure_points[rank_of(card)]
            if plain and is_sure(state, card):
                yield action


def _natural(seen: View, appraisal: Appraisal, best: Action, margin: float) -> Action:
    """Of the actions level with `best`: the cheapest card, or the largest declaration."""
    at = situation_of(seen)

    def within(gap: float) -> list[Action]:
        least = appraisal.merit(best) - gap
        return [a for a in appraisal.parts if a.kind == best.kind and appraisal.merit(a) >= least]

    if best.kind == "play":
        alike = [a for a in within(SAME) if at.takes(a.cards[0]) == at.takes(best.cards[0])]
        cheapest = min(alike, key=lambda action: at.expense(action.cards[0]))
        # A card that strictly dominates the cheapest is better, even if it looks dearer.
        keeps_more = (a for a in alike if dominates(seen, a, cheapest))
        return next((a for a in keeps_more if not dominates(seen, cheapest, a)), cheapest)
    if not (shape := at.shape(best)) or is_free(at.state, best):
        return best
    points = {best: shape.points}
    for action in within(margin / 2):
        other = at.shape(action)
        if other and not (bars(other, shape) and set(action.cards) & set(best.cards)):
            points[action] = other.points
    return max(points, key=points.__getitem__)


def _passes_up(seen: View, action: Action, best: Action) -> bool:
    """Whether `action` goes without a score, or the exchange, that `best` takes."""
    state = situation_of(seen).state
    if best.kind == "play":
        return False
    if is_last_chance(seen) and not (is_free(state, action) or is_free(state, best)):
        return sure_score(seen, action) < sure_score(seen, best)
    if best.kind not in ("declare", "exchange"):
        return False
    if action == PASS:
        for_partner = sure_score(seen, PASS)
        return not for_partner or for_partner < sure_score(seen, best) or is_free(state, best)
    return action.kind == "play" or (best == EXCHANGE and is_seven(state, action))


class Outcome(NamedTuple):
    """One kind of score, after each of two choices."""

    name: Message
    points: tuple[float, float] | None
    """Signed for the mover. None for the winning of this trick, which is only a chance."""
    chances: tuple[float, float] | None


def outcomes(advice: Advice, first: Assessment, second: Assessment) -> list[Outcome]:
    """The kinds in which the two differ most come first. The points add up to their values."""

    def points(*parts: str) -> tuple[float, float]:
        one, other = (sum(each.parts.get(part, 0) for part in parts) for each in (first, second))
        return one, other

    def chances(part: str) -> tuple[float, float] | None:
        if advice.exact or not (part in first.chances or part in second.chances):
            return None
        return first.chances.get(part, 0), second.chances.get(part, 0)

    def interest(part: str) -> float:
        one, other = points(part)
        return abs(one - other) + max(abs(one), abs(other)) / 20

    parts = list(dict.fromkeys([*first.parts, *second.parts]))
    in_tricks = [part for part in parts if part.removeprefix(THEIR) in ("tricks", "ending")]
    kinds = [p for p in parts if p not in in_tricks and max(map(abs, points(p))) >= LEAST_SHOWN]
    kinds = sorted(kinds, key=lambda part: -interest(part))[:MOST_KINDS]
    found = []
    if TRICK in first.chances and TRICK in second.chances and not advice.exact:
        found.append(Outcome(message("outcome.trick"), None, chances(TRICK)))
    for part in kinds:
        code = "outcome.theirs" if part.startswith(THEIR) else "outcome.mine"
        what = name_rule(advice.state, part.removeprefix(THEIR))
        name = message(code, what=what, opponent=situation_of(advice.seen).opponent)
        found.append(Outcome(name, points(part), chances(part)))
    name = message("outcome.ending" if "ending" in parts else "outcome.cards")
    found.append(Outcome(name, points(*in_tricks), None))
    rest = points(*(part for part in parts if part not in (*in_tricks, *kinds)))
    if any(map(round, rest)):
        found.append(Outcome(message("outcome.rest"), rest, None))
    return [*found, Outcome(message("outcome.total"), points(*parts), None)]
