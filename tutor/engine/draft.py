"""A working copy of a state, changed while one action is carried out and then frozen."""

from typing import Literal

from tutor.engine.cards import Cards, suit_of
from tutor.engine.message import Message, message
from tutor.engine.state import Event, Meld, State


class Draft:
    """The fields of a `State`, writable."""

    __slots__ = State._fields

    def __init__(self, state: State) -> None:
        (
            self.rules,
            self.seating,
            seats,
            self.trump,
            self.turn_up,
            self.stock,
            self.to_move,
            self.phase,
            self.trick,
            self.dealer,
            self.streak,
            self.gone,
            self.buried,
            self.winners,
            _,
            self.passed,
        ) = state
        self.seats = list(seats)
        self.events: list[Event] = []

    def freeze(self) -> State:
        fields = (
            self.rules,
            self.seating,
            tuple(self.seats),
            self.trump,
            self.turn_up,
            self.stock,
            self.to_move,
            "over" if self.winners else self.phase,
            self.trick,
            self.dealer,
            self.streak,
            self.gone,
            self.buried,
            self.winners,
            tuple(self.events),
            self.passed,
        )
        return tuple.__new__(State, fields)  # Quicker than calling `State`.

    @property
    def stock_gone(self) -> bool:
        return self.turn_up is None and not self.stock

    def in_turn(self, first: int) -> list[int]:
        """Every seat in playing order, from `first`."""
        return [*range(first, len(self.seats)), *range(first)]

    def add(self, event: Event) -> None:
        """Credit the points of a `score` or `count` event to its seat's side."""
        self.events.append(event)
        for ally in self.seating.allies(event.seat):
            seat = self.seats[ally]
            self.seats[ally] = seat._replace(score=seat.score + event.points)

    def declare(self, seat: int, meld: Meld) -> None:
        """Lay a combination down and score it. It may make trumps."""
        shape, cards = meld
        self.seats[seat] = self.seats[seat]._replace(melds=(*self.seats[seat].melds, meld))
        what = message("score.combination", name=shape.name)
        self.events.append(Event("declare", seat, cards, rule=shape.rule, what=what))
        self.mark(seat, shape.points, shape.rule, what, cards)
        if shape.makes_trumps:
            self.trump = suit_of(cards[0])
            suit = message("score.suit", suit=self.trump)
            self.events.append(Event("trumps", seat, cards, rule="turn_up", what=suit))

    def mark(
        self,
        seat: int,
        points: int,
        rule: str,
        what: Message,
        cards: Cards = (),
        kind: Literal["score", "count"] = "score",
    ) -> None:
        """Score points, if there are any. They win the game where it ends at once."""
        if not points:
            return
        self.add(Event(kind, seat, cards, points, rule, what))
        rules = self.rules
        reached = 0 < rules.target <= self.seats[seat].score
        if reached and rules.game_end == "at-once" and not self.winners:
            self.winners = self.seating.allies(seat)
