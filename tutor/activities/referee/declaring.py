"""The ruling on "What can I declare?": the best order, the other choices and the near misses."""

from collections.abc import Iterator
from functools import lru_cache

from tutor.activities.referee.ruling import Ruling
from tutor.analysis.near_misses import temptations
from tutor.analysis.order import Option, Plan, Planner, Step, moment_to_declare, total
from tutor.engine import State, Verdict, apply, ask, judge
from tutor.engine.cards import Cards, codes, in_order, rank_of, signs
from tutor.engine.shapes import shape_of
from tutor.words import say

_ALSO_TURNS_ON = {"seven": "seven_exchange", "double_bezique": "join_beziques"}


@lru_cache(maxsize=16)  # most keys only begin a card, and leave the state as it was
def what_to_declare(state: State, turn_up_known: bool) -> Ruling:
    planner, seat = Planner(state, may_exchange=turn_up_known), state.seats[0]
    plan = planner.best()
    now = _how_many_now(state, plan)
    steps = tuple(_sentence(step, place < now) for place, step in enumerate(plan))
    notes = list(_alternatives(plan, planner.options)) if now else []
    if not turn_up_known and ask(state, "exchange").legal:
        notes.append("The seven of trumps may be exchanged: give the turn-up to allow for that.")
    if played := [card for meld in seat.melds for card in meld.cards if card not in seat.hand]:
        notes.append(f"Not in the hand, so taken as played: {signs(dict.fromkeys(played))}.")
    too_soon = [judge(state, plan[0].action)] if plan and not now else []
    return Ruling(
        _headline(plan, now),
        steps,
        tuple(notes),
        (*too_soon, *_near_misses(moment_to_declare(state), plan)),
        cards=in_order(seat.hand),
        marked=tuple(card for step in plan[:now] for card in step.action.cards),
        gist=tuple(sorted(steps)),
        turns_on=tuple(_ALSO_TURNS_ON.get(step.rule, step.rule) for step in plan),
    )


def _headline(plan: Plan, now: int) -> str:
    if not plan:
        return "There is nothing to declare."
    if not now:
        return f"Nothing can be declared now, but the hand holds {total(plan)} for later:"
    if now < len(plan):
        return f"You can score {total(plan[:now])} now, and {total(plan)} in all, in this order:"
    if not total(plan):
        return "Nothing scores, but you may exchange:"
    return f"You can score {total(plan)} now{', in this order' * (now > 1)}:"


def _how_many_now(state: State, plan: Plan) -> int:
    """How many of the steps can be taken before another card is played."""
    for count, step in enumerate(plan):
        if not judge(state, step.action).legal:
            return count
        state = apply(state, step.action)
    return len(plan)


def _sentence(step: Step, now: bool) -> str:
    later = "after winning a trick" if step.takes_a_trick else "when you are on lead"
    points = f" for {step.points}" if step.points else ""
    return f"{step.cards} {step.name}{points}, {'now' if now else later}"


def _alternatives(plan: Plan, options: list[Option]) -> Iterator[str]:
    """What else could come first, where that is worse or is not in the plan at all."""
    told = set()
    for step, most, _ in options:
        if step.name in told:
            continue
        told.add(step.name)
        start = f"Also allowed now: {step.cards} {step.name} for {step.points}"
        if most < total(plan):
            yield f"{start}, but that makes {total(plan) - most} less in all."
        elif step.name not in (planned.name for planned in plan):
            yield f"{start}, which makes the same in all."


def _near_misses(state: State, plan: Plan) -> Iterator[Verdict]:
    verdicts = {
        faces: ask(state, f"declare {codes(faces)}")
        for faces in temptations(state.rules, state.trump, state.seats[0].hand)
    }
    planned = {step.rule for step in plan}
    told = {_kind(faces) for faces, verdict in verdicts.items() if verdict.legal}
    for faces, verdict in verdicts.items():
        beside_the_point = verdict.rule in planned and not shape_of(state.rules, state.trump, faces)
        if not beside_the_point and not told & {_kind(faces), say(verdict)}:
            told |= {_kind(faces), say(verdict)}
            yield verdict


def _kind(faces: Cards) -> object:
    """The same for all the ways to pick four of one rank, which need only one answer."""
    ranks = set(map(rank_of, faces))
    return ranks.pop() if len(ranks) == 1 and len(faces) > 2 else faces
