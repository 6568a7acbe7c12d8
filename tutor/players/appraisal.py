"""Valuing every legal action in a view, by the best method that the position allows."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from tutor.engine import EXCHANGE, PASS, Action, Rules, State, View, apply, legal_actions, view
from tutor.engine.shapes import shape_of, shapes
from tutor.players import game_value, sampling, solver
from tutor.players.estimate import estimate
from tutor.players.odds import Chances, rough_chances
from tutor.players.suitability import network_suits
from tutor.players.tally import Parts, added, at_once
from tutor.work import Watch, unwatched

Method: TypeAlias = Literal["exact", "look-ahead", "evaluation", "sampling", "estimate"]

QUICK, PLAYING, TEACHING = 0, 1, 4
"""Efforts: no look-ahead, enough for a move in a game, and enough to judge a learner's."""
NOISE: dict[Method, float] = {
    "exact": 0,
    "look-ahead": 10,
    "evaluation": 10,
    "sampling": 4,
    "estimate": 10,
}
"""Gaps above these are mostly borne out by long play-outs: see `benchmarks/noise.py`."""
LARGE_COMBINATION = 100
EXACT_NODES = 20_000
FREE_ACTIONS_AHEAD = 3


class Appraisal(NamedTuple):
    method: Method
    parts: dict[Action, Parts]
    game_worth: dict[Action, float]
    """Near the target: what an action's effect on winning the game is worth beside its points."""
    chances: dict[Action, Chances]

    def value(self, action: Action) -> float:
        return sum(self.parts[action].values())

    def merit(self, action: Action) -> float:
        return round(self.value(action) + self.game_worth.get(action, 0), 3)

    def best(self, state: State) -> Action:
        top = max(map(self.merit, self.parts))
        return solver.cheapest(state, [each for each in self.parts if self.merit(each) == top])


def noise(method: Method, rules: Rules) -> float:
    """The largest gap called a tie. Without the network, large combinations double the errors."""
    large = any(shape.points >= LARGE_COMBINATION for shape in shapes(rules, 0).values())
    return NOISE[method] * (2 if large and method in ("sampling", "estimate") else 1)


def choose(seen: View, effort: int) -> Action:
    """The coach's move."""
    state = seen.layout()
    actions = legal_actions(state)
    if len(actions) == 1:
        return actions[0]
    if any(is_free(state, action) for action in actions):
        effort = QUICK  # the turn goes on, and the card is chosen with full effort then
    return appraise(seen, effort).best(state)


def appraise(seen: View, effort: int, watch: Watch = unwatched) -> Appraisal:
    if seen.phase == "over" or seen.seat != seen.to_move:
        raise ValueError("only the player to move has choices to appraise")
    state = seen.layout()
    if exact := _exactly(seen, state, watch):
        return exact
    method, parts = _with_cards_hidden(seen, state, effort, watch, FREE_ACTIONS_AHEAD)
    return Appraisal(method, parts, game_value.likely_worth(seen, parts), _rough(seen, parts))


def is_free(state: State, action: Action) -> bool:
    """Whether the mover's turn goes on after `action`, with nothing drawn."""
    if action.kind in ("play", "pass"):
        return False
    if is_seven(state, action):
        return state.rules.seven_exchange != "after-win"
    return state.phase == "play"


def is_seven(state: State, action: Action) -> bool:
    shape = shape_of(state.rules, state.trump, action.cards)
    return action == EXCHANGE or (shape is not None and shape.category == "seven")


def has_learned(seen: View) -> bool:
    """Whether the rules are close enough to those that the network learned."""
    rules = seen.rules
    return not seen.stock_gone and len(seen.seats) == 2 and network_suits(rules)


def _exactly(seen: View, state: State, watch: Watch) -> Appraisal | None:
    nothing_hidden = seen.deducible or not any(seat.hidden for seat in seen.seats)
    if not seen.stock_gone or not nothing_hidden:
        return None
    try:
        solution = solver.solve(state, nodes=EXACT_NODES, watch=watch)
    except solver.TooBig:
        return None
    parts = {action: {"ending": points} for action, points in solution.values.items()}
    method: Method = "exact" if solution.exact else "sampling"
    return Appraisal(method, parts, game_value.proved_worth(state, watch), _rough(seen, parts))


def _rough(seen: View, parts: dict[Action, Parts]) -> dict[Action, Chances]:
    return {action: rough_chances(seen, action, each) for action, each in parts.items()}


def _with_cards_hidden(
    seen: View, state: State, effort: int, watch: Watch, depth: int
) -> tuple[Method, dict[Action, Parts]]:
    actions = legal_actions(state)
    free = [action for action in actions if is_free(state, action)]
    ending = [action for action in actions if action not in free]
    method, valued = _turn_enders(seen, ending, effort, watch)
    parts = dict(zip(ending, valued, strict=True))
    if PASS in parts and len(parts) > 1:
        # Holding a score back has to be clearly right: points on the sheet cannot be misjudged.
        declared = _best([each for action, each in parts.items() if action != PASS])
        if 0 < sum(parts[PASS].values()) - sum(declared.values()) <= 2 * noise(method, seen.rules):
            parts[PASS] = declared
    if not free or not depth:
        return method, parts
    # A free action is worth what it scores, and what it adds to the best way of ending the turn.
    best = _best(valued)
    quick = _best(_turn_enders(seen, ending, QUICK, watch)[1]) if effort else best
    for action in free:
        after = apply(state, action)._replace(phase=state.phase, winners=())
        _, later = _with_cards_hidden(view(after), after, QUICK, watch, depth - 1)
        gain = added(at_once(state, action), _best(list(later.values())), added(quick, weight=-1))
        parts[action] = added(best, gain)
    # Waiting could be better only by keeping a secret, which no method here can value. So the
    # best free action is never put below the rest, nor the exchange below showing the seven.
    first = max(free, key=lambda action: sum(parts[action].values()))
    if EXCHANGE in free and is_seven(state, first):
        parts[EXCHANGE], first = parts[first], EXCHANGE
    parts[first] = _best([parts[first], best])
    return method, parts


def _best(choices: Sequence[Parts]) -> Parts:
    return max(choices, key=lambda parts: sum(parts.values()))


def _turn_enders(
    seen: View, actions: Sequence[Action], effort: int, watch: Watch
) -> tuple[Method, list[Parts]]:
    if has_learned(seen):
        from tutor.players.learned.judge import evaluate  # NumPy is slow to load

        return "look-ahead" if effort else "evaluation", evaluate(seen, actions, effort, watch)
    if effort and sampling.within_reach(seen):
        sampled = sampling.sample(seen, actions, effort, watch)
        if sampled:
            return "sampling", sampled
    return "estimate", estimate(seen, actions)
