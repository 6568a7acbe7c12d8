"""One shuffle played under two games, trick by trick, to show where their rules diverge."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from tutor.engine import Action, Event, Message, Rules, Seat, Seating, State, message, view
from tutor.engine.cards import face_mask, face_of, suit_of
from tutor.engine.deal import open_deal
from tutor.engine.declarations import declaring_obstacle, seven_obstacle
from tutor.engine.shapes import shape_of
from tutor.engine.tricks import card_points, duty_rule, playable, winner
from tutor.games import Game, topics
from tutor.players.match import play_out
from tutor.players.roster import make_player
from tutor.reference.comparison import CUSTOM
from tutor.reference.differences import Difference, compare, require_match, shared_cards
from tutor.reference.page import blocks, brief_name
from tutor.reference.sources import cite
from tutor.text import say
from tutor.text.markdown import literal
from tutor.text.narration import told

NAMES = ("South", "North")

PLAYER = "steady"


class Move(NamedTuple):
    before: State
    action: Action
    after: State


class Round(NamedTuple):
    """One trick at one table, with all that was declared and drawn around it."""

    state: State
    """After the trick."""
    moves: tuple[Move, ...]
    events: tuple[Event, ...]


class Divergence(NamedTuple):
    """The first time that a difference between the games comes into play."""

    difference: Difference
    what: Message


class Step(NamedTuple):
    """The deal, or one trick, at both tables. A table whose deal is over has None."""

    rounds: tuple[Round | None, ...]
    divergences: tuple[Divergence, ...]
    split: tuple[Message, ...] = ()
    """Why the cards first differ here, if no new difference between the games accounts for it."""


def play_both(first: Game, second: Game, seed: int) -> Iterator[Step]:
    """The deal, and then each trick. Each difference is reported only when it first matters."""
    require_match(first, second)
    starts = matched_deals(first.rules, second.rules, random.Random(f"two tables {seed}"))
    differences = {row.key: row for row in compare(first, second) if row.change != "same"}
    unreported = dict(differences)
    same_cards_so_far = True
    for trick, rounds in enumerate(zip_longest(*map(_rounds, starts))):
        causes = [] if trick else list(_dealt_differently(first.rules, second.rules))
        causes += _differences_at_both(rounds, first.rules, second.rules)
        why: tuple[Message, ...] = ()
        if same_cards_so_far and (split := _first_split(rounds)):
            same_cards_so_far = False
            unreported_first = sorted(differences, key=lambda key: key not in unreported)
            key, what = _explain_split(*split, unreported_first)
            if key in unreported and key not in dict(causes):
                causes.append((key, what))
            else:
                why = (what, _cause_of_split(key, *split))
        new = [Divergence(unreported.pop(key), what) for key, what in causes if key in unreported]
        yield Step(rounds, tuple(new), why)


def _differences_at_both(
    rounds: tuple[Round | None, ...], first: Rules, second: Rules
) -> Iterator[tuple[str, Message]]:
    for table, (played, other) in enumerate(zip(rounds, (second, first), strict=True), start=1):
        for key, what in _round_differences(played, other) if played else ():
            yield key, message("history.divergence.at_table", table=table, what=what)


def _rounds(start: State) -> Iterator[Round]:
    """The deal itself, and then each trick."""
    yield Round(start, (), start.events)
    player, before = make_player(PLAYER), start
    moves: list[Move] = []
    for action, after in play_out(start, [player, player]):
        moves.append(Move(before, action, after))
        before = after
        events = tuple(event for move in moves for event in move.after.events)
        if after.over or (after.phase == "play" and any(e.kind == "trick" for e in events)):
            yield Round(after, tuple(moves), events)
            moves = []


def _dealt_differently(first: Rules, second: Rules) -> Iterator[tuple[str, Message]]:
    yield "hand", message("history.divergence.hand", first=first.hand, second=second.hand)
    what = message("history.divergence.packs", first=len(first.pack), second=len(second.pack))
    yield "packs", what


def _round_differences(played: Round, other: Rules) -> Iterator[tuple[str, Message]]:
    """The rules that decided something here which the other game might decide another way."""
    for event in played.events:
        if event.kind in ("score", "count", "chips", "exchange") and event.rule != "card_points":
            yield event.rule, told(event, NAMES)
            if event.rule == "last_trick" and other.last_trick:
                yield "last_trick_at", told(event, NAMES)
            other_cards = other.bezique and not shape_of(other, played.state.trump, event.cards)
            if event.rule == "bezique" and other_cards:
                what = message("history.divergence.bezique_cards", cards=event.cards)
                yield "bezique_cards", what
        elif event.kind == "score":
            yield "count", told(event, NAMES)
        elif event.kind == "trick":
            yield from _trick_differences(event, played.state, other)
    for move in played.moves:
        yield from _move_differences(move, other)


def _trick_differences(event: Event, state: State, other: Rules) -> Iterator[tuple[str, Message]]:
    cards, rules = event.cards, state.rules
    here, there = card_points(rules, cards), card_points(other, cards)
    if here != there:
        what = message("history.divergence.card_points", cards=cards, here=here, there=there)
        yield "card_points", what
    if winner(rules, state.trump, cards) != winner(other, state.trump, cards):
        yield "ten_low", message("history.divergence.winner", cards=cards)


def _move_differences(move: Move, other: Rules) -> Iterator[tuple[str, Message]]:
    here, there = move.before, move.before._replace(rules=other)
    who = NAMES[here.to_move]
    if move.action.kind == "play":
        allowed, allowed_there = playable(here)[0], playable(there)[0]
        if len(allowed) < len(allowed_there):
            what = message("history.divergence.duty", name=who, trick=here.trick, allowed=allowed)
            yield duty_rule(here), what
    elif move.action.kind == "exchange" and seven_obstacle(there):
        yield "seven_exchange", message("history.divergence.exchange", name=who)
    elif move.action.kind == "declare" and (obstacle := declaring_obstacle(there)):
        case = obstacle if obstacle in ("too-late", "not-won") else "never"
        what = message(f"history.divergence.declares.{case}", name=who, cards=move.action.cards)
        yield "declare_late" if case == "too-late" else "declare_when", what


def _first_split(rounds: tuple[Round | None, ...]) -> tuple[Move, Move] | None:
    """The first cards of this trick that are not the same at both tables."""
    plays = [[m for m in each.moves if m.action.kind == "play"] if each else [] for each in rounds]
    for left, right in zip(*plays, strict=False):
        if face_of(left.action.cards[0]) != face_of(right.action.cards[0]):
            return left, right
    return None


def _explain_split(left: Move, right: Move, keys: list[str]) -> tuple[str, Message]:
    """The first of `keys` that alone explains the different cards, and what was played."""
    here, there = (move.action.cards[0] for move in (left, right))
    slots = {"name": NAMES[left.before.to_move], "here": here, "there": there}
    if not _same_hand(left, right):
        return "", message("history.divergence.first_card", **slots)
    deciding = (k for k in keys if _changes_mind(left, right, k) or _changes_mind(right, left, k))
    return next(deciding, ""), message("history.divergence.choice", **slots)


def _same_hand(left: Move, right: Move) -> bool:
    one, other = (face_mask(move.before.seats[move.before.to_move].hand) for move in (left, right))
    return one == other


def _cause_of_split(key: str, left: Move, right: Move) -> Message:
    if key:
        return message("history.divergence.cause.rule", title=topics()[key].title)
    if _same_hand(left, right):
        return message("history.divergence.cause.several")
    return message("history.divergence.cause.hands")


def _changes_mind(move: Move, other: Move, key: str) -> bool:
    """Whether switching only this rule makes the player choose the other table's card."""
    if key in ("hand", "packs") or not topics()[key].settable:
        return False
    rules = replace(move.before.rules, **{key: getattr(other.before.rules, key)})
    chosen = make_player(PLAYER)(view(move.before._replace(rules=rules)))
    return chosen.kind == "play" and face_of(chosen.cards[0]) == face_of(other.action.cards[0])


