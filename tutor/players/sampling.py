"""Searches near the end of a deal, over the *layouts*: the ways that the hidden cards can lie.

`sample` solves random layouts and averages them. At the last trick of the stock there are so few
that `LastOfStockSearch` solves them all.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from math import factorial
from statistics import fmean

from tutor.engine import Action, State, View, apply, legal_actions
from tutor.engine.cards import face_mask, face_of
from tutor.engine.declarations import declarations_open, held_melds
from tutor.players import solver
from tutor.players.solver import LARGEST_HAND, Search
from tutor.players.tally import Parts, added, at_once, standing
from tutor.players.two_hand_search import TooBig
from tutor.work import Steps

LARGEST_TREE = 400
LAYOUTS = 24
FEWEST_LAYOUTS = 4
TRIES = 8
NODES = 5_000
"""The search budget for one unit of effort. It grows with the square."""


def is_small_enough(seen: View) -> bool:
    """Whether a layout is small enough to solve, by a rough count of its lines of play."""
    players = len(seen.seats)
    hand = max(len(seat.cards) + seat.hidden for seat in seen.seats)
    rounds = seen.draws_left
    ending = 2**hand / 8 if players == 2 else factorial(hand) ** players
    return bool(hand <= LARGEST_HAND and hand ** (players * rounds) * ending <= LARGEST_TREE)


def sample(seen: View, actions: Sequence[Action], effort: int) -> Steps[list[Parts] | None]:
    """What each action brings on average, or None if too few layouts could be solved."""
    rng, nodes = rng_for(seen), NODES * effort**2
    solved: dict[object, list[float]] = {}
    rows: list[list[float]] = []
    for index in range(LAYOUTS * effort):
        state = solver.for_points(likely_layout(seen, rng))
        key = state.stock, *(frozenset(seat.hand) for seat in state.seats)
        if key not in solved:
            search, values = Search(nodes=nodes), []
            try:
                for action in actions:
                    yield index / (LAYOUTS * effort)
                    values.append(search.value_after(state, action, seen.seat))
            except TooBig:
                break
            solved[key] = values
            nodes -= search.nodes
        rows.append(solved[key])
    if len(rows) < FEWEST_LAYOUTS:
        return None
    # Every layout is as likely as any other, so each counts once however often it came up.
    means = map(fmean, zip(*solved.values(), strict=True))
    now = [at_once(seen.layout(), action) for action in actions]
    return [
        added(parts, {"ending": mean - sum(parts.values())})
        for parts, mean in zip(now, means, strict=True)
    ]


def likely_layout(seen: View, rng: random.Random) -> State:
    """A layout in which, if possible, nobody has just played when they could have declared."""
    played = [(seen.leader + step) % len(seen.seats) for step in range(len(seen.trick))]
    for _ in range(TRIES):
        state = seen.layout(rng)
        if seen.rules.declare_when != "own-turn" or not any(
            held_melds(state._replace(to_move=seat)) for seat in played
        ):
            break
    return state


def rng_for(seen: View, seed: int = 0) -> random.Random:
    """Seeded from the view, so that the same position always gets the same samples."""
    groups = (seen.hand, seen.unseen, seen.trick)
    return random.Random(f"{seed} {seen.trump} {seen.stock} {[*map(face_mask, groups)]}")


def best_play(state: State) -> list[Action]:
    """Best play by both sides, hands open, from the last trick of the stock or later."""
    search, line = LastOfStockSearch(state.to_move), []
    while not state.stock_gone and not state.over:
        values = {action: search.after([state], action)[0] for action in legal_actions(state)}
        wanted = (max if state.to_move == search.seat else min)(values.values())
        line.append(solver.cheapest(state, [a for a, value in values.items() if value == wanted]))
        state = apply(state, line[-1])
    return line + solver.best_line(state)


class LastOfStockSearch:
    """Values for `seat` across layouts that it cannot tell apart, until the stock is gone."""

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.endings: dict[Hashable, float] = {}

    def options(self, layouts: Sequence[State]) -> dict[Action, list[float]]:
        return {action: self.after(layouts, action) for action in legal_actions(layouts[0])}

    def after(self, layouts: Sequence[State], action: Action) -> list[float]:
        return self._step([(layout, action) for layout in layouts])

    def _step(self, moves: list[tuple[State, Action]]) -> list[float]:
        later = [apply(state, action) for state, action in moves]
        return [
            standing(after, self.seat) - standing(before, self.seat) + value
            for (before, _), after, value in zip(moves, later, self._values(later), strict=True)
        ]

    def _values(self, layouts: list[State]) -> list[float]:
        first = layouts[0]
        if first.over or first.stock_gone:
            return [self._ending(layout) for layout in layouts]
        if first.to_move == self.seat:
            return max(self.options(layouts).values(), key=sum)
        alike: dict[Hashable, list[tuple[int, Action]]] = defaultdict(list)
        for index, layout in enumerate(layouts):
            for action in legal_actions(layout):
                alike[action.kind, *map(face_of, action.cards)].append((index, action))
        worst = [solver.FAR] * len(layouts)
        for group in alike.values():
            values = self._step([(layouts[index], action) for index, action in group])
            for (index, _), value in zip(group, values, strict=True):
                worst[index] = min(worst[index], value)
        return worst

    def _ending(self, state: State) -> float:
        if state.over:
            return 0
        hands = [frozenset(Counter(map(face_of, seat.hand)).items()) for seat in state.seats]
        melds = [frozenset(seat.melds) for seat in state.seats] if declarations_open(state) else []
        key = (state.to_move, *hands, *melds)
        if key not in self.endings:
            self.endings[key] = solver.value(state, self.seat)
        return self.endings[key]
