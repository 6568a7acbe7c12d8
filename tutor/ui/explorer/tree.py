"""The family tree, drawn: a trunk of games and steps, with the relatives at its side."""

from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.message import Message

from tutor.games import Grade, load_game
from tutor.history.grid import usual_grade
from tutor.history.tables import Member, family_tree
from tutor.ui.gestures import Repeating
from tutor.ui.styles import stylesheet
from tutor.ui.themes import TALL
from tutor.ui.widgets.canvas import Canvas, Painted

_BEADS: dict[Grade, str] = {
    "attested": "●",
    "reported": "◐",
    "unverified": "◐",
    "reconstructed": "○",
}
_KEY = "Rules: ● read  ◐ second-hand  ○ reconstructed"
_WIDTH = 80


class Spot(NamedTuple):
    """Something that the cursor can rest on: a game, or the step that leads to it."""

    member: Member
    row: int
    column: int
    is_step: bool = False

    @property
    def route(self) -> str:
        step = self.member.step
        return step.more if step and self.is_step else self.member.more


def _spots() -> list[Spot]:
    spots: list[Spot] = []
    for place, member in enumerate(family_tree()):
        if member.step:
            spots.append(Spot(member, 2 * place - 1, 0, is_step=True))
        lines = groupby((member, *member.relatives), lambda each: each.branch)
        for row, (_, line) in enumerate(lines, start=2 * place):
            spots += [Spot(each, row, column) for column, each in enumerate(line)]
    return spots


def _bead(member: Member) -> str:
    """A sign for the grade that most of a game's rules have."""
    return _BEADS[usual_grade(load_game(member.game)) if member.game else member.evidence.grade]


class FamilyTree(Repeating, Painted, can_focus=True):
    """Arrows or a click move the cursor. Enter, or a second click, opens what it is on."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "climb(-1)", show=False),
        Binding("down", "climb(1)", show=False),
        Binding("left", "branch(-1)", show=False),
        Binding("right", "branch(1)", show=False),
        Binding("enter", "read", "Read"),
    ]
    COMPONENT_CLASSES: ClassVar[set[str]] = {"tree--game", "tree--line", "tree--step", "tree--here"}
    DEFAULT_CSS = stylesheet("family_tree")

    class Moved(Message):
        pass

    @dataclass
    class Opened(Message):
        route: str

    def __init__(self) -> None:
        super().__init__()
        self._spots, self._index = _spots(), 0

    @property
    def spot(self) -> Spot:
        return self._spots[self._index]

    def action_climb(self, step: int) -> None:
        if not self._move(self.spot.row + step, 0):
            (self.screen.focus_next if step > 0 else self.screen.focus_previous)()

    def action_branch(self, step: int) -> None:
        self._move(self.spot.row, self.spot.column + step)

    def action_read(self) -> None:
        self.post_message(self.Opened(self.spot.route))

    def clicked(self, target: int) -> None:
        if target == self._index:
            self.action_read()
        else:
            self._move(self._spots[target].row, self._spots[target].column)

    def _move(self, row: int, column: int) -> bool:
        for index, spot in enumerate(self._spots):
            if (spot.row, spot.column) == (row, column):
                self._index = index
                self.repaint()
                self.post_message(self.Moved())
                return True
        return False

    def paint(self, canvas: Canvas) -> None:
        boxed = self.app.size.height >= TALL
        left = max(0, (canvas.width - _WIDTH) // 2)
        names = max(len(member.name) for member in family_tree())
        line, edge, x = self.part("tree--line"), left + names + 15, 0
        foot = 2 * len(family_tree()) - 2
        for index, spot in enumerate(self._spots):
            y = spot.row + boxed * (min(spot.row, foot) + 1 + (spot.row > foot))
            if spot.is_step and spot.member.step:
                canvas.put(left + 2, y, "│" if boxed else "↓", line)
                self._label(canvas, index, left + 4, y, spot.member.step.label, "tree--step")
            elif spot.column:
                x = self._label(canvas, index, x, y, spot.member.name, None)
            elif spot.member.branch:
                canvas.put(left + 2, y, "└" if spot.row == self._spots[-1].row else "├", line)
                x = canvas.put(left + 5, y, spot.member.branch, self.part("tree--step"))
                x = canvas.put(x + 1, y, "┄" * (edge - x - 2), line)
                x = self._label(canvas, index, x, y, spot.member.name, None)
            else:
                canvas.put(left + 2, y, _bead(spot.member), self.part("tree--game"))
                self._label(canvas, index, left + 3, y, spot.member.name, "tree--game")
                x = canvas.put(left + names + 6, y, spot.member.year)
                if boxed:
                    x = self._box(canvas, spot, left, y, x + 1 - left)
                if spot.member.relatives:
                    x = canvas.put(x + (not boxed), y, "┄" * (edge - x - 1 - (not boxed)), line)
        dates = " or ".join(sorted({member.evidence.grade for member in family_tree()}))
        canvas.put(left + 2, canvas.height, f"{_KEY}    First records: [{dates}]", line)

    def _label(
        self, canvas: Canvas, index: int, x: int, y: int, text: str, part: str | None
    ) -> int:
        here = index == self._index
        style = self.part("tree--here") if here and self.has_focus else part and self.part(part)
        after = canvas.put(x, y, ("▸" if here else " ") + text + " ", style or None)
        canvas.targets.append((Region(x, y, after - x, 1), index))
        return after - 1 + (part is None)

    def _box(self, canvas: Canvas, spot: Spot, x: int, y: int, width: int) -> int:
        line = self.part("tree--line")
        canvas.put(x, y - 1, "╭─" + ("▼" if spot.row else "─") + "─" * (width - 3) + "╮", line)
        canvas.put(x, y + 1, "╰─┬" + "─" * (width - 3) + "╯", line)
        canvas.put(x, y, "│", line)
        return canvas.put(x + width, y, "│", line)
