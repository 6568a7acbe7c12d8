"""Questions, notices and the help, which open over a screen. Their text is Markdown."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input

from tutor.app.scene import Option
from tutor.frontends.terminal.screen import BaseScreen
from tutor.frontends.terminal.widgets.choices import Choices
from tutor.frontends.terminal.widgets.prose import Prose
from tutor.text.markdown import literal

CANCEL = Option("close-dialog", "Cancel", "Esc")
"""The button that closes a dialog with no answer."""
_OK = Option("ok", "OK", "Enter")
_LONGEST_ANSWER = 6000

_GENERAL_HELP = """\
## Keys

| | |
|---|---|
| **← →** or a **number** | Reach a card |
| **Space** | Select it, when several are wanted |
| **Enter** | Act |
| **Tab** | Move between cards, buttons and links |
| **PgUp PgDn** | Scroll the text |
| **h**, **u**, **n** | Hint, undo, next |
| **Esc** | Go back |
| **/** and **Ctrl+P** | Search; go to any lesson, rule or term |
| **Ctrl+Q** | Quit |

The mouse does it all too: click a card, a button, a link or a key in the footer.
Set `NO_COLOR` in the environment for a display without colour.

## Marks on the cards

| | |
|---|---|
| **★** | A trump |
| **✓** | Selected |
| **▼** | The card that the text is about |
| A dotted edge | It may not be played now. Try it, and you are told why |
| A letter below | What it has scored. The key is beside the hand |
"""


class Box(BaseScreen, ModalScreen[str | None]):
    """A box with some text, then `compose_controls`. Esc or a click outside closes it.

    Its result is the id of the button that was chosen, or None.
    """

    AUTO_FOCUS = "Input, Choices"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "Back")]

    _choices: Choices

    def __init__(self, text: str, *, title: str = "") -> None:
        super().__init__()
        self._text, self._heading = text, title

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Content(self._heading) if self._heading else None
            yield Prose(self._text, id="text")
            yield from self.compose_controls()

    def compose_controls(self) -> ComposeResult:
        yield self._choices

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_back()

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        event.stop().prevent_default()  # A box may also be an `ActivityScreen`.
        if event.value == CANCEL.id:
            self.action_back()
        else:
            self.action_choose(event.value)

    def action_choose(self, option: str) -> None:
        self.dismiss(option)


class Notice(Box):
    """Something to read."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space,question_mark", "back", show=False),
        Binding("up", "line(-1)", show=False),
        Binding("down", "line(1)", show=False),
    ]

    def compose_controls(self) -> ComposeResult:
        yield Choices([CANCEL._replace(label="Close")])

    def on_mount(self) -> None:
        self.screen_layout_refresh_signal.subscribe(self, self._show_scroll_hint)
        self.watch(self.query_one(Prose), "scroll_y", self._show_scroll_hint, init=False)

    def _show_scroll_hint(self, _: object) -> None:
        for text in self.query(Prose):
            more = text.scroll_y < text.max_scroll_y
            self.query_one("#box").border_subtitle = "↓ scrolls on" if more else None

    def action_line(self, direction: int) -> None:
        self.query_one(Prose).scroll_relative(y=direction, animate=False)


class Confirm(Box):
    """Yes and no, side by side, with the cursor on no."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "answer(True)", show=False),
        Binding("n", "answer(False)", show=False),
    ]

    def __init__(self, question: str, yes_and_no: Iterable[Option]) -> None:
        super().__init__(question)
        self._choices = Choices(yes_and_no)
        self._choices.index = 1

    def action_answer(self, yes: bool) -> None:
        self.dismiss(self._choices.choices[0 if yes else 1].id)


class OneOf(Box):
    """A column of choices, and Cancel."""

    def __init__(
        self, question: str, options: Sequence[Option], *, title: str = "", start: int = 0
    ) -> None:
        super().__init__(question, title=title)
        grouped = any(each.group for each in options[:1])
        self._choices = Choices([*options, CANCEL], vertical=True, numbered=not grouped)
        self._choices.index = start

    def ask(self, then: Callable[[str], None]) -> None:
        """Open the box. `then` is given the id that was chosen, and is not called on Cancel."""
        self.app.push_screen(self, lambda chosen: None if chosen is None else then(chosen))


class _Line(Input):
    def on_paste(self, event: events.Paste) -> None:
        """`Input` would keep only the first line, of a code that a mail program has wrapped."""
        event.text = " ".join(event.text.splitlines())


class Prompt(Box):
    """A line of text, or None if it is closed. `problem` is what was wrong with the last try."""

    def __init__(
        self, question: str, value: str = "", *, title: str = "", problem: str = ""
    ) -> None:
        super().__init__(question, title=title)
        self._value, self._problem = value, problem

    def compose_controls(self) -> ComposeResult:
        yield _Line(self._value, compact=True, max_length=_LONGEST_ANSWER)
        yield from self.compose_extras()
        yield Prose(f"✗ {literal(self._problem)}" if self._problem else "", id="problem")
        yield Choices([_OK, CANCEL])

    def compose_extras(self) -> ComposeResult:
        """Any widgets to go between the line and the buttons."""
        yield from ()

    def action_choose(self, option: str) -> None:
        self.dismiss(self.query_one(Input).value.strip())

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self.action_choose(_OK.id)


def help_dialog(title: str, text: str) -> Notice:
    return Notice(f"{text}\n\n{_GENERAL_HELP}", title=f"Help: {title}" if title else "Help")
