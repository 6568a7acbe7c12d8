"""Scrolling lists: a plain one, and one whose rows are laid out to fit its width."""

from collections.abc import Callable, Iterable
from typing import ClassVar, NamedTuple

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.strip import Strip
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tutor.frontends.terminal.debounce import AllowsRepeats
from tutor.frontends.terminal.screen import MIN_WIDTH
from tutor.frontends.terminal.textual_private import SafePaging, starts_highlighted_option

GUTTER = 1
"""The column at the left that holds the cursor."""


class Menu(SafePaging, OptionList):
    """A list that shows its cursor without colour, in the first column. Leave that one blank."""

    ALLOW_MAXIMIZE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "select", "Choose")]

    def render_line(self, y: int) -> Strip:
        strip = super().render_line(y)
        row = self.scroll_offset.y + y
        if not strip or not starts_highlighted_option(self, row):
            return strip
        sign = "▸" if self.has_focus or not self.can_focus else "›"
        return Strip.join([Strip([next(iter(strip))._replace(text=sign)]), strip.crop(1)])


class Row(NamedTuple):
    key: str | None
    """None for a heading, which the cursor skips."""
    lines: list[Content]


def heading(text: str) -> Row:
    return Row(None, [Content.styled(text, "bold $text-accent")])


class RowList(AllowsRepeats, Menu):
    """`build` gives the rows for a width. With `preview`, a first click only moves the cursor."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "select", "Open")]

    def __init__(self, build: Callable[[int], Iterable[Row]], *, preview: bool = False) -> None:
        super().__init__(compact=True)
        self._build, self.preview = build, preview
        self._built_for = 0
        self._wanted: str | None = None

    @property
    def key(self) -> str | None:
        """The key of the row under the cursor."""
        option = self.highlighted_option
        return option.id if option else None

    @property
    def row_width(self) -> int:
        """In a window that is too small the rows are hidden, and keep their narrowest layout."""
        return max(MIN_WIDTH, self.size.width) - GUTTER - self.styles.scrollbar_size_vertical

    def rebuild(self, key: str | None = None) -> None:
        """Lay the rows out again, with the cursor on `key`, or where it was, or else at the top."""
        self._wanted = key or self.key or self._wanted
        if not self.size.width:
            return
        self._built_for, scrolled = self.row_width, self.scroll_y
        rows = list(self._build(self._built_for))
        margin = Content(" " * GUTTER)
        self.set_options(
            Option(Content("\n").join(margin + line for line in lines), key, disabled=key is None)
            for key, lines in rows
        )
        keys, wanted, self._wanted = [row.key for row in rows], self._wanted, None
        if wanted is not None and wanted in keys:
            self.scroll_to(y=scrolled, animate=False, immediate=True)
            self.highlighted = keys.index(wanted)
        else:
            self.action_first()

    def on_resize(self) -> None:
        if self.row_width != self._built_for:
            self.rebuild()

    def scroll_to_highlight(self, top: bool = False) -> None:
        super().scroll_to_highlight(top)
        if self.highlighted is not None and all(
            o.disabled for o in self.options[: self.highlighted]
        ):
            self.scroll_to(y=0, animate=False, immediate=True)

    def takes_repeats(self, click: events.MouseEvent) -> bool:
        """Where a first click only shows a row, a double click opens it."""
        return self.preview

    def on_click(self, event: events.Click) -> None:
        clicked = event.style.meta.get("option")
        if clicked is None or clicked >= self.option_count:
            event.prevent_default()
        elif self.preview and clicked != self.highlighted:
            event.prevent_default()
            if not self.options[clicked].disabled:
                self.highlighted = clicked
