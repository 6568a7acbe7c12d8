"""A scrolling list, and a screen that is a few words and a list of things in the store."""

from typing import Any, ClassVar

from rich.cells import cell_len, set_cell_size
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.strip import Strip
from textual.widgets import OptionList

from tutor.ui.screen import Column, TutorScreen
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.canvas import clip
from tutor.ui.widgets.choices import Choice
from tutor.ui.widgets.prose import Prose


class Menu(OptionList):
    """A list that shows its cursor without colour, in the first column. Leave that one blank."""

    ALLOW_MAXIMIZE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "select", "Choose")]
    DEFAULT_CSS = stylesheet("menu")

    def _move_page(self, direction: int) -> None:
        # Textual's own fails if the key comes before the list has been drawn, or it has no room.
        lines = [index for index, _ in self._lines if not self.options[index].disabled]
        if self.highlighted in lines:
            line = lines.index(self.highlighted) + direction * max(1, self.size.height - 1)
            self.highlighted = lines[max(0, min(line, len(lines) - 1))]

    def render_line(self, y: int) -> Strip:
        strip = super().render_line(y)
        row = self.scroll_offset.y + y
        if not strip or self._lines[row : row + 1] != [(self.highlighted, 0)]:
            return strip
        sign = "▸" if self.has_focus or not self.can_focus else "›"
        return Strip.join([Strip([next(iter(strip))._replace(text=sign)]), strip.crop(1)])


class MenuScreen(TutorScreen[None]):
    """Subclasses write `menu` and `chosen`. The list scrolls, and is read again on each return."""

    INTRODUCTION: ClassVar[str] = ""
    AUTO_FOCUS = "OptionList"
    DEFAULT_CSS = stylesheet("menu_screen")

    _choices: tuple[Choice, ...] = ()

    def menu(self) -> list[Choice]:
        raise NotImplementedError

    def chosen(self, value: Any) -> None:
        raise NotImplementedError

    def compose_body(self) -> ComposeResult:
        yield Column(Prose(self.INTRODUCTION), Menu(compact=True))

    def on_screen_resume(self) -> None:
        self.reload()

    def reload(self) -> None:
        self._choices = tuple(self.menu())
        options = self.query_one(OptionList)
        place = min(options.highlighted or 0, len(self._choices) - 1)
        width = min(34, max((cell_len(choice.label) for choice in self._choices), default=0))
        options.set_options(
            Content.assemble(
                (f" {set_cell_size(clip(choice.label, width), width)}  ", "bold"), choice.detail
            )
            for choice in self._choices
        )
        options.highlighted = place if self._choices else None

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.app.screen is self and event.option_index < len(self._choices):
            self.chosen(self._choices[event.option_index].value)
