"""The score keeper's questions: the count at the end of a deal, an amount, and which sequence."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input, Label

from tutor.activities.scores import count
from tutor.activities.scores.offers import Offer
from tutor.activities.scores.sheet import Count, Sheet
from tutor.engine.fields import as_number
from tutor.engine.scoring import points_name
from tutor.formats.markdown import literal
from tutor.games import fill
from tutor.ui.dialogs import Dialog, Prompt, make_sure
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.choices import Choice, Choices
from tutor.ui.widgets.prose import Prose
from tutor.words import say

_LARGEST_AMOUNT = 1000
_AMOUNT_STEPS = (-100, -10, -1, 1, 10, 100)


class Steppers(Choices, can_focus=False):
    """Buttons that stand in for typing, so the keyboard passes them by."""

    def allow_focus(self) -> bool:
        return False


class CountDialog(Dialog[Count | None]):
    """Each side's card points, checked against the pack as they are entered."""

    DEFAULT_CSS = stylesheet("count_dialog")

    def __init__(self, sheet: Sheet) -> None:
        what = say(points_name(sheet.rules))
        question = fill(f"Count the {what} in each side's tricks: {{card_points}}.", sheet.rules)
        warnings = [f"**{literal(each)}**" for each in count.reminders(sheet)]
        super().__init__("\\\n".join([question, *warnings]), title="End of the deal")
        self._sheet = sheet
        self._fields = [
            Input(str(marked or ""), "0", restrict="[0-9]*", max_length=4, compact=True)
            for marked in count.marked_already(sheet)
        ]

    def compose_controls(self) -> ComposeResult:
        unit = count.unit(self._sheet.rules)
        steps = (-unit, unit, 5 * unit) if unit >= 10 else (-10, -1, 1, 10)
        for seat, field in zip(self._sheet.sides, self._fields, strict=True):
            buttons = [Choice((field, step), f"{step:+}") for step in steps]
            yield Horizontal(
                Label(self._sheet.side_name(seat), markup=False),
                field,
                Steppers([*buttons, Choice((field, None), "The rest")]),
            )
        yield Prose(id="check")
        yield Choices([Choice(True, "Score it", "Enter"), Choice(False, "Cancel", "Esc")])

    @property
    def _points(self) -> tuple[int, ...]:
        return tuple(int(field.value or 0) for field in self._fields)

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        fault, total = count.fault(self._sheet, self._points), count.in_the_pack(self._sheet)
        said = f"✗ {literal(fault)}" if fault else f"✓ That adds up to {total}."
        self.query_one("#check", Prose).update(
            said if any(self._points) else f"They should add up to {total}."
        )

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.input is self._fields[-1] or not count.fault(self._sheet, self._points):
            self._submit()
        else:
            self.focus_next()

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        event.stop()
        if event.value is True:
            self._submit()
        elif event.value is False:
            self.dismiss(None)
        else:
            field, step = event.value
            total = count.in_the_pack(self._sheet)
            step = total - sum(self._points) if step is None else step
            field.value = str(max(0, min(int(field.value or 0) + step, total)))

    def _submit(self) -> None:
        if self.app.screen is not self:
            return
        score = partial(self.dismiss, Count(self._points))
        if fault := count.fault(self._sheet, self._points):
            make_sure(self.app, literal(fault), "Score it anyway", "Count again", score)
        else:
            score()


class AmountDialog(Prompt):
    """Points that have no button of their own, typed or clicked together."""

    def __init__(self, name: str) -> None:
        question = f"How many points for {literal(name)}? A minus sign takes them off."
        super().__init__(question, check=_amount_problem)

    def compose_aids(self) -> ComposeResult:
        yield Steppers(Choice(step, f"{step:+}") for step in _AMOUNT_STEPS)

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        if isinstance(event.choices, Steppers):
            event.stop().prevent_default()
            field = self.query_one(Input)
            field.value = str((as_number(field.value) or 0) + event.value)


def _amount_problem(typed: str) -> str | None:
    if 0 < abs(as_number(typed) or 0) <= _LARGEST_AMOUNT:
        return None
    return f"Type a whole number from 1 to {_LARGEST_AMOUNT}, with or without a minus sign."


class RunDialog(Dialog[Offer | None]):
    """Every sequence, plain on the left and in trumps on the right."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,right", "app.focus_next", show=False, priority=True)
    ]

    DEFAULT_CSS = stylesheet("run_dialog")

    def __init__(self, name: str, plain: list[Offer], trumps: list[Offer]) -> None:
        super().__init__(f"Which sequence for {literal(name)}? **← →** change column.")
        self._columns = plain, trumps

    def compose_controls(self) -> ComposeResult:
        with Horizontal():
            for column in self._columns:
                choices = [Choice(each, f"{each.label} {each.points}") for each in column]
                yield Choices([*choices, Choice(None, "Cancel", "Esc")], vertical=True)

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        event.stop()
        self.dismiss(event.value)
