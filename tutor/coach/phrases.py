"""Pieces of the coach's sentences."""

from tutor.engine import Action, State
from tutor.engine.cards import Card, Cards, face_of, in_order, sign, suit_of
from tutor.engine.declarations import distinct_copies, history
from tutor.engine.shapes import shape_of, shapes
from tutor.engine.tricks import winner
from tutor.games import topics
from tutor.words.english import capital, listed
from tutor.words.rendering import a_shape

NUMBERS = ("none", "one", "two", "three", "four", "five")
RULE_NAMES = {
    "tricks": "the tricks",
    "runs": "a sequence",
    "seven": "the seven of trumps",
    "last_trick": "the last trick",
    "last_draw": "the last card of the stock",
    "trick_marriage": "a marriage in a trick",
}


def name_action(state: State, action: Action) -> str:
    """As an instruction: `Play 9♣`."""
    if action.kind == "pass":
        return "Declare nothing"
    if action.kind == "exchange":
        return f"Exchange the seven for {sign(state.turn_up or 0)}"
    if action.kind == "play":
        return f"Play {name_card(state, action.cards[0])}"
    shape = shape_of(state.rules, state.trump, action.cards)
    assert shape
    if shape.category == "seven":
        return "Show the seven"
    cards = " ".join(
        sign(card) + _mark(state, card, action.cards) for card in in_order(action.cards)
    )
    return f"Declare {a_shape(shape)}, {cards}"


def name_card(state: State, card: Card) -> str:
    """A held card, told apart from its twin if their pasts differ."""
    if len(distinct_copies(state, face_of(card))) < 2:
        return sign(card)
    seat = state.seats[state.to_move]
    past = [seat.melds[index].shape for index in history(seat, card)]
    return f"the {sign(card)} used in {a_shape(past[-1])}" if past else f"the unused {sign(card)}"


def _mark(state: State, card: Card, cards: Cards) -> str:
    """The notation's prime, where a declaration uses the copy that would not be assumed."""
    copies = distinct_copies(state, face_of(card))
    return "'" if card in copies[1:] and copies[0] not in cards else ""


def and_cards(cards: Cards) -> str:
    return listed(map(sign, in_order(cards)))


def rival(state: State) -> str:
    return "your opponent" if len(state.seats) == 2 else "an opponent"


def name_rule(state: State, rule: str) -> str:
    """What a rule gives points for, to follow "for" or "of": `a marriage`, `four aces`."""
    names = {
        a_shape(each) for each in shapes(state.rules, state.trump).values() if each.rule == rule
    }
    if len(names) == 1:
        return names.pop()
    return RULE_NAMES.get(rule) or topics()[rule].title.lower()


def takes_trick(state: State, action: Action) -> bool:
    """Whether `action` is a reply that beats the cards played so far."""
    if action.kind != "play" or not state.trick:
        return False
    return winner(state.rules, state.trump, state.trick + action.cards) == len(state.trick)


def winning(state: State) -> str:
    """What a reply that beats the cards so far does."""
    return "wins the trick" if len(state.trick) == len(state.seats) - 1 else "may win the trick"


def partner_is_winning(state: State) -> bool:
    if not state.trick:
        return False
    taker = (state.leader + winner(state.rules, state.trump, state.trick)) % len(state.seats)
    return taker in state.seating.allies(state.to_move)


def is_trump(state: State, action: Action) -> bool:
    return action.kind == "play" and suit_of(action.cards[0]) == state.trump


def sentence(text: str) -> str:
    return f"{capital(text)}."
