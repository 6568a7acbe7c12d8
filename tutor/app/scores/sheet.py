"""A score sheet: who plays, by which rules, everything marked so far, and checks on a count.

The totals, the dealer and the winner are never stored. They come from putting the marks through
the engine's own `Tally`.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from math import gcd
from typing import NamedTuple, Self, TypeAlias

from tutor.app.scores.awards import Award
from tutor.engine import Rules, seating_for
from tutor.engine.deal import pack_for
from tutor.engine.message import Message, message
from tutor.engine.scoring import goal, points_name
from tutor.engine.settlement import Settlement
from tutor.engine.state import Seating
from tutor.engine.tally import Tally, new_tally
from tutor.engine.tricks import card_points
from tutor.games import topics
from tutor.games.wording import has_rule
from tutor.text.english import listed

_ONCE_IN_EVERY_DEAL = ("last_trick", "last_draw")


class Mark(NamedTuple):
    seat: int
    award: Award


class Count(NamedTuple):
    """The end of a deal."""

    points: tuple[int, ...]
    """By side: all the points in the cards won in this deal."""


SheetLine: TypeAlias = Mark | Count


@dataclass(frozen=True)
class Sheet:
    rules: Rules
    label: str
    """What the rules were called when the game began."""
    names: tuple[str, ...]
    paired: bool = False
    first_dealer: int = 0
    lines: tuple[SheetLine, ...] = ()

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

    def add(self, line: SheetLine) -> Self:
        """The sheet with one more line. A finished game takes no more."""
        return self if self.finished else replace(self, lines=(*self.lines, line))

    def undo(self) -> Self:
        return replace(self, lines=self.lines[:-1])

    def rematch(self) -> Self:
        """A fresh sheet for the same table. The deal passes on."""
        dealer = (self.standing.state.dealer + 1) % len(self.names)
        return replace(self, first_dealer=dealer, lines=())

    @property
    def standing(self) -> Tally:
        return self._tallies[-1]

    @cached_property
    def settlements(self) -> dict[int, Settlement]:
        """By the place of its count among the lines, where games are settled for points."""
        return {
            place: settled
            for place, (line, tally) in enumerate(zip(self.lines, self._tallies[1:], strict=False))
            if isinstance(line, Count) and (settled := tally.settlement(self.names))
        }

    @property
    def winnings(self) -> list[int]:
        """By seat: all that its settled games were worth."""
        games = self.settlements.values()
        return [sum(each.points for each in games if each.winner == seat) for seat in self.sides]

    @property
    def goal(self) -> int:
        """The target, as it now stands."""
        return goal(self.rules, self.seating, self.standing.state.seats)

    def in_the_pack(self) -> int:
        return card_points(self.rules, pack_for(self.rules, len(self.names)))

    def count_fault(self, points: tuple[int, ...]) -> Message | None:
        """Why these card points, by side, cannot be right."""
        step, total, counted = count_unit(self.rules), self.in_the_pack(), sum(points)
        what = points_name(self.rules)
        if odd := [each for each in points if each % step]:
            return message("sheet.count.uneven", what=what, unit=step, points=odd[0])
        if counted == total:
            return None
        code = "sheet.count.missing" if counted < total else "sheet.count.too_many"
        return message(code, counted=counted, total=total, what=what, gap=abs(total - counted))

    def reminders(self) -> list[Message]:
        """The scores that every deal has once, but that this one has not."""
        marked: list[str] = []
        for line in self.lines:  # A count ends a deal.
            marked = [*marked, line.award.rule] if isinstance(line, Mark) else []
        found = []
        for key in (*_ONCE_IN_EVERY_DEAL, "most_tricks"):
            title, times = topics()[key].title, marked.count(key)
            if times > 1:
                found.append(message("sheet.count.repeated", score=title, times=times))
            elif not times and has_rule(self.rules, key):
                always = key in _ONCE_IN_EVERY_DEAL
                code = "sheet.count.unmarked" if always else "sheet.count.unmarked_unless_level"
                found.append(message(code, score=title))
        return found

    @cached_property
    def _tallies(self) -> list[Tally]:
        """At the start, and after each line."""
        found = [tally := new_tally(self.rules, self.seating, self.first_dealer)]
        for line in self.lines:
            tally = tally.counted(line.points) if isinstance(line, Count) else _marked(tally, line)
            found.append(tally)
            if isinstance(line, Count) and tally.state.winners:
                break
        return found


def _marked(tally: Tally, mark: Mark) -> Tally:
    seat, award = mark
    if award.kind == "chips":
        return tally.paid(seat, award.points)
    if award.kind == "game":
        return tally.won_outright(seat)
    return tally.scored(seat, award.points, award.rule)


def count_unit(rules: Rules) -> int:
    """Any pile of won cards is worth a multiple of this."""
    return gcd(*rules.card_points) or 1
