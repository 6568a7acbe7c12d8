"""Valuing the legal actions in a view, by the best method that the position allows."""

import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import fields
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from tutor.analysis.combinations import actions_to_weigh
from tutor.analysis.dominance import stand_ins
from tutor.engine import CLAIM, EXCHANGE, Action, Rules, State, View, apply, legal_actions, view
from tutor.engine.cards import TEN
from tutor.engine.scoring import may_claim
from tutor.engine.shapes import shape_of, shapes
from tutor.games import load_game
from tutor.players import near_target, sampling, solver
from tutor.players.estimate import estimate
from tutor.players.forecast import TRICK, Chances, Forecast, bounded, rough_chances
from tutor.players.tally import Parts, added, at_once
from tutor.players.two_hand_search import TooBig
from tutor.work import Steps, run_steps

Method: TypeAlias = Literal[
    "exact", "look-ahead", "evaluation", "play-outs", "sampling", "estimate"
]

QUICK, PLAYING, TEACHING = 0, 1, 4
"""Levels of effort: no look-ahead, enough for a move in a game, and enough for a hint."""
NOISE: dict[Method, float] = {
    "exact": 0,
    "look-ahead": 5,
    "evaluation": 10,
    "play-outs": 4,
    "sampling": 4,
    "estimate": 10,
}
"""By method, the gap in points that counts as a tie. `benchmarks/judgement.py` measures them."""
LARGE_COMBINATION = 100
EXACT_NODES = 20_000
LONG_NODES = 5_000
"""The positions allowed to the quick search of a long ending, and twice as many for a hint."""
LONGEST_HAND, LONGEST_WON_CARDS = 12, 6
"""No search is begun on more cards than these. The second is for games where won cards combine."""
FREE_ACTIONS_AHEAD = 3
_SUITED = tomllib.loads((Path(__file__).parent / "learned" / "suited.toml").read_text("utf-8"))
TRAINED_ON: tuple[str, ...] = tuple(_SUITED["trained_on"])
MAY_DIFFER = frozenset(key for keys in _SUITED["may_differ"].values() for key in keys)


class Appraisal(NamedTuple):
    """What each legal action is expected to bring."""

    method: Method
    parts: dict[Action, Parts]
    game_worth: dict[Action, float]
    """Near the target: what an action's effect on winning the game is worth beside its points."""
    chances: dict[Action, Chances]

    def value(self, action: Action) -> float:
        """The mover's expected lead in points, from now to the end of the deal."""
        return sum(self.parts[action].values())

    def merit(self, action: Action) -> float:
        """What actions are ranked by: the value, and the effect on winning the game."""
        return round(self.value(action) + self.game_worth.get(action, 0), 3)

    def best(self, state: State) -> Action:
        top = max(map(self.merit, self.parts))
        equals = [action for action in self.parts if self.merit(action) == top]
        if len(equals) > 1 and self.method != "exact":
            equals = [action for action in equals if is_free(state, action)] or equals
        return solver.cheapest(state, equals)


def noise(method: Method, rules: Rules) -> float:
    """The largest gap called a tie. Without the network, large combinations double the errors."""
    large = any(shape.points >= LARGE_COMBINATION for shape in shapes(rules, 0).values())
    return NOISE[method] * (2 if large and method in ("play-outs", "sampling", "estimate") else 1)


def choose(seen: View, effort: int) -> Action:
    """The coach's move."""
    state = seen.layout()
    actions = legal_actions(state)
    if len(actions) == 1 or CLAIM in actions:
        return CLAIM if CLAIM in actions else actions[0]
    if uses_networks(seen) and not near_target.is_near(seen):
        from tutor.players.learned import evaluation  # NumPy is slow to load

        if forced := _plainly_best(state, actions):
            return forced
        if all(action.kind == "play" for action in actions) and evaluation.scores_as_trained(seen):
            return evaluation.best_card(seen, actions, effort)
    if any(is_free(state, action) for action in actions):
        effort = QUICK  # the turn goes on, and the card is chosen with full effort then
    return appraise(seen, effort).best(state)


def _plainly_best(state: State, actions: Sequence[Action]) -> Action | None:
    """The only score on offer, or the exchange beside showing the seven."""
    scores = [action for action in actions if action.kind not in ("play", "pass")]
    others = [action for action in scores if not is_seven(state, action)]
    if len(scores) == 1:
        return scores[0]
    return EXCHANGE if EXCHANGE in scores and not others else None


def appraise(seen: View, effort: int) -> Appraisal:
    return run_steps(appraising(seen, effort))


