"""The home screen's two pictures: the banner, and the bars of mastery."""

from collections.abc import Sequence
from typing import ClassVar

from rich.style import Style

from tutor.engine.cards import DIAMONDS, HEARTS, JACK, KING, QUEEN, SPADES, make_face
from tutor.ui.styles import stylesheet
from tutor.ui.themes import FOUR_COLOURS, TALL
from tutor.ui.widgets.canvas import Canvas, Painted, clip
from tutor.ui.widgets.card_art import LARGE, SMALL, Look, draw_card

_CARDS = (make_face(KING, HEARTS), make_face(QUEEN, SPADES), make_face(JACK, DIAMONDS))
_NAME = (
    "█▀▄ █▀▀ ▀▀█ █ █▀█ █ █ █▀▀",
    "█▀▄ █▀▀ ▄▀  █ █ █ █ █ █▀▀",
    "▀▀  ▀▀▀ ▀▀▀ ▀ ▀▀▄ ▀▀▀ ▀▀▀",
)
_WIDTH = 76
_BAR, _COLUMNS = 8, 3


class Banner(Painted):
    """The name and three cards. On a short screen it can be `slim`, to make room."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"banner--name"}
    DEFAULT_CSS = stylesheet("banner")

    slim = False

    def paint(self, canvas: Canvas) -> None:
        tall = self.app.size.height >= TALL
        size = SMALL if self.slim and not tall else LARGE
        y = 2 if tall else 1
        x = max(0, (canvas.width - _WIDTH) // 2)
        four_colours = FOUR_COLOURS in self.app.current_theme.variables
        for card in _CARDS:
            draw_card(canvas, x, y, size, card, Look(), four_colours)
            x += size.width + 1
        x += 3
        top = y + (size == LARGE)
        gold = self.part("banner--name")
        if getattr(self.app, "ascii", False):
            canvas.put(x, top + 1, "B E Z I Q U E   T U T O R", gold)
        else:
            for row, line in enumerate(_NAME):
                canvas.put(x, top + row, line, gold)
            canvas.put(x + len(_NAME[0]) + 2, top + 1, "T U T O R", Style(bold=True))
        if size == LARGE:
            canvas.put(x, y + 4, "Learn it, play it, and see where it came from")
        canvas.extend(2 * y + size.height)


class Mastery(Painted):
    """A bar for each skill, in columns."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"mastery--full", "mastery--empty"}
    DEFAULT_CSS = stylesheet("mastery")

    _skills: Sequence[tuple[str, float]] = ()

    def show(self, skills: Sequence[tuple[str, float]]) -> None:
        """`skills` are each a label and a share from 0 to 1."""
        self._skills = skills
        self.display = bool(skills)
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        room, rows = canvas.width // _COLUMNS, -(-len(self._skills) // _COLUMNS)
        for index, (label, mastery) in enumerate(self._skills):
            column, y = divmod(index, rows)
            full = max(int(mastery * _BAR), mastery > 0)
            x = canvas.put(column * room, y, "■" * full, self.part("mastery--full"))
            x = canvas.put(x, y, "·" * (_BAR - full), self.part("mastery--empty"))
            canvas.put(x + 1, y, clip(label, room - _BAR - 2))
