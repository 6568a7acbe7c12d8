"""A row or a column of one-line buttons, all in one widget."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.actions import SkipAction
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.widget import Widget

from tutor.app.scene import Option
from tutor.frontends.terminal.widgets.canvas import BOLD, Canvas, Painted, clip


class Choices(Painted, can_focus=True):
    """Buttons chosen by arrows and Enter, by a click, or by number. Labels are plain text.

    A button shows its option's key, which the screen must act on. In a column, an option's
    detail is shown beside it, and its group in the margin.
    """

    FOCUS_ON_CLICK = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", show=False),
        Binding("right", "step(1)", show=False),
        Binding("up", "step_vertically(-1)", show=False),
        Binding("down", "step_vertically(1)", show=False),
        Binding("enter", "choose", "Choose"),
        *(Binding(str(i + 1), f"number({i})", show=False) for i in range(9)),
    ]
    COMPONENT_CLASSES: ClassVar[set[str]] = {
        "choices--button",
        "choices--current",
        "choices--key",
        "choices--detail",
    }

    @dataclass
    class Chosen(Message):
        choices: "Choices"
        value: str

    def __init__(
        self,
        choices: Iterable[Option] = (),
        *,
        vertical: bool = False,
        numbered: bool = False,
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self.vertical, self.numbered = vertical, numbered
        self.choices = tuple(choices)
        self.index = 0
        self.gaps: tuple[int, ...] = ()
        """In a column, the choices that have a blank line above them."""
        self.display = bool(self.choices)

    def set_choices(self, choices: Iterable[Option], index: int | None = None) -> None:
        """The cursor goes to `index`, or else stays where it is."""
        self.choices = tuple(choices)
        self.index = max(0, min(self.index if index is None else index, len(self.choices) - 1))
        self.display = bool(self.choices)
        self.repaint()

    def allow_focus(self) -> bool:
        return self.can_focus and bool(self.choices)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "number":
            return self.numbered and bool(self.choices)
        return bool(self.choices) or action not in ("step", "step_vertically", "choose")

    def action_step(self, step: int) -> None:
        self.index = (self.index + step) % len(self.choices)
        self.repaint()
        if self.size.height > 1 and isinstance(self.parent, Widget):  # Keep it in view.
            row = self.target_region(self.index).y - self.region.y + self.virtual_region.y
            self.parent.scroll_to_region(Region(0, row, 1, 1), animate=False, x_axis=False)

    def action_step_vertically(self, step: int) -> None:
        """Up and down step through the choices, except that they leave a single row."""
        if self.vertical or self.size.height > 1 or len(self.screen.focus_chain) < 2:
            self.action_step(step)
        else:
            raise SkipAction  # The screen knows what lies above and below.

    def action_choose(self) -> None:
        self.clicked(self.index)

    def action_number(self, index: int) -> None:
        if index < len(self.choices):
            self.clicked(index)

    def clicked(self, target: int) -> None:
        self.index = target
        self.repaint()
        self.post_message(self.Chosen(self, self.choices[target].id))

    def _key(self, index: int) -> str:
        key = self.choices[index].key
        if not key and self.numbered and index < 9:
            # Without colour, "1 20" would read as one figure.
            figures = any(each.label[:1].isdigit() for each in self.choices)
            key = f"{index + 1})" if figures else str(index + 1)
        return f"{key} " if key else ""

    def _width(self, index: int) -> int:
        return cell_len(self._key(index) + self.choices[index].label) + 2

    def get_content_width(self, container: Size, viewport: Size) -> int:
        widths = [self._width(index) for index in range(len(self.choices))]
        return max(widths, default=0) if self.vertical else sum(widths) + len(widths)

    def paint(self, canvas: Canvas) -> None:
        widths = [min(canvas.width, self._width(index)) for index in range(len(self.choices))]
        groups = [choice.group for choice in self.choices]
        margin = max((cell_len(group) + 2 for group in groups if group), default=0)
        x = y = 0
        for index, width in enumerate(widths):
            if self.vertical:
                x, y = margin, canvas.height + (index in self.gaps and index > 0)
                width = min(max(widths), canvas.width - margin)
                if groups.index(groups[index]) == index:
                    canvas.put(0, y, groups[index], BOLD)
            elif x + width > canvas.width:
                x, y = 0, canvas.height
            height = self._button(canvas, index, x, y, width)
            if self.vertical:
                detail = clip(self.choices[index].detail, canvas.width - x - width - 2)
                canvas.put(x + width + 2, y, detail, self.part("choices--detail"))
                width = canvas.width - x
            canvas.targets.append((Region(x, y, width, height), index))
            x += width + 1

    def _button(self, canvas: Canvas, index: int, x: int, y: int, width: int) -> int:
        """Draw one button, wrapping a label that is too long. Returns its height."""
        current = self.has_focus and index == self.index
        style = self.part("choices--current" if current else "choices--button")
        key, label = self._key(index), self.choices[index].label
        room = max(1, width - 2 - len(key))
        lines = [label]
        if cell_len(label) > room:
            lines = [line.plain for line in Text(label).wrap(self.app.console, room)]
        for row, line in enumerate(lines, start=y):
            canvas.put(x, row, " " * width, style)
            canvas.put(x + 1 + len(key), row, line, style)
        canvas.put(x, y, "▸" if current else " ", style)
        canvas.put(x + 1, y, key, style if current else self.part("choices--key"))
        return len(lines)
