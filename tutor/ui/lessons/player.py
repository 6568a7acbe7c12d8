"""The lesson player: cards, a few lines, and the learner's turn."""

from typing import Any, ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tutor.activities.lessons.run import LessonRun, lesson_after, progress_key
from tutor.engine import InputError
from tutor.exercises.lessons.catalogue import find_lesson, neighbours
from tutor.exercises.lessons.model import Lesson
from tutor.exercises.lessons.moves import NOTHING, PLAY_DEAL, SWAP, Deal
from tutor.exercises.lessons.reading import load_lesson
from tutor.exercises.lessons.task import Answer, Scene
from tutor.ui.lessons.page import Page
from tutor.ui.lessons.stage import Stage
from tutor.ui.lessons.track import Track
from tutor.ui.old_table_screen import DECLARE_KEY, EXCHANGE_KEY, PASS_KEY, OldTableScreen
from tutor.ui.widgets.choices import Choice, Choices
from tutor.ui.widgets.picker import CardPicker
from tutor.ui.widgets.prose import Prose
from tutor.ui.widgets.strip import CardStrip
from tutor.ui.widgets.table import CardTable

_KEYS = {NOTHING: PASS_KEY, SWAP: EXCHANGE_KEY}
_MOST_REVIEWS = 15
"""As many as fit a short screen."""
_BUTTONS_UNDER_THE_TRACK = 7
_BARS, _TITLE_MARGINS = 2, 6


