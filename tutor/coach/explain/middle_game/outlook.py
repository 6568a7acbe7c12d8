"""The parts of a hint that are about the position: the hand's plan, and the opponent's threat."""

from tutor.analysis.hopes import Hope, dead_hopes, having_declared, hopes, hopes_without
from tutor.analysis.sameness import identity
from tutor.coach.explain.middle_game.situation import (
    PLENTY,
    REAL_THREAT,
    STILL_HELD,
    Situation,
    chance_to_score,
    situation_of,
)
from tutor.coach.explain.middle_game.won_cards import nearest
from tutor.coach.explain.wording import card_names
from tutor.coach.phrases import odds
from tutor.engine import Action, Meld, Message, View, message
from tutor.engine.cards import face_of, in_order, rank_of
from tutor.engine.shapes import shape_of
from tutor.players.appraisal import is_free
from tutor.players.odds import Chances
from tutor.players.tally import THEIR

MOST_NAMED = 3
WORTH_A_PLAN = 6
"""The points that a combination must promise to be called a plan."""
CLOSING = 3
"""With so few tricks left to declare in, a combination is given up for lack of time."""
WELL_BELOW = 0.2
"""A chance of scoring is told if it is so far under the chance of the draw."""
LARGE = 80
"""The least points of a combination that is not left waiting, and whose death is news."""


def plan(seen: View, action: Action, counted: Chances) -> tuple[Message, ...]:
    """What waits to be declared, and what the hand plays for, once `action` is taken.

    `counted` has the chances of scoring, where the coach has learned them.
    """
    at = situation_of(seen)
    if seen.rules.from_tricks:
        return _open_cards(at, seen.seat)
    after = _hopes_after(at, action)
    waiting, ready = _waiting(at, action, after), at.ready()

    def promise(hope: Hope) -> float:
        by_the_cards = hope.worth * STILL_HELD ** len(hope.missing)
        chance = chance_to_score(hope, counted)
        return by_the_cards if chance is None else (by_the_cards + chance * hope.shape.points) / 2

    aim = max(filter(_is_a_plan, after), key=promise, default=None)
    if aim and waiting and ready and promise(aim) < ready.worth / 2:
        aim = None
    harmed = _harmed(at, action, after)
    if aim and (before := harmed.get(identity(aim.shape))):
        how = "one" if len(aim.missing) == 1 else "both"
        slots = {"shape": aim.shape, "lacks": _lacks(aim), "odds": odds(aim.chance)}
        if not aim.by_exchange:
            verb = "set_back" if before.missing else "broken"
            return tuple(filter(None, (waiting, message(f"plan.then.{verb}.{how}", **slots))))
    goal = aim and _aim(at, aim, chance_to_score(aim, counted))
    return tuple(filter(None, (waiting, goal)))


def _open_cards(at: Situation, seat: int) -> tuple[Message, ...]:
    """What the cards that `seat` has won are nearest to, and whether the mover holds the rest."""
    if not (hope := nearest(at, seat)):
        return ()
    kind = rank_of if hope.any_suit else face_of
    mine = in_order({face_of(c) for c in at.seen.hand if kind(c) in map(kind, hope.missing)})
    slots = {"shape": hope.shape, "held": in_order(hope.held), "lacks": _lacks(hope), "mine": mine}
    name, how = at.seen.seating.titles()[seat], "held" if mine else "out"
    code = f"plan.open.{how}" if seat == at.seen.seat else f"threat.open.{how}"
    return (message(code, opponent=name, live=hope.live, **slots),)


def _harmed(at: Situation, action: Action, after: tuple[Hope, ...]) -> dict[object, Hope]:
    """The hopes, as they stand now, that the card played leaves further off."""
    if action.kind != "play" or at.too_late:
        return {}
    left = {identity(hope.shape): len(hope.missing) for hope in after}
    return {
        identity(hope.shape): hope
        for hope in at.hopes
        if action.cards[0] in hope.held and left.get(identity(hope.shape)) != len(hope.missing)
    }


def _is_a_plan(hope: Hope) -> bool:
    near = 0 < len(hope.missing) <= min(len(hope.held), 2)
    return near and hope.worth >= WORTH_A_PLAN and hope.chance >= 0.1


def _hopes_after(at: Situation, action: Action) -> tuple[Hope, ...]:
    seen = at.seen
    if action.kind == "play":
        return hopes_without(seen, action.cards[0])
    if action.kind == "declare" and (shape := shape_of(at.rules, seen.trump, action.cards)):
        return hopes(having_declared(seen, Meld(shape, action.cards)), seen.seat)
    return at.hopes


def _aim(at: Situation, hope: Hope, to_score: float | None) -> Message:
    slots = {"shape": hope.shape, "live": hope.live, "odds": odds(hope.chance)}
    if hope.by_exchange:
        how = "only" if len(hope.missing) == 1 else "and_more"
        return message(f"plan.turn_up.{how}", turn_up=at.seen.turn_up, low=at.rules.low, **slots)
    lacks = _lacks(hope)
    many = "one" if len(hope.missing) == 1 else "both"
    if to_score is not None and to_score <= hope.chance - WELL_BELOW:
        # A small count is too rough to put a figure on.
        scored = odds(to_score) if to_score >= hope.chance / 3 else message("plan.far_less")
        return message(f"plan.scored.{many}", lacks=lacks, scored=scored, **slots)
    return message(f"plan.drawn.{many}", lacks=lacks, **slots)


