"""An enquiry answered under the rules chosen, and under the game's other rules if they differ."""

from typing import NamedTuple

from tutor.activities.referee.declaring import what_to_declare
from tutor.activities.referee.enquiry import LABELS, Enquiry, EnquiryKind
from tutor.activities.referee.finding import RefereeFinding
from tutor.activities.referee.laying_out import state_of
from tutor.activities.referee.playing import what_may_be_played, who_wins
from tutor.activities.referee.winning import what_the_trick_scores
from tutor.analysis.near_misses import near_misses
from tutor.engine import InputError, Message, Rules, State, message
from tutor.engine.cards import Cards, face_of, in_order, signs
from tutor.games import all_games, load_game
from tutor.games.wording import sentence, value_of

_MOST_QUESTIONS = 9


class Dissent(NamedTuple):
    name: str
    finding: RefereeFinding
    reasons: tuple[str, ...]
    """The rules that make the difference, as they are at that table."""


class Opinion(NamedTuple):
    finding: RefereeFinding
    dissents: tuple[Dissent, ...]


def opinion_on(asked: Enquiry, rules: Rules) -> Opinion:
    finding, dissents = _finding(asked, rules), []
    for other in _other_tables(rules):
        if asked.trump is None and other.turn_up:  # That moment never comes at their table.
            continue
        theirs = _finding(asked, other)
        other_cards = other.pack != rules.pack and (finding.fault or theirs.fault)
        if theirs.gist != finding.gist and not other_cards:
            keys = dict.fromkeys([*_rules_cited(finding), *_rules_cited(theirs)])
            differing = [key for key in keys if value_of(rules, key) != value_of(other, key)]
            reasons = tuple(sentence(other, key) for key in differing)
            dissents.append(Dissent(other.name, theirs, reasons))
    return Opinion(finding, tuple(dissents))


def puzzle_questions(state: State, kind: EnquiryKind) -> dict[str, Message]:
    """By its action, legal or not: each question that a puzzle of this position could ask."""
    hand = state.seats[state.to_move].hand
    groups: list[Cards] = [(face_of(card),) for card in in_order(hand)]
    if kind == "declare":
        groups = near_misses(state.rules, state.trump, hand)[:_MOST_QUESTIONS]
    return {
        f"{kind} {signs(faces)}": message(f"referee.puzzle.{kind}", cards=faces) for faces in groups
    }


def _rules_cited(finding: RefereeFinding) -> list[str]:
    return [*finding.turns_on, *(verdict.rule for verdict in finding.refusals)]


def _other_tables(rules: Rules) -> list[Rules]:
    """The rule sets of the same game, such as the family's and the books', if it has several."""
    game = load_game(rules.id)
    root = game.variant_of or game.id
    kin = [each.rules for each in all_games() if root in (each.id, each.variant_of)]
    return [each for each in kin if each != rules and len(kin) > 1]


def _finding(asked: Enquiry, rules: Rules) -> RefereeFinding:
    try:
        state = state_of(asked.as_held(rules), rules)
    except InputError as error:
        field = str(error.place[0])
        fault = message("referee.fault", field=LABELS[field], cause=error.cause.removesuffix("."))
        return RefereeFinding(fault, gist=field, fault=field)
    finding = RefereeFinding(message(f"referee.ask.{asked.kind}"))
    if asked.kind == "trick":
        finding = who_wins(state) if len(state.trick) > 1 else finding._replace(cards=state.trick)
    elif asked.kind == "declare" and rules.from_tricks:
        finding = what_the_trick_scores(state, turn_up_known=bool(asked.cards("turn_up")))
    elif state.seats[0].hand and asked.kind == "play":
        finding = what_may_be_played(state)
    elif state.seats[0].hand:
        finding = what_to_declare(state, turn_up_known=bool(asked.cards("turn_up")))
    drawn = [message("referee.drawn", size=rules.hand)] if asked.has_drawn(rules) else []
    return finding._replace(notes=(*drawn, *finding.notes, *asked.unread()))
