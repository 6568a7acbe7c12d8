"""What the card table shows, whatever its size."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from tutor.analysis.last_trick import LastTrick
from tutor.engine.cards import Card, Cards
from tutor.engine.declarations import waiting
from tutor.engine.state import Meld
from tutor.engine.view import SeatView, View

_LETTERS = {"suit": "ms", "bezique": "bB", "four": "4", "seven": "7", "ace": "a"}
"""By family and level: the letter that a card carries once it has scored there."""
_SEEN, _WAITING = "°", "+"


@dataclass(frozen=True)
class Scene:
    """Everything that the table shows, apart from the cursor and the selection."""

    view: View
    names: tuple[str, ...]
    last_trick: LastTrick | None
    playable: Collection[Card] | None
    marked: Collection[Card]
    note: str
    covered: bool
    names_waiting: bool

    @property
    def finished(self) -> LastTrick | None:
        """The last trick while it still lies in the middle, before the next is led."""
        return None if self.view.trick else self.last_trick

    @cached_property
    def waiting(self) -> list[list[str]]:
        """By seat: the names of the combinations that lie face up and have yet to score."""
        state = self.view.layout()
        return [
            list(dict.fromkeys(meld.shape.name for meld in waiting(state, seat)))
            if held.face_up and self.names_waiting
            else []
            for seat, held in enumerate(self.view.seats)
        ]

    def marks(self, seat: int, card: Card) -> str:
        """What goes on the bottom edge of a held card."""
        held = self.view.seats[seat]
        seen = seat != self.view.seat and held.hidden and card in held.known
        return _scored(held, card) or (_SEEN if seen else "")

    def key(self, seat: int) -> list[tuple[str, str, str]]:
        """What a player's marks stand for: each a mark, a name, and words to add if they fit."""
        held = self.view.seats[seat]
        live = [
            meld
            for meld in held.melds
            if any(_letter(meld) in _scored(held, c) for c in meld.cards if c in held.cards)
        ]
        lines = [(_letter(meld), meld.shape.name, f" {meld.shape.points}") for meld in live]
        lines += [(_WAITING, f"{name} waits", "") for name in self.waiting[seat]]
        if any(self.marks(seat, card) == _SEEN for card in held.cards):
            lines.insert(0, (_SEEN, "seen earlier", ""))
        return lines


def laid_out(seat: SeatView) -> Cards:
    """A seat's visible cards from left to right: those face up, then the rest."""
    return seat.face_up + tuple(card for card in seat.cards if card not in seat.face_up)


def _letter(meld: Meld) -> str:
    return _LETTERS[meld.shape.family][meld.shape.level - 1]


def _scored(seat: SeatView, card: Card) -> str:
    """A letter for each family that the card has scored in: the latest, which is the highest."""
    latest = {meld.shape.family: _letter(meld) for meld in seat.melds if card in meld.cards}
    return "".join(latest.values())
