"""The cards of a lesson's step: a whole table, or up to two bare rows."""

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.geometry import Size

from tutor.activities.table import table_scene
from tutor.analysis.last_trick import finished_trick
from tutor.exercises.lessons.moves import CONTINUE
from tutor.exercises.lessons.task import Scene
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.picker import CardPicker
from tutor.ui.widgets.strip import CardStrip
from tutor.ui.widgets.table import CardTable


class Stage(VerticalGroup):
    DEFAULT_CSS = stylesheet("stage")

    def __init__(self) -> None:
        super().__init__()
        self.table, self.upper, self.row = CardTable(), CardStrip(), CardStrip(id="row")
        self._scene: Scene | None = None

    def compose(self) -> ComposeResult:
        yield from (self.table, self.upper, self.row)

    @property
    def picker(self) -> CardPicker:
        return self.table if self.table.display else self.row

    def rows(self, size: Size) -> int:
        """How many rows the cards take on a screen of this size, known before it is laid out."""
        if not self.display:
            return 0
        shown = [each for each in (self.table, self.upper, self.row) if each.display]
        margins = 0 if self.table.display else 1 + len(shown)
        return margins + sum(each.get_content_height(size, size, size.width) for each in shown)

    def show(self, scene: Scene, *, fresh: bool) -> None:
        """With `fresh`, the cursor and the selection start over."""
        if scene != self._scene:
            self._scene = scene
            self._lay_out(scene)
        if fresh:
            self.picker.cursor = 0
            self.picker.clear_selection()

    def _lay_out(self, scene: Scene) -> None:
        on_table = scene.view is not None
        self.display = on_table or bool(scene.cards or scene.shown)
        self.set_class(not on_table, "-rows")
        self.set_class(bool(scene.shown), "-two")
        self.table.display = on_table
        self.upper.display, self.row.display = bool(scene.shown), bool(scene.cards)
        if scene.view:
            trick = finished_trick(scene.trick_events)
            note = "Watch" if CONTINUE in scene.options and not trick else ""
            self.table.show(
                table_scene(scene.view, marked=scene.marked, last_trick=trick, note=note),
                scene.pick,
            )
        else:
            self.table.clear()
        self.upper.show(scene.shown, labels=scene.shown_labels, trump=scene.trump)
        self.row.show(
            scene.cards,
            pick="none" if on_table else scene.pick,
            labels=scene.labels,
            marked=scene.marked,
            trump=scene.trump,
        )
