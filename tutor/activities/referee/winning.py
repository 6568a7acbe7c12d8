"""The finding on "What can I declare?" where combinations are made of the cards won."""

from tutor.activities.referee.finding import RefereeFinding
from tutor.engine import State, message
from tutor.engine.cards import face_of, in_order, rank_of, suit_of
from tutor.engine.open_cards import open_cards
from tutor.engine.queries import won_card_scores


def what_the_trick_scores(state: State, turn_up_known: bool) -> RefereeFinding:
    """The open cards are taken to have scored all that they make without the trick."""
    rules, seat = state.rules, state.seats[0]
    events = won_card_scores(state, state.trick, 0)
    scores = [event for event in events if event.kind == "score"]
    laid = open_cards(rules, state.trump, (*seat.won, *state.trick))
    notes = [
        message("referee.won.exchange", seven=event.cards[0], turn_up=event.cards[1])
        for event in events
        if event.kind == "exchange"
    ]
    sevens = (rank_of(card) == rules.low and suit_of(card) == state.trump for card in state.trick)
    if any(sevens) and rules.exchanges and not (turn_up_known or state.stock_gone):
        notes.append(message("referee.plan.give_turn_up", rank=rules.low))
    if idle := tuple(card for card in (*seat.won, *state.trick) if card not in laid):
        notes.append(message("referee.won.not_open", cards=idle))
    if seat.melds:
        notes.append(message("referee.won.before", names=tuple(m.shape.name for m in seat.melds)))
    case = "scores" if scores else "nothing" if state.trick else "ask"
    return RefereeFinding(
        message(f"referee.won.{case}", total=sum(event.points for event in scores)),
        tuple(
            message("referee.step.scoring.now", cards=e.cards, what=e.what, points=e.points)
            for e in scores
        ),
        tuple(notes),
        cards=in_order(laid),
        marked=tuple(card for event in scores for card in event.cards),
        gist=tuple((tuple(map(face_of, event.cards)), event.points) for event in scores),
    )
