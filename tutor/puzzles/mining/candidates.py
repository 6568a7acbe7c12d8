"""For each turn of a deal, the questions that might make a puzzle there."""

import random
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from tutor.analysis.near_misses import look_alikes, spent_combinations
from tutor.analysis.offers import declarations
from tutor.engine import Rules, State, ask, legal_actions, view, write_action
from tutor.engine.cards import codes, face_of, in_order, rank_of
from tutor.engine.declarations import held_melds, seven_of_trumps
from tutor.engine.settlement import brisque_count, settle
from tutor.engine.shapes import SEQUENCE_RANKS, shape_of, shapes_within
from tutor.engine.tricks import card_points
from tutor.games import all_games, game_of
from tutor.puzzles import rulings
from tutor.puzzles.answers import provable
from tutor.puzzles.ideas import ends_without_card_points
from tutor.puzzles.model import Question
from tutor.puzzles.themes import themes

PuzzleSource: TypeAlias = Literal["rules", "ending", "stock", "secret", "early"]
"""Where puzzles are looked for: in verdicts, in the last tricks, at the last trick of the stock
(for a card or for a secret), and in the coach's choices before that."""

SOMETIMES = 0.15
"""The chance of trying a question that comes up at almost every turn."""
LONGEST_WHOLE_ENDING, LONGEST_PART_ENDING = 8, 5
"""An ending may start when the stock runs out, if hands are small. Otherwise it starts later."""
CLEAR = 10
"""The least by which the richest card of a trick must lead."""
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


def _only_points_matter(state: State) -> bool:
    """Nobody is near the target, and nobody can still win every trick."""
    rules = state.rules
    near = 0 < rules.target < max(state.scores) * 1.7
    return not near and all(seat.tricks for seat in state.seats)


def _ending(state: State, rng: random.Random) -> Iterator[Candidate]:
    if is_fair_ending(state) and _only_plays(state) and _only_points_matter(state):
        yield Candidate(state, "play")


def is_fair_ending(state: State) -> bool:
    """Whether it is short enough to solve, and the points that the solver plays for decide it."""
    rules, hand = state.rules, state.seats[state.to_move].hand
    small = rules.hand <= LONGEST_WHOLE_ENDING and not rules.from_tricks
    longest = LONGEST_WHOLE_ENDING if small else LONGEST_PART_ENDING
    if not state.stock_gone or len(state.seats) > 2 or not 2 < len(hand) <= longest:
        return False
    return not rules.rubicon_line or _last_trick_pays(state)


def _last_trick_pays(state: State) -> bool:
    """Whether the last trick betters the mover's settlement, however the brisques may lie."""
    rules, me = state.rules, state.to_move
    every = card_points(rules, rules.pack) if brisque_count(rules) else 0

    def worth(taker: int) -> set[int]:
        scores = [s + rules.last_trick * (seat == taker) for seat, s in enumerate(state.scores)]
        results = (settle(rules, scores, (won, every - won)) for won in range(0, every + 1, 10))
        return {each.points if each.winner == me else -each.points for each in results}

    ours, theirs = worth(me), worth(1 - me)
    return len(ours) == len(theirs) == 1 and min(ours) > max(theirs)


def _stock(state: State, rng: random.Random) -> Iterator[Candidate]:
    if not (state.last_of_stock and _only_plays(state) and _only_points_matter(state)):
        return
    if ends_without_card_points(state.rules) or not provable(view(state)):
        return
    # A lead from a long hand takes a second to prove, so it must have something to declare.
    if state.trick or state.rules.hand <= 3 or held_melds(state):
        yield Candidate(state, "play")


def _secret(state: State, rng: random.Random) -> Iterator[Candidate]:
    """On lead with a declaration and one other card, so hiding it can only affect the reply."""
    on_lead = state.phase == "play" and not state.trick
    if state.last_of_stock and on_lead and _only_points_matter(state):
        offers = declarations(state)
        if len(offers) == 1 and len(offers[0].cards) == state.rules.hand - 1:
            yield Candidate(state, "secret")


def _early(state: State, rng: random.Random) -> Iterator[Candidate]:
    if state.trick and len(state.stock) > 1 and _only_plays(state) and state.rules.bezique:
        yield Candidate(state, "play")


def _rules(state: State, rng: random.Random) -> Iterator[Candidate]:
    rules = state.rules
    if state.trick and len(state.seats[0].hand) > 2 and len(state.stock) < 2:
        yield Candidate(state, "legal")
    if rulings.plays_last(state) and not state.stock_gone:
        yield from _last_to_play(state)
    open_now = state.phase == "declare" or rules.declare_when in ("own-turn", "never")
    first_turn = rules.seven_exchange == "first-turn" and not any(s.tricks for s in state.seats)
    if not (open_now or first_turn) and rng.random() > SOMETIMES:
        return
    for action in _actions_to_ask_about(state):
        if action.count(" ") != 1 or rng.random() < SOMETIMES:  # One card alone is very common.
            yield from _questions_about(state, action, open_now, rng)
    if open_now and rules.from_hand and not state.stock_gone:
        yield from _whole_hand(state, rng)


def _whole_hand(state: State, rng: random.Random) -> Iterator[Candidate]:
    a_few_offers = 2 <= len(declarations(state)) <= 4
    if a_few_offers or (rng.random() < SOMETIMES and spent_combinations(state)):
        yield Candidate(state, "find")
    if a_few_offers and len(rulings.orders(state)) > 1:
        yield Candidate(state, "first")


def _last_to_play(state: State) -> Iterator[Candidate]:
    could_declare = any(len(meld.cards) > 1 for meld in held_melds(state))
    if not (could_declare or state.rules.from_tricks or state.seating.paired):
        return  # The trick brings only its own cards, which is no puzzle.
    found, right = rulings.trick_gains(state), rulings.richest(state)
    wrong = [gain.points for action, gain in found.items() if action not in right]
    if len(right) <= 2 < len(wrong) and found[right[0]].points - wrong[0] >= CLEAR:
        yield Candidate(state, "most")
    if state.rules.from_tricks:
        yield from (Candidate(state, "score", write_action(state, action)) for action in found)


def _actions_to_ask_about(state: State) -> list[str]:
    """What looks like a combination, each real one whether or not it may score, the exchange."""
    rules, hand = state.rules, state.seats[0].hand
    groups = [shape.faces for shape in shapes_within(rules, state.trump, hand)]
    for rank in SEQUENCE_RANKS if any(rules.trump_fours) else ():
        alike = in_order(face_of(card) for card in hand if rank_of(card) == rank)
        most_copies_first = sorted(alike, key=alike.count, reverse=True)
        groups += [in_order(most_copies_first[:size]) for size in (4, 5) if len(alike) >= size]
    actions = [*(f"declare {codes(faces)}" for faces in groups), *look_alikes(state)]
    if state.turn_up is not None and seven_of_trumps(state) in set(map(face_of, hand)):
        actions.append("exchange")
    return list({tuple(sorted(action.split())): action for action in actions}.values())


def _questions_about(
    state: State, action: str, open_now: bool, rng: random.Random
) -> Iterator[Candidate]:
    """Questions on one action. Wrong cards are not asked about at a wrong moment too."""
    legal = ask(state, action).legal
    if not open_now and rulings.objections(state, action) - {"moment"}:
        return
    yield Candidate(state, "may", action)
    if legal and action != "exchange":
        yield Candidate(state, "score", action)
    comparable = state.trump is not None and len(state.seats) == 2
    for game in _neighbours(state.rules) if comparable else ():
        if game.hand == state.rules.hand:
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
    """Whether the cards mean the same in any game: all different, and never declared."""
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
