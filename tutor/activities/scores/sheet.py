"""A score sheet: who plays, by which rules, and everything marked so far.

The totals, the dealer and the winner are never stored. They come from putting the marks through
the engine's own scoring, on deals whose cards are never played.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self, TypeAlias

from tutor.activities.scores.offers import Offer
from tutor.engine import message, scoring
from tutor.engine.deal import carry_over, deal_out, pack_for, seating_for
from tutor.engine.draft import Draft
from tutor.engine.rules import Rules
from tutor.engine.state import Event, Seating, State
from tutor.words.english import listed


class Mark(NamedTuple):
    seat: int
    offer: Offer


class Count(NamedTuple):
    """The end of a deal."""

    points: tuple[int, ...]
    """By side: all the points in the cards won in this deal."""


Line: TypeAlias = Mark | Count


class Standing(NamedTuple):
    state: State
    """Holds the totals, the chips, the dealer and the winners."""
    deal: int
    games_won: tuple[int, ...]
    """By side, where each deal is a game."""
    last_winners: tuple[int, ...]
    """The seats that won the last such game."""


@dataclass(frozen=True)
class Sheet:
    rules: Rules
    label: str
    """What the rules were called when the game began."""
    names: tuple[str, ...]
    paired: bool = False
    first_dealer: int = 0
    lines: tuple[Line, ...] = ()

    @cached_property
    def seating(self) -> Seating:
        return seating_for(self.rules, len(self.names), self.paired)

    @property
    def sides(self) -> list[int]:
        """The first seat of each side."""
        return [self.seating.sides.index(side) for side in sorted(set(self.seating.sides))]

    def side_name(self, seat: int) -> str:
        return listed(self.names[ally] for ally in self.seating.allies(seat))

    @property
    def finished(self) -> bool:
        return bool(self.standing.state.winners)

    def add(self, line: Line) -> Self:
        """The sheet with one more line. A finished game takes no more."""
        return self if self.finished else replace(self, lines=(*self.lines, line))

    def undo(self) -> Self:
        return replace(self, lines=self.lines[:-1])

    def rematch(self) -> Self:
        """A fresh sheet for the same table. The deal passes on."""
        dealer = (self.standing.state.dealer + 1) % len(self.names)
        return replace(self, first_dealer=dealer, lines=())

    def marks_this_deal(self) -> list[Mark]:
        marks: list[Mark] = []
        for line in self.lines:
            marks = [*marks, line] if isinstance(line, Mark) else []
        return marks

    @cached_property
    def standing(self) -> Standing:
        draft, deal = Draft(self._dealt(self.first_dealer)), 1
        games_won, marked = [0] * len(self.sides), [0] * len(self.sides)
        last_winners: tuple[int, ...] = ()
        for line in self.lines:
            if isinstance(line, Mark):
                _mark(draft, line)
                if line.offer.rule == "card_points":
                    marked[self.seating.sides[line.seat]] += line.offer.points
                continue
            for seat, points, before in zip(self.sides, line.points, marked, strict=True):
                draft.add(Event("count", seat, points=points - before))
            scoring.count_deal(draft)
            if draft.winners and self.rules.target:
                break
            if last_winners := draft.winners:
                games_won[self.seating.sides[last_winners[0]]] += 1
            following = self._dealt((draft.dealer + 1) % len(self.names))
            draft, deal = Draft(carry_over(draft.freeze(), following)), deal + 1
            marked = [0] * len(marked)
        return Standing(draft.freeze(), deal, tuple(games_won), last_winners)

    def _dealt(self, dealer: int) -> State:
        return deal_out(self.rules, pack_for(self.rules, len(self.names)), self.seating, dealer)


def _mark(draft: Draft, mark: Mark) -> None:
    seat, offer = mark
    if offer.kind == "chips":
        scoring.pay_chips(draft, seat, offer.points)
    elif offer.kind == "game":
        draft.winners = draft.seating.allies(seat)
    else:
        draft.mark(seat, offer.points, offer.rule, message("score.combination", name=offer.label))
