"""The exact search from the last trick of the stock, where one card is still face down."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from tutor.engine import Action, State, apply, legal_actions
from tutor.engine.cards import face_of
from tutor.engine.declarations import declarations_open
from tutor.players import solver
from tutor.players.tally import standing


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
