"""The tour: the lineage along the top, the cards, and the two games in columns."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from tutor.app.explorer.tour import TourScene
from tutor.app.navigator import Visit
from tutor.app.scene import CardRow
from tutor.frontends.terminal.explorer.base import Strip, with_notes
from tutor.frontends.terminal.table_screen import HOW_TO_PICK, TableScreen
from tutor.frontends.terminal.themes import add_stylesheet
from tutor.frontends.terminal.widgets.choices import Choices
from tutor.frontends.terminal.widgets.picker import CardStrip
from tutor.frontends.terminal.widgets.prose import Prose


class TourScreen(TableScreen[TourScene]):
    HELP = (
        "At each step you play one trick under two games at once. Try as many cards as you like. "
        f"{HOW_TO_PICK['one']}\n\n**n** goes on, and **p** goes back. **Tab** reaches the text, "
        "to scroll it or follow a note to its source."
    )

    picker: CardStrip

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        add_stylesheet(self.app, "explorer")
        self._led, self.picker, self.buttons = CardStrip(id="led"), CardStrip(), Choices()

    def compose_body(self) -> ComposeResult:
        yield Strip()
        yield Horizontal(self._led, self.picker)
        yield Prose()
        yield self.buttons

    def draw(self, scene: TourScene) -> None:
        self.query_one(Strip).show(scene.lineage)
        *_, led, hand = CardRow(()), CardRow(()), *scene.rows
        self._led.show(led)
        self._led.display = bool(led.cards)
        self.picker.show(hand, scene.picking)
        table = scene.comparison.markdown() if scene.comparison else ""
        self.query_one(Prose).update(with_notes(scene, scene.text, table))
        self.show_options(scene)
