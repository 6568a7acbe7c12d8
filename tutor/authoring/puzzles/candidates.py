"""The places in a deal where a puzzle may lie, and the questions to try at each."""

import random
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from tutor.analysis.near_misses import look_alikes, spent_combinations
from tutor.analysis.offers import declarations
from tutor.authoring.puzzles.later_candidates import is_fair_ending, rulings_to_try
from tutor.engine import Rules, State, ask, legal_actions
from tutor.engine.cards import face_of
from tutor.engine.declarations import held_melds, seven_of_trumps
from tutor.engine.shapes import shape_of
from tutor.exercises.puzzles import rulings
from tutor.exercises.puzzles.later.telling import has_later_rules
from tutor.exercises.puzzles.model import Question
from tutor.exercises.puzzles.themes import themes
from tutor.games import all_games, game_of

PuzzleSource: TypeAlias = Literal["rules", "ending", "stock", "secret", "early"]
"""Where puzzles are looked for: in verdicts, in the last tricks, at the last trick of the stock
(for a card or for a secret), and in the coach's choices before that."""

SOMETIMES = 0.15
"""The share looked at of the questions that come up all the time."""
_PLAYED_BY_RULE = (
    *("legal-cards", "must-win", "third-hand", "partners-trick"),
    *("make-a-gap", "win-and-declare", "cards-to-win"),
)


class Candidate(NamedTuple):
    """The arguments of `pose`."""

    state: State
    question: Question
    action: str = ""
    versus: str = ""


def sources_for(kind: str = "", theme: str = "") -> list[PuzzleSource]:
    """Where proved puzzles of a kind or a theme are found."""
    if theme in _PLAYED_BY_RULE or (themes()[theme].kind if theme else kind) == "declare":
        return ["rules"]
    if theme and themes()[theme].bank_only:
        return []
    if theme == "show-or-hide":
        return ["secret"]
    if theme in ("last-of-stock", "keep-declaration", "stop-declaration"):
        return ["stock"]
    return ["ending", "stock"] if theme or kind else ["rules", "ending", "stock"]


def _only_plays(state: State) -> bool:
    actions = legal_actions(state)
    return len(actions) > 1 and all(action.kind == "play" for action in actions)


def _has_no_race(state: State) -> bool:
    """Whether points are all that matter: neither the game nor the vole is within reach."""
    rules = state.rules
    near = 0 < rules.target < max(state.scores) * 1.7
    return not near and all(seat.tricks for seat in state.seats)


def _ending(state: State, rng: random.Random) -> Iterator[Candidate]:
    late = state.stock_gone and len(state.seats[0].hand) > 2
    if late and has_later_rules(state.rules):
        late = is_fair_ending(state)
    if late and _only_plays(state) and _has_no_race(state):
        yield Candidate(state, "play")


def _stock(state: State, rng: random.Random) -> Iterator[Candidate]:
    if not (state.last_of_stock and _only_plays(state) and _has_no_race(state)):
        return
    if has_later_rules(state.rules):
        return
    # A lead from a long hand takes a second to prove, so it must have something to declare.
    if state.trick or state.rules.hand <= 3 or held_melds(state):
        yield Candidate(state, "play")


def _secret(state: State, rng: random.Random) -> Iterator[Candidate]:
    """On lead with a declaration and one other card: the reply is all that a secret can sway."""
    if state.last_of_stock and state.phase == "play" and not state.trick and _has_no_race(state):
        offers = declarations(state)
        if len(offers) == 1 and len(offers[0].cards) == state.rules.hand - 1:
            yield Candidate(state, "secret")


def _early(state: State, rng: random.Random) -> Iterator[Candidate]:
    if state.trick and len(state.stock) > 1 and _only_plays(state) and state.rules.bezique:
        yield Candidate(state, "play")


def _rules(state: State, rng: random.Random) -> Iterator[Candidate]:
    rules, hand = state.rules, state.seats[0].hand
    if has_later_rules(rules):
        yield from (Candidate(state, *each) for each in rulings_to_try(state, rng))
        return
    if state.trick and len(hand) > 2 and len(state.stock) < 2:
        yield Candidate(state, "legal")
    open_now = state.phase == "declare" or rules.declare_when != "after-win"
    if not open_now and rng.random() > SOMETIMES:
        return
    actions = look_alikes(state)
    if seven_of_trumps(state) in set(map(face_of, hand)) and state.turn_up is not None:
        actions.append("exchange")
    for action in actions:
        if action.count(" ") != 1 or rng.random() < SOMETIMES:
            yield from _about(state, action, open_now, rng)
    if open_now and rules.declare_when != "never" and not state.stock_gone:
        offers = declarations(state)
        if 2 <= len(offers) <= 4 or (rng.random() < SOMETIMES and spent_combinations(state)):
            yield Candidate(state, "find")
        if 2 <= len(offers) <= 4 and len(rulings.orders(state)) > 1:
            yield Candidate(state, "first")


def _about(state: State, action: str, open_now: bool, rng: random.Random) -> Iterator[Candidate]:
    """One trap at a time: wrong cards are asked about only at a right moment."""
    legal = ask(state, action).legal
    if not open_now and rulings.objections(state, action) - {"moment"}:
        return
    yield Candidate(state, "may", action)
    if legal and action != "exchange":
        yield Candidate(state, "score", action)
    for game in _neighbours(state.rules):
        same_hands = game.hand == state.rules.hand
        if same_hands:
            differs = ask(state._replace(rules=game), action).legal != legal
        elif open_now and not state.stock_gone and _is_unused(state, action):
            faces = rulings.named_faces(action)
            differs = bool(shape_of(game, state.trump, faces)) != legal
        else:
            continue
        # Where the games agree, the question must be one on which they might have differed.
        if differs or (legal and rng.random() < SOMETIMES**2):
            yield Candidate(state, "versus", action, game.id)


def _is_unused(state: State, action: str) -> bool:
    """Whether the cards would be the same question in any game: no past, no twins, no seven."""
    faces = rulings.named_faces(action)
    past = {face_of(card) for meld in state.seats[0].melds for card in meld.cards}
    return len(set(faces)) == len(faces) > 1 and not past.intersection(faces)


@cache
def _neighbours(rules: Rules) -> list[Rules]:
    """The games next to this one in the lineage, and its variants."""
    own = game_of(rules)
    return [
        game.rules
        for game in all_games()
        if game.step or game.variant_of
        if own.id in (game.parent, game.variant_of) or game.id in (own.parent, own.variant_of)
    ]


CANDIDATES = {
    "rules": _rules,
    "ending": _ending,
    "stock": _stock,
    "secret": _secret,
    "early": _early,
}
