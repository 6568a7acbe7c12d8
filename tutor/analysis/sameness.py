"""Whether two ways of declaring are the same combination, or the same thing to collect."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from tutor.engine import Meld, Rules
from tutor.engine.cards import MOST_PACKS, Card, Cards, Suit, Trump, face_mask, rank_of, suit_of
from tutor.engine.declarations import spent_cards
from tutor.engine.shapes import Shape, shapes


def identity(shape: Shape) -> Hashable:
    """Equal for shapes that a player would call one combination: any four of five kings are."""
    return shape.rule, _suit(shape), tuple(map(rank_of, shape.faces))


def distinct(melds: Iterable[Meld]) -> list[Meld]:
    """The first way of making each combination."""
    found: dict[Hashable, Meld] = {}
    for meld in melds:
        found.setdefault(identity(meld.shape), meld)
    return list(found.values())


@lru_cache(maxsize=64)
def ways_to_make(rules: Rules, trump: Trump) -> dict[Hashable, list[Shape]]:
    """The shapes of more than one card, by the combination that they are."""
    found: dict[Hashable, list[Shape]] = {}
    for shape in shapes(rules, trump).values():
        if len(shape.faces) > 1:
            found.setdefault(identity(shape), []).append(shape)
    return found


class ShapeGroup:
    """The shapes that are collected as one: all the fours of a rank, or the runs of a suit."""

    def __init__(self, rules: Rules, members: list[Shape]) -> None:
        self.rules, self.shapes = rules, members
        self.rule = members[0].rule
        faces = list({face for shape in members for face in shape.faces})
        self.faces, self.copies = face_mask(faces), face_mask(faces * MOST_PACKS)

    def usable(self, hand: Cards, melds: tuple[Meld, ...]) -> list[Card]:
        """The cards of a hand that belong to the group, and whose past does not keep them out."""
        faces = self.faces
        cards = [card for card in hand if faces >> (card & 31) & 1]
        if not cards or not melds:
            return cards
        spent = spent_cards(self.rules, melds, self.shapes[0], hand)
        return [card for card in cards if card not in spent]


@lru_cache(maxsize=64)
def shape_groups(rules: Rules, trump: Trump) -> list[ShapeGroup]:
    """Everything that can be collected. The seven is left out: it is had or not."""
    groups: dict[Hashable, list[Shape]] = {}
    for shape in shapes(rules, trump).values():
        if shape.category != "seven":
            rank = rank_of(shape.faces[0]) if shape.category == "four" else None
            groups.setdefault((shape.rule, _suit(shape), rank), []).append(shape)
    return [ShapeGroup(rules, members) for members in groups.values()]


def _suit(shape: Shape) -> Suit | None:
    return suit_of(shape.faces[0]) if shape.category == "suit" else None
