"""Home: the banner or today's round, the menu, and the week."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.geometry import Region

from tutor.app.home import HomeScene
from tutor.app.navigator import Visit
from tutor.app.today.card import TodayCard
from tutor.app.today.progress import Trend
from tutor.engine.cards import DIAMONDS, HEARTS, JACK, KING, QUEEN, SPADES, make_face
from tutor.engine.notation import read_cards
from tutor.frontends.terminal.activity_screen import ActivityScreen
from tutor.frontends.terminal.widgets.canvas import BOLD, Canvas, Painted, clip
from tutor.frontends.terminal.widgets.card_art import LARGE, Look, draw_card
from tutor.frontends.terminal.widgets.choices import Choices

_CARDS = (make_face(KING, HEARTS), make_face(QUEEN, SPADES), make_face(JACK, DIAMONDS))
_NAME = (
    "█▀▄ █▀▀ ▀▀█ █ █▀█ █ █ █▀▀",
    "█▀▄ █▀▀ ▄▀  █ █ █ █ █ █▀▀",
    "▀▀  ▀▀▀ ▀▀▀ ▀ ▀▀▄ ▀▀▀ ▀▀▀",
)
_WIDTH = 76
_ROWS = 9
_MARKS = {"done": "✓", "next": "▸", "later": "·", "tomorrow": "→"}


class Banner(Painted):
    """The name and three cards."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"banner--name", "banner--quiet"}

    def paint(self, canvas: Canvas) -> None:
        x, y = max(0, (canvas.width - _WIDTH) // 2), 2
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
            canvas.put(x + len(_NAME[0]) + 2, y + 2, "T U T O R", BOLD)
        canvas.put(x, y + 4, "Learn it, play it, and see where it came from")
        canvas.extend(_ROWS)


class TodayBanner(Banner):
    """Today's idea and its parts, in the banner's place and at its size."""

    today: TodayCard | None = None

    def paint(self, canvas: Canvas) -> None:
        if (today := self.today) is None:
            super().paint(canvas)
            return
        left, gold = max(0, (canvas.width - _WIDTH) // 2), self.part("banner--name")
        faces, quiet = read_cards(" ".join(today.cards)), self.part("banner--quiet")
        x = left + _WIDTH - len(faces) * (LARGE.width + 1) + 1
        for place, face in enumerate(faces):
            draw_card(canvas, x + place * (LARGE.width + 1), 3, LARGE, face, Look())
        after = canvas.put(left + 1, 1, f"{today.heading} · ", gold)
        canvas.put(after, 1, today.title, BOLD)
        canvas.put(left + _WIDTH - len(today.length), 1, today.length, quiet)
        canvas.put(left + 1, 2, today.about, quiet)
        first_row = 3 if len(today.lines) >= LARGE.height else 4
        for row, (text, state) in enumerate(today.lines, start=first_row):
            canvas.put(left + 1, row, _MARKS[state], gold)
            style = BOLD if state in ("next", "tomorrow") else None
            canvas.put(left + 3, row, clip(text, x - left - 4), style)
        canvas.extend(_ROWS)


class Week(Painted):
    """The last seven days, and the trend beside them."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"week--practised", "week--missed"}

    trend: Trend | None = None

    def paint(self, canvas: Canvas) -> None:
        if (trend := self.trend) is None:
            return
        for place, (name, practised) in enumerate(trend.week):
            style = self.part("week--practised" if practised else "week--missed")
            canvas.put(1 + 2 * place, 0, name[0], style)
            canvas.put(1 + 2 * place, 1, "●" if practised else "·", style)
        canvas.put(18, 0, trend.title, BOLD)
        canvas.put(18, 1, trend.text)
        canvas.targets.append((Region(0, 0, canvas.width, 2), 0))


class HomeScreen(ActivityScreen[HomeScene]):
    """Each row of the menu is always in the same place, so that a click from habit cannot miss."""

    HELP = (
        "New to card games? Press **Enter**: **Start here** asks what you know, and assumes "
        "nothing. If you know the rules already, try **Play**. Your progress is "
        "saved as you go.\n\nAfter that, **Today** is five to ten minutes chosen for you: what is "
        "due, and one idea to learn, spot and play. **p** shows your whole path."
    )
    AUTO_FOCUS = "Choices"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "app.go('search')", "Search", key_display="/"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._banner, self._menu, self._week = TodayBanner(), Choices(vertical=True), Week()

    def compose_body(self) -> ComposeResult:
        self.draw(self.scene)
        yield self._banner
        yield VerticalScroll(self._menu, self._week, id="body", can_focus=False)

    def draw(self, scene: HomeScene) -> None:
        choices = [each._replace(key=each.key or " ") for each in scene.options]
        same_length = len(choices) == len(self._menu.choices)
        self._menu.gaps = () if scene.resumable else (1,)  # where a game to resume would be
        self._menu.set_choices(choices, None if same_length else 0)
        self._banner.today, self._week.trend = scene.today, scene.trend
        self._banner.repaint()
        self._week.repaint()

    def on_painted_clicked(self) -> None:
        self.action_choose("progress")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "back"
