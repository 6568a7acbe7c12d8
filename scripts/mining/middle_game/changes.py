"""Positions that differ from a given one in one thing that can be seen."""

from collections.abc import Iterator

from tutor.analysis.hopes import hopes
from tutor.coach.ideas import dead_combination
from tutor.engine import View
from tutor.engine.cards import JACK, Card, Cards, face_of, in_order, rank_of, suit_of
from tutor.engine.view import SeatView

SHORT_STOCK = 7


def with_seat(seen: View, seat: int, **changed: object) -> View:
    seats: list[SeatView] = list(seen.seats)
    seats[seat] = seats[seat]._replace(**changed)
    return seen._replace(seats=tuple(seats))


def _small(seen: View, cards: Cards) -> list[Card]:
    """The plain sevens, eights and nines: first those of the suits that the viewer lacks."""
    held = [suit_of(card) for card in seen.hand]
    small = (card for card in cards if rank_of(card) < JACK and suit_of(card) != seen.trump)
    return sorted(small, key=lambda card: (held.count(suit_of(card)), card))


def _played(seen: View) -> Cards:
    """The cards in past tricks that were never declared, so that nothing else recalls them."""
    declared = {card for seat in seen.seats for meld in seat.melds for card in meld.cards}
    return tuple(card for seat in seen.seats for card in seat.won if card not in declared)


def _swapped(seen: View, back: Card, gone: Card) -> View:
    for number, seat in enumerate(seen.seats):
        seen = with_seat(seen, number, won=tuple(gone if c == back else c for c in seat.won))
    return seen._replace(unseen=in_order({*seen.unseen, back} - {gone}))


def card_gone(seen: View) -> Iterator[View]:
    """The last card that a hope needs has gone, or one that had gone is still to come."""
    wanted = {face for hope in hopes(seen, seen.seat) if hope.begun for face in hope.missing}
    unseen = [face_of(card) for card in seen.unseen]
    for small in _small(seen, _played(seen))[:1]:
        for card in seen.unseen:
            if face_of(card) in wanted and unseen.count(face_of(card)) == 1:
                yield _swapped(seen, small, card)
    yield from revived(seen, seen.hand)


def revived(seen: View, cards: Cards) -> Iterator[View]:
    """With a card back that a dead hope of these cards lacks."""
    wanted = {
        face for card in cards if (hope := dead_combination(seen, card)) for face in hope.missing
    }
    unseen = set(map(face_of, seen.unseen))
    back = {face_of(card): card for card in _played(seen) if face_of(card) in wanted - unseen}
    for small in _small(seen, seen.unseen)[:1]:
        for card in back.values():
            yield _swapped(seen, card, small)


def longer_stock(seen: View) -> Iterator[View]:
    """The same hands earlier in the deal: some tricks of small cards are still to be played."""
    if seen.stock > SHORT_STOCK:
        return
    changed, back = seen, []
    for number, seat in enumerate(seen.seats):
        small = _small(seen, seat.won)
        tricks = min(len(small) // 2, seat.tricks - max(len(seat.melds), 1), 3)
        small = small[: 2 * max(tricks, 0)]
        won = tuple(card for card in seat.won if card not in small)
        changed = with_seat(changed, number, won=won, tricks=len(won) // 2)
        back += small
    if len(back) >= 8:
        yield changed._replace(unseen=in_order((*seen.unseen, *back)), stock=seen.stock + len(back))


CHANGES = {"gone": card_gone, "stock": longer_stock}
