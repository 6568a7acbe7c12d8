"""Records of deals and whole games: writing them, and playing them back."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from tutor.engine import PASS, Action, InputError, Rules, State, apply, write_action
from tutor.engine.deal import carry_over, full_stock, open_deal
from tutor.engine.errors import quoted
from tutor.engine.notation import read_request
from tutor.engine.verdicts import ask_openly
from tutor.fields import Fields
from tutor.formats.parsing import Document, load_toml
from tutor.formats.positions import Position, position_table, read_position
from tutor.games import rules_in_force
from tutor.text import say

MOST_ACTIONS = 1_000
"""In one deal. A deal of Bezique has fewer than 100, and one with eight packs about 400."""
MOST_DEALS = 1_000

_SHARED_KEYS = ("game", "options", "seats", "pairs")
_CACHED_EVERY = 16


class Deal(NamedTuple):
    """A starting state, with any opening bonuses scored, and the legal actions that followed."""

    start: State
    actions: tuple[Action, ...] = ()

    def states(self) -> Iterator[State]:
        """The start, and the state after each action."""
        state = self.start
        yield state
        for action in self.actions:
            state = apply(state, action)
            yield state

    @property
    def end(self) -> State:
        *_, last = self.states()
        return last


class Replay(NamedTuple):
    """A record, played as far as the rules allow."""

    deals: tuple[Deal, ...]
    fault: InputError | None = None
    """The first thing in it that the rules refuse."""
    rule: str = ""
    """The key of the rule that refuses it."""

    def legal_deals(self) -> tuple[Deal, ...]:
        """The deals of a record that the rules allow throughout. Any other raises its fault."""
        if self.fault:
            raise self.fault
        return self.deals


def is_record(table: Mapping[str, Any]) -> bool:
    return any(key in Fields(table) for key in ("actions", "deal"))


def load_record(path: str | Path) -> Replay:
    return replay_document(load_toml(path))


def load_position(path: str | Path) -> Position:
    """The position in a file, or the one that a record reaches."""
    document = load_toml(path)
    with document.located():
        if not is_record(document.table):
            return read_position(document.table)
        state = read_record(document.table).legal_deals()[-1].end
    return Position(state, frozenset(range(len(state.seats))), stock_given=True)


def replay_document(document: Document) -> Replay:
    """Play a record back. One that cannot be read at all raises `InputError`."""
    with document.located():
        replay = read_record(document.table)
    return replay._replace(fault=replay.fault and document.locate(replay.fault))


def read_record(table: Mapping[str, Any]) -> Replay:
    written: list[tuple[Fields, State, list[str]]] = []
    for fields in _deal_tables(table):
        if written and "to_move" not in fields:
            before = written[-1][1]
            fields.values["to_move"] = before.seating.names[(before.dealer + 2) % len(before.seats)]
        written.append((fields, _start(fields), _actions(fields)))
    deals: list[Deal] = []
    state = None
    for fields, start, actions in written:
        if state is not None:
            if cause := _break_between(state, start, fields):
                return Replay(tuple(deals), InputError(cause, fields.place), "game_end")
            start = carry_over(state, start)
        if _is_fresh(start) and fields.flag("fresh", True):
            start = open_deal(start)
        state, done = start, []
        for index, text in enumerate(actions):
            while state.phase == "declare" and read_request(text).kind == "play":
                state = apply(state, PASS)
                done.append(PASS)
            verdict = ask_openly(state, text, range(len(state.seats)))
            if verdict.action is None:
                who = "" if state.over else f" by {state.seating.names[state.to_move]}"
                cause = f"{quoted(text)}{who} is not allowed. {say(verdict)}"
                fault = InputError(cause, (*fields.place, "actions", index))
                return Replay((*deals, Deal(start, tuple(done))), fault, verdict.rule)
            state = apply(state, verdict.action)
            done.append(verdict.action)
        deals.append(Deal(start, tuple(done)))
    return Replay(tuple(deals))


def _deal_tables(table: Mapping[str, Any]) -> list[Fields]:
    """Each deal's table. Keys above a `[[deal]]` list hold for every deal."""
    fields = Fields(table)
    if "deal" not in fields:
        return [fields]
    fields.only([*_SHARED_KEYS, "deal"])
    if not 0 < len(fields.items("deal")) <= MOST_DEALS:
        raise fields.error("deal", f"a game must have from 1 to {MOST_DEALS} deals")
    shared = {key: value for key, value in fields.values.items() if key != "deal"}
    return [Fields(shared | deal.values, deal.place) for deal in fields.tables("deal")]


