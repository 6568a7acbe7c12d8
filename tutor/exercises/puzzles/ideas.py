"""The idea of any puzzle: its computed themes and its explanation."""

from functools import lru_cache

from tutor.exercises.puzzles.answers import is_searched
from tutor.exercises.puzzles.coach_ideas import coach_idea
from tutor.exercises.puzzles.ending_ideas import ending_idea
from tutor.exercises.puzzles.model import Puzzle
from tutor.exercises.puzzles.proofs import analyse
from tutor.exercises.puzzles.rule_ideas import rule_idea
from tutor.exercises.puzzles.stock_ideas import secret_idea, stock_idea
from tutor.exercises.puzzles.wording import Idea


@lru_cache(maxsize=16)
def idea_of(puzzle: Puzzle) -> Idea | None:
    """None if the puzzle turns on nothing that we have words for."""
    if not is_searched(puzzle):
        return rule_idea(puzzle)
    analysis = analyse(puzzle.seen)
    if analysis.proof == "coach":
        return coach_idea(puzzle.seen, analysis) if puzzle.question == "play" else None
    if puzzle.question == "secret":
        return secret_idea(analysis) if analysis.proof != "exact" else None
    return ending_idea(analysis) if analysis.proof == "exact" else stock_idea(analysis)
