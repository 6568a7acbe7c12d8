"""One go at one puzzle, as an immutable value that holds all that a screen shows."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from tutor.analysis.last_trick import LastTrick
from tutor.engine import Action, State, View, view
from tutor.engine.cards import Cards
from tutor.exercises.puzzles.model import Puzzle

Reply: TypeAlias = Cards | str
"""Cards from the table, or the value of an option."""
Stage: TypeAlias = Literal["asking", "why", "refuted", "done"]
Tone: TypeAlias = Literal["good", "bad", "note"]


class Option(NamedTuple):
    value: str
    label: str


YES_OR_NO = (Option("yes", "Yes"), Option("no", "No"))


class Frame(NamedTuple):
    """One step of a line of play that is shown on the table."""

    view: View
    trick: LastTrick | None
    caption: str


@dataclass(frozen=True)
class Attempt:
    """Every piece of text here is plain, not markup."""

    puzzle: Puzzle
    state: State
    """Where the play has got to."""
    prompt: str
    pick: Literal["none", "one", "many"] = "none"
    options: tuple[Option, ...] = ()
    stage: Stage = "asking"
    feedback: str = ""
    tone: Tone = "note"
    marked: Cards = ()
    last_trick: LastTrick | None = None
    actions: tuple[Action, ...] = ()
    """The declarations found so far, or the actions played by both sides."""
    frames: tuple[Frame, ...] = ()
    frame: int = 0
    hint_stage: int = 0
    """How many hints have been given for the decision now being made."""
    hints: int = 0
    missed: bool = False

    @property
    def view(self) -> View:
        if self.frames:
            return self.frames[self.frame].view
        position = self.puzzle.position
        return view(self.state, position.state.to_move, reveal=position.given)._replace(events=())

    @property
    def settled(self) -> bool:
        """Whether it is known how the attempt counts. A miss stays a miss."""
        return self.missed or self.stage == "done"

    def told(self, feedback: str, tone: Tone = "note") -> "Attempt":
        return replace(self, feedback=feedback, tone=tone, missed=self.missed or tone == "bad")

    def finished(self, feedback: str, tone: Tone, marked: Cards = ()) -> "Attempt":
        told = self.told(feedback, tone)
        return replace(told, stage="done", pick="none", options=(), marked=marked)

    def stepped(self) -> "Attempt":
        """The next frame, and after the last the first again."""
        return replace(self, frame=(self.frame + 1) % len(self.frames)) if self.frames else self