def _start(fields: Fields) -> State:
    position = read_position(fields, extra=("actions", "fresh"))
    for seat, name in enumerate(position.state.seating.names):
        if seat not in position.given:
            raise fields.error(name, f"a record needs every hand, and {name}'s is not given")
    if not position.stock_given:
        raise fields.error("stock", "a record needs the stock's cards, top first, not a count")
    return position.state


def _actions(fields: Fields) -> list[str]:
    if len(fields.items("actions")) > MOST_ACTIONS:
        raise fields.error("actions", f"there are more than the limit of {MOST_ACTIONS} actions")
    actions = fields.texts("actions")
    for index, text in enumerate(actions):
        with fields.at("actions", index):
            read_request(text)
    return actions


def _is_fresh(state: State) -> bool:
    untouched = (
        not state.trick and state.phase != "declare" and not any(s.melds for s in state.seats)
    )
    return untouched and len(state.stock) == full_stock(state.rules, len(state.seats))


def _break_between(before: State, start: State, fields: Fields) -> str | None:
    """Why a deal cannot follow the one that ended in `before`, if it cannot."""
    names = before.seating.names
    if (start.rules, start.seating) != (before.rules, before.seating):
        return "every deal of a game must have the same rules and seats"
    if not before.over:
        return "the deal before this one is not finished"
    if before.winners and before.rules.target:
        return "the game was already won in the deal before this one"
    if start.dealer != (before.dealer + 1) % len(names):
        leader = names[(before.dealer + 2) % len(names)]
        return f"the deal passes round, so {leader} should lead in this deal"
    for name, stated, carried in zip(
        names, start.scores, carry_over(before, start).scores, strict=True
    ):
        if "score" in fields.table(name) and stated != carried:
            return f"{name} starts this deal with {carried} from the deals before, not {stated}"
    return None


def record_text(deals: Sequence[Deal]) -> str:
    """Deals as a file, with every rule in force written out.

    A game is saved after every action, so the parts that do not change are written only once.
    """
    first, several = _deal_table(deals[0]), len(deals) > 1
    keys = [key for key in _SHARED_KEYS if key in first] + ([] if several else list(first))
    top = {key: first[key] for key in keys if key != "options"}
    later = map(_deal_text, deals) if several else ()
    return "\n".join([_toml(top), *later, _options_text(deals[0].start.rules)])


def record_table(deals: Sequence[Deal]) -> dict[str, Any]:
    """Deals as a table, with only the rules that differ from the game's own."""
    tables = [_deal_table(deal) for deal in deals]
    if len(tables) == 1:
        return dict(tables[0])
    shared = {key: value for key, value in tables[0].items() if key in _SHARED_KEYS}
    return shared | {"deal": [{k: v for k, v in t.items() if k not in shared} for t in tables]}


def _toml(table: dict[str, Any]) -> str:
    import tomli_w

    return tomli_w.dumps(table)


@lru_cache(maxsize=4)
def _options_text(rules: Rules) -> str:
    return _toml({"options": rules_in_force(rules)})


@lru_cache(maxsize=32)
def _deal_text(deal: Deal) -> str:
    return _toml({"deal": [{k: v for k, v in _deal_table(deal).items() if k not in _SHARED_KEYS}]})


@lru_cache(maxsize=32)
def _deal_table(deal: Deal) -> dict[str, Any]:
    return _start_table(deal.start) | {"actions": list(_written(deal)[0])}


@lru_cache(maxsize=32)
def _written(deal: Deal) -> tuple[tuple[str, ...], State]:
    """The deal's actions as text, and its last state. Recurses so that earlier parts are cached."""
    met = max(len(deal.actions) - 1, 0) // _CACHED_EVERY * _CACHED_EVERY
    written, state = _written(Deal(deal.start, deal.actions[:met])) if met else ((), deal.start)
    for action in deal.actions[met:]:
        written, state = (*written, write_action(state, action)), apply(state, action)
    return written, state


@lru_cache(maxsize=4)
def _start_table(start: State) -> dict[str, Any]:
    dealt = _before_opening(start)
    table = position_table(dealt or start)
    if dealt is None and _is_fresh(start):
        table["fresh"] = False
    return table


def _before_opening(start: State) -> State | None:
    """A fresh deal as it lay before its opening bonuses. None if `start` is not a fresh deal."""
    if not _is_fresh(start):
        return None
    seats = []
    for index, seat in enumerate(start.seats):
        allies = start.seating.allies(index)
        bonus = sum(event.points for event in start.events if event.seat in allies)
        seats.append(seat._replace(score=seat.score - bonus, known=(), bonuses=()))
    dealt = start._replace(seats=tuple(seats), winners=(), phase="play", events=())
    return dealt if open_deal(dealt) == start else None
