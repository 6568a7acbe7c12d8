"""The rulings, under one set of rules, on the referee's three questions.

They are "Who wins this trick?", "May I play this?" and "What can I declare?".
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tutor.analysis.near_misses import near_misses
from tutor.analysis.order import Opening, Plan, Planner, PlanStep, moment_to_declare, total
from tutor.app.referee.enquiry import Enquiry
from tutor.engine import (
    Event,
    Message,
    State,
    Verdict,
    apply,
    ask,
    judge,
    message,
    play,
    tricks,
    verdicts,
)
from tutor.engine.cards import Cards, codes, face_of, in_order, rank_of, suit_of
from tutor.engine.declarations import seven_of_trumps
from tutor.engine.open_cards import open_cards
from tutor.engine.queries import trick_scores, won_card_scores
from tutor.engine.scoring import points_name
from tutor.engine.shapes import shape_of
from tutor.formats.positions import Position
from tutor.text import say
from tutor.text.narration import told

ORDINALS = ("first", "second", "third", "fourth", "fifth")
_RELATED_RULES = {"seven": "seven_exchange", "double_bezique": "join_beziques"}


class Ruling(NamedTuple):
    """The answer to an enquiry under one set of rules."""

    headline: Message
    steps: tuple[Message, ...] = ()
    """What to declare, in order."""
    notes: tuple[Message | Verdict, ...] = ()
    refusals: tuple[Verdict, ...] = ()
    cards: Cards = ()
    """The cards to lay out."""
    marked: Cards = ()
    """Those of them that the headline is about."""
    outcome: object = None
    """Compared to tell whether two sets of rules give the same answer."""
    rules_used: tuple[str, ...] = ()
    """The keys of the rules that bear on it, besides those of the refusals."""
    fault: str = ""
    """The field that cannot be right, if that is the answer."""


def who_wins(state: State) -> Ruling:
    rules, cards = state.rules, state.trick
    winner = tricks.winner(rules, state.trump, cards)
    notes = [tricks.why_won(rules, state.trump, cards)]
    if points := tricks.card_points(rules, cards):
        notes.append(message("referee.trick.worth", points=points, what=points_name(rules)))
    names = [say(message("referee.trick.player", place=place)) for place in ORDINALS]
    events = trick_scores(state, cards, 0, winner)
    notes += [told(event, names) for event in events if event.rule in ("chips", "trick_marriage")]
    headline = message("referee.trick.wins", place=ORDINALS[winner], card=cards[winner])
    return Ruling(
        headline, notes=tuple(notes), cards=cards, marked=(cards[winner],), outcome=winner
    )


def what_may_be_played(state: State) -> Ruling:
    hand = in_order(state.seats[0].hand)
    allowed, demand = tricks.playable(state)
    faces = in_order(set(map(face_of, allowed)))
    # The suit led is refused for one reason and the rest for another. One of each is told.
    refused = {
        suit_of(card) == suit_of(state.trick[0]): judge(state, play(card))
        for card in reversed(hand)
        if card not in allowed
    }
    notes: list[Message | Verdict] = []
    if not state.trick:
        notes.append(message("referee.play.on_lead"))
    elif refused:
        notes.append(_which_win(state, faces))
    else:
        notes += [verdicts.right_reply(state, faces[0], demand), _which_win(state, faces)]
    scores = {
        message("referee.play.scores", card=face_of(card), points=event.points)
        for card in allowed
        for event in apply(state, play(card)).events
        if event.rule == "seven_played"
    }
    holds_seven = not state.stock_gone and seven_of_trumps(state) in faces
    return Ruling(
        message("referee.play.only" if refused else "referee.play.any", cards=faces),
        notes=(*notes, *scores),
        refusals=tuple(refused.values()),
        cards=hand,
        marked=allowed,
        outcome=(faces, scores),
        rules_used=("seven_played",) if holds_seven else (),
    )


def _which_win(state: State, faces: Cards) -> Message:
    best = state.trick[tricks.winner(state.rules, state.trump, state.trick)]
    winning = tuple(face for face in faces if tricks.beats(state.rules, state.trump, face, best))
    code = "referee.play.beats" if winning else "referee.play.none_beats"
    return message(code, cards=winning, best=best)


@lru_cache(maxsize=16)  # most keys only begin a card, and leave the state as it was
def what_to_declare(state: State, turn_up_known: bool) -> Ruling:
    planner, seat = Planner(state, may_exchange=turn_up_known), state.seats[0]
    plan, trumps_made = _until_trumps_are_made(state, planner.best())
    now = _how_many_now(state, plan)
    worded = [(step, _step_message(step, place < now)) for place, step in enumerate(plan)]
    notes = list(_alternatives(plan, planner.options)) if now and not trumps_made else []
    if not planner.exact:
        notes = [message("referee.plan.not_proved")]
    if trumps_made:
        notes.append(message("referee.plan.makes_trumps", suit=suit_of(plan[-1].used[0])))
    if not turn_up_known and ask(state, "exchange").legal:
        notes.append(message("referee.plan.give_turn_up", rank=state.rules.low))
    if played := [card for meld in seat.melds for card in meld.cards if card not in seat.hand]:
        notes.append(message("referee.plan.played", cards=tuple(dict.fromkeys(played))))
    too_soon = [judge(state, plan[0].action)] if plan and not now else []
    outcome = ((tuple(map(face_of, s.used)), s.rule, s.points, said.code) for s, said in worded)
    return Ruling(
        _headline(plan, now),
        tuple(said for _, said in worded),
        tuple(notes),
        (*too_soon, *_refused(moment_to_declare(state), plan)),
        cards=in_order(seat.hand),
        marked=tuple(card for step in plan[:now] for card in step.action.cards),
        outcome=tuple(sorted(outcome)),
        rules_used=tuple(_RELATED_RULES.get(step.rule, step.rule) for step in plan),
    )


def _until_trumps_are_made(state: State, plan: Plan) -> tuple[Plan, bool]:
    """A plan holds only while trumps stay as they are. Also whether its last step makes them."""
    for place, step in enumerate(plan, start=1):
        shape = shape_of(state.rules, state.trump, step.used)
        if shape and shape.makes_trumps:
            return plan[:place], True
    return plan, False


def _headline(plan: Plan, now: int) -> Message:
    if not plan:
        return message("referee.plan.nothing")
    if not now:
        return message("referee.plan.later", total=total(plan))
    if now < len(plan):
        return message("referee.plan.partly", now=total(plan[:now]), total=total(plan))
    if not total(plan):
        return message("referee.plan.exchange")
    return message("referee.plan.several" if now > 1 else "referee.plan.one", total=total(plan))


def _how_many_now(state: State, plan: Plan) -> int:
    """How many of the steps can be taken before another card is played."""
    for count, step in enumerate(plan):
        if not judge(state, step.action).legal:
            return count
        state = apply(state, step.action)
    return len(plan)


def _step_message(step: PlanStep, now: bool) -> Message:
    timing = "now" if now else "after_win" if step.takes_a_trick else "on_lead"
    code = f"referee.step.{'scoring' if step.points else 'free'}.{timing}"
    return message(code, cards=step.used, what=step.what, points=step.points)


def _alternatives(plan: Plan, openings: list[Opening]) -> Iterator[Message]:
    """What else could come first, where that is worse or is not in the plan at all."""
    told = set()
    for step, most, _ in openings:
        if step.what in told:
            continue
        told.add(step.what)
        slots = {"cards": step.used, "what": step.what, "points": step.points}
        if most < total(plan):
            yield message("referee.plan.worse", loss=total(plan) - most, **slots)
        elif step.what not in (planned.what for planned in plan):
            yield message("referee.plan.same", **slots)


def _refused(state: State, plan: Plan) -> Iterator[Verdict]:
    """Why each thing that looks declarable is not, with no reason given twice."""
    verdicts = {
        faces: ask(state, f"declare {codes(faces)}")
        for faces in near_misses(state.rules, state.trump, state.seats[0].hand)
    }
    planned = {step.rule for step in plan}
    told = [_group(faces) for faces, verdict in verdicts.items() if verdict.legal]
    for faces, verdict in verdicts.items():
        beside_the_point = verdict.rule in planned and not shape_of(state.rules, state.trump, faces)
        if not beside_the_point and _group(faces) not in told and verdict.reasons not in told:
            told += [_group(faces), verdict.reasons]
            yield verdict


def _group(faces: Cards) -> object:
    """The same for all the ways to pick four of one rank, which need only one answer."""
    ranks = set(map(rank_of, faces))
    return ranks.pop() if len(ranks) == 1 and len(faces) > 2 else faces


def what_the_trick_scores(state: State, turn_up_known: bool) -> Ruling:
    """The open cards are taken to have scored all that they make without the trick."""
    rules, seat = state.rules, state.seats[0]
    events = won_card_scores(state, state.trick, 0)
    scores = [event for event in events if event.kind == "score"]
    laid = open_cards(rules, state.trump, (*seat.won, *state.trick))
    if scores:
        headline = message("referee.won.scores", total=sum(event.points for event in scores))
    else:
        headline = message("referee.won.nothing" if state.trick else "referee.won.ask")
    return Ruling(
        headline,
        tuple(
            message("referee.step.scoring.now", cards=e.cards, what=e.what, points=e.points)
            for e in scores
        ),
        tuple(_notes(state, events, laid, turn_up_known)),
        cards=in_order(laid),
        marked=tuple(card for event in scores for card in event.cards),
        outcome=tuple((tuple(map(face_of, event.cards)), event.points) for event in scores),
    )


def _notes(
    state: State, events: tuple[Event, ...], laid: Cards, turn_up_known: bool
) -> Iterator[Message]:
    rules, seat = state.rules, state.seats[0]
    for event in events:
        if event.kind == "exchange":
            yield message("referee.won.exchange", seven=event.cards[0], turn_up=event.cards[1])
    wins_the_seven = seven_of_trumps(state) in set(map(face_of, state.trick))
    if wins_the_seven and rules.exchanges and not (turn_up_known or state.stock_gone):
        yield message("referee.plan.give_turn_up", rank=rules.low)
    if idle := tuple(card for card in (*seat.won, *state.trick) if card not in laid):
        yield message("referee.won.not_open", cards=idle)
    if seat.melds:
        yield message("referee.won.before", names=tuple(meld.shape.name for meld in seat.melds))


def described(asked: Enquiry, position: Position) -> Ruling:
    """For a position that is being set up: whose turn it is, and what is left to chance."""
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
