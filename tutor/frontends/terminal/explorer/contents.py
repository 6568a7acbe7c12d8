"""The explorer's first screen: a row of buttons, and the family tree of games."""

from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center
from textual.geometry import Region
from textual.message import Message

from tutor.app.explorer.contents import ContentsScene, TreeNode
from tutor.app.navigator import Visit
from tutor.frontends.terminal.debounce import AllowsRepeats
from tutor.frontends.terminal.explorer.base import GAME_BINDINGS, GAME_KEYS, ExplorerScreen
from tutor.frontends.terminal.widgets.canvas import Canvas, Painted
from tutor.frontends.terminal.widgets.choices import Choices
from tutor.frontends.terminal.widgets.prose import Prose

_GRADE_SIGNS = {"attested": "●", "reported": "◐", "unverified": "◐", "reconstructed": "○"}
_KEY = "Rules: ● read ◐ second-hand ○ reconstructed  ? doubtful link"
_WIDTH = 80


class Spot(NamedTuple):
    node: TreeNode
    row: int
    column: int


def _lay_out(nodes: tuple[TreeNode, ...]) -> list[Spot]:
    """Each trunk game, step and branch starts a row. Other relatives go on to the right."""
    spots = [Spot(nodes[0], 0, 0)]
    for node in nodes[1:]:
        last = spots[-1]
        if node.role == "relative" and node.branch == last.node.branch:
            spots.append(Spot(node, last.row, last.column + 1))
        else:
            spots.append(Spot(node, last.row + 1, 0))
    return spots


class FamilyTree(AllowsRepeats, Painted, can_focus=True):
    """Arrows or a click move the cursor. Enter, or a second click, opens what it is on."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "climb(-1)", show=False),
        Binding("down", "climb(1)", show=False),
        Binding("left", "branch(-1)", show=False),
        Binding("right", "branch(1)", show=False),
        Binding("enter", "read", "Read"),
    ]
    COMPONENT_CLASSES: ClassVar[set[str]] = {"tree--game", "tree--line", "tree--step", "tree--here"}

    class Moved(Message):
        pass

    def __init__(self, nodes: tuple[TreeNode, ...], year_grades: str) -> None:
        super().__init__()
        self._spots, self._index, self._year_grades = _lay_out(nodes), 0, year_grades

    @property
    def spot(self) -> Spot:
        return self._spots[self._index]

    @property
    def node(self) -> TreeNode:
        return self.spot.node

    def action_climb(self, step: int) -> None:
        if not self._move(self.spot.row + step, 0):
            (self.screen.focus_next if step > 0 else self.screen.focus_previous)()

    def action_branch(self, step: int) -> None:
        self._move(self.spot.row, self.spot.column + step)

    def action_read(self) -> None:
        self.post_message(Prose.Followed(self.node.route))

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
        boxed = self.tall
        left, line = max(0, (canvas.width - _WIDTH) // 2), self.part("tree--line")
        trunk = [spot for spot in self._spots if spot.node.role == "trunk"]
        year_x = left + max(len(spot.node.name) for spot in trunk) + 6
        relatives_x, x = year_x + 8, 0
        for index, (node, row, column) in enumerate(self._spots):
            y = row
            if boxed:  # Each trunk game has a border above and below it.
                y += min(row, trunk[-1].row + 1) + 1
            if node.role == "step":
                canvas.put(left + 2, y, "?" if node.doubtful else "│" if boxed else "↓", line)
                self._label(canvas, index, left + 4, y, "tree--step")
            elif node.role == "trunk":
                canvas.put(left + 2, y, _GRADE_SIGNS[node.grade], self.part("tree--game"))
                self._label(canvas, index, left + 3, y, "tree--game")
                x = canvas.put(year_x, y, node.year) + 1
                if boxed:
                    x = self._box(canvas, row, left, y, x - left)
            else:
                if not column:
                    canvas.put(left + 2, y, "└" if row == self._spots[-1].row else "├", line)
                    x = canvas.put(left + 5, y, node.branch, self.part("tree--step")) + 1
                x = canvas.put(x, y, "┄" * (relatives_x - x), line)
                x = self._label(canvas, index, x, y, "")
        canvas.put(left + 2, canvas.height, f"{_KEY}  Years: {self._year_grades}", line)

    def _label(self, canvas: Canvas, index: int, x: int, y: int, part: str) -> int:
        """Draw a node's name, and return the column after it."""
        here = index == self._index
        if here and self.has_focus:
            part = "tree--here"
        text = f"{'▸' if here else ' '}{self._spots[index].node.name} "
        after = canvas.put(x, y, text, self.part(part) if part else None)
        canvas.targets.append((Region(x, y, after - x, 1), index))
        return after

    def _box(self, canvas: Canvas, row: int, x: int, y: int, width: int) -> int:
        line = self.part("tree--line")
        canvas.put(x, y - 1, "╭─" + ("▼" if row else "─") + "─" * (width - 3) + "╮", line)
        canvas.put(x, y + 1, "╰─┬" + "─" * (width - 3) + "╯", line)
        canvas.put(x, y, "│", line)
        return canvas.put(x + width, y, "│", line)


class ContentsScreen(ExplorerScreen[ContentsScene]):
    AUTO_FOCUS = "FamilyTree"
    HELP = (
        "**↑ ↓** move along the trunk of the tree, and on up to the buttons. **→** reaches the "
        "relatives. **Enter**, or a second click, opens the article. **r** opens the rules. "
        + GAME_KEYS
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "visit('rules')", "Rules"),
        Binding("slash", "app.go('search')", "Search", key_display="/"),
        *GAME_BINDINGS,
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._tree = FamilyTree(self.scene.tree, self.scene.year_grades)

    def help_text(self) -> str:
        places = (f"- **{each.label}.** {each.detail}." for each in self.scene.options)
        return "\n".join([self.HELP, "", *places])

    def compose_body(self) -> ComposeResult:
        yield Center(Choices(self.scene.options))
        yield self._tree
        yield Center(Prose(self._tree.node.about), id="about")

    def current_game(self) -> str:
        return self._tree.node.game

    def on_family_tree_moved(self) -> None:
        self.query_one(Prose).update(self._tree.node.about)
        self.refresh_bindings()

    def on_prose_followed(self, event: Prose.Followed) -> None:
        if self.app.screen is not self:  # A doubled key must not open it twice.
            event.stop()
