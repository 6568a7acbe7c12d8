"""The mistakes that people make, for the weaker opponents of the ladder.

A *habit* is a liking for certain cards, added to `steady`'s opinion of each. So a player with
habits goes wrong in the same way whenever it is tempted, and a learner can find it out.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from tutor.engine import Action, State, View, legal_actions
from tutor.engine.cards import COURTS, Card, in_order, rank_of, suit_of, without
from tutor.engine.tricks import winner
from tutor.players.steady import card_score, promise, stake_in_trick, take_what_is_offered

Habit: TypeAlias = Callable[[State, Card], float]
"""How much more than `steady` a player likes playing the card, in points."""

# Tuned with benchmarks/ladder.py, so that each habit costs about as much at Bezique.
HOARDED, COURT_SAVED = 30, 6
TRUMPED = 36
EACH_RANK_LED = 1.5


def hoarding(state: State, card: Card) -> float:
    """Clings to cards that have scored, in the hope that they will score again.

    Where a hand scores nothing, it saves its court cards for a better trick that never comes.
    """
    if state.rules.from_tricks or state.rules.declare_when == "never":
        saved = HOARDED if state.rules.from_tricks else COURT_SAVED
        return -saved if rank_of(card) in COURTS else 0
    return -HOARDED if any(card in meld.cards for meld in state.seats[state.to_move].melds) else 0


def wasting_trumps(state: State, card: Card) -> float:
    """Spends a trump to take a trick, however little the trick is worth."""
    trick = (*state.trick, card)
    takes = winner(state.rules, state.trump, trick) == len(state.trick)
    return TRUMPED if takes and suit_of(card) == state.trump else 0


def planning_nothing(state: State, card: Card) -> float:
    """Sees a combination only once it is whole, and leads its high cards as at whist."""
    rules, seat = state.rules, state.seats[state.to_move]
    led_high = 0 if state.trick else EACH_RANK_LED * rules.power[rank_of(card)]
    if rules.from_tricks:
        return led_high - stake_in_trick(state, card)
    if state.stock_gone:
        return led_high
    promised, ready = promise(rules, state.trump, without(seat.hand, card), seat.melds)
    return led_high + ready - promised


def play_with_habits(seen: View, habits: Sequence[Habit]) -> Action:
    state = seen.layout()
    actions = legal_actions(state)

    def liking(action: Action) -> float:
        card = action.cards[0]
        return card_score(state, card) + sum(habit(state, card) for habit in habits)

    return take_what_is_offered(state, actions) or max(actions, key=liking)


def forgetting(seen: View) -> View:
    """The view of one who forgets past tricks, so that their cards may all be still to come.

    Where won cards lie face up to be combined, there is nothing to forget.
    """
    if seen.rules.from_tricks:
        return seen
    won = [card for seat in seen.seats for card in seat.won]
    return seen._replace(
        seats=tuple(seat._replace(won=()) for seat in seen.seats),
        gone=(),
        unseen=in_order((*seen.unseen, *seen.gone, *won)),
    )
