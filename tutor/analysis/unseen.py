"""What a player with a perfect memory would know: the cards to come, and what they could make."""

from collections import Counter
from typing import NamedTuple

from tutor.engine import View
from tutor.engine.cards import Cards, Face, face_of, make_face, rank_of, suit_of
from tutor.engine.declarations import declarations_open, may_use, used_card
from tutor.engine.shapes import Shape, shapes


class Prospect(NamedTuple):
    """A combination that a player may yet score."""

    name: str
    points: int
    missing: Cards
    """The faces that the player is not known to hold, for the nearest way of making it."""
    held: Cards
    any_suit: bool
    """Whether other suits of the missing rank may do as well."""


def unseen_counts(view: View) -> Counter[Face]:
    return Counter(map(face_of, view.unseen))


def prospects(view: View, seat: int) -> list[Prospect]:
    """The combinations not yet ruled out for `seat`, nearest first, as far as the viewer knows."""
    if view.phase == "over" or not declarations_open(view.layout()):
        return []
    within_reach, most = _within_reach(view, seat)
    nearest: dict[tuple[str, int], Prospect] = {}
    for shape in shapes(view.rules, view.trump).values():
        if len(shape.faces) == 1:
            continue
        held, missing = _split(view, seat, shape)
        if len(missing) > most or Counter(missing) - within_reach:
            continue
        any_suit = shape.category == "four" and not view.rules.four_suits
        key = shape.name, suit_of(shape.faces[0]) if shape.category == "suit" else 0
        if key not in nearest or len(missing) < len(nearest[key].missing):
            nearest[key] = Prospect(shape.name, shape.points, missing, held, any_suit)
    return sorted(nearest.values(), key=lambda each: (len(each.missing), -each.points))


def _within_reach(view: View, seat: int) -> tuple[Counter[Face], int]:
    """The faces that a seat may hold or get in time to declare them, and how many at most."""
    rules, player = view.rules, view.seats[seat]
    draws = 0
    if not view.stock_gone:
        # Where declaring ends with the stock, the last card drawn comes too late.
        draws = (view.stock + 1) // len(view.seats) - (not rules.declare_late)
    most = draws + player.hidden
    faces = unseen_counts(view) if most else Counter()
    if view.turn_up is not None:
        seven = make_face(rules.low, suit_of(view.turn_up))
        holds_seven = seven in map(face_of, player.cards)
        exchange = rules.seven_exchange != "never" and rank_of(view.turn_up) != rules.low
        if rules.declare_late or (exchange and (holds_seven or faces[seven])):
            faces[face_of(view.turn_up)] += 1
            most += exchange and holds_seven
    return faces, most


def _split(view: View, seat: int, shape: Shape) -> tuple[Cards, Cards]:
    """The held cards that could serve in a shape, and the faces still wanted."""
    player = view.seats[seat]
    free = [
        card
        for card in player.cards
        if face_of(card) in shape.faces and not used_card(player.melds, shape, (card,))
    ]
    held, missing = [], []
    for face in shape.faces:
        card = next((card for card in free if face_of(card) == face), None)
        if card is None:
            missing.append(face)
        else:
            free.remove(card)
            held.append(card)
    if not missing and not may_use(view.rules, player.melds, shape, tuple(held)):
        missing.append(face_of(held.pop()))
    return tuple(held), tuple(missing)
