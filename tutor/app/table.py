"""The card table as one person may see it, in plain data."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from tutor.analysis.events import LastTrick
from tutor.engine import Meld, SeatView, View, message
from tutor.engine.cards import Card, Cards, Trump, code, in_order, rank_of, suit_of
from tutor.engine.declarations import renewable, waiting
from tutor.engine.open_cards import open_cards
from tutor.engine.shapes import FOUR_RULES
from tutor.text import say
from tutor.text.english import listed

_LETTERS = {"suit": "ms", "bezique": "bBTUV", "four": "4F58", "seven": "7", "ace": "a"}
"""By category and level: the letter that a card carries once it has scored there."""
_SEEN, _WAITING, _AGAIN, _RUNNING = "°", "+", "~", "*"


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
    note: str = ""
    """What to tell someone who asks about this card. Empty if there is nothing to tell."""


class KeyLine(NamedTuple):
    letter: str
    name: str
    points: int = 0


class Declared(NamedTuple):
    name: str
    cards: Cards
    played: Cards
    points: int
    codes: tuple[str, ...]


class Scored(NamedTuple):
    """Cards that have scored in the same declarations, named by the latest in each category."""

    codes: tuple[str, ...]
    names: str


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
    """Of the viewer, whether or not their hand may be seen."""
    key: tuple[KeyLine, ...]
    """The letters on the cards, and then the scores that may still come."""
    declared: tuple[Declared, ...]
    """Those declarations of which some card is still held, or lies open."""
    open_cards: tuple[ShownCard, ...] | None = None
    """Won cards that lie face up to combine, by suit. None in a game without them."""
    to_come: tuple[str, ...] = ()
    """The lines of `key` that tell of a score still to come."""
    scored: tuple[Scored, ...] = ()
    """The past of the marked cards, or of all if none is marked."""
    note: str = ""
    """The same in a sentence, or that nothing has been declared."""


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
    hand_size: int = 0
    """How many cards a full hand has, so that a drawing can keep its size all deal."""

    @property
    def hand(self) -> tuple[ShownCard, ...]:
        return self.seats[self.viewer].cards

    def with_trumps_last(self) -> "TableScene":
        """The viewer's face-up cards stay as they lie."""
        seats, laid = list(self.seats), self.seats[self.viewer].face_up
        held = sorted(self.hand[laid:], key=lambda card: card.trump)
        seats[self.viewer] = seats[self.viewer]._replace(cards=(*self.hand[:laid], *held))
        return self._replace(seats=tuple(seats))


def shown(
    cards: Iterable[Card], trump: Trump = None, marked: Collection[Card] = ()
) -> tuple[ShownCard, ...]:
    """The engine's cards as a scene carries them."""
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
        hand_size=view.rules.hand,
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
        _described(card, held, card.id in seen, own=seat == view.seat)
        for card in shown((*held.face_up, *in_hand), view.trump, marked)
    )
    won = shown(in_order(open_cards(view.rules, view.trump, held.won)), view.trump, marked)
    laid_out = tuple(_described(card, held) for card in won)
    letters = {card.id: card.letters for card in (*cards, *laid_out)}
    key = [KeyLine(_SEEN, say(message("table.seen")))] if _SEEN in letters.values() else []
    key += [
        KeyLine(_letter(meld), meld.shape.name, meld.shape.points)
        for meld in held.melds
        if any(_letter(meld) in letters.get(card, "") for card in meld.cards)
    ]
    to_come = list(_still_to_come(view, seat)) if name_waiting else []
    past = _by_history(held, [card for card in letters if card in marked] or letters)
    facts = [message("table.scored.in", cards=tuple(c), names=n) for n, c in past.items()]
    note = message("table.scored.all", facts="; ".join(map(say, facts))) if facts else None
    return SeatScene(
        name=name,
        score=held.score,
        chips=held.chips if any(view.rules.chips) else None,
        tricks=held.tricks,
        cards=cards,
        face_up=len(held.face_up),
        hidden=len(held.cards) + held.hidden - len(cards),
        to_move=seat == view.to_move and view.phase != "over",
        partner=seat != view.seat and seat in view.seating.allies(view.seat),
        key=tuple(dict.fromkeys(key + to_come)),
        declared=tuple(_declared(held.melds, (*held.cards, *letters))),
        open_cards=laid_out if view.rules.from_tricks else None,
        to_come=tuple(dict.fromkeys(line.name for line in to_come)),
        scored=tuple(Scored(tuple(map(code, cards)), names) for names, cards in past.items()),
        note=say(note or message("table.scored.none")),
    )


def _described(card: ShownCard, seat: SeatView, seen: bool = False, own: bool = False) -> ShownCard:
    if latest := _latest(seat, card.id):
        names = dict.fromkeys(meld.shape.name for meld in seat.melds if card.id in meld.cards)
        note = say(message("table.card.scored", names=listed(names)))
        return card._replace(letters="".join(map(_letter, latest)), note=note)
    if seen:
        return card._replace(letters=_SEEN, note=say(message("table.card.seen")))
    return card if own else card._replace(note=say(message("table.card.fresh")))


def _by_history(seat: SeatView, cards: Iterable[Card]) -> dict[str, list[Card]]:
    found = defaultdict(list)
    for card in cards:
        if latest := sorted(_latest(seat, card), key=lambda meld: -meld.shape.points):
            found[listed(meld.shape.name for meld in latest)].append(card)
    return found


def _declared(melds: tuple[Meld, ...], kept: Cards) -> Iterator[Declared]:
    """One that has been formed again is told only as it was last."""
    for place, (shape, cards) in enumerate(melds):
        left = set(cards).intersection(kept)
        later = (meld for meld in melds[place + 1 :] if meld.shape.name == shape.name)
        if left and not any(left.issubset(meld.cards) for meld in later):
            played = tuple(card for card in cards if card not in left)
            yield Declared(shape.name, cards, played, shape.points, tuple(map(code, cards)))


def _still_to_come(view: View, seat: int) -> Iterator[KeyLine]:
    """What everyone can see that this player may yet score, the nearest last."""
    held = view.seats[seat]
    for rule in held.bonuses if not view.stock_gone else ():
        yield KeyLine(_RUNNING, say(message(f"table.running.{rule}")))
    if not held.face_up:
        return
    waits = [meld.shape for meld in waiting(view.layout(), seat)]
    for shape, lacking in renewable(view.rules, held.melds, held.face_up):
        if shape not in waits:
            how = "any" if shape.rule in FOUR_RULES.values() else "exact"
            slots = {"shape": shape, "cards": lacking, "rank": rank_of(lacking[0])}
            yield KeyLine(_AGAIN, say(message(f"table.again.{how}", **slots)))
    for shape in waits:
        yield KeyLine(_WAITING, say(message("table.waits", shape=shape)))


def _letter(meld: Meld) -> str:
    return _LETTERS[meld.shape.category][meld.shape.level - 1]


def _latest(seat: SeatView, card: Card) -> list[Meld]:
    """In each category that the card has scored in, the latest declaration: it is the highest."""
    return list({meld.shape.category: meld for meld in seat.melds if card in meld.cards}.values())
