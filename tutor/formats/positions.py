"""Positions to and from TOML tables."""

from collections.abc import Collection, Mapping
from typing import Any

from tutor.engine.cards import (
    SEVEN,
    SUIT_LETTERS,
    Card,
    Cards,
    Face,
    Suit,
    code,
    codes,
    face_of,
    in_order,
    rank_of,
    suit_of,
    twin_of,
)
from tutor.engine.deal import spare_sevens
from tutor.engine.errors import InputError
from tutor.engine.fields import Fields
from tutor.engine.rules import Rules
from tutor.engine.state import Seat, Seating, State
from tutor.formats.placing import Pack
from tutor.formats.position_reader import POSITION_KEYS, Position, build_position
from tutor.games import DEFAULT_GAME, game_of, load_game, with_options

__all__ = [
    "POSITION_KEYS",
    "Position",
    "position_table",
    "read_position",
    "read_rules",
    "ready_to_declare",
]


def read_position(table: Mapping[str, Any] | Fields, extra: Collection[str] = ()) -> Position:
    """The position in a table. `extra` names other keys that may stand beside it."""
    fields = table if isinstance(table, Fields) else Fields(table)
    return build_position(read_rules(fields), fields, extra)


def read_rules(fields: Fields) -> Rules:
    """The rules that a table's `game` and `options` ask for."""
    name, options = fields.text("game", DEFAULT_GAME), fields.table("options")
    with fields.at("game"):
        game = load_game(name)
    with fields.at("options"):
        return with_options(game.id, options.values).rules


def ready_to_declare(rules: Rules, trump: Suit, faces: Cards) -> State:
    """A state in which the mover holds these cards, unused, at a moment to declare."""
    pack = Pack(rules)
    held = [pack.take(face) for face in faces]
    after_win = rules.declare_when == "after-win"
    size = rules.hand - after_win
    if len(held) > size:
        raise InputError(f"a player about to declare holds only {size} cards, not {len(held)}")
    # The turn-up is a trump that is not the seven, so that an exchange can be asked about.
    trumps = sorted(
        (c for c in pack.left if suit_of(c) == trump), key=lambda c: (rank_of(c) == SEVEN, c)
    )
    if not trumps:
        raise InputError("one trump must be left for the turn-up")
    pack.left.remove(trumps[0])
    padding = sorted(pack.left, key=lambda card: (suit_of(card) == trump, rank_of(card), card))
    table = {
        "turn_up": code(trumps[0]),
        "phase": "declare" if after_win else "play",
        "south": {"hand": codes([*held, *padding][:size])},
    }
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
        table["trump"] = SUIT_LETTERS[state.trump]
    else:
        table["turn_up"] = code(state.turn_up)
        table["stock"] = codes(state.stock) if stock else len(state.stock)
    optional = {
        "to_move": names[state.to_move],
        "phase": state.phase != "play" and state.phase,
        "trick": codes(state.trick),
        "dealer": state.dealer != (state.leader - 1) % len(names) and names[state.dealer],
        "streak": bool(rules.last_tricks) and state.streak,
        "removed": codes(state.gone[:spare]),
        "played": codes(in_order(state.gone[spare:])),
        "options": game_of(rules).options,
    }
    table |= {key: value for key, value in optional.items() if value}
    for index, seat in enumerate(state.seats):
        table[names[index]] = _seat_table(seat, hands is None or index in hands, len(names))
    return table


def _seat_table(seat: Seat, shown: bool, players: int) -> dict[str, Any]:
    first: dict[Face, Card] = {}

    def name(card: Card, among: Cards) -> str:
        other = first.get(face_of(card), card) != card and twin_of(card) not in among
        return code(card) + "'" * other

    declared = []
    for meld in seat.melds:
        words = []
        for card in meld.cards:
            first.setdefault(face_of(card), card)
            word = name(card, meld.cards)
            words.append(word if card in seat.hand else f"({word})")
        declared.append(" ".join(words))
    face_up = {card for meld in seat.melds for card in meld.cards}
    table = {
        "hand": shown and codes(in_order(seat.hand)),
        "declared": declared,
        "known": " ".join(name(card, ()) for card in seat.known if card not in face_up),
        "won": codes(in_order(seat.won)),
        "tricks": seat.tricks * players != len(seat.won) and seat.tricks,
        "score": seat.score,
        "chips": seat.chips,
        "bonuses": list(seat.bonuses),
    }
    return {key: value for key, value in table.items() if value or (key == "hand" and shown)}
