"""What a code holds: the table that a file would, and the sender's additions under `[sent]`."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from tutor.engine import InputError, Rules, State
from tutor.engine.cards import codes, in_order
from tutor.engine.notation import read_mentions
from tutor.fields import Fields, as_number
from tutor.formats.codes import envelope
from tutor.formats.codes.packing import written
from tutor.formats.positions import Position, position_table, read_position, read_rules
from tutor.formats.records import Deal, is_record, record_table
from tutor.games import Game, game_of, load_game
from tutor.players.roster import NAMES
from tutor.strings import printable

Kind: TypeAlias = Literal["rules", "position", "puzzle", "record", "challenge", "reply"]

LONGEST_NOTE = 280
LONGEST_POSITION = 300
"""In characters, without a note. Only eight packs come near it."""
_LARGEST_SEED = 2**48
_IN_ORDER = ("turn_up", "stock", "trick", "removed", "hand", "known")
_IN_ANY_ORDER = ("played", "won", "open")


class Parcel(NamedTuple):
    """A *challenge* is a deal for a friend to play too. A *reply* has both people's actions."""

    table: dict[str, Any]
    note: str = ""
    name: str = ""
    """Of the house rules."""
    opponent: str = ""
    """In a challenge: the computer player, the `seed` of its chance choices, and the `seat`."""
    seed: int = 0
    seat: int = 0
    reply: tuple[str, ...] = ()

    @property
    def kind(self) -> Kind:
        if is_record(self.table):
            return "reply" if self.reply else "challenge" if self.opponent else "record"
        if "question" in self.table:
            return "puzzle"
        return "rules" if self.table.keys() <= {"game", "options"} else "position"

    @property
    def game(self) -> Game:
        game = game_of(read_rules(Fields(self.table)))
        return game.called(self.name) if self.name and game.switched else game

    def code(self) -> str:
        """Raises `InputError` if there is too much in it."""
        sent = {key: value for key, value in self._asdict().items() if value and key != "table"}
        return envelope.seal(self.table | ({"sent": sent} if sent else {}), self.game.rules.packs)

    def with_note(self, typed: str) -> "Parcel":
        """A note is one line of plain text."""
        note = " ".join(printable(typed).split())
        if len(note) > LONGEST_NOTE:
            raise InputError(f"A note can have at most {LONGEST_NOTE} characters.")
        return self._replace(note=note)


def read_parcel(text: str) -> Parcel:
    """From a code, a link or a message. The table is checked only when it is read in turn."""
    fields = Fields(envelope.unseal(text))
    sent = fields.table("sent")
    sent.only(Parcel._fields[1:])
    parcel = Parcel(
        {key: value for key, value in fields.values.items() if key != "sent"},
        name=" ".join(sent.text("name", "").split())[:60],
        opponent=sent.word("opponent", NAMES) if "opponent" in sent else "",
        seed=sent.number("seed", 0, high=_LARGEST_SEED),
        seat=sent.number("seat", 0),
        reply=tuple(sent.texts("reply")),
    )
    return parcel.with_note(sent.text("note", ""))


def of_rules(game: Game) -> Parcel:
    return Parcel(_rule_keys(game), name=_own_name(game.rules))


def of_position(position: Position) -> Parcel:
    """Only what the position gives: other hands and the stock's order stay unknown."""
    return of_table(_table_of(position))


def of_table(table: Mapping[str, Any]) -> Parcel:
    """A position or a puzzle, however it was spelt. Raises `InputError` if it is impossible."""
    fields = Fields(table)
    position = read_position(fields, extra=fields.values if "question" in fields else ())
    state = position.state
    tidied = _rule_keys(game_of(state.rules))
    for key in (key for key in fields.values if key not in ("game", "options")):
        if key in state.seating.names:
            seat = fields.table(key)
            tidied[key] = {each: _tidied(seat, each) for each in seat.values}
        else:
            tidied[key] = _tidied(fields, key)
    parcel = Parcel(tidied)
    if parcel.kind == "position" and len(parcel.code()) > LONGEST_POSITION:
        return Parcel(_table_of(position._replace(state=_without_spent_melds(state))))
    return parcel


def _table_of(position: Position) -> dict[str, Any]:
    return position_table(position.state, position.given, stock=position.stock_given)


def _without_spent_melds(state: State) -> State:
    """A declaration whose cards have all been played no longer bears on the play."""
    seats = (
        seat._replace(melds=tuple(each for each in seat.melds if {*each.cards} & {*seat.hand}))
        for seat in state.seats
    )
    return state if state.rules.from_tricks else state._replace(seats=tuple(seats))


def of_deals(deals: Sequence[Deal]) -> Parcel:
    return Parcel(record_table(deals), name=_own_name(deals[0].start.rules))


def _rule_keys(game: Game) -> dict[str, Any]:
    return {"game": game.id} | ({"options": game.options} if game.options else {})


def _own_name(rules: Rules) -> str:
    """Empty unless somebody has named these rules."""
    usual = load_game(rules.id).name
    return "" if rules.name == usual or rules.name.endswith("(house rules)") else rules.name


def _tidied(fields: Fields, key: str) -> Any:
    """The value in the spelling that packs smallest."""
    value = fields.raw(key)
    if key in ("stock", "score", "tricks", "chips", "streak") and as_number(value) is not None:
        return as_number(value)
    if key == "declared":
        return [written(read_mentions(each)) for each in fields.items(key)]
    if key in _IN_ANY_ORDER:
        return codes(in_order(each.face for each in fields.mentions(key)))
    return written(fields.mentions(key)) if key in _IN_ORDER else value
