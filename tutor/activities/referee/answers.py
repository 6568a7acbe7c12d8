"""A question answered under the rules chosen, and under the game's other rules if they differ."""

from typing import NamedTuple

from tutor.activities.referee.declaring import what_to_declare
from tutor.activities.referee.playing import what_may_be_played, who_wins
from tutor.activities.referee.question import LABELS, Kind, Question
from tutor.activities.referee.ruling import Ruling
from tutor.analysis.near_misses import temptations
from tutor.engine import InputError, Rules, State
from tutor.engine.cards import in_order, sign, signs
from tutor.games import all_games, load_game
from tutor.games.wording import sentence, value_of

_MOST_QUESTIONS = 9
_PROMPTS = {
    "declare": "Type or pick the cards in the hand: all of them, or just those in question.",
    "trick": "Type or pick the cards of the trick, in the order played.",
    "play": "Type or pick the whole hand, then what has been played to the trick.",
}


class Dissent(NamedTuple):
    name: str
    ruling: Ruling
    reasons: tuple[str, ...]
    """The rules that make the difference, as they are at that table."""


class Answer(NamedTuple):
    ruling: Ruling
    dissents: tuple[Dissent, ...]


def answer(question: Question, rules: Rules) -> Answer:
    ruling, dissents = _ruling(question, rules), []
    for other in _other_tables(rules):
        theirs = _ruling(question, other)
        if theirs.gist != ruling.gist:
            keys = dict.fromkeys([*_rules_cited(ruling), *_rules_cited(theirs)])
            differing = [key for key in keys if value_of(rules, key) != value_of(other, key)]
            reasons = tuple(sentence(other, key) for key in differing)
            dissents.append(Dissent(other.name, theirs, reasons))
    return Answer(ruling, tuple(dissents))


def puzzle_questions(state: State, kind: Kind) -> list[str]:
    """The actions, legal or not, that a puzzle made of this position could ask about."""
    hand = state.seats[state.to_move].hand
    if kind == "play":
        return list(dict.fromkeys(f"play {sign(card)}" for card in in_order(hand)))
    groups = temptations(state.rules, state.trump, hand)[:_MOST_QUESTIONS]
    return [f"declare {signs(faces)}" for faces in groups]


def _rules_cited(ruling: Ruling) -> list[str]:
    return [*ruling.turns_on, *(verdict.rule for verdict in ruling.refusals)]


def _other_tables(rules: Rules) -> list[Rules]:
    """The rule sets of the same game, such as the family's and the books', if it has several."""
    game = load_game(rules.id)
    root = game.variant_of or game.id
    kin = [each.rules for each in all_games() if root in (each.id, each.variant_of)]
    return [each for each in kin if each != rules and len(kin) > 1]


def _ruling(question: Question, rules: Rules) -> Ruling:
    try:
        state = question.state(rules)
    except InputError as error:
        field = str(error.place[0])
        return Ruling(f"{LABELS[field]}: {error.cause.removesuffix('.')}.", gist=field, fault=field)
    if question.kind == "trick":
        ruling = who_wins(state) if len(state.trick) > 1 else Ruling(cards=state.trick)
    elif not state.seats[0].hand:
        ruling = Ruling()
    elif question.kind == "play":
        ruling = what_may_be_played(state)
    else:
        ruling = what_to_declare(state, turn_up_known=bool(question.cards("turn_up")))
    headline = ruling.headline or _PROMPTS[question.kind]
    return ruling._replace(headline=headline, notes=(*ruling.notes, *question.unread()))
