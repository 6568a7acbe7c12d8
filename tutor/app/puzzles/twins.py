"""Twins are two puzzles that differ in one thing. Once both are solved, they can be compared."""

from dataclasses import dataclass, replace

from tutor.app.scene import Option
from tutor.app.tasks import Attempt
from tutor.coach.hint import move_message
from tutor.coach.situation import situation_of
from tutor.engine import message
from tutor.puzzles.files import listings
from tutor.puzzles.middle_game import best_of
from tutor.puzzles.model import Puzzle
from tutor.puzzles.puzzle_task import PuzzleTask, plainly
from tutor.puzzles.twins import change
from tutor.text import say

COMPARE = "compare"


@dataclass
class Twins:
    second: Puzzle
    first: Attempt[PuzzleTask] | None = None
    """Once it is over."""
    aside: Attempt[PuzzleTask] | None = None
    """While the two are compared: the one that is not on the table."""

    @property
    def compared(self) -> bool:
        return self.aside is not None

    @property
    def title(self) -> str:
        if self.compared:
            return say(message("middle.twin.title.both"))
        return say(message("middle.twin.title.second" if self.first else "middle.twin.title.first"))

    def options(
        self, attempt: Attempt[PuzzleTask], usual: tuple[Option, ...]
    ) -> tuple[Option, ...]:
        if attempt.stage != "done":
            return usual
        if self.first is None:
            return (usual[0]._replace(label="Now its twin"),)
        return (Option(COMPARE, "The other position" if self.compared else "What changed?"), *usual)

    def text(self, attempt: Attempt[PuzzleTask], question: str) -> str:
        if self.compared:
            second = attempt.task.puzzle == self.second
            which = message("middle.twin.this.second" if second else "middle.twin.this.first")
            return f"**{plainly(which)}**"
        if self.first and attempt.stage == "asking":
            return f"{plainly(message('middle.twin.again'))} {question}"
        return question

    def compare(self, shown: Attempt[PuzzleTask]) -> Attempt[PuzzleTask]:
        """The position to show next, with what sets it apart."""
        assert self.first
        shown, self.aside = (self.aside, shown) if self.aside else (shown, self.first)
        puzzle = shown.task.puzzle
        move = move_message(situation_of(puzzle.seen), best_of(puzzle))
        difference = change(puzzle.seen, self.aside.task.puzzle.seen)
        words = plainly(difference, message("middle.twin.so", move=move))
        return replace(shown, reason=words, help="", tone="note")


def twins_from(puzzle: Puzzle) -> Twins | None:
    listing = listings().get(puzzle.twin) if puzzle.twin else None
    return Twins(listing.load()) if listing else None
