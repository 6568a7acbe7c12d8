"""Positions to and from TOML tables."""

from collections.abc import Collection, Mapping, Sequence
from itertools import takewhile
from typing import Any

from tutor.engine.cards import (
    SUIT_LETTERS,
    Card,
    Cards,
    Trump,
    code,
    codes,
    face_of,
    in_order,
    rank_of,
    suit_of,
)
from tutor.engine.deal import full_stock, spare_sevens
from tutor.engine.errors import InputError
from tutor.engine.notation import Mention, read_card
from tutor.engine.open_cards import open_cards
from tutor.engine.rules import Rules
from tutor.engine.state import Meld, Seat, Seating, State
from tutor.fields import Fields
from tutor.formats.card_placement import Pack, declared_copies
from tutor.formats.position_reader import NO_TRUMPS, build_position
from tutor.formats.position_reader import Position as Position  # Others import it from here.
from tutor.games import DEFAULT_GAME, game_of, load_game, with_options


def read_position(table: Mapping[str, Any] | Fields, extra: Collection[str] = ()) -> Position:
    """The position in a table. `extra` names other keys that may stand beside it."""
    fields = table if isinstance(table, Fields) else Fields(table)
    return build_position(read_rules(fields), fields, extra)


def read_rules(fields: Fields) -> Rules:
    """The rules that a table's `game` and `options` ask for."""
    name, options = fields.text("game", DEFAULT_GAME), fields.table("options")
    try:
        game = load_game(name)
    except InputError as error:
        raise fields.error("game", f"{error.cause} House rules go under [options].") from None
    with fields.at("options"):
        return with_options(game.id, options.values).rules


def ready_to_declare(rules: Rules, trump: Trump, faces: Cards) -> State:
    """A state in which the mover holds these cards, unused, at a moment to declare."""
    pack = Pack(rules)
    held = [pack.take(face) for face in faces]
    after_win = rules.declare_when == "after-win"
    size = rules.hand - after_win
    if len(held) > size:
        raise InputError(f"a player about to declare holds only {size} cards, not {len(held)}")
    table: dict[str, Any] = {"phase": "declare" if after_win else "play"}
    if rules.turn_up:
        table["turn_up"] = code(pack.take_turn_up(trump or 0))
    else:
        table |= {"trump": _written(trump), "stock": full_stock(rules)}
    padding = sorted(pack.left, key=lambda card: (suit_of(card) == trump, rank_of(card), card))
    table["south"] = {"hand": codes([*held, *padding][:size])}
    return build_position(rules, Fields(table)).state


def position_table(
    state: State, hands: Collection[int] | None = None, *, stock: bool = True
) -> dict[str, Any]:
    """A state that is not over, as a table that `read_position` reads back.

    Only the `hands` of these seats are written (by default all). Without `stock`, the stock is
    written as a count.
    """
    rules, names = state.rules, state.seating.names
    spare = len(spare_sevens(rules, len(names)))
    table: dict[str, Any] = {"game": rules.id}
    if names != Seating().names:
        table["seats"] = list(names)
    if state.seating.paired:
        table["pairs"] = [
            [names[seat] for seat in pair]
            for pair in dict.fromkeys(map(state.seating.allies, range(len(names))))
        ]
    if state.turn_up is None:
        table["trump"] = _written(state.trump)
    else:
        table["turn_up"] = code(state.turn_up)
    if not state.stock_gone:
        table["stock"] = codes(state.stock) if stock else len(state.stock)
    optional = {
        "to_move": names[state.to_move],
        "phase": state.phase != "play" and state.phase,
        "passed": state.passed,
        "trick": codes(state.trick),
        "dealer": state.dealer != (state.leader - 1) % len(names) and names[state.dealer],
        "streak": bool(rules.last_tricks) and state.streak,
        "removed": codes(state.gone[:spare]),
        "played": codes(in_order(state.gone[spare:])),
        "options": game_of(rules).options,
    }
    table |= {key: value for key, value in optional.items() if value}
    for index, seat in enumerate(state.seats):
        table[names[index]] = _seat_table(state, seat, hands is None or index in hands)
    return table


def with_turn_up_buried(table: Mapping[str, Any]) -> dict[str, Any]:
    """A position for rules that turn no card up: that card goes to the bottom of the stock."""
    keys = dict(table)
    if card := keys.pop("turn_up", None):
        stock = keys["stock"]
        keys["stock"] = stock + 1 if isinstance(stock, int) else f"{stock} {card}"
        keys["trump"] = _written(suit_of(read_card(card)))
    return keys


def _written(trump: Trump) -> str:
    return NO_TRUMPS if trump is None else SUIT_LETTERS[trump]


def _seat_table(state: State, seat: Seat, shown: bool) -> dict[str, Any]:
    laid = open_cards(state.rules, state.trump, seat.won)
    here = {*seat.hand, *laid}

    def name(card: Card, earlier: Sequence[Meld], among: Cards) -> str:
        before = list(takewhile(card.__ne__, declared_copies(earlier, face_of(card))))
        return Mention(face_of(card), 0 if set(before) <= set(among) else len(before)).written

    declared = []
    for index, meld in enumerate(seat.melds):
        words = {card: name(card, seat.melds[:index], meld.cards) for card in meld.cards}
        declared.append(" ".join(w if c in here else f"({w})" for c, w in words.items()))
    face_up = {card for meld in seat.melds for card in meld.cards}
    table = {
        "hand": shown and codes(in_order(seat.hand)),
        "declared": declared,
        "known": " ".join(name(card, seat.melds, ()) for card in seat.known if card not in face_up),
        "open": codes(in_order(laid)),
        "won": codes(in_order(card for card in seat.won if card not in laid)),
        "tricks": seat.tricks * len(state.seats) != len(seat.won) and seat.tricks,
        "score": seat.score,
        "chips": seat.chips,
        "bonuses": list(seat.bonuses),
    }
    return {key: value for key, value in table.items() if value or (key == "hand" and shown)}
