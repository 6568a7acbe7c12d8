"""Drawing on a grid of cells: one widget can then stand for dozens, which keeps screens quick."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from rich.cells import cell_len, get_character_cell_size, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tutor.frontends.terminal.themes import FOUR_COLOURS, TALL

BOLD = Style(bold=True)


def clip(text: str, width: int) -> str:
    """`text`, cut short with an ellipsis if it is wider than `width`."""
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


@lru_cache(maxsize=1024)
def _as_cells(text: str) -> tuple[str, ...]:
    """A string for each cell. A wide character is followed by an empty one."""
    cells: list[str] = []
    for character in text:
        cells += [character, ""][: get_character_cell_size(character)]
    return tuple(cells)


class Canvas:
    """Cells to write on, growing downwards as needed, and the regions that answer a click."""

    def __init__(self, width: int, background: Style, four_colours: bool) -> None:
        self.width, self.background = width, background
        self.four_colours = four_colours
        self.targets: list[tuple[Region, int]] = []
        self._cells: list[list[str]] = []
        self._styles: list[list[Style]] = []

    @property
    def height(self) -> int:
        return len(self._cells)

    def extend(self, height: int) -> None:
        while len(self._cells) < height:
            self._cells.append([" "] * self.width)
            self._styles.append([self.background] * self.width)

    def put(self, x: int, y: int, text: str, style: Style | None = None) -> int:
        """Write `text`, leaving out what falls outside. Returns the column after it."""
        self.extend(y + 1)
        cells = _as_cells(text)
        start, end = max(0, x), min(self.width, x + len(cells))
        if start < end:
            self._cells[y][start:end] = cells[start - x : end - x]
            self._styles[y][start:end] = [self.background + style] * (end - start)
        return x + len(cells)

    def put_centred(self, x: int, y: int, width: int, text: str, style: Style | None) -> None:
        text = clip(text, width)
        self.put(x + (width - cell_len(text)) // 2, y, text, style)

    def target_at(self, x: int, y: int) -> int | None:
        for region, target in reversed(self.targets):
            if region.contains(x, y):
                return target
        return None

    def strip(self, y: int) -> Strip:
        if y >= self.height:
            return Strip.blank(self.width, self.background)
        cells, styles = self._cells[y], self._styles[y]
        cuts = [x for x in range(1, self.width) if styles[x] is not styles[x - 1]]
        runs = pairwise([0, *cuts, self.width] if self.width else [])
        segments = [Segment("".join(cells[start:end]), styles[start]) for start, end in runs]
        # Half of a wide character may have been cut off or written over.
        return Strip(segments).adjust_cell_length(self.width, self.background)


class Painted(Widget):
    """A widget that draws itself on a `Canvas` and is as tall as its drawing."""

    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        target: int

    _canvas: Canvas | None = None
    _drawn_for: object = None

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def clicked(self, target: int) -> None:
        """Answer a click on a region that `paint` put in `canvas.targets`."""
        self.post_message(self.Clicked(target))

    def repaint(self) -> None:
        """Draw afresh. The screen is laid out again only if the height has changed."""
        before, self._drawn_for = self._canvas, None
        if before is None or not self.is_attached:
            self.refresh(layout=True)
        else:
            self.refresh(layout=self._drawing(before.width).height != before.height)

    @property
    def tall(self) -> bool:
        """Whether the terminal has the rows for larger drawings."""
        return self.app.size.height >= TALL

    def part(self, name: str) -> Style:
        """The style of a component class."""
        return self.get_component_rich_style(name)

    def target_region(self, target: int) -> Region:
        """Where a target is on the screen."""
        regions = {each: region for region, each in self._drawing(self.size.width).targets}
        return regions[target].translate(self.content_region.offset)

    def _drawing(self, width: int) -> Canvas:
        key = (width, self.app.size, self.app.theme, self.has_focus, self.rich_style)
        if self._canvas is None or key != self._drawn_for:
            canvas = Canvas(
                width, self.rich_style, FOUR_COLOURS in self.app.current_theme.variables
            )
            self.paint(canvas)
            self._canvas, self._drawn_for = canvas, key
        return self._canvas

    def notify_style_update(self) -> None:
        self._drawn_for = None
        super().notify_style_update()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._drawing(width).height

    def render_lines(self, crop: Region) -> list[Strip]:
        self._drawing(self.size.width)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return (self._canvas or self._drawing(self.size.width)).strip(y)

    def _target_under(self, event: events.MouseEvent) -> int | None:
        offset = event.get_content_offset(self)
        return None if offset is None else self._drawing(self.size.width).target_at(*offset)

    def on_click(self, event: events.Click) -> None:
        if (target := self._target_under(event)) is not None:
            event.stop()
            self.clicked(target)
