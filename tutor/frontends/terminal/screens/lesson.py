"""The lesson player: the course's progress, the cards, and the text with its buttons."""

from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalGroup
from textual.geometry import Size
from textual.widgets import Static

from tutor.app.lessons.course_progress import CourseTrack
from tutor.app.lessons.player import LessonScene
from tutor.app.navigator import Visit
from tutor.app.scene import CardRow, Choose, Scene
from tutor.frontends.terminal.table_screen import HOW_TO_PICK, TableScreen
from tutor.frontends.terminal.widgets.canvas import BOLD, Canvas, Painted
from tutor.frontends.terminal.widgets.card_art import SMALL, draw_back, draw_token
from tutor.frontends.terminal.widgets.choices import Choices
from tutor.frontends.terminal.widgets.picker import CardPicker, CardStrip
from tutor.frontends.terminal.widgets.prose import Prose
from tutor.frontends.terminal.widgets.table import CardTable

_WIDEST_TEXT = 88
_ONE_ROW = 78
_BUTTONS_UNDER_THE_TRACK = 7
_BARS, _TITLE_MARGINS = 2, 6


class CourseProgress(Painted):
    """A card for each lesson of the course, turned up once the lesson is done."""

    ROWS = SMALL.height + 4

    _track = CourseTrack("", (), 0)

    def show(self, track: CourseTrack | None) -> None:
        self.display = track is not None
        if track:
            self._track = track
            self.repaint()

    def paint(self, canvas: Canvas) -> None:
        course, done, here = self._track
        count = len(done)
        step = min(SMALL.width + 1, (canvas.width - SMALL.width - 2) // max(1, count - 1))
        left = (canvas.width - step * (count - 1) - SMALL.width) // 2
        for place in range(count):
            x = left + place * step
            if done[place]:
                draw_token(canvas, x, 1, str(place + 1), bright=place == here)
            else:
                draw_back(canvas, x, 1, SMALL)
        tally = f"{course}: {sum(done)} of {count} lessons done"
        canvas.put_centred(0, SMALL.height + 2, canvas.width, tally, BOLD)
        canvas.extend(self.ROWS)


class CardStage(VerticalGroup):
    """The cards of a step: a whole table, or up to two bare rows."""

    def __init__(self) -> None:
        super().__init__()
        self.table, self.upper, self.row = CardTable(), CardStrip(), CardStrip(id="row")
        self._shown: object = None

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
        """With `fresh`, the cursor goes back to the first card."""
        if (shown := (scene.table, scene.rows, scene.picking)) != self._shown:
            self._shown = shown
            self._lay_out(scene)
        if fresh:
            self.picker.action_reach(0)

    def _lay_out(self, scene: Scene) -> None:
        upper, lower = (CardRow(()), CardRow(()), *scene.rows)[-2:]
        self.display = bool(scene.table or scene.rows)
        self.set_class(not scene.table, "-rows")
        self.set_class(bool(upper.cards), "-two")
        self.table.display = scene.table is not None
        self.upper.display, self.row.display = bool(upper.cards), bool(lower.cards)
        if scene.table:
            self.table.show(scene.table, scene.picking)
        else:
            self.table.clear()
        self.upper.show(upper)
        self.row.show(lower, "none" if scene.table else scene.picking)


class StepPage(Vertical):
    """The text of a step, the feedback on an answer, and the buttons."""

    def __init__(self) -> None:
        super().__init__()
        self.words, self.feedback = Prose(id="text"), Prose(id="feedback")
        self.how, self.buttons = Static(id="how", markup=False), Choices(id="buttons")
        self._done, self._how = False, ""
        self.cramped = False
        """Whether some of the text can be read only by scrolling."""

    def compose(self) -> ComposeResult:
        yield from (self.words, self.feedback, self.how, self.buttons)

    def show(self, scene: LessonScene) -> None:
        """The buttons have been set already."""
        self._done, self._how = scene.done, HOW_TO_PICK[scene.picking]
        self.words.update(scene.text)
        self.feedback.show(scene.prompt, scene.tone if scene.prompt else None)
        self.how.update(self._how, layout=False)
        buttons, over = self.buttons, not scene.total
        buttons.numbered = scene.numbered
        buttons.vertical = over or sum(len(each.label) + 5 for each in buttons.choices) > _ONE_ROW
        buttons.repaint()

    def fit(self, width: int, room: int) -> None:
        """Share `room` rows. Once a step is done, its question gives way to the feedback."""
        size = Size(width := min(width, _WIDEST_TEXT), room)
        words = self.words.get_content_height(size, size, width - 2)
        feedback = self.feedback.get_content_height(size, size, width - 3)
        buttons = self.buttons.get_content_height(size, size, width - 1)
        if words + feedback + buttons > room and self._done and feedback:
            words = 0
        needed = words + feedback + buttons
        self.cramped = needed > room
        # The line on how to pick cards is the first to go, above all when there is feedback.
        how = 1 if self._how and needed + (5 if feedback else 1) <= room else 0
        parts = [words, feedback, how, buttons]
        self.set_class(sum(parts) + sum(map(bool, parts)) <= room, "-airy")
        self.words.display, self.feedback.display, self.how.display = map(bool, parts[:3])
        shared = max(2, room - buttons)
        most = max(1, min(feedback, shared - min(words, 2)))
        words_room = shared - most if feedback else shared
        self.feedback.styles.max_height = most if self.cramped else None
        self.words.styles.max_height = words_room if self.cramped else None


class LessonScreen(TableScreen[LessonScene]):
    HELP = """\
Read the few lines, then answer on the cards or with a button. After a wrong answer you are told
why, and you try again. Only an answer that is right first time, with no hint, fills the bars on
the home screen.

- **h** gives a hint, and pressed again, the answer.
- **n** goes to the next step, done or not. **u** goes back one.
- An underlined word opens the glossary: click it, or reach it with **Tab** and press **Enter**.
- **↓** moves from the cards to the buttons, and **↑** moves back.

The title bar names the rules in force. *Adapted* means that this step changes a few, as its
text says.

Leave whenever you like. You will come back to the same step.

On the table ★ marks a trump, ▼ a card that the lesson points at, and ▸ whose turn it is.
"""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "skip", "Skip"),
        Binding("n", "next", show=False),
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self.track, self.stage, self.page = CourseProgress(), CardStage(), StepPage()
        self.picker, self.buttons = self.stage.picker, self.page.buttons
        self._drawn = LessonScene("", visit=-1)

    def compose_body(self) -> ComposeResult:
        yield from (self.track, self.stage, self.page)

    def draw(self, scene: LessonScene) -> None:
        before, self._drawn = self._drawn, scene
        fresh = scene.visit != before.visit
        self.stage.show(scene, fresh=fresh)
        self.picker = self.stage.picker
        self.track.show(scene.track if len(scene.options) <= _BUTTONS_UNDER_THE_TRACK else None)
        self.show_options(scene, fresh=fresh)
        self.page.show(scene)
        self._fit()

    @on(events.Resize)
    def _fit(self) -> None:
        if size := self.app.size:
            self._fit_title(size.width)
            above = self.stage.rows(size) + (CourseProgress.ROWS if self.track.display else 0)
            self.page.fit(size.width, size.height - _BARS - above)

    def _fit_title(self, width: int) -> None:
        """To fit, drop the heading first, then the word "Step", and last the game's name."""
        title, now = self.scene.title, self._drawn
        room = min(width // 2, width - _TITLE_MARGINS - len(title))
        step = f"Step {now.number} of {now.total}" if now.total else ""
        counts = (step, f"{now.number}/{now.total}")
        forms = (f"{game} · {count}" for game in now.games for count in counts)
        self.sub_title = place = next((form for form in forms if len(form) <= room), step)
        both = f"{title} · {now.heading}"
        self.title = both if now.heading and len(both + place) + _TITLE_MARGINS <= width else title

    def on_prose_followed(self, event: Prose.Followed) -> None:
        """A teacher's lesson may link to another in its folder."""
        if event.route.startswith("lesson:") and self.offers(event.route):
            event.stop()
            self.send(Choose(event.route))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "skip":
            return not self.scene.done
        if action == "next":
            return self.offers("next")
        return super().check_action(action, parameters)

    def action_skip(self) -> None:
        self.send(Choose("skip"))

    action_next = action_skip
