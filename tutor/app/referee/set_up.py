"""A position that has been set up on the referee's table: what it is, and dealing the rest."""

import random

from tutor.app.referee.enquiry import Enquiry
from tutor.app.referee.ruling import Ruling
from tutor.engine import State, message
from tutor.engine.cards import face_of, in_order
from tutor.engine.deal import spare_sevens
from tutor.formats.positions import Position


def described(asked: Enquiry, position: Position) -> Ruling:
    """Whose turn it is, and what is left to chance."""
    state, seen = position.state, position.seen()
    own, theirs = seen.seats[:2]
    picked = tuple(mention.face for mention in asked.cards("hand"))
    moment = "empty" if not picked else "reply" if state.trick else state.phase
    notes = []
    if shown := theirs.cards or theirs.won:
        name = state.seating.titles(0)[1]
        notes.append(message("referee.set_up.theirs", name=name, cards=in_order(shown)))
    if played := [card for meld in own.melds for card in meld.cards if card in state.gone]:
        notes.append(message("referee.plan.played", cards=tuple(dict.fromkeys(played))))
    missing = len(own.cards) - len(picked)
    rest = "short" if picked and missing else "rest"
    notes.append(message(f"referee.set_up.{rest}", count=missing))
    return Ruling(
        message(f"referee.set_up.{moment}", cards=tuple(map(face_of, state.trick))),
        notes=tuple(notes),
        cards=in_order(picked),
    )


def dealt_out(position: Position, rng: random.Random) -> State:
    """A whole state. Each card not given goes to a hand, the stock or a past trick, at random."""
    state = position.seen().layout(rng)
    kept_out = len(spare_sevens(state.rules, len(state.seats)))
    past, seats = [*state.gone[kept_out:], *state.buried], []
    rng.shuffle(past)
    for seat in state.seats:
        count = seat.tricks * len(state.seats) - len(seat.won)
        seats.append(seat._replace(won=(*seat.won, *past[:count])))
        del past[:count]
    return state._replace(seats=tuple(seats), gone=state.gone[:kept_out], buried=())
