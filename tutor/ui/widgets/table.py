"""The card table, drawn from one player's view. Every part of the app plays on it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from textual.message import Message

from tutor.analysis.last_trick import LastTrick, finished_trick
from tutor.engine.cards import Card, Cards
from tutor.engine.view import View
from tutor.ui.widgets.canvas import Canvas
from tutor.ui.widgets.picker import CardPicker, Pick
from tutor.ui.widgets.table_painter import TablePainter
from tutor.ui.widgets.table_scene import Scene, laid_out

AUTO: Literal["auto"] = "auto"


class CardTable(CardPicker):
    """Hands, stock and trick, with the viewer's cards at the bottom to pick from."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"table--strong", "table--faint", "table--line"}
    DEFAULT_CSS = """
    CardTable {
        background: $baize;
        color: $baize-text;
        & > .table--strong { color: $baize-gold; text-style: bold; }
        & > .table--faint { color: $baize-faint; }
        & > .table--line { color: $baize-line; }
    }
    """

    @dataclass
    class Picked(Message):
        cards: Cards
        selected: bool
        """Whether the cards were a selection, rather than the one under the cursor."""

    scene: Scene | None = None

    def show(
        self,
        view: View,
        *,
        pick: Pick = "none",
        playable: Collection[Card] | None = None,
        marked: Collection[Card] = (),
        trick: LastTrick | Literal["auto"] | None = AUTO,
        names: Sequence[str] | None = None,
        note: str = "",
        covered: bool = False,
        waiting: bool = True,
    ) -> None:
        """Draw `view`.

        Cards outside `playable` are dimmed but can still be picked, so that the engine can say
        why not. `trick` is a finished trick, which moves aside when the next is led; by default
        it is the one that the view's events complete. `covered` turns the viewer's hand over.
        Without `waiting`, a combination that lies face up and has yet to score is not named.
        """
        self.scene = Scene(
            view=view,
            names=tuple(names) if names else view.seating.titles(view.seat),
            last_trick=finished_trick(view.events) if trick == AUTO else trick,
            playable=playable,
            marked=marked,
            note=note,
            covered=covered,
            names_waiting=waiting,
        )
        hand = () if covered else laid_out(view.seats[view.seat])
        self.offer(hand, pick)

    def clear(self) -> None:
        self.scene = None
        self.offer((), "none")

    def picked(self, places: tuple[int, ...], selected: bool) -> None:
        self.post_message(self.Picked(tuple(self.cards[i] for i in places), selected))

    def paint(self, canvas: Canvas) -> None:
        if self.scene:
            TablePainter(canvas, self.scene, self).paint()
