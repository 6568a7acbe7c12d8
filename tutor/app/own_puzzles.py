"""Puzzles of the learner's own: blunders from their games, and questions put to the referee."""

from collections.abc import Iterator
from dataclasses import replace

from tutor.coach.advice import BLUNDER
from tutor.coach.review import Decision, Review
from tutor.engine import InputError, State
from tutor.puzzles.answers import check_question
from tutor.puzzles.files import PuzzleText, read_entry
from tutor.puzzles.mining.writer import bare_text, pose
from tutor.puzzles.model import Puzzle
from tutor.store import attempts
from tutor.store.profiles import Profile

MOST_FROM_A_DEAL = 3


def keep_blunders(profile: Profile, review: Review) -> list[str]:
    """Keep the worst of a deal's clear blunders as puzzles. Returns their ids."""
    blunders = [decision for decision in review.worst if _is_clear(decision)][:MOST_FROM_A_DEAL]
    return [_keep(profile, pose(each.state, "play"), "blunder") for each in blunders]


def _is_clear(decision: Decision) -> bool:
    """A puzzle is played for points, so a blunder must be one apart from the race to the target."""
    played, better = decision.played, decision.better
    return decision.grade == "blunder" and better.value - played.value >= BLUNDER


def keep_question(profile: Profile, state: State, action: str) -> str:
    """Keep "may you do this?" as a puzzle, or with no action "what should you do?".

    Returns its id. Raises `InputError`.
    """
    puzzle = pose(state, "may" if action else "play", action)
    check_question(puzzle)
    return _keep(profile, puzzle, "referee")


def _keep(profile: Profile, puzzle: Puzzle, origin: str) -> str:
    puzzle = replace(puzzle, id=f"my-{puzzle.id}")
    attempts.keep_puzzle(profile, puzzle.id, origin, bare_text(puzzle))
    return puzzle.id


def own_puzzle(profile: Profile, name: str) -> Puzzle | None:
    text = attempts.kept_puzzles(profile).get(name)
    return None if text is None else _read(name, text)


def own_puzzles(profile: Profile) -> Iterator[Puzzle]:
    """The unsolved ones first, and among those the newest."""
    solved, kept = attempts.tried(profile), attempts.kept_puzzles(profile)
    for name in sorted(kept, key=lambda each: solved.get(each, False)):
        if puzzle := _read(name, kept[name]):
            yield puzzle


def _read(name: str, text: str) -> Puzzle | None:
    """None for a puzzle that an import has brought in damaged."""
    try:
        return replace(read_entry(PuzzleText(text))[0], id=name)
    except InputError:
        return None
