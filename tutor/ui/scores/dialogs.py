"""The score keeper's questions: an amount, and which sequence."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input

from tutor.activities.scene import Option
from tutor.ui.dialogs import Box, Prompt
from tutor.ui.gestures import Repeating
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.choices import Choice, Choices

_AMOUNT_STEPS = (-100, -10, -1, 1, 10, 100)


class Steppers(Repeating, Choices, can_focus=False):
    """Buttons that stand in for typing, so the keyboard passes them by."""

    def allow_focus(self) -> bool:
        return False


class AmountDialog(Prompt):
    """Points that have no button of their own, typed or clicked together."""

    def compose_aids(self) -> ComposeResult:
        yield Steppers(Choice(step, f"{step:+}") for step in _AMOUNT_STEPS)

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        if isinstance(event.choices, Steppers):
            event.stop().prevent_default()
            field = self.query_one(Input)
            try:
                field.value = str(int(field.value) + event.value)
            except ValueError:
                field.value = str(event.value)


class RunDialog(Box[str | None]):
    """Every sequence, plain on the left and in trumps on the right."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,right", "app.focus_next", show=False, priority=True)
    ]
    DEFAULT_CSS = stylesheet("run_dialog")

    def __init__(self, question: str, runs: tuple[Option, ...]) -> None:
        super().__init__(f"{question} **← →** change column.")
        self._runs = runs

    def compose_controls(self) -> ComposeResult:
        with Horizontal():
            for suit in ("plain", "trump"):
                column = [run for run in self._runs if run.id.startswith(suit)]
                choices = [Choice(run.id, f"{run.label} {run.detail}") for run in column]
                yield Choices([*choices, Choice(None, "Cancel", "Esc")], vertical=True)

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        event.stop()
        self.dismiss(event.value)
