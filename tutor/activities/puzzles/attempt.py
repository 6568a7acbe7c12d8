"""One go at one puzzle, as an immutable value."""

from dataclasses import dataclass, replace
from typing import Literal

from tutor.activities.scene import Tone
from tutor.engine.cards import Cards
from tutor.exercises.puzzle_task import PuzzleTask
from tutor.exercises.puzzles.model import Puzzle
from tutor.exercises.task import Display, Frame


@dataclass(frozen=True)
class Attempt:
    task: PuzzleTask
    stage: Literal["asking", "refuted", "done"] = "asking"
    feedback: str = ""
    """Markdown."""
    tone: Tone = "note"
    pointed_at: Cards = ()
    """By a hint."""
    frames: tuple[Frame, ...] = ()
    frame: int = 0
    clues: int = 0
    """How many hints have been given for the decision now being made."""
    hints: int = 0
    themes: tuple[str, ...] = ()
    """Known once the attempt is settled, since finding them may take a search."""
    basis: str = ""
    """How the answer is known, once it has been given."""

    @property
    def puzzle(self) -> Puzzle:
        return self.task.puzzle

    @property
    def prompt(self) -> str:
        return self.task.prompt

    @property
    def missed(self) -> bool:
        return self.task.missed

    @property
    def settled(self) -> bool:
        """Whether it is known how the attempt counts. A miss stays a miss."""
        return self.missed or self.stage == "done"

    @property
    def shown_frame(self) -> Frame | None:
        return self.frames[self.frame] if self.frames else None

    def display(self) -> Display:
        display = self.task.display()
        if self.stage == "refuted":
            display = display.closed()
        display = display._replace(marked=self.pointed_at or display.marked)
        if frame := self.shown_frame:
            marked = () if frame.trick else display.marked
            display = display._replace(view=frame.view, last_trick=frame.trick, marked=marked)
        if display.view and display.view.phase == "declare" and not display.last_trick:
            return display if display.view.passed else display._replace(note="You won the trick")
        return display

    def stepped(self) -> "Attempt":
        """The next frame, and after the last the first again."""
        return replace(self, frame=(self.frame + 1) % len(self.frames)) if self.frames else self
