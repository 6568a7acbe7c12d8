"""The twelve ideas of the middle game, and which of them a decision turns on.

Their ids are those of the puzzle themes. They are kept in learners' progress and never change.
"""

from collections.abc import Iterator
from functools import lru_cache

from tutor.analysis.combinations import identity
from tutor.analysis.hopes import DeadHope, Hope, dead_hopes
from tutor.coach.situation import Situation, situation_of
from tutor.engine import Action, View
from tutor.engine.cards import TEN, Card, face_of, rank_of
from tutor.players.appraisal import Appraisal

IDEAS = (
    THROW := "what-to-throw",
    LEAD := "what-to-lead",
    WIN_OR_DUCK := "win-or-duck",
    TEN_HOME := "ten-home",
    TRUMP := "spend-a-trump",
    TWO_HOPES := "two-hopes",
    DEAD_HOPE := "dead-hope",
    HOLD := "hold-their-card",
    DECLARE := "declare-or-wait",
    STOP := "stop-declaration",
    PREPARE := "prepare-last-eight",
    SCORE := "play-to-score",
)
ENDING = "last-eight"
"""Not one of the twelve: the theme of every decision once the stock is gone."""

REAL_STAKE = 3
"""The points that a card must add to a combination for the choice to be about it."""
LIKELY = 0.15
"""The least chance that an opponent holds a combination, for a card to count as stopping it."""
CLOSING = 4
"""With so few draws left, a hand is being shaped for the ending."""


def ideas_behind(
    seen: View, better: Action, worse: Action, appraisal: Appraisal | None = None
) -> tuple[str, ...]:
    """The ideas that tell `better` from `worse`, the most specific first. There is always one.

    `SCORE` can be found only with the coach's `appraisal`.
    """
    if seen.stock_gone:
        return (ENDING,)
    found = []
    if appraisal and _for_the_game(appraisal, better, worse):
        found.append(SCORE)
    if better.kind == worse.kind == "play":
        return (*found, *_between_cards(situation_of(seen), better.cards[0], worse.cards[0]))
    return (*found, DECLARE)


def _for_the_game(appraisal: Appraisal, better: Action, worse: Action) -> bool:
    points = appraisal.value(better) - appraisal.value(worse)
    return points <= 0 < appraisal.merit(better) - appraisal.merit(worse)


def _between_cards(at: Situation, card: Card, other: Card) -> Iterator[str]:
    seen = at.seen
    same_result = at.takes(card) == at.takes(other)
    mine, others = _hopes_served(at, card), _hopes_served(at, other)
    if stopped(at, card, other):
        yield STOP
    if same_result:
        yield from _which_to_spare(at, card, other)
        if mine - others and others - mine:
            yield TWO_HOPES
    elif at.must_win_to_declare and at.ready(card if at.takes(card) else other):
        yield DECLARE
    if _brings_a_ten_home(at, card):
        yield TEN_HOME
    if seen.draws_left <= CLOSING and not (others - mine or at.ready()):
        yield PREPARE
    if at.is_trump(card) != at.is_trump(other):
        yield TRUMP
    if same_result:
        yield THROW if seen.trick else LEAD
    else:
        yield WIN_OR_DUCK


def _which_to_spare(at: Situation, card: Card, other: Card) -> Iterator[str]:
    seen = at.seen
    if holds_back(seen, other) and not holds_back(seen, card):
        yield HOLD
    lesser = at.promise(card) <= at.promise(other) + REAL_STAKE
    if lesser and dead_combination(seen, card) and not dead_combination(seen, other):
        yield DEAD_HOPE


def _brings_a_ten_home(at: Situation, card: Card) -> bool:
    if rank_of(card) != TEN or not at.points(card) or at.is_trump(card):
        return False
    return at.takes(card) if at.seen.trick else at.trumps_alone_beat(card)


def _hopes_served(at: Situation, card: Card) -> set[object]:
    return {identity(each.hope.shape) for each in at.stakes(card) if each.points >= REAL_STAKE}


def stopped(at: Situation, card: Card, other: Card) -> Hope | None:
    """What an opponent could declare after `other`, and is less likely to after `card`."""
    if at.seen.trick:
        firmer = at.takes(card) and not at.takes(other)
    else:
        firmer = 2 * len(at.beaters(card)) < len(at.beaters(other))
    if not (firmer and at.must_win_to_declare):
        return None
    own = at.ready(without=card)
    least = own.shape.points if own else 0
    feared = (hope for _, hope in at.threats if hope.already >= LIKELY)
    return next((hope for hope in feared if hope.already * hope.shape.points > least), None)


def holds_back(seen: View, card: Card) -> DeadHope | None:
    """The combination that playing `card` would show an opponent cannot be made."""
    hopes = (dead for seat in seen.seating.opponents(seen.seat) for dead in dead_hopes(seen, seat))
    face_up = seen.seats[seen.seat].face_up
    for dead in hopes:
        hidden = [face_of(each) for each in dead.killers if each not in face_up]
        if len(dead.held) > 1 and hidden == [face_of(card)]:
            return dead
    return None


def dead_combination(seen: View, card: Card) -> Hope | None:
    """A combination that `card` seems to serve, to a player who has not counted, and cannot."""
    alive = {identity(hope.shape) for hope in situation_of(seen).hopes}
    seeming = (
        each.hope for each in without_counting(seen).stakes(card) if each.points >= REAL_STAKE
    )
    return next((hope for hope in seeming if identity(hope.shape) not in alive), None)


@lru_cache(maxsize=8)
def without_counting(seen: View) -> Situation:
    """The position as it looks to a player who has forgotten every card that has gone."""
    others = tuple(card for card in seen.rules.pack if card not in seen.hand)
    return Situation(seen._replace(unseen=others))
