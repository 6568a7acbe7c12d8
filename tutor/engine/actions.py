"""The legal actions in a state, and the state that each leads to."""

from tutor.engine import declarations, scoring
from tutor.engine.cards import FACE_COUNT, MOST_PACKS, Card, Cards, suit_of, without
from tutor.engine.draft import Draft
from tutor.engine.message import message
from tutor.engine.shapes import shape_of
from tutor.engine.state import EXCHANGE, PASS, Action, Event, Meld, State
from tutor.engine.tricks import playable, winner

_PLAYS = tuple(Action("play", (card,)) for card in range(MOST_PACKS * FACE_COUNT))


def play(card: Card) -> Action:
    return _PLAYS[card]


def legal_actions(state: State) -> list[Action]:
    """All that the player to move may do. Copies of a card that nothing tells apart count once."""
    if state.phase == "over":
        return []
    actions = []
    faces = [card & 31 for card in state.seats[state.to_move].hand]
    holds_seven = declarations.seven_of_trumps(state) in faces
    seven_now = holds_seven and not declarations.seven_obstacle(state)
    if seven_now and declarations.seven_to_exchange(state) is not None:
        actions.append(EXCHANGE)
    if seven_now or not declarations.declaring_obstacle(state):
        for shape, cards in declarations.held_melds(state):
            if not declarations.obstacle(state, shape):
                actions.append(Action("declare", cards))
    if state.phase == "declare":
        actions.append(PASS)
        return actions
    cards, _ = playable(state)
    if len(set(faces)) == len(faces):
        return actions + [_PLAYS[card] for card in cards]
    for card in cards:
        if faces.count(card & 31) == 1 or declarations.standard_copy(state, card) == card:
            actions.append(_PLAYS[card])
    return actions


def apply(state: State, action: Action) -> State:
    """The state after a legal action, with its consequences in `events`.

    Nothing is checked: take the action from `legal_actions` or from a verdict.
    """
    draft = Draft(state)
    if action.kind == "play":
        _play(draft, action.cards[0])
    elif action.kind == "pass":
        draft.events.append(Event("pass", draft.to_move))
        _draw(draft)
    elif action.kind == "declare":
        _declare(draft, action.cards)
    else:
        seven = declarations.seven_to_exchange(state)
        assert seven is not None, "the exchange is not legal"
        _exchange(draft, seven)
    return draft.freeze()


def _play(draft: Draft, card: Card) -> None:
    mover = draft.to_move
    seat = draft.seats[mover]
    draft.seats[mover] = seat.playing(card)
    draft.trick += (card,)
    draft.events.append(Event("play", mover, (card,)))
    rules = draft.rules
    is_seven = card & 7 == rules.low and suit_of(card) == draft.trump
    if is_seven and draft.turn_up is not None and not declarations.seven_has_scored(seat, card):
        what = message("score.seven_played", rank=rules.low)
        draft.mark(mover, rules.seven_played, "seven_played", what, (card,))
    draft.to_move = (mover + 1) % len(draft.seats)
    if len(draft.trick) == len(draft.seats):
        _finish_trick(draft)


def _finish_trick(draft: Draft) -> None:
    rules, cards, leader = draft.rules, draft.trick, draft.to_move
    taker = (leader + winner(rules, draft.trump, cards)) % len(cards)
    seat = draft.seats[taker]
    draft.seats[taker] = seat.winning(cards)
    draft.streak = draft.streak + 1 if taker == leader else 1
    draft.trick, draft.to_move = (), taker
    draft.events.append(Event("trick", taker, cards))
    scoring.score_trick(draft, leader, taker, cards)
    if not seat.hand and draft.stock_gone:
        scoring.count_deal(draft)
    elif rules.declare_when == "after-win" and (rules.declare_late or not draft.stock_gone):
        draft.phase = "declare"
    else:
        _draw(draft)


def _declare(draft: Draft, cards: Cards) -> None:
    mover = draft.to_move
    shape = shape_of(draft.rules, draft.trump, cards)
    assert shape, "the declaration is not legal"
    seat = draft.seats[mover]
    draft.seats[mover] = seat._replace(melds=(*seat.melds, Meld(shape, cards)))
    what = message("score.combination", name=shape.name)
    draft.events.append(Event("declare", mover, cards, rule=shape.rule, what=what))
    draft.mark(mover, shape.points, shape.rule, what, cards)
    if shape.makes_trumps:
        draft.trump = suit_of(cards[0])
        suit = message("score.suit", suit=draft.trump)
        draft.events.append(Event("trumps", mover, cards, rule="turn_up", what=suit))
    if shape.category == "seven":
        _after_seven(draft)
    elif draft.phase == "declare":
        _draw(draft)


def _exchange(draft: Draft, seven: Card) -> None:
    mover, taken = draft.to_move, draft.turn_up
    assert taken is not None
    seat = draft.seats[mover]
    hand = (*without(seat.hand, seven), taken)
    draft.seats[mover] = seat._replace(
        hand=hand,
        known=(*without(seat.known, seven), taken),
        bonuses=tuple(rule for rule in seat.bonuses if scoring.earns_hand_bonus(rule, hand)),
    )
    draft.turn_up = seven
    draft.events.append(Event("exchange", mover, (seven, taken), rule="seven_exchange"))
    if not declarations.seven_has_scored(seat, seven):
        what = message("score.seven_exchanged", rank=draft.rules.low)
        draft.mark(mover, draft.rules.seven, "seven", what, (seven,))
    _after_seven(draft)


def _after_seven(draft: Draft) -> None:
    if draft.rules.seven_exchange == "after-win":
        _draw(draft)


def _draw(draft: Draft) -> None:
    """Refill the hands, the winner of the trick first, and go back to playing."""
    draft.phase = "play"
    if draft.winners or draft.stock_gone:
        return
    for index in draft.in_turn(draft.to_move):
        seat = draft.seats[index]
        if draft.stock:
            card, draft.stock = draft.stock[0], draft.stock[1:]
            draft.seats[index] = seat.drawing(card)
            draft.events.append(Event("draw", index, (card,)))
        else:
            assert draft.turn_up is not None
            card, draft.turn_up = draft.turn_up, None
            draft.seats[index] = seat._replace(hand=(*seat.hand, card), known=(*seat.known, card))
            draft.events.append(Event("draw", index, (card,), rule="turn_up"))
            what = message("score.last_draw")
            draft.mark(index, draft.rules.last_draw, "last_draw", what, (card,))
        if seat.bonuses:
            scoring.score_hand(draft, index, seat.bonuses)
    if draft.rules.all_trumps and draft.stock_gone:
        scoring.score_all_trumps(draft)
