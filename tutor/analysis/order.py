"""The order of declaring that gets the most from the cards now held."""

from collections.abc import Callable
from itertools import chain, takewhile
from typing import NamedTuple, TypeAlias

from tutor.analysis.offers import shape_in
from tutor.analysis.sameness import distinct
from tutor.engine import (
    EXCHANGE,
    Action,
    Meld,
    Message,
    Rules,
    State,
    apply,
    legal_actions,
    message,
)
from tutor.engine.cards import Card, Cards, face_of
from tutor.engine.declarations import held_melds
from tutor.engine.shapes import Shape
from tutor.engine.state import Seat

_ALL = "all"


class PlanStep(NamedTuple):
    action: Action
    rule: str
    used: Cards
    """The cards declared, or the seven given up."""
    what: Message
    points: int
    takes_a_trick: bool
    """Whether it uses up the one declaration that a won trick allows."""


class Opening(NamedTuple):
    step: PlanStep
    total: int
    """The most that can be made in all by starting with this step."""
    after: State


Plan: TypeAlias = tuple[PlanStep, ...]


def total(plan: Plan) -> int:
    return sum(step.points for step in plan)


def moment_to_declare(state: State) -> State:
    """The same cards at the next moment when anything could be declared."""
    after_win = state.rules.declare_when == "after-win"
    return state._replace(trick=(), phase="declare" if after_win else "play")


class Planner:
    """Tries every order, supposing that the cards are kept and the tricks needed are won.

    `tricks` limits the won tricks that may be supposed, and `wanted` the combinations tried.
    """

    def __init__(
        self,
        state: State,
        may_exchange: bool,
        tricks: int | None = None,
        wanted: Callable[[Shape], bool] = lambda shape: True,
    ) -> None:
        self._may_exchange, self._wanted = may_exchange, wanted
        # Nothing can be declared more often than there are tricks left to win.
        left = state.draws_left + state.rules.declare_late * state.rules.hand
        self._tricks = left if tricks is None else tricks
        self._known: dict[object, set[tuple[int, int]]] = {}
        self.options = self._options(moment_to_declare(state), self._tricks)
        """Each thing that could come first, the best at the head."""

    def best(self) -> Plan:
        return self.starting_with(self.options[0]) if self.options else ()

    def starting_with(self, opening: Opening) -> Plan:
        options, tricks, plan = [opening], self._tricks, []
        while options:
            step, _, state = options[0]
            tricks -= step.takes_a_trick
            plan.append(step)
            options = self._options(state, tricks)
        return tuple(plan)

    def _options(self, state: State, tricks: int) -> list[Opening]:
        found = []
        for action in chain.from_iterable(self._by_category(state).values()):
            step, after = _take(state, action)
            if (left := tricks - step.takes_a_trick) >= 0:
                found.append(Opening(step, step.points + self._most(after, left), after))
        return sorted(found, key=_merit, reverse=True)

    def _by_category(self, state: State) -> dict[str, list[Action]]:
        found: dict[str, list[Action]] = {}
        for action in legal_actions(state):
            if action == EXCHANGE and self._may_exchange:
                found["exchange"] = [action]
            elif action.kind == "declare" and self._wanted(shape := shape_in(state, action)):
                found.setdefault(_class_of(state, shape), []).append(action)
        return found

    def _most(self, state: State, tricks: int) -> int:
        """Scoring in one category of combinations never spoils another, so each is searched alone.

        The ace of trumps can simply be shown before the rest. For the others, see `_class_of`.
        """
        by_exchange = 0
        if self._may_exchange and EXCHANGE in legal_actions(state):
            step, after = _take(state, EXCHANGE)
            if (left := tricks - step.takes_a_trick) >= 0:
                by_exchange = step.points + self._most(after, left)
        return max(
            by_exchange, *(points for used, points in self._together(state) if used <= tricks)
        )

    def _together(self, state: State) -> set[tuple[int, int]]:
        results = {(0, 0)}
        for category in self._by_category(state).keys() - {"exchange"}:
            more = self._results(state, category)
            results = {(t + more_t, p + more_p) for t, p in results for more_t, more_p in more}
        return results

    def _results(self, state: State, category: str) -> set[tuple[int, int]]:
        """The tricks needed and the points made by each way of declaring within one category."""
        key = (category, state.trump, _what_matters(state.seats[state.to_move], category))
        if key not in self._known:
            results = self._known[key] = {(0, 0)}
            for action in self._by_category(state).get(category, ()):
                step, after = _take(state, action)
                parted = category == _ALL and after.trump != state.trump
                rest = self._together(after) if parted else self._results(after, category)
                results |= {(t + step.takes_a_trick, p + step.points) for t, p in rest}
        return self._known[key]


def declarable(state: State) -> list[Meld]:
    """Each combination among the mover's cards, once, whatever the moment.

    There may be more cards than a hand has room for. What would not fit in one is left out.
    """
    if not state.rules.from_hand:
        return []
    return distinct(meld for meld in held_melds(state) if len(meld.cards) <= state.rules.hand)


def best_plan(state: State) -> Plan:
    """The order in which the `declarable` combinations score the most, given tricks enough."""
    room = state.rules.hand
    planner = Planner(state, False, len(state.rules.pack), lambda shape: len(shape.faces) <= room)
    return planner.best()


def _class_of(state: State, shape: Shape) -> str:
    """Its category, unless a card from the hand or the making of trumps ties them together."""
    tied = state.rules.fresh_card or (state.trump is None and _turns_on_trumps(state.rules))
    return _ALL if tied and shape.category != "seven" else shape.category


def _turns_on_trumps(rules: Rules) -> bool:
    return any((*rules.trump_fours, *rules.trump_fives, rules.bezique_cards != "fixed"))


def _merit(option: Opening) -> tuple[int, bool, bool, int]:
    """Most in all; then what is free; then the largest, in case no more tricks are won."""
    step = option.step
    return option.total, not step.takes_a_trick, step.action == EXCHANGE, step.points


def _what_matters(seat: Seat, category: str) -> tuple[object, ...]:
    """Each face with the levels at which it has scored: not which copy it is, nor its company."""
    levels: dict[Card, list[tuple[str, int]]] = {card: [] for card in seat.hand}
    for shape, cards in seat.melds:
        if category in (shape.category, "ace", _ALL):
            for card in levels.keys() & cards:
                levels[card].append((shape.category, shape.level))
    return tuple(sorted((face_of(card), *sorted(scored)) for card, scored in levels.items()))


def _take(state: State, action: Action) -> tuple[PlanStep, State]:
    """A step, and the same moment again with it taken and no card drawn."""
    after = apply(state, action)
    told = after.events[0]
    before_drawing = takewhile(lambda event: event.kind != "draw", after.events)
    points = sum(event.points for event in before_drawing if event.kind == "score")
    mover, turn_up = state.to_move, state.turn_up
    hand = state.seats[mover].hand
    used, what = told.cards, told.what
    if action == EXCHANGE:
        turn_up, taken = told.cards
        hand = tuple(taken if card == turn_up else card for card in hand)
        used, what = (turn_up,), message("offer.exchanged", turn_up=taken)
    assert what
    seats = (*state.seats[:mover], Seat(hand, after.seats[mover].melds), *state.seats[mover + 1 :])
    step = PlanStep(action, told.rule, used, what, points, after.phase != state.phase)
    return step, state._replace(seats=seats, turn_up=turn_up, trump=after.trump)
