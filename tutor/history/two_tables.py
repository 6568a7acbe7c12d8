"""One shuffle played under two games, trick by trick, and where their rules make them part."""

import random
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tutor.engine import (
    Action,
    Event,
    InputError,
    Message,
    Rules,
    State,
    message,
    view,
)
from tutor.engine.cards import face_mask, face_of
from tutor.engine.declarations import declaring_obstacle, seven_obstacle
from tutor.engine.shapes import shape_of
from tutor.engine.tricks import card_points, duty_rule, playable, winner
from tutor.games import Game, topics
from tutor.history.differences import Difference, compare
from tutor.history.matched_deals import PLAYER, matched_deals, mismatch
from tutor.players.match import play_out
from tutor.players.roster import make_player
from tutor.words import say
from tutor.words.narration import told

NAMES = ("South", "North")


class TakenAction(NamedTuple):
    before: State
    action: Action
    after: State


class Round(NamedTuple):
    """One trick at one table, with all that was declared and drawn around it."""

    state: State
    """When it is over."""
    moves: tuple[TakenAction, ...]
    events: tuple[Event, ...]

    @property
    def trick(self) -> Event | None:
        return next((event for event in self.events if event.kind == "trick"), None)


class Parting(NamedTuple):
    """The first time that a difference between the games comes into play."""

    difference: Difference
    what: Message


class BothRounds(NamedTuple):
    """The deal, or one trick, at both tables. A table whose deal is over has None."""

    rounds: tuple[Round | None, ...]
    partings: tuple[Parting, ...]
    split: tuple[Message, ...] = ()
    """Why the cards first differ here, if no new difference between the games accounts for it."""


def play_both(first: Game, second: Game, seed: int) -> list[BothRounds]:
    games = (first, second)
    if problem := mismatch(first, second):
        raise InputError(say(problem))
    starts = matched_deals(first.rules, second.rules, random.Random(f"two tables {seed}"))
    tables = [list(_rounds(start)) for start in starts]
    untold = {row.key: row for row in compare(first, second) if row.change != "same"}
    keys = list(untold)
    steps, together = [], True
    for number in range(max(map(len, tables))):
        rounds = tuple(table[number] if number < len(table) else None for table in tables)
        causes = [] if number else list(_dealt_differently(first.rules, second.rules))
        for side, each in enumerate(rounds):
            if each:
                found = _causes(each, games[1 - side].rules)
                causes += [
                    (key, message("history.parting.at_table", table=side + 1, what=what))
                    for key, what in found
                ]
        why: tuple[Message, ...] = ()
        if together and (split := _first_split(rounds)):
            together = False
            # A difference that has not been told yet is tried first.
            key, what = _why_they_chose(*split, sorted(keys, key=lambda each: each not in untold))
            if key in untold and key not in dict(causes):
                causes.append((key, what))
            else:
                why = (what, _known_cause(key, *split))
        partings = (Parting(untold.pop(key), what) for key, what in causes if key in untold)
        steps.append(BothRounds(rounds, tuple(partings), why))
    return steps


def _rounds(start: State) -> Iterator[Round]:
    """The deal itself, and then each trick."""
    yield Round(start, (), start.events)
    player, before = make_player(PLAYER), start
    moves: list[TakenAction] = []
    for action, after in play_out(start, [player, player]):
        moves.append(TakenAction(before, action, after))
        before = after
        events = tuple(event for move in moves for event in move.after.events)
        if after.over or (after.phase == "play" and any(e.kind == "trick" for e in events)):
            yield Round(after, tuple(moves), events)
            moves = []


def _dealt_differently(first: Rules, second: Rules) -> Iterator[tuple[str, Message]]:
    yield "hand", message("history.parting.hand", first=first.hand, second=second.hand)
    yield "packs", message("history.parting.packs", first=len(first.pack), second=len(second.pack))


