"""The two baseline players, `random` and `steady`.

Strength is measured against them, so how they play must not change.
"""

import random
from functools import lru_cache

from tutor.analysis.combinations import ShapeGroup, shape_groups
from tutor.engine import CLAIM, PASS, Action, Meld, Rules, State, View, legal_actions
from tutor.engine.cards import (
    TEN,
    Card,
    Cards,
    Trump,
    face_mask,
    rank_of,
    suit_of,
)
from tutor.engine.declarations import may_use
from tutor.engine.open_cards import open_cards
from tutor.engine.shapes import shape_of
from tutor.engine.tricks import card_points, winner

CHANCE_OF_A_CARD = 0.3
TRUMP_COST = 6
RANK_COST = 0.1
TEN_BONUS = 5
LAST_TRICK_BONUS = 10
WINNING_COST = 1


def take_what_is_offered(state: State, actions: list[Action]) -> Action | None:
    """A claim, the seven, the highest declaration or else the draw; None if it is time to play.

    Where the seven uses up the turn's one declaration, it competes on points like any other.
    """
    rules = state.rules
    if CLAIM in actions:
        return CLAIM

    def preference(action: Action) -> tuple[bool, int]:
        shape = shape_of(rules, state.trump, action.cards)
        seven = shape is None or shape.category == "seven"
        return seven and rules.seven_exchange != "after-win", shape.points if shape else rules.seven

    offers = [action for action in actions if action.kind in ("exchange", "declare")]
    return max(offers, key=preference) if offers else PASS if PASS in actions else None


def play_at_random(seen: View, rng: random.Random) -> Action:
    state = seen.layout()
    actions = legal_actions(state)
    return take_what_is_offered(state, actions) or rng.choice(actions)


def play_steadily(seen: View) -> Action:
    state = seen.layout()
    actions = legal_actions(state)
    offer = take_what_is_offered(state, actions)
    return offer or max(actions, key=lambda action: card_score(state, action.cards[0]))


def card_score(state: State, card: Card) -> float:
    """How much `steady` likes playing `card`. It looks at nothing that the mover cannot see."""
    rules, seat = state.rules, state.seats[state.to_move]
    rest = tuple([other for other in seat.hand if other != card])
    score = -RANK_COST * rules.power[rank_of(card)]
    if suit_of(card) == state.trump:
        score -= TRUMP_COST
    if rules.from_tricks:
        return score + stake_in_trick(state, card)
    promised, ready = 0.0, 0
    if not state.stock_gone:
        promised, ready = promise(rules, state.trump, rest, seat.melds)
    score += promised
    if not state.trick or winner(rules, state.trump, (*state.trick, card)) < len(state.trick):
        return score - rules.card_points[rank_of(card)]
    ten = TEN_BONUS if rank_of(card) == TEN else 0
    score += card_points(rules, state.trick) + ten + ready / 2
    return score + (LAST_TRICK_BONUS if state.last_of_stock else 0) - WINNING_COST


def stake_in_trick(state: State, card: Card) -> float:
    """Where won cards combine: what the trick brings the mover, or else gives away."""
    rules, trump, trick = state.rules, state.trump, (*state.trick, card)
    wins = bool(state.trick) and winner(rules, trump, trick) == len(state.trick)
    taker = state.seats[state.to_move if wins else state.seating.opponents(state.to_move)[0]]
    before, after = (
        promise(rules, trump, open_cards(rules, trump, won), taker.melds)[0]
        for won in (taker.won, taker.won + trick)
    )
    worth = after - before + card_points(rules, trick)
    return worth if wins else -worth


def promise(rules: Rules, trump: Trump, hand: Cards, melds: tuple[Meld, ...]) -> tuple[float, int]:
    """The points that a hand's combinations promise, and those of the best that is complete."""
    total, ready = 0.0, 0
    for group in shape_groups(rules, trump):
        usable = group.usable(hand, melds)
        hope, held = _promise_of_group(group, face_mask(usable))
        total += hope
        if held > ready and may_use(rules, melds, group.shapes[0], tuple(usable), hand):
            ready = held
    return total, ready


@lru_cache(maxsize=1 << 14)
def _promise_of_group(group: ShapeGroup, held: int) -> tuple[float, int]:
    missing = [(shape.points, (shape.mask & ~held).bit_count()) for shape in group.shapes]
    hope = max(points * CHANCE_OF_A_CARD**cards for points, cards in missing)
    return hope, max((points for points, cards in missing if not cards), default=0)
