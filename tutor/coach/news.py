"""News of a plan or a threat: that it has been born, has come nearer or has died.

It is read from the cards alone, with no search, so nobody waits for it.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Literal, NamedTuple

from tutor.analysis.combinations import identity
from tutor.analysis.hopes import Hope, dead_hopes
from tutor.coach.phrases import card_names
from tutor.coach.plan import LARGE, WORTH_A_PLAN, dead_threat, is_a_plan, lacks
from tutor.coach.situation import Situation, situation_of
from tutor.engine import Message, View, message
from tutor.engine.cards import Cards, face_of, in_order, rank_of

NOTABLE = 60
"""A player's own combination is news from this many points."""


def news(before: View, now: View) -> Message | None:
    """The most important change between two of one player's views."""
    old, new = situation_of(before), situation_of(now)
    dead = (message(f"news.dead.{each.cause}", **each.slots) for each in deaths(before, now))
    return next(chain(dead, _threats(old, new), _births(old, new)), None)


class Death(NamedTuple):
    """A plan of the player's that can no longer come off."""

    hope: Hope
    cause: Literal["shown", "gone", "few"]
    """An opponent holds every copy of a missing card; none is left; too few of its rank are."""
    cards: Cards
    """The opponent's copies, or else the cards that were kept for the plan."""
    slots: dict[str, object]


def deaths(before: View, now: View) -> Iterator[Death]:
    old, new = situation_of(before), situation_of(now)
    seen, alive = new.seen, {identity(hope.shape) for hope in new.hopes}
    turn_up = () if seen.turn_up is None else (seen.turn_up,)
    for hope in (h for h in old.hopes if len(h.held) > 1 and h.worth >= WORTH_A_PLAN):
        kept = set(hope.held) <= set(seen.hand) and not any(map(hope.wants, seen.hand))
        if hope.shape.points < NOTABLE or identity(hope.shape) in alive or not kept:
            continue
        to_come = Counter(map(hope.kind_of, (*seen.unseen, *turn_up)))
        needed = len(hope.missing) if hope.any_suit else 1
        for face in (face for face in hope.missing if to_come[hope.kind_of(face)] < needed):
            slots: dict[str, object] = {"shape": hope.shape, "card": face, "rank": rank_of(face)}
            for seat in () if hope.any_suit else new.opponents:
                killers = tuple(card for card in seen.seats[seat].cards if face_of(card) == face)
                if len(killers) == seen.rules.packs:
                    opponent, names = seen.seating.titles()[seat], card_names(killers)
                    shown = {"opponent": opponent, "killers": names}
                    yield Death(hope, "shown", killers, slots | shown)
            yield Death(hope, "few" if hope.any_suit else "gone", in_order(hope.held), slots)


def _births(old: Situation, new: Situation) -> Iterator[Message]:
    short = {identity(hope.shape): len(hope.missing) for hope in old.hopes}
    for hope in new.hopes:
        if hope.shape.points >= NOTABLE and len(hope.missing) < short.get(identity(hope.shape), 0):
            if not hope.missing and new.seen.phase == "play" and not new.too_late:
                yield message("news.ready", shape=hope.shape)
            elif len(hope.missing) == 1 and is_a_plan(hope):
                yield message("news.near", shape=hope.shape, lacks=lacks(hope))


def _threats(old: Situation, new: Situation) -> Iterator[Message]:
    def serious(at: Situation) -> dict[tuple[int, object], Hope]:
        return {
            (seat, identity(hope.shape)): hope
            for seat, hope in at.threats
            if hope.shape.points >= (LARGE if len(hope.missing) < 2 else 2 * LARGE)
        }

    was, names = serious(old), new.seen.seating.titles()
    for seat in {seat for seat, _ in was}:
        for each in dead_hopes(new.seen, seat):
            if (seat, identity(each.shape)) in was and len(each.held) > 1:
                yield dead_threat(names[seat], each)
    for key, hope in serious(new).items():
        if key not in was or len(hope.missing) < len(was[key].missing):
            code = "news.threat.growing" if hope.missing else "news.threat.ready"
            yield message(code, opponent=names[key[0]], shape=hope.shape, held=in_order(hope.held))
