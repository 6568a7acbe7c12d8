"""Set deals: a few tricks, with one plan to find.

They are in `set_deals.toml`, which `scripts/mining/set_deals.py` writes.
"""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tutor.analysis.hopes import Hope, hopes
from tutor.analysis.offers import shape_in
from tutor.engine import Action, Meld, Message, State, ask, message, view
from tutor.engine.cards import TEN, Cards, in_order, rank_of, suit_of
from tutor.fields import Fields
from tutor.formats.parsing import Document, load_toml
from tutor.formats.records import Deal, read_record
from tutor.players.tally import totals

FILE = Path(__file__).with_name("set_deals.toml")
LEVELS = (1, 2, 3)
FEWEST_TRICKS, MOST_TRICKS = 4, 10
LEARNER, OPPONENT = 0, 1


class KeyMove(NamedTuple):
    """A decision of the line on which the plan depends."""

    at: int
    """Which of the line's actions it is."""
    tempting: Action
    margin: int
    """The points that `tempting` loses: in long play-outs, or exactly once the stock is gone."""


class SetDeal(NamedTuple):
    id: str
    level: int
    tricks: int
    plan: str
    aim: str
    """The rule of the combination that the plan is about, if it is about one."""
    line: Deal
    """The right line, which carries out the plan."""
    astray: Deal
    """The wrong line: the first key move is missed, and the rest is played well."""
    keys: tuple[KeyMove, ...]

    @property
    def start(self) -> State:
        return self.line.start

    def is_over(self, state: State) -> bool:
        return played_out(self.start, state, self.tricks)


class SetDealEntry(NamedTuple):
    """What a list shows of a deal. It is read without playing the deal."""

    id: str
    level: int
    number: int
    """Within its level."""
    tricks: int
    place: int

    def load(self) -> SetDeal:
        document = _document()
        with document.located():
            return read_set_deal(Fields(document.table).tables("deal")[self.place])


def tricks_between(start: State, state: State) -> int:
    return sum(seat.tricks for seat in state.seats) - sum(seat.tricks for seat in start.seats)


def played_out(start: State, state: State, tricks: int) -> bool:
    """Whether so many tricks have been played, and the winner of the last has declared."""
    return state.over or (state.phase == "play" and tricks_between(start, state) >= tricks)


@cache
def _document() -> Document:
    return load_toml(FILE)


@cache
def set_deals() -> dict[str, SetDealEntry]:
    """By id, in the order in which they are to be played."""
    found: dict[str, SetDealEntry] = {}
    with _document().located():
        for place, table in enumerate(Fields(_document().table).tables("deal")):
            name, level = table.text("id"), table.number("level")
            if name in found:
                raise table.error("id", "an earlier deal has this id")
            number = 1 + sum(each.level == level for each in found.values())
            found[name] = SetDealEntry(name, level, number, table.number("tricks"), place)
    return found


def read_set_deal(table: Fields) -> SetDeal:
    """Raises `InputError` if it is malformed, or if the rules refuse any action in it."""
    table.only(("id", "level", "tricks", "plan", "aim", "line", "astray", "keys", "position"))
    position = table.table("position").values
    line, astray = (_played(table, key, position) for key in ("line", "astray"))
    states = list(line.states())
    keys = []
    for key in table.tables("keys"):
        at = key.number("at", high=len(line.actions) - 1)
        if (tempting := ask(states[at], key.text("tempting")).action) is None:
            raise key.error("tempting", "the rules do not allow this")
        keys.append(KeyMove(at, tempting, key.number("margin")))
    return SetDeal(
        id=table.text("id"),
        level=table.number("level", low=min(LEVELS), high=max(LEVELS)),
        tricks=table.number("tricks", low=FEWEST_TRICKS, high=MOST_TRICKS),
        plan=table.word("plan", PLANS),
        aim=table.text("aim", ""),
        line=line,
        astray=astray,
        keys=tuple(keys),
    )


def _played(table: Fields, key: str, position: Mapping[str, Any]) -> Deal:
    with table.at("position"):
        replay = read_record({**position, "actions": table.text(key).split(", ")})
    if replay.fault:
        raise table.error(key, replay.fault.cause)
    return replay.deals[0]


# The plan, read off the position and the two lines of play


def plan_of(deal: SetDeal) -> Message | None:
    """The plan in a sentence. None if the cards do not bear it out."""
    mine, theirs = gained(deal.line)
    mine_astray, theirs_astray = gained(deal.astray)
    return PLANS[deal.plan](deal) if mine - theirs > mine_astray - theirs_astray else None


def carried_out(deal: SetDeal, played: Deal) -> bool:
    """Whether a learner's line did what the plan is for, by whatever cards."""
    if deal.plan == "stop":
        return not _count(played, OPPONENT, deal.aim)
    if deal.aim:
        return _count(played, LEARNER, deal.aim) >= _count(deal.line, LEARNER, deal.aim)
    if deal.plan == "order":
        first, later = deal.line.actions[0], deal.keys[0].tempting
        wanted = (shape_in(deal.start, action).rule for action in (first, later))
        return all(_count(played, LEARNER, rule) for rule in wanted)
    return len(_brisques(played)) >= len(_brisques(deal.line))


