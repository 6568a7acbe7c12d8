"""Making a puzzle from a state, rating it, and writing it as TOML."""

import hashlib
import json
import math
import textwrap
from collections.abc import Iterable
from itertools import permutations
from typing import Any

from tutor.analysis.near_misses import spent_combinations
from tutor.analysis.offers import declarations
from tutor.engine import State, apply, ask
from tutor.engine.cards import SUITS, face_of, rank_of, suit_of
from tutor.engine.declarations import declarations_open
from tutor.engine.shapes import shape_of
from tutor.engine.tricks import playable
from tutor.formats.positions import position_table
from tutor.players.solver import cheapest
from tutor.players.steady import play_steadily
from tutor.puzzles import rulings
from tutor.puzzles.answers import CHOICES, analysis_of, answer_of, pitfalls, proof_of
from tutor.puzzles.ideas import idea_of
from tutor.puzzles.model import NOTHING, Puzzle, Question, read_puzzle

_WIDTH = 96
BASE_RATING: dict[Question, int] = {
    "may": 600,
    "score": 650,
    "legal": 700,
    "find": 750,
    "most": 750,
    "versus": 900,
    "first": 950,
    "play": 650,
    "secret": 800,
}
MOST_PAST = 4


def pose(state: State, question: Question, action: str = "", versus: str = "") -> Puzzle:
    """Makes a puzzle of a state, keeping only what the mover may know and the question needs."""
    asked = {"id": "new", "question": question, "action": action, "versus": versus}
    table = {key: value for key, value in asked.items() if value}
    table |= _position(state, question in ("play", "secret"))
    unnamed = read_puzzle(table)
    digest = hashlib.sha256(f"{question} {action} {fingerprint(unnamed)}".encode()).hexdigest()
    return read_puzzle(table | {"id": f"{state.rules.id}-{digest[:6]}"})


def fingerprint(puzzle: Puzzle) -> str:
    """The same for two puzzles whose positions differ only in which suit is which."""
    seen = puzzle.seen
    seats = seen.seats[seen.seat :] + seen.seats[: seen.seat]
    groups = [seen.trick, *(cards for seat in seats for cards in (seat.cards, seat.face_up))]
    groups.append(rulings.named_faces(puzzle.action) if puzzle.action else ())

    def renamed(suits: tuple[int, ...]) -> list[list[tuple[int, int]]]:
        return [sorted((suits[suit_of(card)], rank_of(card)) for card in each) for each in groups]

    orders = (each for each in permutations(SUITS) if seen.trump is None or each[seen.trump] == 0)
    return str(min(map(renamed, orders)))


def _position(state: State, searched: bool) -> dict[str, Any]:
    """A search needs the unseen cards. In an ending those are the other hand, which is written."""
    ending = searched and state.stock_gone and len(state.seats) == 2 and not state.buried
    shown = None if ending else state.seating.in_sight(state.rules, state.to_move)
    table = position_table(state, shown, stock=False)
    table.pop("dealer", None)
    if searched and not ending:
        return table
    table.pop("played", None)
    in_play = (*state.stock, *state.trick, *(card for seat in state.seats for card in seat.hand))
    past = len(state.rules.pack) - len(in_play) - (state.turn_up is not None)
    counted = sum(seat.tricks for seat in state.seats) == past // len(state.seats)
    for name, seat in zip(state.seating.names, state.seats, strict=True):
        table[name].pop("won", None)
        if counted:
            table[name]["tricks"] = seat.tricks
        if ending and not declarations_open(state):
            table[name].pop("declared", None)
        if ending:
            table[name].pop("known", None)
    return table


