"""The tips in a guided deal, and its lenient opponent. Both are simple rules, not the coach.

The guide has a beginner's habits only: keep what could score, throw what cannot, win a trick when
there is a reason to, and score the smaller combination before the larger that contains it.
"""

from typing import Literal, NamedTuple

from tutor.analysis.offers import Offer, offers
from tutor.engine import PASS, Action, Message, Rules, State, apply, legal_actions, message, play
from tutor.engine.cards import ACE, Card, Cards, Trump, face_of, rank_of, suit_of
from tutor.engine.declarations import may_use
from tutor.engine.shapes import bezique_faces, shape_of, shapes
from tutor.engine.tricks import card_points, playable, winner
from tutor.players.steady import card_score, promise, take_what_is_offered

TIME_TO_SPARE = 4
"""With this many draws left, there is time to win one more trick for the larger combination."""


class Tip(NamedTuple):
    action: Action
    reason: Literal["score", "small_first", "declare", "points", "last", "throw", "spare", "any"]
    offer: Offer | None = None


def is_useless(rules: Rules, trump: Trump, card: Card) -> bool:
    """Whether a card is no trump, counts for nothing, and is part of no combination."""
    wanted = any(face_of(card) in shape.faces for shape in shapes(rules, trump).values())
    return not (wanted or suit_of(card) == trump or rules.card_points[rank_of(card)])


def tip_for(state: State) -> Tip:
    """What to do now, from the mover's own cards and the table."""
    if on_offer := offers(state):
        return _what_to_score(state, on_offer)
    if state.phase == "declare":
        return Tip(PASS, "any")
    cards = playable(state)[0]
    last = state.last_of_stock and _worth_winning_last(state)
    if last and state.trick:
        cards = tuple(each for each in cards if _wins(state, each)) or cards
    kept = _for_the_double(state)
    card = max(cards, key=lambda each: (face_of(each) not in kept, card_score(state, each)))
    if last and not state.trick:
        card = _best_spare_trump(state, card)
        if suit_of(card) == state.trump or _ready(state, card):
            return Tip(play(card), "last")
    elif state.trick and _wins(state, card):
        if last:
            return Tip(play(card), "last")
        if _ready(state, without=card):
            return Tip(play(card), "declare")
        if card_points(state.rules, (*state.trick, card)):
            return Tip(play(card), "points")
    return Tip(play(card), "throw" if is_useless(state.rules, state.trump, card) else "spare")


def _best_spare_trump(state: State, default: Card) -> Card:
    """The highest trump that leaves as much to declare as `default` would, or else that card."""
    spare = [
        card
        for card in playable(state)[0]
        if suit_of(card) == state.trump and _ready(state, card) >= _ready(state, default)
    ]
    return max(spare, key=lambda card: state.rules.power[rank_of(card)], default=default)


def _worth_winning_last(state: State) -> bool:
    """Whether the last trick of the stock has a score, or the mover something left to declare."""
    scores = state.rules.last_trick and state.rules.last_trick_at == "stock"
    return bool(scores or _ready(state))


def _for_the_double(state: State) -> Cards:
    """The bezique cards, for as long as there is a hope of making them a double."""
    scored = any(meld.shape.rule == "double_bezique" for meld in state.seats[state.to_move].melds)
    faces = bezique_faces(state.rules, state.trump)
    played = (state.trick, *(seat.won for seat in state.seats))
    gone = [face_of(card) for cards in played for card in cards]
    possible = all(state.rules.packs - gone.count(face) >= 2 for face in faces)
    hope = state.rules.double_bezique and state.draws_left > 1 and possible and not scored
    return faces if hope else ()


def _what_to_score(state: State, on_offer: list[Offer]) -> Tip:
    best = on_offer[0]
    if state.rules.seven_exchange == "after-win":  # The seven would use up the declaration.
        best = max(on_offer, key=lambda offer: offer.points)
    for offer in on_offer if state.draws_left >= TIME_TO_SPARE else ():
        if _grows_into(state, offer, best):
            return Tip(offer.action, "small_first", offer)
    return Tip(best.action, "score", best)


