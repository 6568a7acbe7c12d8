"""The screen that shows a code to be sent, and its QR code."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from tutor.app.scene import Option
from tutor.app.sending.send import SendScene
from tutor.frontends.terminal.activity_screen import ActivityScreen
from tutor.frontends.terminal.screen import BaseScreen, Column
from tutor.frontends.terminal.widgets.choices import Choices
from tutor.frontends.terminal.widgets.prose import Prose

_COPY, _QR = Option("copy", "Copy", "c"), Option("qr", "QR code", "r")
_MARGIN = 1
"""Light squares round a QR code, at the least. The rest of the screen is light too."""
_HALVES = {"00": " ", "10": "▀", "01": "▄", "11": "█"}
"""By two squares, one above the other."""


class SendScreen(ActivityScreen[SendScene]):
    HELP = (
        "**c** copies the link or the code, if your terminal allows that. Otherwise hold Shift and "
        "select it with the mouse: line breaks do no harm. **r** shows it as a QR code. Nothing is "
        "uploaded: all that you send is in the code itself."
    )
    AUTO_FOCUS = "Choices"

    def compose_body(self) -> ComposeResult:
        yield Column(Prose(id="text"), Choices(), Static(id="code", markup=False))

    def draw(self, scene: SendScene) -> None:
        self.query_one("#text", Prose).show(scene.about)
        self.query_one("#code", Static).update(scene.link or scene.code)
        self.query_one(Choices).set_choices([_COPY, *[_QR] * bool(scene.qr), *scene.options])

    def action_choose(self, option: str) -> None:
        if option == _COPY.id:
            self.app.copy_to_clipboard(self.scene.link or self.scene.code)
            self.notify("Copied, if your terminal allows it.")
        elif option == _QR.id:
            self._show_qr()
        else:
            super().action_choose(option)

    def _show_qr(self) -> None:
        drawing = _drawn(self.scene.qr, self.tutor.ascii)
        width, height = len(drawing[0]), len(drawing)
        if width > self.size.width or height > self.size.height:
            self.notify(f"This QR code needs a window of {width} by {height}. Make yours larger.")
        else:
            self.app.push_screen(QrScreen(drawing))


def _drawn(rows: tuple[str, ...], ascii_only: bool) -> list[Content]:
    """A character is about twice as tall as it is wide."""
    blank = ["0" * (len(rows) + 2 * _MARGIN)] * _MARGIN
    squares = [*blank, *(row.center(len(blank[0]), "0") for row in rows), *blank]
    if ascii_only:
        return [
            Content.assemble(*(("  ", "on black" if dark == "1" else "") for dark in row))
            for row in squares
        ]
    pairs = zip(squares[::2], [*squares[1::2], blank[0]], strict=False)
    return [Content("".join(_HALVES[a + b] for a, b in zip(*pair, strict=True))) for pair in pairs]


class QrScreen(BaseScreen, ModalScreen[str | None]):
    """Dark on light whatever the theme, as a camera expects."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter,space", "back", show=False)]

    def __init__(self, drawing: list[Content]) -> None:
        super().__init__()
        self._drawing = drawing

    def compose(self) -> ComposeResult:
        yield Static(Content("\n").join(self._drawing), id="qr")
        yield Static("Esc", id="way-out")

    def on_click(self) -> None:
        self.action_back()