def puzzle_text(puzzle: Puzzle, origin: str = "", explained: bool = False) -> str:
    """A puzzle from `pose` as a `[[puzzle]]` entry, with its answer, themes and rating.

    The app works out the explanation itself. `explained` writes it too, for a teacher to edit.
    """
    found, answer = idea_of(puzzle), answer_of(puzzle)
    several = puzzle.question in CHOICES and answer != (NOTHING,)
    table = {
        "id": puzzle.id,
        "game": puzzle.state.rules.id,
        "question": puzzle.question,
        "themes": list(found.themes if found else puzzle.themes),
        "rating": rating_of(puzzle),
        "proof": proof_of(puzzle),
        "action": puzzle.action,
        "versus": puzzle.rival.rules.id if puzzle.rival else "",
        "answer": list(answer) if several else answer[0],
        "explanation": found.text if found and explained else "",
        "origin": origin or puzzle.origin,
    }
    return entry_text(puzzle, table)


def bare_text(puzzle: Puzzle) -> str:
    """Only the position and the question: the rest is worked out when the puzzle is played."""
    asked = {"id": puzzle.id, "question": puzzle.question, "action": puzzle.action}
    return entry_text(puzzle, asked)


def entry_text(puzzle: Puzzle, keys: dict[str, Any]) -> str:
    """A `[[puzzle]]` entry: `keys`, and then the position."""
    all_shown = len(puzzle.position.given) == len(puzzle.state.seats)
    state = puzzle.state._replace(buried=()) if all_shown else puzzle.state
    table = keys | _position(state, puzzle.is_searched)
    tables_last = sorted(table.items(), key=lambda item: isinstance(item[1], dict))
    return "\n".join(["[[puzzle]]", *_pairs(tables_last)]) + "\n"


def _pairs(items: Iterable[tuple[str, Any]]) -> Iterable[str]:
    for key, value in items:
        if isinstance(value, dict):
            yield from (f"{key}.{pair}" for pair in _pairs(value.items()))
        elif key == "explanation" and value:
            quoted = json.dumps(value, ensure_ascii=False)[1:-1]
            yield f'{key} = """\n' + textwrap.fill(quoted, _WIDTH, break_on_hyphens=False) + '"""'
        elif value != "":
            yield f"{key} = {json.dumps(value, ensure_ascii=False)}"


def rating_of(puzzle: Puzzle) -> int:
    """How hard a puzzle is, on the scale of the learner's rating.

    It is a sum of things that can be counted in the position. The weights are a judgement, and
    have not been fitted to people's results.
    """
    extra = _search_points(puzzle) if puzzle.is_searched else _rule_points(puzzle)
    return round((BASE_RATING[puzzle.question] + extra) / 10) * 10


def _rule_points(puzzle: Puzzle) -> float:
    state = puzzle.state
    seat = state.seats[state.to_move]
    if puzzle.question == "legal":
        return {"any": 50, "follow": 0, "trump": 100, "win": 200}[playable(state)[1]]
    if puzzle.question == "most":
        found = rulings.trick_gains(state).values()
        return 60 * len({each.points for each in found}) + 60 * max(len(e.melds) for e in found)
    if puzzle.action.startswith("play"):
        return 80 * len(ask(state, puzzle.action).reasons)
    if not puzzle.action:
        return 100 * (len(declarations(state)) + len(spent_combinations(state)))
    faces = rulings.named_faces(puzzle.action)
    past = sum(any(face_of(card) in faces for card in meld.cards) for meld in seat.melds)
    looks_right = not faces or shape_of(state.rules, state.trump, faces) is not None
    deceives = looks_right and not ask(state, puzzle.action).legal
    return 30 * (len(faces) or 4) + 120 * min(past, MOST_PAST) + 120 * deceives


def choice_points(puzzle: Puzzle) -> float:
    """How hard the answer is to guess."""
    analysis = analysis_of(puzzle)
    guessing = math.log2(len(analysis.costs) / len(analysis.accepted))
    return 80 * guessing + 200 * (play_steadily(puzzle.seen) not in analysis.accepted)


def _search_points(puzzle: Puzzle) -> float:
    analysis, state = analysis_of(puzzle), puzzle.state
    total = choice_points(puzzle)
    if not state.trick:
        total += 80
    if analysis.proof != "exact":
        return total + 200
    start = analysis.layouts[0]
    later = pitfalls(apply(start, cheapest(start, analysis.accepted)), start.to_move)
    return total + 40 * len(puzzle.seen.hand) + 80 * later
