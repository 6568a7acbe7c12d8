"""Progress: the week and the trend, over the path."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.geometry import Region

from tutor.app.navigator import Visit
from tutor.app.today.progress import ProgressScene
from tutor.app.today.record import Level
from tutor.frontends.terminal.activity_screen import ActivityScreen
from tutor.frontends.terminal.screens.home import Week
from tutor.frontends.terminal.widgets.canvas import Canvas, clip
from tutor.frontends.terminal.widgets.choices import Choices

_MARKS = {"solid": "●", "learning": "○", "new": "·"}


class Path(Choices):
    """The skills under their stages, in two columns: the rules, and then judgement."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"path--stage", "path--solid"}

    levels: tuple[Level, ...] = ()

    def paint(self, canvas: Canvas) -> None:
        width, groups = canvas.width // 2, [each.group for each in self.choices]
        x = y = 0
        for index, (choice, level) in enumerate(zip(self.choices, self.levels, strict=True)):
            if groups.index(choice.group) == index:
                if not x and 2 * index >= len(groups):
                    x, y = width, 0
                y += bool(y) and self.tall
                canvas.put(x + 1, y, choice.group, self.part("path--stage"))
                y += 1
            current = self.has_focus and index == self.index
            style = self.part("choices--detail") if level == "new" else None
            style = self.part("choices--current") if current else style
            line = f"{'▸' if current else ' '}{_MARKS[level]} {choice.label}"
            canvas.put(x, y, clip(line, width - 2).ljust(width - 2), style)
            if level == "solid" and not current:
                canvas.put(x + 1, y, _MARKS[level], self.part("path--solid"))
            canvas.targets.append((Region(x, y, width, 1), index))
            y += 1
        key = "● solid   ○ learning   · to come"
        canvas.put(width + 1, canvas.height - 1, key, self.part("choices--detail"))


class ProgressScreen(ActivityScreen[ProgressScene]):
    HELP = """\
The path runs from the first trick to judgement. An idea is **solid** once you keep getting it right
at the first try, whether in a lesson, a test, a puzzle or a game. Choose one to learn or practise
it, or let **Today** choose for you.

After six deals against the computer, the trend is about your games. The coach marks each decision
on what you could see, so luck plays no part.
"""
    AUTO_FOCUS = "Path"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._week, self._path = Week(), Path(vertical=True)

    def compose_body(self) -> ComposeResult:
        self.draw(self.scene)
        yield VerticalScroll(self._week, self._path, id="body", can_focus=False)

    def draw(self, scene: ProgressScene) -> None:
        self._week.trend, self._path.levels = scene.trend, scene.levels
        self._week.repaint()
        self._path.set_choices(scene.options)
