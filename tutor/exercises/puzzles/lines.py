"""A line of best play between two players, as tricks and scores that can be talked about."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from tutor.engine import Action, Event, State, apply
from tutor.engine.cards import ACE, TEN, Card, face_of, rank_of
from tutor.exercises.puzzles.proofs import best_play
from tutor.words import say


class Trick(NamedTuple):
    mine: Card
    theirs: Card
    led: bool
    """Whether the learner led it."""
    won: bool


class Line(NamedTuple):
    tricks: list[Trick]
    my_scores: list[Event]
    """What the learner scores other than card points."""
    their_scores: list[Event]

    def taken(self, own: bool) -> Counter[Card]:
        """The faces of the aces and tens that the learner wins: their own, or the opponent's."""
        cards = (trick.mine if own else trick.theirs for trick in self.tricks if trick.won)
        return Counter(face_of(card) for card in cards if is_big(card))

    def loss_of(self, face: Card) -> Trick:
        """The trick in which the learner loses this face."""
        return next(t for t in self.tricks if face_of(t.mine) == face and not t.won)

    def capture_of(self, face: Card) -> Trick:
        return next(t for t in self.tricks if face_of(t.theirs) == face and t.won)


def is_big(card: Card) -> bool:
    return rank_of(card) in (ACE, TEN)


def line_after(state: State, action: Action) -> Line:
    """The mover takes `action`, and then both sides play their best to the end."""
    return line_of(state, [action, *best_play(apply(state, action))])


def line_of(state: State, actions: Iterable[Action]) -> Line:
    seat, line = state.to_move, Line([], [], [])
    for action in actions:
        led = state.leader == seat
        state = apply(state, action)
        for event in state.events:
            if event.kind == "trick":
                mine, theirs = event.cards if led else event.cards[::-1]
                line.tricks.append(Trick(mine, theirs, led, event.seat == seat))
            elif event.kind in ("score", "count") and event.rule != "card_points":
                (line.my_scores if event.seat == seat else line.their_scores).append(event)
    return line


def extra(these: list[Event], those: list[Event]) -> list[Event]:
    """The scores in `these` that `those` lacks, the largest first."""
    had = {(say(event.what), event.points) for event in those}
    return sorted((e for e in these if (say(e.what), e.points) not in had), key=lambda e: -e.points)
