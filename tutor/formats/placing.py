"""Turning the faces that a position names into cards of the pack, copy by copy."""

from collections.abc import Sequence

from tutor.engine.cards import (
    PACK_SIZE,
    SEVEN,
    Card,
    Cards,
    Face,
    Suit,
    code,
    codes,
    face_of,
    make_face,
    twin_of,
)
from tutor.engine.declarations import bars, may_use
from tutor.engine.errors import InputError
from tutor.engine.near_misses import near_miss
from tutor.engine.notation import Mention
from tutor.engine.rules import Rules
from tutor.engine.shapes import Shape, shape_of
from tutor.engine.state import Meld


class Pack:
    """The cards that a position has not yet placed."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.left = set(range(PACK_SIZE * rules.packs))
        self.declared: set[Card] = set()
        """The cards that some player's declarations have claimed."""

    def has(self, face: Face) -> bool:
        return face in self.left or twin_of(face) in self.left

    def take(self, face: Face) -> Card:
        if not self.has(face):
            only = ("one", "two")[self.rules.packs - 1]
            nth = ("second", "third")[self.rules.packs - 1]
            raise InputError(f"this is a {nth} {code(face)}, and the pack has only {only}")
        card = face if face in self.left else twin_of(face)
        self.left.remove(card)
        return card

    def take_all(self, mentions: Sequence[Mention]) -> Cards:
        if any(mention.gone for mention in mentions):
            raise InputError('round brackets mark a played card, and belong only in "declared"')
        return tuple(self.take(mention.face) for mention in mentions)

    def take_spare_sevens(self, usual: Cards) -> Cards:
        """The sevens left out of the deal: the usual ones if they are free, or else any."""
        others = [make_face(SEVEN, suit) for suit in range(4)] * self.rules.packs
        taken = []
        for face in usual:
            same_colour = face ^ 16
            free = [each for each in (face, same_colour, *others) if self.has(each)]
            if not free:
                raise InputError(
                    f"with this many players {len(usual)} sevens are left out of the pack, "
                    "so too many sevens are named"
                )
            taken.append(self.take(free[0]))
        return tuple(taken)


class Holding:
    """One player's cards and declarations, as they are read."""

    def __init__(self, pack: Pack, trump: Suit, hand: Cards | None) -> None:
        self.pack, self.trump = pack, trump
        self.whole = hand is not None
        """Whether the position gives the hand. If not, `hand` grows as its cards are named."""
        self.hand = list(hand or ())
        self.melds: list[Meld] = []
        self.unwon: list[Card] = []
        """Played cards that the position names only in this player's declarations."""

    def declare(self, mentions: Sequence[Mention], played: Cards) -> None:
        """Add an earlier declaration. A bracketed card may be one of `played`."""
        rules, faces = self.pack.rules, tuple(mention.face for mention in mentions)
        shape = shape_of(rules, self.trump, faces)
        if shape is None:
            reason = near_miss(rules, self.trump, faces).reason
            raise InputError(f'"{codes(faces)}" is no combination. {reason}')
        cards: list[Card] = []
        for mention in mentions:
            cards.append(self._choose(mention, shape, cards, played))
        if not may_use(rules, tuple(self.melds), shape, tuple(cards)):
            raise InputError(f'the rules do not allow "{codes(faces)}" after the earlier ones')
        self.melds.append(Meld(shape, tuple(cards)))
        self.pack.declared.update(cards)

    def known(self, mentions: Sequence[Mention]) -> Cards:
        """The held cards that the others are said to have seen."""
        found: list[Card] = []
        for mention in mentions:
            free = [card for card in self._copies(mention, self.hand) if card not in found]
            if not free and self.whole:
                raise InputError(f"{code(mention.face)} is not in this player's hand")
            if not free:
                free.append(self.pack.take(mention.face))
                self.hand += free
            found.append(free[0])
        return tuple(found)

    def _copies(self, mention: Mention, among: Sequence[Card]) -> list[Card]:
        """The cards of `among` that a mention may mean, the copy declared first at the head."""
        named = [c for meld in self.melds for c in meld.cards if face_of(c) == mention.face]
        cards = [card for card in among if face_of(card) == mention.face]
        cards.sort(key=lambda card: named.index(card) if card in named else len(named))
        return [card for card in cards if not (mention.other and named[:1] == [card])]

    def _choose(self, mention: Mention, shape: Shape, chosen: list[Card], played: Cards) -> Card:
        mine = {card for meld in self.melds for card in meld.cards}
        among = self.hand
        if mention.gone:
            among = [c for c in (*self.unwon, *played) if c in mine or c not in self.pack.declared]
        cards = [card for card in self._copies(mention, among) if card not in chosen]
        for card in cards:
            if not any(card in meld.cards and bars(meld.shape, shape) for meld in self.melds):
                return card
        name = code(mention.face)
        if (mention.gone or not self.whole) and (self.pack.has(mention.face) or not cards):
            card = self.pack.take(mention.face)
            (self.unwon if mention.gone else self.hand).append(card)
            return card
        if cards:
            raise InputError(f"{name} has scored before and cannot score again as {shape.name}")
        raise InputError(f"{name} is not in the hand. If it has been played, write ({name})")