class LessonScreen(OldTableScreen):
    HELP = """\
Read the few lines, then answer on the cards or with a button. A wrong answer costs nothing:
you are told why, and you try again.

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
        Binding("h", "hint", "Hint"),
        Binding("h", "reveal", "Answer"),
        Binding("n", "skip", "Skip"),
        Binding("n", "next", show=False),
        Binding("u", "previous", "Previous"),
    ]

    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.lesson = lesson
        self.track, self.stage, self.page = Track(), Stage(), Page()

    @property
    def picker(self) -> CardPicker:
        return self.stage.picker

    @property
    def buttons(self) -> Choices:
        return self.page.buttons

    def compose_body(self) -> ComposeResult:
        yield from (self.track, self.stage, self.page)

    def on_mount(self) -> None:
        self._start(self.lesson)

    def _start(self, lesson: Lesson) -> None:
        self.lesson, self.run = lesson, LessonRun(lesson, self.tutor.profile)
        self.show(fresh=True)

    def show(self, *, fresh: bool = False) -> None:
        run, scene = self.run, self.run.scene()
        self.stage.show(scene, fresh=fresh)
        choices = self._choices(scene)
        on_track = run.over and len(choices) <= _BUTTONS_UNDER_THE_TRACK
        self.track.show(self.lesson if on_track else None, self.tutor.profile)
        self.page.show(run, choices, fresh=fresh)
        self._fit()
        self.set_focus(self.buttons if scene.pick == "none" else self.picker)
        self.refresh_bindings()
        if fresh and run.task.graded:
            # Searching now makes the answer's judgement instant later.
            self.think(run.task.solution, lambda _: None, lambda _: None)

    @on(events.Resize)
    def _fit(self) -> None:
        if size := self.app.size:
            self._name_the_place(size.width)
            above = self.stage.rows(size) + Track.ROWS * self.track.display
            self.page.fit(size.width, size.height - _BARS - above)

    def _name_the_place(self, width: int) -> None:
        """If it must, the title bar gives up the heading, the word "Step", and the game's name."""
        title, heading, place = self.lesson.title, self.run.heading, self.run.place
        room = min(width // 2, width - _TITLE_MARGINS - len(title))
        forms = (place, place.replace("Step ", "").replace(" of ", "/"))
        self.sub_title = next((f for f in forms if len(f) <= room), place.rpartition(" · ")[2])
        both = f"{title} · {heading}"
        self.title = both if heading and len(both + place) + _TITLE_MARGINS <= width else title

    def _choices(self, scene: Scene) -> list[Choice]:
        if self.run.over:
            return self._ways_on()
        if self.run.done:
            last = self.run.index + 1 == len(self.lesson.steps)
            return [Choice(("next", ""), "Finish" if last else "Next")]
        submit = {"many": "Declare", "either": "Declare", "order": "Check"}.get(scene.pick)
        first = (
            [Choice(("submit", ""), submit, DECLARE_KEY * (submit == "Declare"))] if submit else []
        )
        return first + [
            Choice(("answer", each), each, _KEYS.get(each, "")) for each in scene.options
        ]

    def _ways_on(self) -> list[Choice]:
        run, ways = self.run, []
        if self.lesson.test:
            ways += [
                Choice(("go", f"lesson:{each.id}"), f"Go back to: {each.title}")
                for each in run.missed()[:_MOST_REVIEWS]
            ]
        elif run.skipped():
            ways.append(Choice(("again", ""), "Do what I skipped"))
        if run.passed:
            ways.append(Choice(("go", "play"), "Play a game"))
        if following := lesson_after(self.lesson):
            ways.append(Choice(("lesson", following.id), f"Next lesson: {following.title}"))
        ways.append(Choice(("leave", ""), "Stop here"))
        if self.lesson.test or not run.skipped():
            ways.append(
                Choice(("again", ""), "Take a new test" if self.lesson.test else "Take it again")
            )
        return ways

    def press(self, value: Any) -> None:
        match value:
            case ("answer", option):
                self._choose(option)
            case ("submit", _):
                self._submit()
            case ("next", _):
                self.action_next()
            case ("again", _):
                self.run.again()
                self.show(fresh=True)
            case ("lesson", name):
                self._replace_with(name)
            case ("go", route):
                self.tutor.go(route)
            case _:
                self.dismiss()

    def _replace_with(self, name: str) -> None:
        try:
            self._start(find_lesson(name))
        except InputError as error:
            self.tutor.tell(str(error), error=True)

    def _submit(self) -> None:
        selection = self.picker.selection
        if len(selection) > (self.run.scene().pick == "either"):
            self._answer(selection)
        else:
            self.ask_for_a_selection()

    @on(CardTable.Picked)
    @on(CardStrip.Picked)
    def _picked(self, event: CardTable.Picked | CardStrip.Picked) -> None:
        picker, scene = self.picker, self.run.scene()
        if scene.pick == "none" or not set(event.cards) <= set(scene.hand):
            return
        unfinished = scene.pick == "order" and picker.cursor not in picker.chosen
        if unfinished or (scene.pick == "many" and not picker.chosen):
            picker.action_toggle_card()
        else:
            self._answer(event.cards)

    def _answer(self, answer: Answer) -> None:
        run = self.run
        index, task = run.index, run.task
        run.answer(answer)
        if run.feedback.tone != "note" or run.task is not task:
            self.picker.clear_selection()
        self.show(fresh=run.index != index)

    def _choose(self, option: str) -> None:
        if option == PLAY_DEAL and isinstance(self.run.task, Deal):
            self._play(self.run.task)
        else:
            self._answer(option)

    def _play(self, task: Deal) -> None:
        from tutor.activities.play.session import GameSession
        from tutor.ui.play.routes import play_from

        def left(session: GameSession) -> None:
            self.run.deal_left(session)
            self.show()

        if self.app.screen is self:
            state = task.dealt(self.run.rng)
            play_from(
                self.tutor,
                state,
                seat=0,
                opponent=task.opponent,
                title=self.lesson.title,
                done=left,
            )

    def on_prose_followed(self, event: Prose.Followed) -> None:
        """A teacher's lesson may link to another in its folder."""
        scheme, _, name = event.route.partition(":")
        if scheme != "lesson" or progress_key(self.lesson) == self.lesson.id:
            return
        if path := neighbours(self.lesson.path.parent).get(name):
            event.stop()
            try:
                self.app.push_screen(LessonScreen(load_lesson(path)))
            except InputError as error:
                self.tutor.tell(str(error), error=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if not hasattr(self, "run"):  # the footer can ask before the screen is mounted
            return True
        run = self.run
        return {
            "hint": run.can_hint and not run.hinted,
            "reveal": run.can_hint and run.hinted,
            "skip": not run.done,
            "next": not run.over,
            "previous": run.can_go_back,
        }.get(action, True)

    def action_hint(self) -> None:
        self.run.hint()
        self.show()

    def action_next(self) -> None:
        self.run.forward()
        self.show(fresh=True)

    action_reveal, action_skip = action_hint, action_next

    def action_previous(self) -> None:
        self.run.back()
        self.show(fresh=True)