def _causes(played: Round, other: Rules) -> Iterator[tuple[str, Message]]:
    """The rules that decided something here which the other game might decide another way."""
    for event in played.events:
        if event.kind in ("score", "count", "chips", "exchange") and event.rule != "card_points":
            yield event.rule, told(event, NAMES)
            if event.rule == "last_trick" and other.last_trick:
                yield "last_trick_at", told(event, NAMES)
            other_cards = other.bezique and not shape_of(other, played.state.trump, event.cards)
            if event.rule == "bezique" and other_cards:
                yield "bezique_cards", message("history.parting.bezique_cards", cards=event.cards)
        elif event.kind == "score":
            yield "count", told(event, NAMES)
        elif event.kind == "trick":
            yield from _trick_causes(event, played.state, other)
    for move in played.moves:
        yield from _move_causes(move, other)


def _trick_causes(event: Event, state: State, other: Rules) -> Iterator[tuple[str, Message]]:
    cards, rules = event.cards, state.rules
    here, there = card_points(rules, cards), card_points(other, cards)
    if here != there:
        yield (
            "card_points",
            message("history.parting.card_points", cards=cards, here=here, there=there),
        )
    if winner(rules, state.trump, cards) != winner(other, state.trump, cards):
        yield "ten_low", message("history.parting.winner", cards=cards)


def _move_causes(move: TakenAction, other: Rules) -> Iterator[tuple[str, Message]]:
    here, there = move.before, move.before._replace(rules=other)
    who = NAMES[here.to_move]
    if move.action.kind == "play":
        allowed, allowed_there = playable(here)[0], playable(there)[0]
        if len(allowed) < len(allowed_there):
            yield (
                duty_rule(here),
                message("history.parting.duty", name=who, trick=here.trick, allowed=allowed),
            )
    elif move.action.kind == "exchange" and seven_obstacle(there):
        yield "seven_exchange", message("history.parting.exchange", name=who)
    elif move.action.kind == "declare" and (obstacle := declaring_obstacle(there)):
        key = "declare_late" if obstacle == "too-late" else "declare_when"
        yield (
            key,
            message(f"history.parting.declares.{obstacle}", name=who, cards=move.action.cards),
        )


def _first_split(rounds: tuple[Round | None, ...]) -> tuple[TakenAction, TakenAction] | None:
    """The first cards of this trick that are not the same at both tables."""
    plays = [[m for m in each.moves if m.action.kind == "play"] if each else [] for each in rounds]
    for left, right in zip(*plays, strict=False):
        if face_of(left.action.cards[0]) != face_of(right.action.cards[0]):
            return left, right
    return None


def _why_they_chose(left: TakenAction, right: TakenAction, keys: list[str]) -> tuple[str, Message]:
    """What was played at each table, and any rule that by itself changes the player's mind."""
    here, there = (move.action.cards[0] for move in (left, right))
    slots = {"name": NAMES[left.before.to_move], "here": here, "there": there}
    if not _same_hand(left, right):
        return "", message("history.parting.first_card", **slots)
    deciding = (k for k in keys if _changes_mind(left, right, k) or _changes_mind(right, left, k))
    return next(deciding, ""), message("history.parting.choice", **slots)


def _same_hand(left: TakenAction, right: TakenAction) -> bool:
    one, other = (face_mask(move.before.seats[move.before.to_move].hand) for move in (left, right))
    return one == other


def _known_cause(key: str, left: TakenAction, right: TakenAction) -> Message:
    if key:
        return message("history.parting.cause.rule", title=topics()[key].title)
    return message(f"history.parting.cause.{'several' if _same_hand(left, right) else 'hands'}")


def _changes_mind(move: TakenAction, other: TakenAction, key: str) -> bool:
    """Whether the player would have chosen as at the other table, given just this rule of it."""
    if key in ("hand", "packs") or not topics()[key].settable:
        return False
    rules = replace(move.before.rules, **{key: getattr(other.before.rules, key)})
    chosen = make_player(PLAYER)(view(move.before._replace(rules=rules)))
    return chosen.kind == "play" and face_of(chosen.cards[0]) == face_of(other.action.cards[0])
