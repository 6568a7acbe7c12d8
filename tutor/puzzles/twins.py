"""Twins: two positions that differ in one visible thing, and have different answers."""

from collections import Counter

from tutor.coach.situation import situation_of
from tutor.engine import Message, View, message
from tutor.engine.cards import JACK, Cards, face_of, in_order, rank_of, suit_of


def change(here: View, there: View) -> Message | None:
    """What sets `here` apart. None unless the two differ only in the stock, or in one card gone.

    Plain sevens, eights and nines make up the numbers, and are no difference.
    """
    more, less = _live(here) - _live(there), _live(there) - _live(here)
    found = [message("middle.twin.gone.there", card=card) for card in more.elements()]
    found += [message("middle.twin.gone.here", card=card) for card in less.elements()]
    if here.stock != there.stock:
        code = "middle.twin.stock.short" if here.stock < there.stock else "middle.twin.stock.long"
        found.append(message(code, tricks=here.draws_left, other=there.draws_left))
    return found[0] if _in_sight(here) == _in_sight(there) and len(found) == 1 else None


def _in_sight(seen: View) -> list[Cards]:
    turn_up = () if seen.turn_up is None else (seen.turn_up,)
    groups = (seen.hand, seen.trick, turn_up, *(seat.face_up for seat in seen.seats))
    return [in_order(map(face_of, cards)) for cards in groups]


def _live(seen: View) -> Counter[int]:
    """The cards that matter, other than the viewer's, and that have not been played."""
    cards = situation_of(seen).out
    return Counter(face_of(c) for c in cards if rank_of(c) >= JACK or suit_of(c) == seen.trump)
