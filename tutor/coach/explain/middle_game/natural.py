"""The other cards that a sensible learner would think of playing, the most tempting first."""

from collections.abc import Iterator, Mapping

from tutor.coach.explain.middle_game.situation import Situation
from tutor.engine.cards import Card, face_of


def natural_rivals(at: Situation, card: Card, costs: Mapping[Card, float]) -> list[Card]:
    """What looks free comes to mind first. Then what looks cheap, and the coach finds so too."""

    def reluctance(each: Card) -> tuple[bool, bool, float]:
        free = at.is_idle(each) or (at.takes(each) and at.wants_home(each))
        return _breaks(at, each), not free, costs[each] + at.expense(each) / 2

    unlike = [each for each in costs if face_of(each) != face_of(card)] or [*costs]
    cards = sorted(unlike, key=reluctance)
    kinds = _replies(at, card, cards) if at.seen.trick else _leads(at, card, cards)
    return [*dict.fromkeys(kind[0] for kind in kinds if kind)]


def _replies(at: Situation, card: Card, cards: list[Card]) -> Iterator[list[Card]]:
    winners = [each for each in cards if at.takes(each)]
    losers = [each for each in cards if not at.takes(each)]
    if at.takes(card):
        yield losers
        yield [each for each in winners if at.wants_home(each)]
        dear = not losers or at.stakes(card)
        yield [each for each in winners if dear or _looks_cheaper(at, each, card)]
        return
    yield [each for each in winners if at.is_idle(each) and at.ready()]
    yield [each for each in winners if at.wants_home(each)]
    yield winners
    if not (winners and at.is_idle(card)):
        yield from _throws(at, card, losers)
        return
    yield [each for each in winners if not at.is_trump(each)]
    if at.ready() or any(map(at.points, at.seen.trick)):
        yield [each for each in winners if at.is_trump(each)]
    yield [each for each in losers if at.is_idle(each)]


def _leads(at: Situation, card: Card, cards: list[Card]) -> Iterator[list[Card]]:
    if at.is_trump(card):  # Nobody asks why not a higher trump, but why a trump at all.
        cheaper = [each for each in cards if _looks_cheaper(at, each, card)]
        yield [each for each in cards if not at.is_trump(each)] or cards
        yield [each for each in cheaper if at.is_trump(each) and not at.stakes(each)]
    throws = _throws(at, card, [c for c in cards if not (at.is_trump(c) and at.is_trump(card))])
    yield next(throws)
    strong = [each for each in cards if at.is_strong(each)]
    surer = [each for each in strong if len(at.beaters(each)) < len(at.beaters(card))]
    large = (ready := at.ready()) and ready.shape.points > at.rules.marriage
    if at.pressed or (large and not at.trumps_alone_beat(card)):
        surer = [each for each in surer if not _breaks(at, each)]
        yield [each for each in surer if at.is_trump(each)] or surer
    if not at.points(card):
        yield [each for each in strong if at.wants_home(each)]
    yield from throws


def _throws(at: Situation, card: Card, cards: list[Card]) -> Iterator[list[Card]]:
    """If it takes something to let `card` go, each other thing that could be given up."""
    yield cards
    if cards and not at.is_idle(card) and not at.is_idle(cards[0]):
        for aim in dict.fromkeys(_held_for(at, each) for each in cards):
            yield [each for each in cards if _held_for(at, each) == aim != _held_for(at, card)]


def _breaks(at: Situation, card: Card) -> bool:
    return any(not stake.hope.missing for stake in at.stakes(card))


def _held_for(at: Situation, card: Card) -> object:
    stakes = at.stakes(card)
    return stakes[0].hope.shape if stakes else at.is_trump(card)


def _looks_cheaper(at: Situation, other: Card, card: Card) -> bool:
    if at.is_trump(card) != at.is_trump(other):
        return at.is_trump(card) or at.expense(other) < at.expense(card)
    lower = at.is_trump(card) and len(at.beaters(other)) > len(at.beaters(card))
    return lower or at.expense(other) < at.expense(card)
