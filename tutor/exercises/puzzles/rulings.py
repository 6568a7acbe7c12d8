"""The questions that the rules alone decide, put to the engine."""

from typing import Literal, TypeAlias

from tutor.engine import Action, Meld, State, ask, legal_actions
from tutor.engine.cards import Cards, face_of, suit_of
from tutor.engine.declarations import choices, may_use, obstacle
from tutor.engine.notation import read_request
from tutor.engine.shapes import Shape, shape_of

Objection: TypeAlias = Literal["cards", "moment", "used"]


def named_faces(action: str) -> Cards:
    return tuple(card.face for card in read_request(action).cards)


def shape_in(state: State, action: Action) -> Shape:
    """The combination in a legal declaration."""
    shape = shape_of(state.rules, state.trump, action.cards)
    assert shape, "the action is not a declaration"
    return shape


def objections(state: State, action: str) -> set[Objection]:
    """Every ground on which a declaration of held cards fails. Empty for any other action."""
    request, faces = read_request(action), named_faces(action)
    verdict = ask(state, action)
    if request.kind != "declare" or verdict.legal or verdict.rule == "hand":
        return set()
    shape = shape_of(state.rules, state.trump, faces)
    found: set[Objection] = set()
    if shape is None:
        return {"cards"}
    if not obstacle(state, shape):
        return {"used"}
    found.add("moment")
    melds = state.seats[state.to_move].melds
    if not any(may_use(state.rules, melds, shape, cards) for cards in choices(state, shape)):
        found.add("used")
    return found


def combination(state: State, action: Action) -> tuple[str, int]:
    """What makes two declarations the same find: any four of five kings are one."""
    shape = shape_in(state, action)
    return shape.name, suit_of(shape.faces[0]) if shape.category == "suit" else 0


def offers(state: State) -> list[Action]:
    """One way of making each declaration that is allowed now, the highest first."""
    found: dict[tuple[str, int], Action] = {}
    for action in legal_actions(state):
        if action.kind == "declare":
            found.setdefault(combination(state, action), action)
    return sorted(found.values(), key=lambda action: -shape_in(state, action).points)


def chances(state: State) -> int | None:
    """How many declarations a `first` question allows. None if there is no limit."""
    if state.rules.declare_when != "after-win":
        return None
    return 1 if state.last_of_stock and not state.rules.declare_late else 2


def orders(state: State) -> dict[Action, list[Action]]:
    """For each combination on offer, the richest run of declarations that starts with it."""
    return {first: _best_from(state, first, chances(state)) for first in _combinations(state)}


def total(state: State, order: list[Action]) -> int:
    return sum(shape_in(state, action).points for action in order)


def best_firsts(state: State) -> list[Action]:
    totals = {first: total(state, order) for first, order in orders(state).items()}
    return [first for first, points in totals.items() if points == max(totals.values())]


def after_declaring(state: State, action: Action) -> State:
    """The same moment with one more declaration made, and nothing drawn or played."""
    seats = list(state.seats)
    seat = seats[state.to_move]
    made = Meld(shape_in(state, action), action.cards)
    seats[state.to_move] = seat._replace(melds=(*seat.melds, made))
    return state._replace(seats=tuple(seats))


def _combinations(state: State) -> list[Action]:
    return [action for action in offers(state) if shape_in(state, action).category != "seven"]


def _best_from(state: State, first: Action, left: int | None) -> list[Action]:
    if left == 1:
        return [first]
    after = after_declaring(state, first)
    rests = [_best_from(after, each, left and left - 1) for each in _combinations(after)]
    return [first, *max(rests, key=lambda rest: total(state, rest), default=[])]


def legal_faces(state: State) -> set[int]:
    return {face_of(action.cards[0]) for action in legal_actions(state) if action.kind == "play"}
