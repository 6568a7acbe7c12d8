"""The other cards that a sensible learner would think of playing: at most two."""

from tutor.coach.explain.middle_game.situation import Situation
from tutor.engine.cards import Card, face_of, rank_of


def natural_rivals(at: Situation, card: Card, others: list[Card]) -> list[Card]:
    unlike = [each for each in others if face_of(each) != face_of(card)] or others
    cards = sorted(unlike, key=lambda each: (_reluctance(at, each), _price(at, each)))
    if not at.seen.trick:
        return [*dict.fromkeys(_leads(at, card, cards))]
    winners = [each for each in cards if at.takes(each)]
    losers = [each for each in cards if not at.takes(each)]
    if at.takes(card):
        cheaper = [each for each in winners if not losers or _is_cheaper(at, each, card)]
        return [*losers[:1], *cheaper[:1]]
    if not winners or (losers and not _plainly_least(at, card, losers)):
        return [*winners[:1], *losers[:1]]
    return [winners[0], *_other_way_to_win(at, winners)[:1]]


def _reluctance(at: Situation, card: Card) -> int:
    """Small plain cards come to mind before trumps and scoring cards, and those before
    breaking up what is ready to declare."""
    stakes = at.stakes(card)
    if any(not stake.hope.missing for stake in stakes):
        return 3
    if at.is_trump(card):
        return 2
    if not at.points(card):
        return 1
    wants_home = at.takes(card) and not stakes and not at.trumps_alone_beat(card)
    return 0 if wants_home else 2


def _price(at: Situation, card: Card) -> float:
    """A seven that can take the turn-up is dearer than the small trumps above it."""
    return at.expense(card) + (1 if at.is_seven(card) and at.exchange_is_open else 0)


def _leads(at: Situation, card: Card, cards: list[Card]) -> list[Card]:
    trumps = [each for each in cards if at.is_trump(each)]
    small = [each for each in trumps if not (at.points(each) or at.stakes(each))]
    cheaper = [each for each in small if _is_cheaper(at, each, card)][:1]
    if at.is_trump(card):  # Nobody asks why not a higher trump, but why a trump at all.
        plain = [each for each in cards if each not in trumps] or cards
        return [plain[0], *cheaper]
    if at.trumps_alone_beat(card):
        return [cards[0], *trumps[:1]]
    if at.pressed:
        sparable = [each for each in cards if at.ready(without=each)] or cards
        surest = min(sparable, key=lambda each: len(at.beaters(each)))
        return [surest] if _plainly_least(at, card, cards) else [surest, cards[0]]
    return [cards[0], *cheaper]


def _is_cheaper(at: Situation, other: Card, card: Card) -> bool:
    saves_a_trump = at.is_trump(card) and not at.is_trump(other)
    return saves_a_trump or at.expense(other) < at.expense(card)


def _plainly_least(at: Situation, card: Card, others: list[Card]) -> bool:
    """Whether `card` is worthless, and no worthless card is much lower."""
    power = at.rules.power
    lower = (each for each in others if power[rank_of(each)] < power[rank_of(card)] - 2)
    return at.is_idle(card) and not any(map(at.is_idle, lower))


def _other_way_to_win(at: Situation, winners: list[Card]) -> list[Card]:
    """Why neither follow suit nor trump, if the trick is worth it or the first way is dear?"""
    first = winners[0]
    others = [each for each in winners if at.is_trump(each) != at.is_trump(first)]
    if at.ready() or any(map(at.points, at.seen.trick)):
        return others
    return [each for each in others if at.stakes(first) and not at.stakes(each)]