def _lacks(hope: Hope) -> Message:
    if not hope.any_suit:
        twins = len(hope.missing) == 2 and len(set(hope.missing)) == 1
        how = "twins" if twins else "each"
        return message(f"plan.lacks.cards.{how}", cards=hope.missing, card=hope.missing[0])
    how = "one" if len(hope.missing) == 1 else "more"
    return message(f"plan.lacks.{how}", rank=rank_of(hope.missing[0]), count=len(hope.missing))


def _waiting(at: Situation, action: Action, after: tuple[Hope, ...]) -> Message | None:
    left, tricks = [hope.shape for hope in after if not hope.missing], at.tricks_left
    if left:
        how = _can_it_wait(at, action, left[0].points)
    elif (ready := at.ready()) and action.kind == "play":
        late = at.must_win_to_declare and tricks <= CLOSING
        left, how = [ready.shape], "given_up.late" if late else "given_up.early"
        if at.too_late:
            how = "given_up.anyway"
    else:
        return None
    names = tuple(message("plan.named", shape=shape) for shape in left[:MOST_NAMED])
    return message(f"plan.waiting.{how}", shapes=names, tricks=tricks, later=tricks - 1)


def _can_it_wait(at: Situation, action: Action, points: int) -> str:
    if at.rules.declare_when != "after-win":
        return "own_turn"
    if at.seen.phase == "declare":
        if is_free(at.state, action):
            return "at_once"
        if not at.tricks_left:
            return "no_time"
        return "next.plenty" if at.tricks_left >= PLENTY else "next.few"
    time = "plenty" if at.tricks_left > PLENTY else "few"
    if action.kind != "play":
        return f"later.{time}" if at.tricks_left > 1 else "last_chance"
    card = action.cards[0]
    if at.tricks_left <= 1:
        return "lost" if at.seen.trick and not at.takes(card) else "last_chance"
    if at.takes(card) or (at.is_strong(card) and not at.seen.trick):
        return "now.large" if points >= LARGE and time == "plenty" else f"now.{time}"
    return f"later.{time}"


def threat(seen: View, counted: Chances) -> tuple[Message, ...]:
    """The worst that the opponents' known cards could make, and what stands in its way."""
    at = situation_of(seen)
    if seen.rules.from_tricks:
        return _open_cards(at, at.opponents[0])
    names = seen.seating.titles()
    dead = [
        (seat, each)
        for seat in at.opponents
        for each in dead_hopes(seen, seat)
        if len(each.held) > 1 and each.shape.points >= LARGE
    ]
    theirs = {part.removeprefix(THEIR): counted[part] for part in counted if part.startswith(THEIR)}
    alive = [(seat, hope) for seat, hope in at.threats if _is_feared(at, hope, theirs)][:1]
    found = [_alive(at, names[seat], hope, chance_to_score(hope, theirs)) for seat, hope in alive]
    for seat, each in dead[:1]:
        if all(each.shape.points > hope.shape.points for _, hope in alive):
            slots = {"opponent": names[seat], "shape": each.shape, "held": in_order(each.held)}
            killed = message("threat.dead", killers=card_names(each.killers), **slots)
            pressing = any(len(hope.missing) < 2 for _, hope in alive)
            return (*found, killed) if pressing else (killed,)
    return tuple(found)


def _is_feared(at: Situation, hope: Hope, counted: Chances) -> bool:
    if at.must_win_to_declare and not at.tricks_left:
        return False
    if at.rules.packs > 2 and len(hope.missing) > 2:
        return False  # In a long deal such cards mostly come, and are mostly not waited for.
    to_score = chance_to_score(hope, counted)
    far_off = len(hope.missing) > 1 and hope.shape.points < 2 * LARGE
    return not far_off or to_score is None or to_score * hope.shape.points >= 2 * REAL_THREAT


def _alive(at: Situation, name: str, hope: Hope, to_score: float | None) -> Message:
    slots: dict[str, object] = {"opponent": name, "shape": hope.shape, "held": in_order(hope.held)}
    if not at.must_win_to_declare:
        stop = "never"
    elif at.tricks_left <= 1:
        stop = "one"
    else:
        stop = "few" if at.tricks_left <= PLENTY else "early"
    how = message(f"threat.stop.{stop}", tricks=at.tricks_left)
    if not hope.missing:
        return message("threat.ready", stop=how, **slots)
    slots["lacks"] = _lacks(hope)
    if to_score is not None and hope.chance / 3 <= to_score <= hope.chance - WELL_BELOW:
        return message("threat.growing.scored", odds=odds(to_score), stop=how, **slots)
    when = "held" if hope.chance == hope.already else "in_time"
    return message(f"threat.growing.{when}", odds=odds(hope.chance), stop=how, **slots)
