"""The crib: each combination as cards beside its score, and the rules in a few lines."""

from math import ceil
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll

from tutor.app.crib import CribScene, DrawnScore
from tutor.frontends.terminal.activity_screen import ActivityScreen
from tutor.frontends.terminal.widgets.canvas import BOLD, Canvas, Painted
from tutor.frontends.terminal.widgets.card_art import SMALL, Look, draw_card
from tutor.frontends.terminal.widgets.prose import Prose

_COLUMN, _WORDS = 39, 17
_STEP = SMALL.width - 1
"""Neighbouring cards share an edge."""


class ScoreCards(Painted):
    COMPONENT_CLASSES: ClassVar[set[str]] = {"scores--points"}

    _crib = CribScene("", caption="", scores=(), rest="")

    def show(self, crib: CribScene) -> None:
        self._crib, self.display = crib, bool(crib.scores)
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        scores, columns = self._crib.scores, max(1, canvas.width // _COLUMN)
        rows, room = ceil(len(scores) / columns), canvas.width // columns
        canvas.put(1, 0, self._crib.caption)
        for place, score in enumerate(scores):
            column, row = divmod(place, rows)
            self._paint_score(canvas, 1 + column * room, 1 + row * SMALL.height, score)

    def _paint_score(self, canvas: Canvas, x: int, y: int, score: DrawnScore) -> None:
        canvas.put(x, y, score.name, BOLD)
        after = canvas.put(x, y + 1, score.points, self.part("scores--points"))
        fits = after + 1 + len(score.note) < x + _WORDS
        canvas.put(after + 1 if fits else x, y + 1 if fits else y + 2, score.note)
        x += max(0, len(score.name) + 1 - _WORDS)
        for place, card in enumerate(score.cards):
            look = Look(trump=card.trump)
            draw_card(canvas, x + _WORDS + place * _STEP, y, SMALL, card.id, look)


class CribScreen(ActivityScreen[CribScene]):
    HELP = (
        "The whole game in brief. **↑ ↓** and **PgUp PgDn** scroll it. **p** saves it as a page "
        "to print, with the full rules as a second sheet. **o** shows it for another game, or for "
        "your house rules."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "scroll(3)", "More", key_display="↓"),
        Binding("up", "scroll(-3)", show=False),
    ]
    AUTO_FOCUS = ""

    def compose_body(self) -> ComposeResult:
        yield VerticalScroll(ScoreCards(), Prose(), id="body", can_focus=False)

    def draw(self, scene: CribScene) -> None:
        self.query_one(ScoreCards).show(scene)
        self.query_one(Prose).update(scene.rest)

    def action_scroll(self, rows: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=rows, animate=False)
