"""Playing alike whichever copy of a card is which.

The coach's samples depend on the cards' numbers, and a deal that is saved or sent comes back with
its copies numbered afresh. An opponent must still meet the same play with the same replies.
"""

from collections import Counter
from collections.abc import Callable

from tutor.engine import Action, View, ask, write_action
from tutor.engine.cards import FACE_COUNT, Card, Cards, face_of, in_order


def play_alike(seen: View, player: Callable[[View], Action]) -> Action:
    renumbered = _renumbered(seen)
    written = write_action(renumbered.layout(), player(renumbered))
    action = ask(seen.layout(), written).action
    assert action is not None, "copies of a card differ only in what they have scored"
    return action


def _renumbered(seen: View) -> View:
    """The copies of each face are numbered in the order of the places where they lie."""
    places = [meld.cards for seat in seen.seats for meld in seat.melds]
    places += (cards for seat in seen.seats for cards in (seat.known, seat.cards, seat.won))
    turn_up = () if seen.turn_up is None else (seen.turn_up,)
    numbers: dict[Card, Card] = {}
    copies: Counter[int] = Counter()
    for card in dict.fromkeys(sum((*places, seen.trick, turn_up, seen.gone, seen.unseen), ())):
        face = face_of(card)
        numbers[card] = face + FACE_COUNT * copies[face]
        copies[face] += 1

    def new(cards: Cards) -> Cards:
        return tuple(numbers[card] for card in cards)

    seats = (
        seat._replace(
            cards=in_order(new(seat.cards)),
            face_up=new(seat.face_up),
            melds=tuple(meld._replace(cards=new(meld.cards)) for meld in seat.melds),
            known=new(seat.known),
            won=new(seat.won),
        )
        for seat in seen.seats
    )
    return seen._replace(
        seats=tuple(seats),
        turn_up=next(iter(new(turn_up)), None),
        trick=new(seen.trick),
        gone=new(seen.gone),
        unseen=tuple(sorted(new(seen.unseen))),
        events=(),
    )