# Two deals that are as nearly alike as the games allow


def matched_deals(first: Rules, second: Rules, rng: random.Random) -> tuple[State, State]:
    """Shuffle the cards that both packs have, and add the rest of each pack to its own stock."""
    pack = shared_cards(first, second)
    rng.shuffle(pack)
    most = max(first.hand, second.hand)
    top, dealt, stock = pack[0], pack[1 : 1 + 2 * most], pack[1 + 2 * most :]

    def deal(rules: Rules) -> State:
        held = 2 * rules.hand
        rest = dealt[held:] + stock
        extra = sorted(set(rules.pack) - set(pack))
        rng.shuffle(extra)
        for card in extra:
            rest.insert(rng.randint(0, len(rest)), card)
        seats = tuple(Seat(tuple(dealt[seat:held:2])) for seat in range(2))
        state = State(rules, Seating(), seats, suit_of(top), top, tuple(rest), 0, dealer=1)
        if not rules.turn_up:
            state = state._replace(trump=None, turn_up=None, stock=(*rest, top))
        return open_deal(state)

    return deal(first), deal(second)


def how_matched(first: Game, second: Game) -> str:
    """What `matched_deals` does for these games, in words."""
    one, other = first.rules, second.rules
    if one.hand != other.hand:
        said = [message("history.matched.first_cards", count=min(one.hand, other.hand))]
    elif one.pack == other.pack and one.turn_up == other.turn_up:
        said = [message("history.matched.everything")]
    else:
        said = [message("history.matched.hands")]
    if one.turn_up and other.turn_up:
        said.append(message("history.matched.turn_up"))
    elif one.turn_up or other.turn_up:
        said.append(message("history.matched.one_turn_up"))
    if one.pack != other.pack:
        said.append(message("history.matched.extra_cards"))
    return say(*said, message("history.matched.player", name=PLAYER))


