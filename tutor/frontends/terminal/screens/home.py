"""Home: the banner, the menu, and the bars of mastery."""

from collections.abc import Sequence
from typing import ClassVar

from rich.style import Style
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll

from tutor.app.home import SKILLS_TITLE, HomeScene
from tutor.app.lessons.course_progress import SkillTally
from tutor.app.navigator import Visit
from tutor.engine.cards import DIAMONDS, HEARTS, JACK, KING, QUEEN, SPADES, make_face
from tutor.frontends.terminal.activity_screen import ActivityScreen
from tutor.frontends.terminal.widgets.canvas import Canvas, Painted, clip
from tutor.frontends.terminal.widgets.card_art import LARGE, Look, draw_card
from tutor.frontends.terminal.widgets.choices import Choices

_CARDS = (make_face(KING, HEARTS), make_face(QUEEN, SPADES), make_face(JACK, DIAMONDS))
_NAME = (
    "█▀▄ █▀▀ ▀▀█ █ █▀█ █ █ █▀▀",
    "█▀▄ █▀▀ ▄▀  █ █ █ █ █ █▀▀",
    "▀▀  ▀▀▀ ▀▀▀ ▀ ▀▀▄ ▀▀▀ ▀▀▀",
)
_WIDTH = 76
_BAR, _COLUMNS = 6, 3


class Banner(Painted):
    """The name and three cards."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"banner--name"}

    def paint(self, canvas: Canvas) -> None:
        y = 2 if self.tall else 1
        x = max(0, (canvas.width - _WIDTH) // 2)
        for card in _CARDS:
            draw_card(canvas, x, y, LARGE, card, Look())
            x += LARGE.width + 1
        x += 3
        gold = self.part("banner--name")
        if getattr(self.app, "ascii", False):
            canvas.put(x, y + 2, "B E Z I Q U E   T U T O R", gold)
        else:
            for row, line in enumerate(_NAME, start=y + 1):
                canvas.put(x, row, line, gold)
            canvas.put(x + len(_NAME[0]) + 2, y + 2, "T U T O R", Style(bold=True))
        canvas.put(x, y + 4, "Learn it, play it, and see where it came from")
        canvas.extend(2 * y + LARGE.height)


class Mastery(Painted):
    """A bar and its figures for each skill, in columns."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"mastery--title", "mastery--full", "mastery--empty"}

    _skills: Sequence[SkillTally] = ()

    def show(self, skills: Sequence[SkillTally]) -> None:
        self._skills = skills
        self.display = bool(skills)
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        canvas.put(1, 1, f"{SKILLS_TITLE}:", self.part("mastery--title"))
        room = canvas.width // _COLUMNS
        for index, (name, right, tried) in enumerate(self._skills):
            row, column = divmod(index, _COLUMNS)
            full = max(right * _BAR // tried, right > 0)
            x = canvas.put(1 + column * room, 2 + row, "■" * full, self.part("mastery--full"))
            x = canvas.put(x, 2 + row, "·" * (_BAR - full), self.part("mastery--empty"))
            canvas.put(x + 1, 2 + row, clip(f"{name} {right}/{tried}", room - _BAR - 2))


class HomeScreen(ActivityScreen[HomeScene]):
    """Each row of the menu is always in the same place, so that a click from habit cannot miss."""

    HELP = (
        "New to card games? Press **Enter**: **Start here** asks what you know, and assumes "
        "nothing. If you know the rules already, try **Play**. Your progress is "
        "saved as you go.\n\nA bar shows how many lesson questions you got right first time, with "
        "no hint, out of those you have tried. Take a lesson again to better it."
    )
    AUTO_FOCUS = "Choices"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "app.go('search')", "Search", key_display="/"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._menu, self._mastery = Choices(vertical=True), Mastery()

    def compose_body(self) -> ComposeResult:
        self.draw(self.scene)
        yield Banner()
        yield VerticalScroll(self._menu, self._mastery, id="body", can_focus=False)

    def draw(self, scene: HomeScene) -> None:
        choices = [each._replace(key=each.key or " ") for each in scene.options]
        same_length = len(choices) == len(self._menu.choices)
        self._menu.gaps = () if scene.resumable else (1,)  # where a game to resume would be
        self._menu.set_choices(choices, None if same_length else 0)
        self._mastery.show(scene.skills)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "back"
