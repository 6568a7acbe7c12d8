"""The order of declaring that gets the most from the cards now held."""

from itertools import chain
from typing import NamedTuple, TypeAlias

from tutor.engine import EXCHANGE, Action, State, apply, legal_actions
from tutor.engine.cards import Card, face_of, sign, signs
from tutor.engine.shapes import shape_of
from tutor.engine.state import Seat
from tutor.words import say


class Step(NamedTuple):
    action: Action
    rule: str
    cards: str
    name: str
    points: int
    takes_a_trick: bool
    """Whether it uses up the one declaration that a won trick allows."""


class Option(NamedTuple):
    step: Step
    total: int
    """The most that can be made in all by starting with this step."""
    after: State


Plan: TypeAlias = tuple[Step, ...]


def total(plan: Plan) -> int:
    return sum(step.points for step in plan)


def moment_to_declare(state: State) -> State:
    """The same cards at the next moment when anything could be declared."""
    after_win = state.rules.declare_when == "after-win"
    return state._replace(trick=(), phase="declare" if after_win else "play")


class Planner:
    """Tries every order, supposing that the cards are kept and the tricks needed are won."""

    def __init__(self, state: State, may_exchange: bool) -> None:
        self._may_exchange = may_exchange
        # Nothing can be declared more often than there are tricks left to win.
        tricks = state.draws_left
        self._tricks = tricks + state.rules.declare_late * state.rules.hand
        self._known: dict[object, set[tuple[int, int]]] = {}
        self.options = self._options(moment_to_declare(state), self._tricks)
        """Each thing that could come first, the best at the head."""

    def best(self) -> Plan:
        options, tricks, plan = self.options, self._tricks, []
        while options:
            step, _, state = options[0]
            tricks -= step.takes_a_trick
            plan.append(step)
            options = self._options(state, tricks)
        return tuple(plan)

    def _options(self, state: State, tricks: int) -> list[Option]:
        found = []
        for action in chain.from_iterable(self._by_family(state).values()):
            step, after = _take(state, action)
            if (left := tricks - step.takes_a_trick) >= 0:
                found.append(Option(step, step.points + self._most(after, left), after))
        return sorted(found, key=_merit, reverse=True)

    def _by_family(self, state: State) -> dict[str, list[Action]]:
        found: dict[str, list[Action]] = {}
        for action in legal_actions(state):
            if action == EXCHANGE and self._may_exchange:
                found["exchange"] = [action]
            elif action.kind == "declare":
                shape = shape_of(state.rules, state.trump, action.cards)
                assert shape
                found.setdefault(shape.category, []).append(action)
        return found

    def _most(self, state: State, tricks: int) -> int:
        """Scoring in one family of combinations never spoils another, so each is searched alone.

        The exception is the ace of trumps, which can simply be shown before the rest.
        """
        families, by_exchange = self._by_family(state), 0
        if families.pop("exchange", None):
            step, after = _take(state, EXCHANGE)
            if (left := tricks - step.takes_a_trick) >= 0:
                by_exchange = step.points + self._most(after, left)
        results = {(0, 0)}
        for family in families:
            more = self._results(state, family)
            results = {(t + more_t, p + more_p) for t, p in results for more_t, more_p in more}
        return max(by_exchange, *(points for used, points in results if used <= tricks))

    def _results(self, state: State, family: str) -> set[tuple[int, int]]:
        """The tricks needed and the points made by each way of declaring within one family."""
        key = (family, _what_matters(state.seats[0], family))
        if key not in self._known:
            results = self._known[key] = {(0, 0)}
            for action in self._by_family(state).get(family, ()):
                step, after = _take(state, action)
                rest = self._results(after, family)
                results |= {(t + step.takes_a_trick, p + step.points) for t, p in rest}
        return self._known[key]


def _merit(option: Option) -> tuple[int, bool, bool, int]:
    """Most in all; then what is free; then the largest, in case no more tricks are won."""
    step = option.step
    return option.total, not step.takes_a_trick, step.action == EXCHANGE, step.points


def _what_matters(seat: Seat, family: str) -> tuple[object, ...]:
    """Each face with the levels at which it has scored: not which copy it is, nor its company."""
    levels: dict[Card, list[int]] = {card: [] for card in seat.hand}
    for shape, cards in seat.melds:
        if family in (shape.category, "ace"):
            for card in levels.keys() & cards:
                levels[card].append(shape.level)
    return tuple(sorted((face_of(card), *scored) for card, scored in levels.items()))


def _take(state: State, action: Action) -> tuple[Step, State]:
    """A step, and the same moment again with it taken and no card drawn."""
    after = apply(state, action)
    told = after.events[0]
    points = sum(e.points for e in after.events if e.kind == "score" and e.rule != "last_draw")
    hand, turn_up = state.seats[0].hand, state.turn_up
    cards, name = signs(told.cards), say(told.what)
    if action == EXCHANGE:
        turn_up, taken = told.cards
        hand = tuple(taken if card == turn_up else card for card in hand)
        cards, name = sign(turn_up), f"exchanged for {sign(taken)}"
    seats = (Seat(hand, after.seats[0].melds), *state.seats[1:])
    step = Step(action, told.rule, cards, name, points, after.phase != state.phase)
    return step, state._replace(seats=seats, turn_up=turn_up)
