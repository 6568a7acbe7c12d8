"""The first screen: one obvious next step, and the way to everything else."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll

from tutor.activities.overview import Overview, overview
from tutor.ui.screen import TutorScreen
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.banner import Banner, Mastery
from tutor.ui.widgets.choices import Choice, Choices

_AREAS = (
    Choice("lessons", "Lessons", "1", "The courses, one small step at a time"),
    Choice("puzzles", "Puzzles", "2", "Can you declare? What should you play?"),
    Choice("play", "Play", "3", "A whole game, with a coach at your elbow"),
    Choice("explorer", "History", "4", "How Brusquembille grew into Bezique"),
    Choice("referee", "Referee", "5", "Settle a question from a real table"),
    Choice("scores", "Score keeper", "6", "Keep the score of a game with real cards"),
    Choice("house-rules", "House rules", "7", "Set the rules as your table plays them"),
    Choice("profiles", "Profiles", "8", "Other learners; export and import"),
    Choice("settings", "Settings", "9", "Light or dark, four colours, ASCII"),
)


def _menu(now: Overview) -> list[Choice]:
    first, areas = [], list(_AREAS)
    if now.course.lesson:
        label = "Continue" if now.course.started else "Start here"
        first.append(
            Choice(f"lesson:{now.course.lesson}", label, " ", f"Lesson: {now.course.title}")
        )
    if now.game:
        first.append(Choice(f"game:{now.game.id}", "Resume game", "r", now.game.summary))
    if now.due:
        areas[1] = areas[1]._replace(detail=f"Themes due for practice: {now.due}")
    return first + areas


class HomeScreen(TutorScreen[None]):
    TITLE = "Home"
    HELP = (
        "New to card games? Press **Enter**: the first lesson assumes nothing. If you know the "
        "rules already, try **Puzzles** or **Play**. Your progress is saved as you go."
    )
    AUTO_FOCUS = "Choices"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(area.key, f"app.go({area.value!r})", show=False) for area in _AREAS),
        Binding("r", "resume", show=False),
        Binding("slash", "app.go('search')", "Search", key_display="/"),
        Binding("q", "app.quit", "Quit"),
    ]
    DEFAULT_CSS = stylesheet("home_screen")

    def compose_body(self) -> ComposeResult:
        self._banner, self._menu, self._mastery = Banner(), Choices(vertical=True), Mastery()
        self.fill()
        yield self._banner
        yield VerticalScroll(self._menu, self._mastery, id="body", can_focus=False)

    def on_screen_resume(self) -> None:
        self.fill()

    def fill(self) -> None:
        """Read afresh where the learner stands."""
        now = overview(self.tutor.learner.profile)
        choices = _menu(now)
        same_length = len(choices) == len(self._menu.choices)
        self._menu.gaps = (len(choices) - len(_AREAS),)
        self._menu.set_choices(choices, self._menu.index if same_length else 0)
        self._mastery.show(now.course.skills)
        self._banner.slim = bool(now.course.skills)
        self._banner.repaint()
        self.sub_title = self.tutor.learner.name

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "back"

    def action_resume(self) -> None:
        for choice in self._menu.choices:
            if choice.key == "r":
                self.tutor.go(choice.value)

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        self.tutor.go(event.value)