def appraising(seen: View, effort: int) -> Steps[Appraisal]:
    if seen.phase == "over" or seen.seat != seen.to_move:
        raise ValueError("only the player to move has choices to appraise")
    state = seen.layout()
    if may_claim(state):
        return (yield from _with_claim(seen, effort))
    if exact := (yield from _by_search(seen, state, effort)):
        return exact
    method, forecasts = yield from _with_cards_hidden(seen, state, effort, FREE_ACTIONS_AHEAD)
    found = Appraisal(
        method,
        {action: each.parts for action, each in forecasts.items()},
        near_target.likely_worth(seen, forecasts),
        {action: each.chances for action, each in forecasts.items()},
    )
    return _respecting_dominance(seen, found)


def _respecting_dominance(seen: View, found: Appraisal) -> Appraisal:
    """A card that dominates a better-rated one can follow the same line, so it gets its figures."""
    source = stand_ins(seen, sorted(found.parts, key=found.merit, reverse=True))
    return Appraisal(
        found.method,
        {action: found.parts[source[action]] for action in found.parts},
        {action: found.game_worth[source[action]] for action in found.game_worth},
        {action: found.chances[source[action]] for action in found.parts},
    )


def _with_claim(seen: View, effort: int) -> Steps[Appraisal]:
    """A right claim wins the game, so it is put above the rest, which are valued for points."""
    for_points = seen._replace(rules=solver.for_points(seen.layout()).rules)
    found = yield from appraising(for_points, effort)
    best = max(found.parts, key=found.value)
    return found._replace(
        parts={CLAIM: found.parts[best], **found.parts},
        game_worth={CLAIM: seen.rules.target},
        chances={CLAIM: {}, **found.chances},
    )


def is_free(state: State, action: Action) -> bool:
    """Whether `action` is *free*: the mover's turn goes on after it, with nothing drawn."""
    if action.kind in ("play", "pass"):
        return False
    if is_seven(state, action):
        return state.rules.seven_exchange != "after-win"
    return state.phase == "play"


def is_seven(state: State, action: Action) -> bool:
    shape = shape_of(state.rules, state.trump, action.cards)
    return action == EXCHANGE or (shape is not None and shape.category == "seven")


def delays_exchange(state: State, action: Action) -> bool:
    """Whether `action` shows the seven, and exchanging it next makes up the difference."""
    if action == EXCHANGE or not is_seven(state, action) or not is_free(state, action):
        return False
    shown = apply(state, action)
    if EXCHANGE not in legal_actions(state) or EXCHANGE not in legal_actions(shown):
        return False
    in_two_moves = added(at_once(state, action), at_once(shown, EXCHANGE))
    return sum(in_two_moves.values()) >= sum(at_once(state, EXCHANGE).values())


def uses_networks(seen: View) -> bool:
    """Whether the networks value this position: two players, a stock, and rules that they suit."""
    rules = seen.rules
    return not seen.stock_gone and len(seen.seats) == 2 and network_suits(rules)


def suits_playouts(seen: View) -> bool:
    """With more packs a deal is too long for its luck to average out in the time allowed."""
    rules = seen.rules
    simple = rules.packs == 1 and not (rules.from_tricks or rules.scores_again or rules.fresh_card)
    return simple and len(seen.seats) == 2 and seen.turn_up is not None


def _by_search(seen: View, state: State, effort: int) -> Steps[Appraisal | None]:
    nothing_hidden = seen.deducible or not any(seat.hidden for seat in seen.seats)
    longest = LONGEST_WON_CARDS if seen.rules.from_tricks else LONGEST_HAND
    if not seen.stock_gone or not nothing_hidden or len(seen.hand) > longest:
        return None
    try:
        search = solver.Search(nodes=EXACT_NODES)
        solution = yield from solver.solving(state, search, LONG_NODES * min(effort, 2))
        worth = yield from near_target.proved_worth(state, solution.values)
    except TooBig:
        return None
    parts = {action: {"ending": points} for action, points in solution.values.items()}
    method: Method = "exact" if solution.exact else "sampling"
    chances = {action: rough_chances(seen, action, each) for action, each in parts.items()}
    found = Appraisal(method, parts, worth, chances)
    return found if solution.exact else _respecting_dominance(seen, found)