def _grows_into(state: State, smaller: Offer, larger: Offer) -> bool:
    """Whether the larger combination contains the smaller, and may still be scored after it."""
    small, large = (shape_of(state.rules, state.trump, o.action.cards) for o in (smaller, larger))
    if not (small and large and set(smaller.cards) < set(larger.cards)):
        return False
    melds = apply(state, smaller.action).seats[state.to_move].melds
    return small.category == large.category and may_use(state.rules, melds, large, larger.cards)


def objection(state: State, tip: Tip, card: Card, told: bool) -> Message | None:
    """Why a beginner would regret playing this card rather than the tip's, if it is that plain.

    If the tip has been `told`, any card that does not do what it says is objected to.
    """
    advised, kept = tip.action.cards[0], _for_the_double(state)
    if _ready(state, card) < _ready(state, advised):
        return message("guide.doubt.breaks", card=card)
    if face_of(card) in kept and face_of(advised) not in kept:
        return message("guide.doubt.bezique", card=card)
    if tip.reason == "declare" and not _wins(state, card):
        return message("guide.doubt.loses", card=card)
    if told and tip.reason == "points" and not _wins(state, card):
        return message("guide.doubt.gives", card=card)
    if told and tip.reason == "throw" and not is_useless(state.rules, state.trump, card):
        return message("guide.doubt.useful", card=card)
    return None


def ending_tip(state: State) -> Message:
    """Once the stock is gone: what the rules demand of a reply, or what a lead should aim at."""
    rules, hand = state.rules, state.seats[state.to_move].hand
    if len(hand) == 1:
        return message("guide.ending.only")
    if not state.trick:
        aces = [card for card in hand if rank_of(card) == ACE]
        if any(suit_of(card) == state.trump for card in aces):
            return message("guide.ending.lead.top")
        return message("guide.ending.lead.ace" if aces else "guide.ending.lead.cheap")
    cards, demand = playable(state)
    holds_trumps = any(suit_of(card) == state.trump for card in hand)
    if rules.end_play == "free" or (demand == "any" and holds_trumps):
        return message("guide.ending.free")
    led = suit_of(state.trick[0])
    if len(set(map(face_of, cards))) == 1:
        aim = None
    elif any(_wins(state, c) and card_points(rules, (*state.trick, c)) for c in cards):
        aim = message("guide.ending.aim.points")
    else:
        aim = message("guide.ending.aim.cheap")
    return message(f"guide.ending.reply.{demand}", suit=led, aim=aim or "")


def _wins(state: State, card: Card) -> bool:
    return winner(state.rules, state.trump, (*state.trick, card)) == len(state.trick)


def _ready(state: State, without: Card | None = None, seat: int | None = None) -> int:
    """The points of the best declaration that the mover, or the player in `seat`, holds."""
    held = state.seats[state.to_move if seat is None else seat]
    hand = tuple(card for card in held.hand if card != without)
    return 0 if state.stock_gone else promise(state.rules, state.trump, hand, held.melds)[1]


def lenient_move(state: State, learner: int) -> Action:
    """Steady play, except that it lets the learner win a trick that they need."""
    actions = legal_actions(state)
    if offer := take_what_is_offered(state, actions):
        return offer
    wanted = state.last_of_stock or _ready(state, seat=learner) > 0

    def merit(action: Action) -> tuple[bool, float]:
        return wanted and _lets_learner_win(state, action), card_score(state, action.cards[0])

    return max(actions, key=merit)


def _lets_learner_win(state: State, action: Action) -> bool:
    if state.trick:
        return not _wins(state, action.cards[0])
    return tip_for(apply(state, action)).reason in ("declare", "last")
