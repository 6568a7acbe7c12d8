"""What winning this trick would bring."""

from collections.abc import Iterator

from tutor.coach.explain.middle_game.contrast import Clause
from tutor.coach.explain.middle_game.situation import PLENTY, Situation
from tutor.engine import message
from tutor.engine.cards import Card, face_of, rank_of
from tutor.engine.declarations import seven_of_trumps
from tutor.engine.queries import trick_marriage_points
from tutor.engine.tricks import card_points

LIKELY = 0.15
"""An opponent who holds a combination this often is worth keeping from a trick."""
CLOSING = 3
"""With so few tricks left to declare in, each one denied may be the last."""


def prizes(at: Situation, card: Card) -> list[Clause]:
    return [*_points(at, card), *_declaring(at, card)]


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
    elif _may_exchange(at, card):
        words = message("contrast.prize.exchange", turn_up=at.seen.turn_up, low=at.rules.low)
        yield Clause("seven", 8, words)
    for _, threat in at.threats[:1]:
        if not threat.missing or (threat.already >= LIKELY and at.tricks_left <= PLENTY):
            how = "likely" if threat.missing else "ready"
            words = message(f"contrast.prize.stop.{how}", shape=threat.shape, opponent=at.opponent)
            yield Clause("defence", urgency * threat.already * threat.shape.points, words)
            return
    if at.tricks_left <= CLOSING:
        how = "last" if at.tricks_left == 1 else "late"
        words = message(f"contrast.prize.stop.{how}", opponent=at.opponent, tricks=at.tricks_left)
        yield Clause("defence", 8 * urgency, words)


def _may_exchange(at: Situation, card: Card) -> bool:
    rules, turn_up = at.rules, at.seen.turn_up
    if rules.seven_exchange != "after-win" or turn_up is None or rank_of(turn_up) == rules.low:
        return False
    return seven_of_trumps(at.state) in [face_of(c) for c in at.seen.hand if c != card]
