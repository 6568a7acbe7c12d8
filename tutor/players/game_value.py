"""Near the target, winning the game outranks points. This says by how many."""

from collections.abc import Mapping
from math import exp

from tutor.engine import Action, State, View, apply, legal_actions
from tutor.engine.tricks import card_points
from tutor.players.solver import Search, TooBig
from tutor.players.tally import THEIR, Parts, at_once, totals
from tutor.work import Watch

STAKE = 200
"""The points that reaching the target in this deal is taken to be worth."""
NEAR = 2
"""The target is near when it is within this many times what a player expects to score."""
NODES = 10_000


def likely_worth(seen: View, parts: Mapping[Action, Parts]) -> dict[Action, float]:
    """What to add to each action's value for its chance of reaching the target, or allowing it."""
    target, state, scores = seen.rules.target, seen.layout(), totals(seen)
    own_need = target - scores[seen.seat]
    their_need = target - max(scores[seat] for seat in seen.seating.opponents(seen.seat))
    futures = {action: _futures(state, each) for action, each in parts.items()}
    if not target or all(
        own_need > NEAR * own and their_need > NEAR * theirs for own, theirs in futures.values()
    ):
        return {}
    worth = {}
    for action, (own, theirs) in futures.items():
        sure = _sure_points(state, action)
        if (
            seen.rules.game_end == "at-once"
            and _marked(state, sure) >= target - state.scores[seen.seat]
        ):
            best = max(sum(each.values()) for each in parts.values())
            worth[action] = 2 * STAKE + best - sum(parts[action].values())
        else:
            now = sum(points for points in sure.values() if points > 0)
            worth[action] = STAKE * (
                _chance(own_need - now, own - now) - _chance(their_need, theirs)
            )
    return worth


def proved_worth(state: State, watch: Watch) -> dict[Action, float]:
    """The same with every hand known, where the game can end before the deal does."""
    rules, tricks = state.rules, [seat.tricks for seat in state.seats]
    left = card_points(rules, sum((seat.hand for seat in state.seats), state.trick))
    bonuses = rules.last_trick + rules.last_tricks + rules.most_tricks
    late = rules.declare_late * STAKE
    race = (
        rules.game_end == "at-once"
        and 0 < rules.target <= max(totals(state)) + left + bonuses + late
    )
    vole = rules.vole and 0 < max(tricks) == sum(tricks)
    if not (race or vole) or len(set(state.seating.sides)) > 2:
        return {}
    search = Search(to_win=True, nodes=NODES, watch=watch)
    try:
        return {
            action: 2 * STAKE * search.outcome_after(state, action)
            for action in legal_actions(state)
        }
    except TooBig:
        return {}


def _futures(state: State, parts: Parts) -> tuple[float, float]:
    """The points that the mover's side, and an opposing side, can still expect."""
    in_play = sum((seat.hand for seat in state.seats), state.trick + state.stock)
    cards = card_points(state.rules, in_play) / len(set(state.seating.sides))
    in_tricks = ("tricks", THEIR + "tricks", "ending")
    edge = sum(parts.get(part, 0) for part in in_tricks) / 2
    rest = {part: points for part, points in parts.items() if part not in in_tricks}
    theirs = -sum(points for part, points in rest.items() if part.startswith(THEIR))
    return cards + edge + sum(rest.values()) + theirs, cards - edge + theirs


def _sure_points(state: State, action: Action) -> Parts:
    """What the action brings at once, with the declaration that winning the trick allows."""
    parts, after = at_once(state, action), apply(state, action)
    if action.kind == "play" and after.phase == "declare" and after.to_move == state.to_move:
        offers = [at_once(after, offer) for offer in legal_actions(after)]
        parts["declaration"] = max(sum(offer.values()) for offer in offers)
    return parts


def _marked(state: State, parts: Parts) -> float:
    """Those of the mover's points that go on the score at once."""
    waits = () if state.rules.count == "as-won" else ("tricks",)
    return sum(points for part, points in parts.items() if points > 0 and part not in waits)


def _chance(need: float, expected: float) -> float:
    """Of scoring `need`, if what is still to come is spread as a gamma distribution of shape 2."""
    if need <= 0:
        return 1
    steps = 2 * need / max(expected, 1)
    return (1 + steps) * exp(-steps)
