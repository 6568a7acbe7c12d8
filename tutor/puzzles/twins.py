"""Twins: two positions that differ in one visible thing, and have different answers."""

from collections import Counter
from functools import partial

from tutor.coach.situation import situation_of
from tutor.engine import Message, View, message
from tutor.engine.cards import JACK, Cards, face_of, in_order, rank_of, suit_of


def change(here: View, there: View) -> Message | None:
    """What sets `here` apart. None unless the two differ in just one of the ways that twins may.

    Plain sevens, eights and nines make up the numbers, and are no difference.
    """
    at = situation_of(here)
    rival, told = at.opponents[0], partial(message, opponent=at.opponent)
    theirs, others = here.seats[rival], there.seats[rival]
    more, less = _live(here) - _live(there), _live(there) - _live(here)
    found = []
    if _faces(here.trick) != _faces(there.trick) and here.trick and there.trick:
        found.append(told("middle.twin.led", card=here.trick[0], other=there.trick[0]))
    if here.stock != there.stock:
        code = "middle.twin.stock.short" if here.stock < there.stock else "middle.twin.stock.long"
        found.append(told(code, tricks=here.draws_left, other=there.draws_left))
    if len(theirs.melds) != len(others.melds):
        meld = max(theirs.melds, others.melds, key=len)[-1]
        shown_here = len(theirs.melds) > len(others.melds)
        code = "middle.twin.shown.here" if shown_here else "middle.twin.shown.there"
        found.append(told(code, cards=in_order(meld.cards), shape=meld.shape))
    found += [told("middle.twin.gone.there", card=card) for card in more.elements()]
    found += [told("middle.twin.gone.here", card=card) for card in less.elements()]
    return found[0] if _own(here) == _own(there) and len(found) == 1 else None


def _own(seen: View) -> list[Cards]:
    turn_up = () if seen.turn_up is None else (seen.turn_up,)
    return [_faces(cards) for cards in (seen.hand, seen.seats[seen.seat].face_up, turn_up)]


def _faces(cards: Cards) -> Cards:
    return in_order(map(face_of, cards))


def _live(seen: View) -> Counter[int]:
    """The cards that matter, other than the viewer's, and that have not gone in a past trick."""
    cards = (*situation_of(seen).out, *seen.trick)
    return Counter(face_of(c) for c in cards if rank_of(c) >= JACK or suit_of(c) == seen.trump)
