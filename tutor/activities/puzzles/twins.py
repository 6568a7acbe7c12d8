"""Solving a pair of twins, and then turning from one to the other to see what changed."""

from dataclasses import dataclass, replace

from tutor.activities.puzzles.attempt import Attempt
from tutor.activities.scene import Option
from tutor.engine import message
from tutor.exercises.puzzle_task import plainly
from tutor.exercises.puzzles.bank import listings
from tutor.exercises.puzzles.model import Puzzle
from tutor.exercises.puzzles.twins import compared
from tutor.words import say

COMPARE = "compare"


@dataclass
class Twins:
    second: Puzzle
    first: Attempt | None = None
    """Once it is over."""
    aside: Attempt | None = None
    """While the two are compared: the one that is not on the table."""

    @property
    def compared(self) -> bool:
        return self.aside is not None

    @property
    def title(self) -> str:
        case = "both" if self.compared else "second" if self.first else "first"
        return say(message(f"middle.twin.title.{case}"))

    def options(self, attempt: Attempt, usual: tuple[Option, ...]) -> tuple[Option, ...]:
        if attempt.stage != "done":
            return usual
        if self.first is None:
            return (usual[0]._replace(label="Now its twin"),)
        return (Option(COMPARE, "The other position" if self.compared else "What changed?"), *usual)

    def text(self, attempt: Attempt, question: str) -> str:
        if self.compared:
            which = "second" if attempt.puzzle == self.second else "first"
            return f"**{plainly(message(f'middle.twin.this.{which}'))}**"
        if self.first and attempt.stage == "asking":
            return f"{plainly(message('middle.twin.again'))} {question}"
        return question

    def compare(self, shown: Attempt) -> Attempt:
        """The position to show next, with what sets it apart."""
        assert self.first
        shown, self.aside = (self.aside, shown) if self.aside else (shown, self.first)
        words = plainly(*compared(shown.puzzle, self.aside.puzzle))
        return replace(shown, feedback=words, tone="note")


def twins_from(puzzle: Puzzle) -> Twins | None:
    listing = listings().get(puzzle.twin) if puzzle.twin else None
    return Twins(listing.load()) if listing else None