def _with_cards_hidden(
    seen: View, state: State, effort: int, depth: int
) -> Steps[tuple[Method, dict[Action, Forecast]]]:
    """`depth` is how many free actions in a row are looked at."""
    actions = actions_to_weigh(state)
    free = [action for action in actions if is_free(state, action)]
    ending = [action for action in actions if action not in free]
    method, valued = yield from _turn_enders(seen, ending, effort)
    forecasts = bounded(seen, dict(zip(ending, valued, strict=True)))
    if not free or not depth:
        return method, forecasts
    # A free action is worth what it scores, and what it adds to the best way of ending the turn.
    best = _best(forecasts.values())

    def quick_best(seen: View, state: State, depth: int) -> Steps[Forecast]:
        _, found = yield from _with_cards_hidden(seen, state, QUICK, depth)
        return _best(found.values())

    quick = (yield from quick_best(seen, state, 0)) if effort else best
    for action in free:
        after = apply(state, action)._replace(phase=state.phase, winners=())
        later = yield from quick_best(view(after), after, depth - 1)
        now = at_once(state, action)
        parts = added(best.parts, now, later.parts, added(quick.parts, weight=-1))
        chances = {key: chance for key, chance in later.chances.items() if key != TRICK}
        forecasts[action] = Forecast(parts, chances | {part: 1 for part in now if now[part] > 0})
    return method, _in_any_order(state, forecasts, free, best)


def _in_any_order(
    state: State, forecasts: dict[Action, Forecast], free: list[Action], best_ending: Forecast
) -> dict[Action, Forecast]:
    """Judge a turn as a whole: an action loses nothing by coming before one that can follow it."""
    forecasts = dict(forecasts)
    first = max(free, key=lambda action: forecasts[action].value)
    if EXCHANGE in free and is_seven(state, first):
        forecasts[EXCHANGE], first = forecasts[first], EXCHANGE
    # Waiting could be better only by keeping a secret, which no method here can value.
    forecasts[first] = forecasts[first]._replace(parts=_best([forecasts[first], best_ending]).parts)
    gain = added(forecasts[first].parts, added(best_ending.parts, weight=-1))
    for action, forecast in forecasts.items():
        if delays_exchange(state, action):
            forecasts[action] = forecasts[EXCHANGE]
        elif action not in free and _can_wait_for_the_draw(state, first, action):
            forecasts[action] = forecast._replace(parts=added(forecast.parts, gain))
    return forecasts


def _can_wait_for_the_draw(state: State, free: Action, ending: Action) -> bool:
    """Whether `free` can follow `ending` and the draw, with no declaration missed meanwhile."""
    if state.phase != "declare":
        return False
    drawn = apply(state, ending)
    if drawn.over or drawn.to_move != state.to_move or free not in legal_actions(drawn):
        return False
    return set(legal_actions(apply(state, free))) <= set(legal_actions(state))


def _best(choices: Iterable[Forecast]) -> Forecast:
    return max(choices, key=lambda each: each.value)


def _turn_enders(
    seen: View, actions: Sequence[Action], effort: int
) -> Steps[tuple[Method, list[Forecast]]]:
    """Values the actions that are not free."""
    if uses_networks(seen):
        from tutor.players.learned.evaluation import evaluate  # NumPy is slow to load

        method: Method = "look-ahead" if effort else "evaluation"
        return method, (yield from evaluate(seen, actions, effort))
    sampled = None
    if effort and sampling.is_small_enough(seen) and not seen.rules.from_tricks:
        sampled = yield from sampling.sample(seen, actions, effort)
    if not sampled and effort == TEACHING and suits_playouts(seen):
        from tutor.players import playouts  # NumPy is slow to load

        return "play-outs", (yield from playouts.evaluate(seen, actions))
    pairs = zip(actions, sampled or (yield from estimate(seen, actions)), strict=True)
    forecasts = [Forecast(parts, rough_chances(seen, action, parts)) for action, parts in pairs]
    return "sampling" if sampled else "estimate", forecasts


@lru_cache(maxsize=64)
def network_suits(rules: Rules) -> bool:
    """Whether the networks are known to suit these rules, by the list in `suited.toml`."""
    trained = [load_game(game).rules for game in TRAINED_ON]
    differing = {
        field.name
        for field in fields(rules)
        if not any(_same(rules, each, field.name) for each in trained)
    }
    return differing <= MAY_DIFFER and rules.seven_exchange in _SUITED["seven_exchange"]


def _same(rules: Rules, trained: Rules, key: str) -> bool:
    if key == "card_points":  # They can be scaled, if only aces and tens count, and count alike.
        return not any(rules.card_points[:TEN]) and len(set(rules.card_points[TEN:])) == 1
    return hasattr(trained, key) and bool(getattr(rules, key) == getattr(trained, key))
