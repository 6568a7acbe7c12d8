"""The coach's maxims as a procedure that a person could follow, using only the cards in sight.

Each card has *prizes*, which it may win with the trick, and *uses*, which playing it gives up. The
maxims pick the card whose prizes most exceed its uses. They know nothing of the play-outs, so a
puzzle on which the two agree can be reasoned out. Sizes are rough points, and are never shown.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tutor.analysis.combinations import identity
from tutor.analysis.hopes import Hope, chance_of
from tutor.coach import ideas
from tutor.coach.situation import TRUMP, Situation, expected_points, situation_of
from tutor.engine import View
from tutor.engine.cards import TEN, Card, rank_of
from tutor.players.tally import THEIR

LIKELY_WIN = 0.6
"""A lead is for winning the trick only if it has this chance of being unbeatable."""
LIKELY_THREAT, LAST_CHANCES = 0.2, 3
"""An opponent is worth stopping with this chance of a combination, and so few tricks left."""


class Reason(NamedTuple):
    """A prize or a use of one card."""

    code: str
    size: float
    hope: Hope | None = None

    @property
    def key(self) -> object:
        """The same for two cards that do the same job."""
        return self.code, self.hope and identity(self.hope.shape)

    @property
    def part(self) -> str:
        """The kind of points at stake, as play-outs name it. Empty for aces and tens."""
        if not self.hope:
            return ""
        return THEIR + self.hope.shape.rule if self.code == "stop" else self.hope.shape.rule

    @property
    def is_remote(self) -> bool:
        """Whether its combination is too far off to turn a puzzle: half a four, or less."""
        hope = self.hope
        return bool(hope and len(hope.missing) > (1 if hope.any_suit else 2))


class Merits(NamedTuple):
    prizes: list[Reason]
    uses: list[Reason]

    @property
    def value(self) -> float:
        return sum(each.size for each in self.prizes) - sum(each.size for each in self.uses)


@lru_cache(maxsize=8)
def weigh(seen: View) -> dict[Card, Merits]:
    """Each card's prizes and uses, the largest first."""
    at = situation_of(seen)

    def ranked(reasons: Iterator[Reason]) -> list[Reason]:
        return sorted(reasons, key=lambda each: -each.size)

    return {card: Merits(ranked(_prizes(at, card)), ranked(_uses(at, card))) for card in seen.hand}


def faults(good: Merits, bad: Merits) -> list[Reason]:
    """The prizes that `bad` misses and the uses that it gives up, the largest first."""
    found = [*_beyond(good.prizes, bad.prizes), *_beyond(bad.uses, good.uses)]
    return sorted((each for each in found if not each.is_remote), key=lambda each: -each.size)


def _beyond(these: list[Reason], those: list[Reason]) -> Iterator[Reason]:
    sizes = {each.key: each.size for each in those}
    for each in these:
        if (more := each.size - sizes.get(each.key, 0)) >= max(2, each.size / 3):
            yield each._replace(size=more)


def chance_to_win(at: Situation, card: Card) -> float:
    """For a lead: the chance that the opponent holds nothing to beat it."""
    seen, beaters = at.seen, at.beaters(card)
    if seen.trick:
        return at.takes(card)
    if not set(beaters) <= set(seen.unseen):
        return 0
    return 1 - chance_of([(1, len(beaters))], len(seen.unseen), seen.seats[1 - seen.seat].hidden)


def _prizes(at: Situation, card: Card) -> Iterator[Reason]:
    chance, tricks = chance_to_win(at, card), max(at.tricks_left, 1)
    if chance < LIKELY_WIN:
        return
    if ready := at.ready(without=card):
        yield Reason("declare", chance * ready.shape.points * (0.15 + 0.85 / tricks), ready)
    feared = (hope for _, hope in at.threats if hope.already >= LIKELY_THREAT)
    if tricks <= LAST_CHANCES and (threat := max(feared, key=_at_stake, default=None)):
        yield Reason("stop", chance * _at_stake(threat) / tricks, threat)
    if pot := sum(map(at.points, at.seen.trick)):
        yield Reason("capture", 2 * pot)
    if at.points(card) and not at.is_trump(card):
        yield Reason("home", chance * at.points(card) / (1 if rank_of(card) == TEN else 2))


def _at_stake(threat: Hope) -> float:
    return threat.already * threat.shape.points


def _uses(at: Situation, card: Card) -> Iterator[Reason]:
    seen = at.seen
    for hope, points in at.stakes(card):
        yield Reason("needed" if hope.missing else "ready", points, hope)
    if at.is_trump(card):
        yield from _trump_uses(at, card)
    if at.points(card) and chance_to_win(at, card) < LIKELY_WIN:
        if seen.trick:
            yield Reason("gives", at.points(card))
        else:
            yield Reason("risks", at.points(card) / (4 if at.trumps_alone_beat(card) else 1.5))
    if dead := ideas.holds_back(seen, card):
        yield Reason("secret", 2 * TRUMP, Hope(dead.shape, dead.held, (card,), any_suit=False))


def _trump_uses(at: Situation, card: Card) -> Iterator[Reason]:
    fetched = (hope for hope in at.hopes if hope.by_exchange and hope.begun)
    if at.is_seven(card) and (hope := next(fetched, None)):
        yield Reason("fetches", expected_points(hope), hope)
    wanted = (hope for hope in at.hopes_without(card) if len(hope.missing) < 2 < len(hope.held))
    spare = [each for each in at.trumps if each != card and not at.stakes(each)]
    if not (spare or at.takes(card)) and (hope := next(wanted, None)):
        yield Reason("entry", hope.worth / 8, hope)
    if at.seen.draws_left <= ideas.CLOSING:
        yield Reason("late", TRUMP + at.points(card))
    else:
        yield Reason("trump", TRUMP + at.points(card) / 2)
