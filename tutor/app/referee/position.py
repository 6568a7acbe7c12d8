"""Builds an engine state from an enquiry.

People give a referee only the cards that matter, so a hand here may be short. A whole position is
needed to ask the coach, save a puzzle, play on or send it.
"""

import random
from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import Any

from tutor.app.referee.enquiry import Enquiry, written
from tutor.engine import InputError, Message, Rules, State, message
from tutor.engine.cards import (
    SUIT_LETTERS,
    Card,
    Cards,
    Trump,
    code,
    codes,
    face_of,
    rank_of,
    suit_of,
)
from tutor.engine.deal import full_stock, seating_for, spare_sevens
from tutor.engine.notation import Mentions
from tutor.engine.state import Seat
from tutor.formats.card_placement import Holding, Pack
from tutor.formats.position_reader import NO_TRUMPS
from tutor.formats.positions import Position, read_position
from tutor.games import game_of
from tutor.text import say


def state_of(asked: Enquiry, rules: Rules) -> State:
    """The asker is seat 0 and is to move. Raises `InputError`, placed at a field."""
    pack = Pack(rules)
    hand, trick, named = (_take(pack, asked, field) for field in ("hand", "trick", "turn_up"))
    holding = Holding(pack, asked.trump, hand)
    holding.won = _take(pack, asked, "open_cards")
    holding.score_open_cards()
    exchanged = named if any(rank_of(card) == rules.low for card in named) else ()
    try:
        for mentions in _history(asked, rules):
            holding.declare(mentions, exchanged)
    except InputError as error:
        raise InputError(error.cause, ("declared",)) from None
    _check_sizes(asked, rules)
    if asked.kind == "position":
        hand, named = _filled_in(asked, pack, hand, named)
    turn_up = _turn_up(pack, asked.trump, named) if rules.turn_up and asked.stock != 0 else None
    spare = sorted(pack.left)
    if asked.kind == "declare" and asked.moment == "reply":
        trick = (spare.pop(),)
    needed = len(trick) if _whole_trick(asked) else len(trick) + 1
    players = min(count for count in rules.players if count >= needed)
    stock = full_stock(rules, players) if asked.stock is None else asked.stock
    return State(
        rules=rules,
        seating=seating_for(rules, players),
        seats=(Seat(hand, tuple(holding.melds), won=holding.won), *[Seat()] * (players - 1)),
        trump=asked.trump,
        turn_up=turn_up,
        stock=tuple(spare[:stock]),
        to_move=0,
        phase="declare" if _before_drawing(asked, rules) else "play",
        trick=trick,
    )


def position_of(asked: Enquiry, rules: Rules) -> Position:
    """The enquiry as a whole position. Raises `InputError` saying what it still lacks."""
    state = state_of(asked, rules)
    held, size = len(state.seats[0].hand), _hand_size(asked, rules)
    if not held or (not state.stock_gone and held < size):
        raise _fault("hand", message("referee.cause.short_hand", size=size, held=held))
    if state.turn_up is not None and not (asked.cards("turn_up") or asked.kind == "position"):
        raise _fault("turn_up", message("referee.cause.no_turn_up"))
    if asked.kind == "declare" and state.trick:
        raise _fault("trick", message("referee.cause.no_lead"))
    table: dict[str, Any] = {
        "game": rules.id,
        "options": game_of(rules).options,
        "seats": list(state.seating.names),
        "trump": NO_TRUMPS if asked.trump is None else SUIT_LETTERS[asked.trump],
        "phase": state.phase,
        "turn_up": "" if state.turn_up is None else code(state.turn_up),
        "trick": codes(state.trick),
        **({"stock": asked.stock} if asked.stock else {}),
        "south": {
            "hand": codes(state.seats[0].hand),
            "declared": [written(each) for each in _history(asked, rules)],
            "open": written(asked.cards("open_cards")),
        },
        state.seating.names[1]: _opponent(asked, rules),
    }
    if not rules.turn_up and asked.stock is None:  # Nothing else says that there is a stock.
        table["stock"] = full_stock(rules) - rules.seats * len(state.seats[0].melds)
    try:
        for name, tricks in _fair_shares(read_position(table).state).items():
            table.setdefault(name, {})["tricks"] = tricks
        return read_position(table)
    except InputError as error:
        raise InputError(error.cause, (_field_at(error.place),)) from None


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


def _field_at(place: Sequence[str | int]) -> str:
    """The field of the form that gave this key of a position's table."""
    match place:
        case ("south", "declared" | "tricks", *_):
            return "declared"
        case ("south", "open", *_):
            return "open_cards"
        case ("south", *_) | ():
            return "hand"
    return str(place[0]) if place[0] in ("stock", "trick", "turn_up") else "theirs"


