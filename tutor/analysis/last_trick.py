"""A finished trick, which a state no longer holds but a table still shows."""

from collections.abc import Iterable
from typing import NamedTuple

from tutor.engine.cards import Cards
from tutor.engine.state import Event


class LastTrick(NamedTuple):
    cards: Cards
    """In the order played."""
    leader: int
    winner: int


def finished_trick(events: Iterable[Event]) -> LastTrick | None:
    """The last trick that these events complete, if any."""
    found = None
    last_player = None
    for event in events:
        if event.kind == "play":
            last_player = event.seat
        elif event.kind == "trick" and last_player is not None:
            found = LastTrick(event.cards, (last_player + 1) % len(event.cards), event.seat)
    return found
