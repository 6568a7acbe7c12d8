"""One line of a form: a label and a value that turns through a few options."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from rich.cells import cell_len
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.message import Message

from tutor.ui.gestures import Repeating
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.canvas import Canvas, Painted, clip

_VALUE_WIDTH = 33
_BACK, _FORWARD = 0, 1


class Selector(Repeating, Painted, can_focus=True):
    """Left and right change the value."""

    REPEATING_KEYS = ("space",)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", show=False),
        Binding("right,space", "turn(1)", "Change", key_display="←→"),
    ]
    COMPONENT_CLASSES: ClassVar[set[str]] = {"selector--value", "selector--current"}
    DEFAULT_CSS = stylesheet("selector")

    @dataclass
    class Changed(Message):
        selector: "Selector"
        value: Any

    def __init__(
        self,
        label: str,
        options: Iterable[tuple[Any, str]],
        value: Any = None,
        *,
        label_width: int = 20,
        name: str | None = None,
        id: str | None = None,
    ) -> None:
        super().__init__(name=name, id=id)
        self.label, self.label_width = label, label_width
        self.set_options(options, value)

    @property
    def value(self) -> Any:
        return self.options[self.index][0]

    def set_options(self, options: Iterable[tuple[Any, str]], value: Any = None) -> None:
        """Offer other options, showing `value` if it is among them and else the first."""
        self.options = tuple(options)
        values = [each for each, _ in self.options]
        self.index = values.index(value) if value in values else 0
        self.repaint()

    def action_turn(self, step: int) -> None:
        if len(self.options) > 1:
            self.index = (self.index + step) % len(self.options)
            self.repaint()
            self.post_message(self.Changed(self, self.value))

    def clicked(self, target: int) -> None:
        self.action_turn(-1 if target == _BACK else 1)

    def paint(self, canvas: Canvas) -> None:
        canvas.put(0, 0, ("▸" if self.has_focus else " ") + self.label)
        x = max(self.label_width, cell_len(self.label) + 2)
        longest = max(cell_len(text) for _, text in self.options)
        width = min(canvas.width - x, max(_VALUE_WIDTH, longest + 4))
        style = self.part("selector--current" if self.has_focus else "selector--value")
        arrows = "‹›" if len(self.options) > 1 else "  "
        canvas.put(x, 0, arrows[0] + " " * (width - 2) + arrows[1], style)
        canvas.put(x + 2, 0, clip(self.options[self.index][1], width - 4), style)
        canvas.targets += [(Region(x, 0, 2, 1), _BACK), (Region(x + 2, 0, width - 2, 1), _FORWARD)]
