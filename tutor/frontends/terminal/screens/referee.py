"""The referee's form, with a keypad of cards beside it and the answer beneath."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, Horizontal, Vertical

from tutor.app.navigator import Visit
from tutor.app.referee.enquiry import ADD, DROP
from tutor.app.referee.referee import RefereeScene
from tutor.app.scene import Field, Fill, Option
from tutor.engine.cards import SUIT_SIGNS, sign
from tutor.frontends.terminal.activity_screen import ActivityScreen
from tutor.frontends.terminal.debounce import AllowsRepeats
from tutor.frontends.terminal.widgets.canvas import Painted
from tutor.frontends.terminal.widgets.choices import Choices
from tutor.frontends.terminal.widgets.fields import FieldRows, LineInput
from tutor.frontends.terminal.widgets.pack import Keypad
from tutor.frontends.terminal.widgets.picker import CardStrip
from tutor.frontends.terminal.widgets.prose import Prose

_EDITS = (Option(DROP, "Rub out"), Option("", "Clear"), Option(f"{ADD};", "; and"))
_SPACES, _LABEL_WIDTH = 4, 10


class Edits(AllowsRepeats, Choices, can_focus=False):
    """The buttons under the pack. The id of each is the value that it fills in."""


def _lines(scene: RefereeScene) -> tuple[Field, ...]:
    return tuple(field for field in scene.fields if field.id != "question")


class RefereeScreen(ActivityScreen[RefereeScene]):
    HELP = """
Choose a question, set the trumps, then type the cards or click them in the pack on the right,
which writes in the underlined line. Up and down move between the lines.

- Cards may be written `QS`, `q♠` or `queen of spades`. A hand need not be whole.
- **Declared** takes this player's earlier declarations in order, with `;` between them. A card
  that is no longer in the hand counts as played. If the card now held is the *other* copy, put
  the played one in brackets: `KH (QH)`. Give a combination that was formed again once for
  each time that it scored.
- Where won cards combine, give your **Open** cards and the **Trick** that you have just won.
- The best order supposes that you keep the cards and win the tricks it needs. The **coach**
  weighs that risk. It needs the whole hand and the turn-up, and so does a **puzzle**.
- **Set up** a position from what you remember of it, and the rest is dealt at random. **Theirs**
  takes your opponent's face-up cards.
"""
    AUTO_FOCUS = "LineInput"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f2", "next_question", "Question", key_display="F2"),
        Binding("f3", "choose('coach')", "Coach", key_display="F3"),
        Binding("f4", "choose('puzzle')", "Puzzle", key_display="F4"),
        Binding("f5", "choose('mishap')", "Went wrong", key_display="F5"),
        Binding("f6", "choose('set-up')", "Set up", key_display="F6"),
        Binding("f7", "choose('play-on')", "Play on", key_display="F7"),
        Binding("f8", "choose('send')", "Send", key_display="F8"),
        Binding("question_mark", "help", "Help", key_display="?", priority=True),
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        # The line for a trick is made now, so that it can take keys the moment it is wanted.
        lines = (*_lines(self.scene), Field("trick", ""))
        self.form = FieldRows(lines, self.send, label_width=_LABEL_WIDTH, select_on_focus=False)
        self._tabs, self._pad, self._edits = Choices(id="questions"), Keypad(), Edits()
        self._strip, self._answer = CardStrip(spaces=_SPACES), Prose(id="answer")
        self._question = self._keypad_field = ""
        """The question that is drawn, and the field that the pad writes in."""
        self._asks = self.scene.fields[0].id == "question"
        self.set_class(not self._asks, "-setting-up")

    def compose_body(self) -> ComposeResult:
        yield Center(self._tabs)
        pad = Vertical(self._pad, self._edits, id="pad")
        yield Center(Horizontal(self.form, pad, id="form"))
        yield self._strip
        yield Center(self._answer, id="below")

    def draw(self, scene: RefereeScene) -> None:
        self.form.show(_lines(scene))
        typed = [field.id for field in scene.fields if not field.options]
        self._aim_keypad_at(self._keypad_field if self._keypad_field in typed else typed[0])
        if self._asks and scene.fields[0].value != self._question:
            self._draw_tabs(scene.fields[0])
            self.form.control(typed[0]).focus()
        self._strip.show(scene.rows[0])
        self._answer.update(scene.text)

    def _draw_tabs(self, question: Field) -> None:
        self._question = question.value
        tabs = [
            Option(each.id, each.label, "●" if each.id == question.value else "○")
            for each in question.options
        ]
        self._tabs.set_choices(tabs, [each.id for each in tabs].index(question.value))

    def _aim_keypad_at(self, field: str) -> None:
        self._keypad_field = field
        for name, row in self.form.rows.items():
            row.set_class(name == field, "-receiving")
        self._pad.show((), self.scene.trump, self.scene.ranks)
        self._edits.set_choices(_EDITS if field in ("declared", "theirs") else _EDITS[:-1])

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        event.prevent_default()  # These buttons are values of a field, and not options.
        is_edit = event.value in (each.id for each in _EDITS)
        self.send(Fill(self._keypad_field if is_edit else "question", event.value))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._asks if action == "next_question" else super().check_action(action, parameters)

    def action_next_question(self) -> None:
        kinds = [each.id for each in self.scene.fields[0].options]
        self.send(Fill("question", kinds[(kinds.index(self._question) + 1) % len(kinds)]))

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if isinstance(event.widget, LineInput) and event.widget.name:
            self._aim_keypad_at(event.widget.name)

    def on_key(self, event: events.Key) -> None:
        """A card typed from anywhere in the form goes to the underlined line."""
        typed, line = event.character or "", self.form.control(self._keypad_field)
        is_card = typed.isalnum() or (event.is_printable and typed in f"{SUIT_SIGNS}(")
        if isinstance(line, LineInput) and self.focused is not line and is_card:
            event.stop()
            self.set_focus(line)
            line.insert_text_at_cursor(typed)

    def on_painted_clicked(self, event: Painted.Clicked) -> None:
        self.send(Fill(self._keypad_field, ADD + sign(event.target)))
        self.form.control(self._keypad_field).focus()
