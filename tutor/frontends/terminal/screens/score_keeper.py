"""The score keeper: the sheet and its dialogs."""

from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Digits, Input, Label

from tutor.app.navigator import Visit
from tutor.app.scene import Choose, Dialog, Fill, Option
from tutor.app.scores.board import SheetScene
from tutor.app.scores.keeper import THE_REST, CountScene, KeeperScene
from tutor.frontends.terminal.activity_screen import ActivityScreen
from tutor.frontends.terminal.debounce import AllowsRepeats
from tutor.frontends.terminal.dialogs import CANCEL, Box, Prompt
from tutor.frontends.terminal.screen import BaseScreen
from tutor.frontends.terminal.widgets.canvas import Painted
from tutor.frontends.terminal.widgets.choices import Choices
from tutor.frontends.terminal.widgets.prose import Prose
from tutor.frontends.terminal.widgets.scores import Scoreboard, ScorePad
from tutor.text.markdown import literal

_ROOMY_ROWS = 11
"""With a taller pad than this, the scoreboard is drawn compactly."""
_COUNTERS_HELP = """
**The counters.** Each player takes a three and a six of hearts for the hundreds, and of spades
for the tens. Lay them as drawn: the pips left showing are the digit. The family's account names
these cards, but its picture is lost, so the way of laying them is *reconstructed* from Euchre.
"""
_AMOUNT_STEPS = (-100, -10, -1, 1, 10, 100)


class KeeperScreen(ActivityScreen[KeeperScene]):
    HELP = (
        "Press a button's key, or click it, to mark that score for that player. For a key "
        "such as **2m**, press the number and then the letter. The seven of "
        "trumps has one button, whether it is turned up, exchanged, shown or played. When the last "
        "trick has been played, **n** counts the cards won and passes the deal. Everything is "
        "saved as you go: leave at any time, and pick the game from the list to go on."
    )
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "choose('count')", "Count the deal"),
        Binding("n", "choose('rematch')", "Next game"),
        Binding("u", "choose('undo')", "Undo"),
        Binding("equals_sign", "choose('sheet')", "Whole sheet", key_display="="),
    ]

    @property
    def sheet(self) -> SheetScene:
        return self.scene.sheet

    @property
    def _has_counters(self) -> bool:
        return bool(self.sheet.sides[0].counters)

    def help_text(self) -> str:
        return f"{self.HELP}\n{_COUNTERS_HELP}" if self._has_counters else self.HELP

    def compose_body(self) -> ComposeResult:
        pad = ScorePad(self.scene.fields, self.sheet.awards)
        compact = pad.rows > _ROOMY_ROWS
        self.set_class(not self._has_counters and not compact, "-figures")
        yield Horizontal(*(Digits() for _ in self.sheet.sides), id="totals")
        yield Scoreboard(self.sheet, compact)
        yield Prose(id="status")
        yield pad
        yield Prose(id="log")

    def on_screen_resume(self) -> None:
        # Figures to read across a table. They are made of lines that ASCII lacks.
        in_points = bool(self.sheet.target or self.sheet.rubicon)
        self.set_class(in_points and not self.tutor.ascii, "-large-totals")

    def footer_depends_on(self) -> object:
        return self.scene.options, self.scene.tools, bool(self.sheet.log)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if parameters == ("undo",):
            return bool(self.sheet.log) or None
        return super().check_action(action, parameters)

    def draw(self, scene: KeeperScene) -> None:
        self.title = f"{scene.title} {self.sheet.counters_note}".strip()
        self.query_one(Scoreboard).show(self.sheet)
        for total, side in zip(self.query(Digits), self.sheet.sides, strict=True):
            total.update(str(side.score))
        status = self.query_one("#status", Prose)
        status.update(scene.text)
        status.set_class(scene.tone == "good", "-won")
        self.query_one("#log", Prose).update("\\\n".join(map(literal, self.sheet.log)))

    def dialog_for(self, dialog: Dialog) -> BaseScreen:
        if dialog.field:
            return AmountDialog(dialog.text, dialog.field.value, problem=dialog.field.problem)
        if dialog.kind == "choose" and dialog.options[0].id.startswith("plain"):
            return RunDialog(dialog.text, dialog.options)
        return super().dialog_for(dialog)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Here a capital marks the second player's score."""
        return self.query_one(ScorePad).takes(character or " ")

    def on_key(self, event: events.Key) -> None:
        if mark := self.query_one(ScorePad).press(event.character or " "):
            event.stop()
            self._mark(mark)

    def on_painted_clicked(self, event: Painted.Clicked) -> None:
        self._mark(self.query_one(ScorePad).mark_at(event.target))

    def _mark(self, mark: Fill) -> None:
        if self.app.screen is self:
            self.send(mark)


class Steppers(AllowsRepeats, Choices, can_focus=False):
    """Buttons that add to a number. They are for the mouse, so they never take the focus."""


class AmountDialog(Prompt):
    """Asks for a score that has no button of its own. It is typed, or built up by clicks."""

    def compose_extras(self) -> ComposeResult:
        yield Steppers(Option(str(step), f"{step:+}") for step in _AMOUNT_STEPS)

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        if isinstance(event.choices, Steppers):
            event.stop().prevent_default()
            field = self.query_one(Input)
            try:
                field.value = str(int(field.value) + int(event.value))
            except ValueError:
                field.value = event.value


class RunDialog(Box):
    """Every sequence, plain on the left and in trumps on the right."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,right", "app.focus_next", show=False, priority=True)
    ]

    def __init__(self, question: str, runs: tuple[Option, ...]) -> None:
        super().__init__(f"{question} **← →** change column.")
        self._runs = runs

    def compose_controls(self) -> ComposeResult:
        with Horizontal():
            for suit in ("plain", "trump"):
                column = [run for run in self._runs if run.id.startswith(suit)]
                choices = [Option(run.id, f"{run.label} {run.detail}") for run in column]
                yield Choices([*choices, CANCEL], vertical=True)


class CountDialog(Box, ActivityScreen[CountScene]):
    """The count at the end of a deal. A stepper's id is its field and its step, as `1:+10`."""

    def __init__(self, visit: Visit) -> None:
        ActivityScreen.__init__(self, visit)
        scene = self.scene
        self._text, self._heading = scene.text, scene.title
        self._lines = {
            field.id: Input(field.value, field.hint, restrict="[0-9]*", max_length=4, compact=True)
            for field in scene.fields
        }

    def compose_controls(self) -> ComposeResult:
        for field in self.scene.fields:
            steps = [Option(f"{field.id}:{by:+}", f"{by:+}") for by in self.scene.steps]
            yield Horizontal(
                Label(field.label, markup=False),
                self._lines[field.id],
                Steppers([*steps, Option(f"{field.id}:{THE_REST}", "The rest")]),
            )
        yield Prose(id="check")
        yield Choices([self.scene.options[0]._replace(key="Enter"), CANCEL])

    def on_mount(self) -> None:
        for field, line in self._lines.items():
            self.watch(line, "value", partial(self._typed, field), init=False)

    def draw(self, scene: CountScene) -> None:
        for field in scene.fields:
            self._lines[field.id].value = field.value
        self.query_one("#check", Prose).update(scene.prompt)

    def _typed(self, field: str, value: str) -> None:
        self.send(Fill(field, value))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self.scene.tone == "good" or event.input is self._lines[self.scene.fields[-1].id]:
            self.action_choose(self.scene.options[0].id)
        else:
            self.focus_next()

    def action_choose(self, option: str) -> None:
        field, is_step, step = option.rpartition(":")
        self.send(Fill(field, step) if is_step else Choose(option))