def _opponent(asked: Enquiry, rules: Rules) -> dict[str, Any]:
    if rules.from_tricks:
        return {"open": written(asked.cards("theirs"))}
    declared, others = asked.their_cards(rules)
    return {"declared": list(map(written, declared)), "known": written(others)}


def _filled_in(asked: Enquiry, pack: Pack, hand: Cards, turn_up: Cards) -> tuple[Cards, Cards]:
    """The whole hand and the turn-up. What was not given is drawn, alike for the same enquiry."""
    free = sorted(pack.left)
    random.Random(repr(asked)).shuffle(free)
    for mention in asked.cards("theirs"):
        free = [card for card in free if face_of(card) != mention.face]
    if not turn_up and pack.rules.turn_up and asked.stock != 0:
        turn_up = tuple(card for card in free if suit_of(card) == asked.trump)[:1]
    size = len(hand) if hand and asked.stock == 0 else _hand_size(asked, pack.rules)
    hand += tuple(card for card in free if card not in turn_up)[: size - len(hand)]
    pack.left -= {*hand, *turn_up}
    return hand, turn_up


def _history(asked: Enquiry, rules: Rules) -> list[Mentions]:
    typed = [] if rules.from_tricks else asked.declarations(rules)
    return _with_primes(rules, asked.trump, asked.cards("hand"), tuple(typed))


@lru_cache(maxsize=8)
def _with_primes(
    rules: Rules, trump: Trump, hand: Mentions, typed: tuple[Mentions, ...]
) -> list[Mentions]:
    pack = Pack(rules)
    return Holding(pack, trump, pack.take_all(hand)).with_primes(typed, guess_played=True)


def _whole_trick(asked: Enquiry) -> bool:
    """Whether the trick given is one that has been won, and not one to play to."""
    return asked.kind == "trick" or (asked.kind == "declare" and asked.from_tricks)


def _fault(field: str, cause: Message) -> InputError:
    return InputError(say(cause), (field,))


def _take(pack: Pack, asked: Enquiry, field: str) -> Cards:
    try:
        return pack.take_all(asked.cards(field))
    except InputError as error:
        raise InputError(error.cause, (field,)) from None


def _before_drawing(asked: Enquiry, rules: Rules) -> bool:
    waits = rules.declare_when == "after-win" and (asked.stock != 0 or rules.declare_late)
    return waits and asked.asks_when(rules) and asked.moment == "won"


def _hand_size(asked: Enquiry, rules: Rules) -> int:
    return rules.hand - 1 if _before_drawing(asked, rules) else rules.hand


def _check_sizes(asked: Enquiry, rules: Rules) -> None:
    held, size = len(asked.cards("hand")), _hand_size(asked, rules)
    if held > rules.hand:
        raise _fault("hand", message("referee.cause.long_hand", size=rules.hand))
    if held > size:
        raise _fault("hand", message("referee.cause.drawn", size=size))
    played, most = len(asked.cards("trick")), max(rules.players)
    if asked.kind in ("play", "position") and played >= most:
        too_many = "referee.cause.one_before" if most == 2 else "referee.cause.many_before"
        raise _fault("trick", message(too_many, most=most - 1))
    if played > most:
        raise _fault("trick", message("referee.cause.long_trick", most=most))


def _turn_up(pack: Pack, trump: Trump, named: Cards) -> Card:
    """The one named, or else a low trump to stand in for it."""
    if len(named) > 1:
        raise _fault("turn_up", message("referee.cause.two_turn_ups"))
    if named and suit_of(named[0]) != trump:
        raise _fault("turn_up", message("referee.cause.plain_turn_up", card=named[0], trump=trump))
    if named:
        return named[0]
    next_lowest = pack.rules.low + 1
    stand_in = min(
        pack.left, key=lambda c: (suit_of(c) != trump, abs(rank_of(c) - next_lowest), -c)
    )
    pack.left.remove(stand_in)
    return stand_in


def _fair_shares(state: State) -> dict[str, int]:
    """By seat's name: the past tricks, shared as evenly as the cards face up allow."""
    tricks = [ceil(len(seat.won) / len(state.seats)) for seat in state.seats]
    past = len(state.buried + state.gone) + sum(len(seat.won) for seat in state.seats)
    needed = [len(seat.melds) + (i == state.leader) for i, seat in enumerate(state.seats)]
    for _ in range(past // len(tricks) - sum(tricks)):
        short = (seat for seat in range(len(tricks)) if tricks[seat] < needed[seat])
        tricks[
            next(short, tricks.index(min(tricks))) if tricks[state.leader] else state.leader
        ] += 1
    return dict(zip(state.seating.names, tricks, strict=True))