# The commentary


def note(games: tuple[Game, Game], steps: Sequence[Step], number: int) -> str:
    """Markdown on how the tables diverge at this step, and where they did before."""
    divergences = steps[number].divergences
    if not number:
        listed = "\n".join(f"- {_headline(each)}" for each in divergences)
        matched = f"**How the deals were matched.** {how_matched(*games)}"
        return blocks(say(message("history.divergence.opening")), listed, matched)
    notes = [f"{_headline(each)}\n{_both_rules(games, each)}" for each in divergences]
    if split := steps[number].split:
        notes.append(f"**Different cards.** {literal(say(*split))}")
    if number == len(steps) - 1:
        count = sum(len(step.divergences) for step in steps)
        notes.append(say(message("history.divergence.over", count=count)))
    earlier = [
        f"- {f'Trick {trick}' if trick else 'The deal'}: {_title(each)}"
        for trick, step in enumerate(steps[:number])
        for each in step.divergences
    ]
    so_far = "\n".join(["*Earlier differences:*", *reversed(earlier)]) if earlier else ""
    return blocks(*(notes or [say(message("history.divergence.none"))]), so_far)


def _both_rules(games: tuple[Game, Game], divergence: Divergence) -> str:
    row = divergence.difference
    lines = [
        f"- [{brief_name(game)}](rule:{game.id}/{row.key}): {literal(entry.text)} "
        + cite(entry.evidence)
        for game, entry in zip(games, (row.before, row.after), strict=True)
    ]
    return "\n".join([*lines, f"- {CUSTOM}"] if row.custom else lines)


def _title(divergence: Divergence) -> str:
    row = divergence.difference
    return f"**{row.after.title}**, {row.change} {cite(row.evidence)}."


def _headline(divergence: Divergence) -> str:
    return f"{_title(divergence)} {literal(say(divergence.what))}"