def gained(line: Deal) -> tuple[int, int]:
    """The learner's points and the opponent's over a line, with the cards won counted at once."""
    before, after = totals(line.start), totals(line.end)
    return after[LEARNER] - before[LEARNER], after[OPPONENT] - before[OPPONENT]


def declared(line: Deal, seat: int) -> list[Meld]:
    """The combinations of more than one card, in order."""
    return [
        Meld(shape_in(state, action), action.cards)
        for state, action in zip(line.states(), line.actions, strict=False)
        if state.to_move == seat and action.kind == "declare" and len(action.cards) > 1
    ]


def _count(line: Deal, seat: int, rule: str) -> int:
    return sum(meld.shape.rule == rule for meld in declared(line, seat))


def _brisques(line: Deal) -> Cards:
    won = line.end.seats[LEARNER].won[len(line.start.seats[LEARNER].won) :]
    return tuple(card for card in won if line.start.rules.card_points[rank_of(card)])


def _fulfilled(deal: SetDeal) -> Hope | None:
    """The combination begun at the start that the right line scores and the wrong one does not."""
    if _count(deal.line, LEARNER, deal.aim) <= _count(deal.astray, LEARNER, deal.aim):
        return None
    made = [meld for meld in declared(deal.line, LEARNER) if meld.shape.rule == deal.aim]
    begun = (hope for hope in hopes(view(deal.start), LEARNER) if hope.begun)
    aimed = (hope for hope in begun if hope.shape.rule == deal.aim)
    return next((h for h in aimed if any(set(h.held) <= set(m.cards) for m in made)), None)


def _build(deal: SetDeal) -> Message | None:
    if (hope := _fulfilled(deal)) is None or not hope.missing:
        return None
    return message("set_deal.plan.build", shape=hope.shape, held=in_order(hope.held))


def _choose(deal: SetDeal) -> Message | None:
    hope, first = _fulfilled(deal), deal.line.actions[0]
    if hope is None or first.kind != "play" or deal.keys[0].tempting.cards[0] not in hope.held:
        return None
    others = (h for h in hopes(view(deal.start), LEARNER) if h.begun and h.shape.rule != deal.aim)
    if (lesser := next((h for h in others if first.cards[0] in h.held), None)) is None:
        return None
    held = in_order(hope.held)
    return message("set_deal.plan.choose", shape=hope.shape, held=held, lesser=lesser.shape)


def _cash(deal: SetDeal) -> Message | None:
    if (hope := _fulfilled(deal)) is None or hope.missing:
        return None
    return message("set_deal.plan.cash", shape=hope.shape, tricks=deal.start.draws_left)


def _order(deal: SetDeal) -> Message | None:
    melds, tempting = declared(deal.line, LEARNER), deal.keys[0].tempting
    if not (deal.line.actions[0].kind == tempting.kind == "declare" and melds):
        return None
    waits = shape_in(deal.start, tempting)
    if waits not in (meld.shape for meld in melds[1:]) or waits.rule == melds[0].shape.rule:
        return None
    return message("set_deal.plan.order", first=melds[0].shape, later=waits)


def _stop(deal: SetDeal) -> Message | None:
    if _count(deal.line, OPPONENT, deal.aim) or not _count(deal.astray, OPPONENT, deal.aim):
        return None
    feared = (h for h in hopes(view(deal.start), OPPONENT) if h.held and h.shape.rule == deal.aim)
    if (hope := next(feared, None)) is None or not deal.line.end.stock_gone:
        return None
    held, tricks = in_order(hope.held), deal.start.draws_left
    return message("set_deal.plan.stop", shape=hope.shape, held=held, tricks=tricks)


def _tens(deal: SetDeal) -> Message | None:
    steps = zip(deal.line.states(), deal.line.actions, strict=False)
    played = {card for state, action in steps if state.to_move == LEARNER for card in action.cards}
    tens = [card for card in _brisques(deal.line) if rank_of(card) == TEN and card in played]
    plain = tuple(card for card in tens if suit_of(card) != deal.start.trump)
    return message("set_deal.plan.tens", cards=plain) if len(plain) > 1 else None


def _last_tricks(deal: SetDeal) -> Message | None:
    start, won = deal.start, _brisques(deal.line)
    if not deal.line.end.over or len(won) <= len(_brisques(deal.astray)):
        return None
    live = (*start.stock, *start.trick, *(card for seat in start.seats for card in seat.hand))
    live += () if start.turn_up is None else (start.turn_up,)
    left = sum(bool(start.rules.card_points[rank_of(card)]) for card in live)
    code = "set_deal.plan.prepare" if deal.plan == "prepare" else "set_deal.plan.ending"
    return message(code, won=len(won), left=left)


PLANS: dict[str, Callable[[SetDeal], Message | None]] = {
    "build": _build,
    "choose": _choose,
    "cash": _cash,
    "order": _order,
    "stop": _stop,
    "tens": _tens,
    "prepare": _last_tricks,
    "ending": _last_tricks,
}
