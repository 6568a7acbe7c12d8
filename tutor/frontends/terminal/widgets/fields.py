"""A scene's fields, one to a line: a selector where there are options, and else a line to type."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.cells import cell_len
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.geometry import Region
from textual.widget import Widget
from textual.widgets import Input, Label

from tutor.app.scene import Field, Fill, Option
from tutor.frontends.terminal.debounce import AllowsRepeats
from tutor.frontends.terminal.widgets.canvas import Canvas, Painted, clip

_VALUE_WIDTH = 33
_BACK, _FORWARD, _VALUE = 0, 1, 2
_LIST = "Space lists all"

_LONGEST_ANSWER = 200


class Selector(AllowsRepeats, Painted, can_focus=True):
    """Left and right change the value."""

    REPEATING_KEYS = ("space",)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "cycle(-1)", show=False),
        Binding("right", "cycle(1)", "Change", key_display="←→"),
        Binding("space", "list_or_cycle", show=False),
    ]
    COMPONENT_CLASSES: ClassVar[set[str]] = {"selector--value", "selector--current"}

    def __init__(self, field: Field, label_width: int, changed: Callable[[str], None]) -> None:
        """`changed` is given the id of the option that was chosen."""
        super().__init__(name=field.id)
        self.field, self._label_width, self._changed = field, label_width, changed

    @property
    def index(self) -> int:
        """The place of the field's value among its options."""
        values = [each.id for each in self.field.options]
        return values.index(self.field.value) if self.field.value in values else 0

    @property
    def _is_long(self) -> bool:
        """Options that come in groups are so many that they are better seen as a list."""
        return any(each.group for each in self.field.options)

    def show(self, field: Field) -> None:
        if field != self.field:
            self.field = field
            self.repaint()

    def action_cycle(self, step: int) -> None:
        options = self.field.options
        self._changed(options[(self.index + step) % len(options)].id)

    def action_list_or_cycle(self) -> None:
        if not self._is_long:
            self.action_cycle(1)
            return
        from tutor.frontends.terminal.dialogs import OneOf

        options = [Option(each.id, each.label, group=each.group) for each in self.field.options]
        OneOf("Which?", options, title=self.field.label, start=self.index).ask(self._changed)

    def clicked(self, target: int) -> None:
        if target == _VALUE:
            self.action_list_or_cycle()
        else:
            self.action_cycle(-1 if target == _BACK else 1)

    def paint(self, canvas: Canvas) -> None:
        label, options = self.field.label, self.field.options
        canvas.put(0, 0, ("▸" if self.has_focus else " ") + label)
        x = max(self._label_width, cell_len(label) + 2)
        longest = max(cell_len(each.label) for each in options)
        width = min(canvas.width - x, max(_VALUE_WIDTH, longest + 4))
        style = self.part("selector--current" if self.has_focus else "selector--value")
        arrows = "‹›" if len(options) > 1 else "  "
        canvas.put(x, 0, arrows[0] + " " * (width - 2) + arrows[1], style)
        canvas.put(x + 2, 0, clip(options[self.index].label, width - 4), style)
        if self._is_long and self.has_focus and x + width + len(_LIST) < canvas.width:
            canvas.put(x + width + 1, 0, _LIST)
        canvas.targets += [
            (Region(x, 0, 2, 1), _BACK),
            (Region(x + 2, 0, width - 4, 1), _VALUE),
            (Region(x + width - 2, 0, 2, 1), _FORWARD),
        ]


class LineInput(Input):
    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character != "?" and super().check_consume_key(key, character)  # ? opens the help.

    @property
    def content_width(self) -> int:
        # Input lays the whole screen out again whenever this changes, which would be at every key.
        return max(super().content_width, self.size.width)


class TypedRow(Horizontal):
    def __init__(self, field: Field, label_width: int, select_on_focus: bool) -> None:
        self.label = Label(field.label, markup=False)
        self.label.styles.width = label_width
        self.input = LineInput(
            field.value,
            field.hint,
            name=field.id,
            compact=True,
            max_length=_LONGEST_ANSWER,
            select_on_focus=select_on_focus,
        )
        super().__init__(self.label, self.input, name=field.id)

    def show(self, field: Field) -> None:
        if self.label.content != field.label:
            self.label.update(field.label)
        self.input.placeholder = field.hint
        if self.input.value != field.value:
            self.input.value = field.value
            self.input.cursor_position = len(field.value)


class FieldRows(VerticalScroll, can_focus=False, inherit_bindings=False):
    """The widget that takes a field's focus has the field's id as its `name`."""

    def __init__(
        self,
        fields: tuple[Field, ...],
        send: Callable[[Fill], object],
        *,
        label_width: int = 20,
        select_on_focus: bool = True,
    ) -> None:
        """`send` is called at once, so that a key and its answer are drawn in the same frame."""
        self._send, self._label_width, self._select = send, label_width, select_on_focus
        self._shown = {field.id: field for field in fields}
        self.rows = {field.id: self._row(field) for field in fields}
        """By id. The row of a field that has gone is hidden, and kept for its return."""
        super().__init__(*self.rows.values())

    def on_mount(self) -> None:
        for row in self.rows.values():
            self._listen(row)

    def control(self, field: str) -> Widget:
        row = self.rows[field]
        return row.input if isinstance(row, TypedRow) else row

    def show(self, fields: tuple[Field, ...]) -> None:
        before, self._shown = self._shown, {field.id: field for field in fields}
        if list(before) != list(self._shown):
            self._arrange(fields)
        for field in fields:
            row = self.rows[field.id]
            row.set_class(bool(field.problem), "-faulty")
            row.show(field)

    def _row(self, field: Field) -> Selector | TypedRow:
        if not field.options:
            return TypedRow(field, self._label_width, self._select)
        return Selector(field, self._label_width, partial(self._filled, field.id))

    def _arrange(self, fields: tuple[Field, ...]) -> None:
        for field in fields:
            if field.id not in self.rows:
                self.rows[field.id] = self._row(field)
                self.mount(self.rows[field.id])
                self._listen(self.rows[field.id])
        for name, row in self.rows.items():
            row.display = name in self._shown
        places = {name: place for place, name in enumerate(self._shown)}
        self.sort_children(key=lambda row: places.get(row.name or "", len(places)))

    def _listen(self, row: Selector | TypedRow) -> None:
        if isinstance(row, TypedRow):
            self.watch(row.input, "value", partial(self._filled, row.name or ""), init=False)

    def _filled(self, field: str, value: str) -> None:
        if field in self._shown and value != self._shown[field].value:
            self._send(Fill(field, value))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self.screen.focus_next()
