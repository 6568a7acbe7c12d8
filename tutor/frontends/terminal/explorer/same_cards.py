"""The same cards, and the same trick, in every game, with a pack to pick them from."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Center, Horizontal

from tutor.app.explorer.same_cards import TOGGLE, SameCardsScene
from tutor.app.scene import Field, Fill, Option
from tutor.engine.cards import SUIT_SIGNS, code
from tutor.frontends.terminal.explorer.base import (
    NEXT_TAB,
    TABS_HELP,
    ExplorerScreen,
    Tabs,
    with_notes,
)
from tutor.frontends.terminal.widgets.canvas import Painted
from tutor.frontends.terminal.widgets.choices import Choices
from tutor.frontends.terminal.widgets.pack import PackGrid
from tutor.frontends.terminal.widgets.picker import CardStrip
from tutor.frontends.terminal.widgets.prose import Prose

_PICKING_HELP = (
    "Pick cards from the pack with the arrows and **Space**, or with a click; again to put one "
    "back. **d** deals, **c** clears, **e** lets you type the cards and **t** changes trumps. "
    f"**g** chooses other games. {TABS_HELP}"
)
_HAND_HELP = (
    f"{_PICKING_HELP} A second pick takes the card's twin, which a game with one pack leaves out."
    "\n\nEach game lists what it would let you declare with these cards. **In all** is the most "
    "that they could score, declared one after another in the best order, and with a smaller hand "
    "as they passed through it. Each line has [the weakest grade](article:grades) of its rules."
)
_TRICK_HELP = (
    f"{_PICKING_HELP}\n\nThe first card is led against you, and the rest are your hand: as many as "
    "the smallest hand in these games. **r**, or a click on one of them, changes your reply. "
    "**s** takes the stock away, which in most of the games changes what you may play."
)


class SameCardsScreen(ExplorerScreen[SameCardsScene]):
    """A pack, the cards picked from it, and what each game makes of them."""

    AUTO_FOCUS = "PackGrid"
    BINDINGS: ClassVar[list[BindingType]] = [NEXT_TAB]

    def _field(self, name: str) -> Field | None:
        return next((field for field in self.scene.fields if field.id == name), None)

    def help_text(self) -> str:
        return _TRICK_HELP if self._field("stock") else _HAND_HELP

    def compose_body(self) -> ComposeResult:
        yield Tabs(self.scene)
        with Horizontal():
            yield PackGrid()
            yield Choices(vertical=True)
        yield CardStrip(spaces=3, digits=False)
        yield Center(Prose(), id="report")

    def draw(self, scene: SameCardsScene) -> None:
        (row,) = scene.rows
        cards = tuple(card.id for card in row.cards)
        self.query_one(PackGrid).show(cards, scene.trump)
        controls = [
            Option("trump", f"Trumps: {SUIT_SIGNS[scene.trump]}", "t"),
            Option("deal", "Deal some cards", "d"),
            Option("clear", "Clear", "c"),
        ]
        if stock := self._field("stock"):
            label = next(each.label for each in stock.options if each.id == stock.value)
            controls.append(Option("stock", f"Stock: {label.lower()}", "s"))
        self.query_one(Choices).set_choices(controls)
        self.query_one(CardStrip).show(row, "one" if stock else "none")
        table = scene.comparison.markdown() if scene.comparison else ""
        self.query_one(Prose).update(with_notes(scene, table, scene.prompt))

    def on_painted_clicked(self, event: Painted.Clicked) -> None:
        self.send(Fill(TOGGLE, code(event.target)))

    def on_card_picker_picked(self, event: CardStrip.Picked) -> None:
        self.send(Fill("reply", code(event.card)))

    def action_choose(self, option: str) -> None:
        """The button of a field gives it its next value."""
        if field := self._field(option):
            values = [each.id for each in field.options]
            self.send(Fill(option, values[(values.index(field.value) + 1) % len(values)]))
        else:
            super().action_choose(option)
