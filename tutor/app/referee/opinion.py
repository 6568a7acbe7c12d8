"""The referee's whole answer, with how the game's other rules differ, and its Markdown."""

from typing import NamedTuple

from tutor.analysis.near_misses import near_misses
from tutor.app.referee.enquiry import LABELS, Enquiry, EnquiryKind
from tutor.app.referee.position import position_of, state_of
from tutor.app.referee.ruling import (
    Ruling,
    described,
    what_may_be_played,
    what_the_trick_scores,
    what_to_declare,
    who_wins,
)
from tutor.engine import InputError, Message, Rules, State, message
from tutor.engine.cards import Cards, face_of, in_order, signs
from tutor.games import all_games, load_game
from tutor.games.wording import sentence, value_of
from tutor.text import say
from tutor.text.markdown import literal

_MOST_QUESTIONS = 9


class OtherRuling(NamedTuple):
    name: str
    ruling: Ruling
    reasons: tuple[str, ...]
    """The rules that make the difference, as they are at that table."""


class Opinion(NamedTuple):
    ruling: Ruling
    others: tuple[OtherRuling, ...]


def opinion_on(asked: Enquiry, rules: Rules) -> Opinion:
    ruling, others = _ruling(asked, rules), []
    for other in () if asked.kind == "position" else _sibling_rules(rules):
        if asked.trump is None and other.turn_up:  # That moment never comes at their table.
            continue
        theirs = _ruling(asked, other)
        other_cards = other.pack != rules.pack and (ruling.fault or theirs.fault)
        if theirs.outcome != ruling.outcome and not other_cards:
            keys = dict.fromkeys([*_rules_cited(ruling), *_rules_cited(theirs)])
            differing = [key for key in keys if value_of(rules, key) != value_of(other, key)]
            reasons = tuple(sentence(other, key) for key in differing)
            others.append(OtherRuling(other.name, theirs, reasons))
    return Opinion(ruling, tuple(others))


def puzzle_questions(state: State, kind: EnquiryKind) -> dict[str, Message]:
    """The questions that a puzzle made of this position could ask, by the action asked about."""
    hand = state.seats[state.to_move].hand
    groups: list[Cards] = [(face_of(card),) for card in in_order(hand)]
    if kind == "declare":
        groups = near_misses(state.rules, state.trump, hand)[:_MOST_QUESTIONS]
    code = f"referee.puzzle.{kind}"
    return {f"{kind} {signs(faces)}": message(code, cards=faces) for faces in groups}


def _rules_cited(ruling: Ruling) -> list[str]:
    return [*ruling.rules_used, *(verdict.rule for verdict in ruling.refusals)]


def _sibling_rules(rules: Rules) -> list[Rules]:
    """The rule sets of the same game, such as the family's and the books', if it has several."""
    game = load_game(rules.id)
    root = game.variant_of or game.id
    kin = [each.rules for each in all_games() if root in (each.id, each.variant_of)]
    return [each for each in kin if each != rules and len(kin) > 1]


def _ruling(asked: Enquiry, rules: Rules) -> Ruling:
    try:
        if asked.kind == "position":
            return described(asked, position_of(asked.as_held(rules), rules))
        state = state_of(asked.as_held(rules), rules)
    except InputError as error:
        field = str(error.place[0])
        label, cause = LABELS.get(field, field.title()), error.cause.removesuffix(".")
        fault = message("referee.fault", field=label, cause=cause)
        return Ruling(fault, outcome=field, fault=field)
    ruling = Ruling(message(f"referee.ask.{asked.kind}"))
    if asked.kind == "trick":
        ruling = who_wins(state) if len(state.trick) > 1 else ruling._replace(cards=state.trick)
    elif asked.kind == "declare" and rules.from_tricks:
        ruling = what_the_trick_scores(state, turn_up_known=bool(asked.cards("turn_up")))
    elif state.seats[0].hand and asked.kind == "play":
        ruling = what_may_be_played(state)
    elif state.seats[0].hand:
        ruling = what_to_declare(state, turn_up_known=bool(asked.cards("turn_up")))
    drawn = [message("referee.drawn", size=rules.hand)] if asked.has_drawn(rules) else []
    return ruling._replace(notes=(*drawn, *ruling.notes, *asked.unread()))


def opinion_page(opinion: Opinion) -> str:
    ruling = opinion.ruling
    mark = "✗ " if ruling.fault else ""
    answer = [f"**{mark}{literal(say(ruling.headline))}**"]
    answer += [f"{number}\\. {literal(say(step))}" for number, step in enumerate(ruling.steps, 1)]
    notes = [literal(say(note)) for note in ruling.notes]
    notes += [f"✗ {literal(say(verdict))}" for verdict in ruling.refusals]
    others = (_other_ruling(each, ruling) for each in opinion.others)
    return "\n\n".join(["\\\n".join(answer), *others, "\\\n".join(notes)])


def _other_ruling(other: OtherRuling, ours: Ruling) -> str:
    name, theirs, reasons = other
    alike = (theirs.headline, theirs.steps) == (ours.headline, ours.steps)
    opening = message("referee.differs_in_score" if alike else "referee.differs", rules=name)
    parts = [f"> **{literal(say(opening))}**"]
    if not alike:
        parts.append(literal(say(theirs.headline)))
    elif not reasons:
        parts += [literal(say(note)) for note in theirs.notes if note not in ours.notes]
    if theirs.steps:
        parts.append(literal(f"{'; '.join(map(say, theirs.steps))}."))
    if reasons:
        parts.append(f"*The rule there:* {literal(' '.join(reasons))}")
    return " ".join(parts)
