"""The card table as one person may see it, in plain data."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from tutor.analysis.last_trick import LastTrick
from tutor.engine import Meld, SeatView, View, message
from tutor.engine.cards import Card, Cards, Trump, code, suit_of
from tutor.engine.declarations import waiting
from tutor.words import say

_LETTERS = {"suit": "ms", "bezique": "bB", "four": "4", "seven": "7", "ace": "a"}
"""By category and level: the letter that a card carries once it has scored there."""
_SEEN, _WAITING = "°", "+"


class ShownCard(NamedTuple):
    id: Card
    code: str
    trump: bool = False
    marked: bool = False
    """Pointed at, by a hint or a reason."""
    dimmed: bool = False
    """It may not be played. It can still be picked, so that the engine can say why not."""
    letters: str = ""
    """What it has scored in. The seat's `key` explains them."""


class KeyLine(NamedTuple):
    letter: str
    name: str
    points: int = 0


class Declared(NamedTuple):
    name: str
    cards: Cards
    played: Cards


class SeatScene(NamedTuple):
    name: str
    score: int
    chips: int | None
    """None in a game without them."""
    tricks: int
    cards: tuple[ShownCard, ...]
    """From left to right: first the `face_up` that lie on the table, then the rest."""
    face_up: int
    hidden: int
    to_move: bool
    partner: bool
    key: tuple[KeyLine, ...]
    declared: tuple[Declared, ...]
    """Those declarations of which some card is still held."""


class TrickScene(NamedTuple):
    cards: tuple[ShownCard, ...]
    """In the order played."""
    leader: int
    winner: int | None = None


class TableScene(NamedTuple):
    seats: tuple[SeatScene, ...]
    viewer: int
    trump: Trump
    turn_up: ShownCard | None
    stock: int
    stock_gone: bool
    trick: TrickScene
    """What lies in the middle: the trick in play, or the last one until the next is led."""
    earlier: TrickScene | None
    """The last trick, once it has moved aside."""
    note: str
    """Whose turn it is, in a few words."""

    @property
    def hand(self) -> tuple[ShownCard, ...]:
        return self.seats[self.viewer].cards


def shown(
    cards: Iterable[Card], trump: Trump = None, marked: Collection[Card] = ()
) -> tuple[ShownCard, ...]:
    return tuple(ShownCard(c, code(c), suit_of(c) == trump, c in marked) for c in cards)


def table_scene(
    view: View,
    *,
    names: Sequence[str] = (),
    last_trick: LastTrick | None = None,
    playable: Collection[Card] | None = None,
    marked: Collection[Card] = (),
    note: str = "",
    covered: bool = False,
    name_waiting: bool = True,
) -> TableScene:
    """`covered` turns the viewer's hand over. Without `names`, the viewer is "You".

    Without `name_waiting`, a combination that lies face up and has yet to score is not named.
    """
    you = view.seat if not names or names == view.seating.titles(view.seat) else None
    names = names or view.seating.titles(view.seat)
    seats = [
        _seat(view, seat, name, marked, covered, name_waiting) for seat, name in enumerate(names)
    ]
    if playable is not None:
        hand = [card._replace(dimmed=card.id not in playable) for card in seats[view.seat].cards]
        seats[view.seat] = seats[view.seat]._replace(cards=tuple(hand))
    trick, last = TrickScene(shown(view.trick, view.trump, marked), view.leader), None
    if last_trick:
        cards = shown(last_trick.cards, view.trump, marked)
        last = TrickScene(cards, last_trick.leader, last_trick.winner)
    if last and not view.trick:
        trick, last = last, None
    return TableScene(
        seats=tuple(seats),
        viewer=view.seat,
        trump=view.trump,
        turn_up=None if view.turn_up is None else shown([view.turn_up], view.trump, marked)[0],
        stock=view.stock,
        stock_gone=view.stock_gone,
        trick=trick,
        earlier=None if note else last,
        note=note or _situation(view, trick, names, you),
    )


def _situation(view: View, trick: TrickScene, names: Sequence[str], you: int | None) -> str:
    if trick.winner is not None:
        return say(message("table.won", name=names[trick.winner]))
    if view.phase != "play":
        return say(message(f"table.phase.{view.phase}", name=names[view.to_move]))
    turn, person = "play" if view.trick else "lead", "you" if view.to_move == you else "other"
    return say(message(f"table.turn.{turn}.{person}", name=names[view.to_move]))


def _seat(
    view: View, seat: int, name: str, marked: Collection[Card], covered: bool, name_waiting: bool
) -> SeatScene:
    held, allied = view.seats[seat], seat in view.seating.in_sight(view.rules, view.seat)
    in_hand = () if covered and allied else [c for c in held.cards if c not in held.face_up]
    seen = held.known if seat != view.seat and held.hidden else ()
    cards = tuple(
        card._replace(letters=_letters(held, card.id) or (_SEEN if card.id in seen else ""))
        for card in shown((*held.face_up, *in_hand), view.trump, marked)
    )
    key = [KeyLine(_SEEN, say(message("table.seen")))] if _carries(cards, _SEEN) else []
    key += [
        KeyLine(_letter(meld), meld.shape.name, meld.shape.points)
        for meld in held.melds
        if any(_letter(meld) in _letters(held, c) for c in meld.cards if c in held.cards)
    ]
    if held.face_up and name_waiting:
        waits = (message("table.waits", shape=m.shape) for m in waiting(view.layout(), seat))
        key += [KeyLine(_WAITING, text) for text in dict.fromkeys(map(say, waits))]
    return SeatScene(
        name=name,
        score=held.score,
        chips=held.chips if any(view.rules.chips) else None,
        tricks=held.tricks,
        cards=cards,
        face_up=len(held.face_up),
        hidden=len(held.cards) + held.hidden - len(cards),
        to_move=seat == view.to_move and view.phase != "over",
        partner=allied and seat != view.seat,
        key=tuple(key),
        declared=tuple(
            Declared(meld.shape.name, meld.cards, played)
            for meld in held.melds
            if (played := tuple(c for c in meld.cards if c not in held.cards)) != meld.cards
        ),
    )


def _carries(cards: Iterable[ShownCard], letters: str) -> bool:
    return any(card.letters == letters for card in cards)


def _letter(meld: Meld) -> str:
    """The largest combinations of a category share its last letter."""
    return _LETTERS[meld.shape.category][: meld.shape.level][-1]


def _letters(seat: SeatView, card: Card) -> str:
    """A letter for each category that the card has scored in: the latest, which is the highest."""
    latest = {meld.shape.category: _letter(meld) for meld in seat.melds if card in meld.cards}
    return "".join(latest.values())
