"""What winning this trick would bring."""

from collections.abc import Iterator

from tutor.coach.explain.middle_game.contrast import Clause
from tutor.coach.explain.middle_game.situation import PLENTY, Situation
from tutor.engine import message
from tutor.engine.cards import Card
from tutor.engine.queries import trick_marriage_points
from tutor.engine.tricks import card_points

LIKELY = 0.15
"""An opponent who holds a combination this often is worth keeping from a trick."""
DELAY = 0.03
"""The share of a combination that it is worth to put it off, with many tricks to come."""
CLOSING = 3
"""With so few tricks left to declare in, each one denied may be the last."""


def prizes(at: Situation, card: Card) -> list[Clause]:
    return [*_points(at, card), *_declaring(at, card), *_seven(at, card)]


def _points(at: Situation, card: Card) -> Iterator[Clause]:
    rules, trick = at.rules, at.seen.trick
    if pot := card_points(rules, trick):
        cards = tuple(each for each in trick if at.points(each))
        yield Clause("tricks", 2 * pot, message("contrast.prize.captures", cards=cards, points=pot))
    # A high trump comes home whenever it is played.
    if (own := at.points(card)) and not (at.is_trump(card) and len(at.beaters(card)) < 3):
        size = own / 4 if at.is_trump(card) else own
        yield Clause("tricks", size, message("contrast.prize.home", points=own))
    if points := trick_marriage_points(at.state, (*trick, card)):
        yield Clause("trick_marriage", points, message("contrast.prize.marriage", points=points))
    if at.state.last_of_stock and rules.last_trick and rules.last_trick_at == "stock":
        words = message("contrast.prize.last_trick", points=rules.last_trick)
        yield Clause("last_trick", 1.5 * rules.last_trick, words)


def _declaring(at: Situation, card: Card) -> Iterator[Clause]:
    if not at.must_win_to_declare:
        return
    urgency = 0.3 + 0.7 / max(at.tricks_left, 1)
    if ready := at.ready(without=card):
        words = message("contrast.prize.declare", shape=ready.shape)
        yield Clause(ready.shape.rule, 5 + urgency * ready.shape.points, words)
    for _, threat in at.threats[:1]:
        if not threat.missing or (threat.already >= LIKELY and at.tricks_left <= PLENTY):
            how = "likely" if threat.missing else "ready"
            words = message(f"contrast.prize.stop.{how}", shape=threat.shape, opponent=at.opponent)
            yield Clause("defence", urgency * threat.already * threat.shape.points, words)
            return
        if threat.already >= LIKELY:
            words = message("contrast.prize.stop.delay", shape=threat.shape, opponent=at.opponent)
            yield Clause("defence", DELAY * threat.already * threat.shape.points, words)
    if at.tricks_left <= CLOSING:
        how = "last" if at.tricks_left == 1 else "late"
        words = message(f"contrast.prize.stop.{how}", opponent=at.opponent, tricks=at.tricks_left)
        yield Clause("defence", 8 * urgency, words)


def _seven(at: Situation, card: Card) -> Iterator[Clause]:
    """Only a player who has won a trick, or is on lead, can use the seven."""
    rules, seen = at.rules, at.seen
    if rules.seven_exchange == "after-win" and at.ready(without=card):
        return
    unscored = any(at.is_unscored_seven(each) for each in seen.hand if each != card)
    on_lead = rules.exchanges and rules.seven_exchange == "on-lead" and seen.draws_left > 1
    if at.wins_an_exchange(card):
        words = message("contrast.prize.exchange", turn_up=seen.turn_up, low=rules.low)
        yield Clause("seven", 8, words)
    elif unscored and on_lead and rules.seven and seen.trick:
        words = message("contrast.prize.show", low=rules.low, points=rules.seven)
        yield Clause("seven", 2, words)
