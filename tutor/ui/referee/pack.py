"""The whole pack in small, for entering cards with the mouse."""

from dataclasses import dataclass
from typing import ClassVar

from textual.geometry import Region
from textual.message import Message

from tutor.engine.cards import FACE_COUNT, RANKS, SUIT_NAMES, SUITS, make_face, sign
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.canvas import Canvas, Painted

RUB_OUT, CLEAR, NEXT = range(FACE_COUNT, FACE_COUNT + 3)
_LABELS = {RUB_OUT: "Rub out", CLEAR: "Clear", NEXT: "; and then"}
_CELL = 4


class PackPad(Painted):
    """A key for each face, and a row of keys that edit. It never takes the focus from a field."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"pad--key", *(f"pad--{suit}" for suit in SUIT_NAMES)}
    DEFAULT_CSS = stylesheet("pack_pad")

    @dataclass
    class Pressed(Message):
        key: int
        """A face, `RUB_OUT`, `CLEAR` or `NEXT`."""

    _edits: tuple[int, ...] = (RUB_OUT, CLEAR)

    def offer_next(self, offered: bool) -> None:
        """Show or hide the key that parts one declaration from the next."""
        self._edits = (RUB_OUT, CLEAR, NEXT) if offered else (RUB_OUT, CLEAR)
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        for suit in SUITS:
            for column, rank in enumerate(reversed(RANKS)):
                face, x = make_face(rank, suit), column * _CELL
                canvas.put(x, suit, sign(face).rjust(3), self.part(f"pad--{SUIT_NAMES[suit]}"))
                canvas.targets.append((Region(x, suit, _CELL, 1), face))
        x, y = 0, len(SUITS) + 1
        for key in self._edits:
            label = f" {_LABELS[key]} "
            canvas.put(x, y, label, self.part("pad--key"))
            canvas.targets.append((Region(x, y, len(label), 1), key))
            x += len(label) + 1

    def clicked(self, target: int) -> None:
        self.post_message(self.Pressed(target))
