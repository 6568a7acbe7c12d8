"""The list of courses and their lessons. Any lesson can be opened at any time."""

import textwrap
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import OptionList

from tutor.activities.lessons.summary import next_lesson
from tutor.exercises.lessons.outline import CourseOutline, Outline, courses
from tutor.formats.markdown import literal
from tutor.progress import lessons
from tutor.ui.menu import Menu
from tutor.ui.screen import TutorScreen
from tutor.ui.styles import stylesheet
from tutor.ui.themes import ROOMY, TALL
from tutor.ui.widgets.prose import Prose

_INDENT, _BESIDE_THE_SUMMARY, _WIDEST_SUMMARY = 7, 40, 120


class _Pane(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "screen.cross('courses')", "Courses", key_display="←"),
        Binding("right", "screen.cross('lessons')", "Lessons", key_display="→"),
    ]


class CoursesScreen(TutorScreen[None]):
    TITLE = "Lessons"
    HELP = (
        "Courses are on the left and their lessons on the right: **←** and **→** cross between "
        "them. Take the lessons in order, or open any one. ✓ marks a lesson that you have "
        "finished.\n\nIf you know other trick games, the **Quick path** gives you Bezique in about "
        "ten minutes."
    )
    AUTO_FOCUS = "#lessons"
    DEFAULT_CSS = stylesheet("courses_screen")

    def __init__(self, wanted: str = "") -> None:
        """`wanted` is the id of a course, or of a game whose first lesson is to be shown."""
        super().__init__()
        self._wanted, self._course = wanted, courses()[0]
        self._progress = lessons.Progress({}, frozenset(), {})
        self._courses = _Pane(id="courses", compact=True)
        self._lessons = _Pane(id="lessons", compact=True)

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self._courses, self._lessons)
        yield Prose(id="about")

    def on_screen_resume(self) -> None:
        before, self._progress = self._progress, lessons.load(self.tutor.profile)
        if before == self._progress and self._lessons.option_count:
            return
        wanted, self._wanted = self._wanted, ""
        named = [e for course in courses() for e in course.lessons if course.id == wanted]
        named += [e for course in courses() for e in course.lessons if e.game == wanted]
        lesson = named[0] if named else next_lesson(self._progress) or courses()[0].lessons[0]
        course = next(course for course in courses() if lesson in course.lessons)
        with self.prevent(OptionList.OptionHighlighted):
            self._courses.set_options(map(self._course_line, courses()))
            self._courses.highlighted = courses().index(course)
        self._list(course, course.lessons.index(lesson))
        every = [each for course in courses() for each in course.lessons]
        self.sub_title = f"{sum(map(self._finished, every))} of {len(every)} done"

    @property
    def _spacious(self) -> bool:
        return self.app.size.width >= ROOMY and self.app.size.height >= TALL

    def _finished(self, lesson: Outline) -> bool:
        return self._progress.of(lesson.id, lesson.step_ids).finished

    def _course_line(self, course: CourseOutline) -> Content:
        done = sum(map(self._finished, course.lessons))
        tally = (
            "I know trick games"
            if course.optional and not done
            else f"{done} of {len(course.lessons)} done"
        )
        return Content.assemble((f" {course.title}\n", "bold"), f" {tally}\n")

    def _lesson_line(self, number: int, lesson: Outline) -> Content:
        now = self._progress.of(lesson.id, lesson.step_ids)
        place = (
            f"  step {now.resume + 1} of {now.total}" if now.started and not now.finished else ""
        )
        mark = "✓" if now.finished else " "
        title = (f" {number:2}  {lesson.title}", "bold" * self._spacious)
        line = Content.assemble((f" {mark}", "bold"), title, (place, "italic"))
        if self._spacious:
            width = min(self.app.size.width - _BESIDE_THE_SUMMARY, _WIDEST_SUMMARY)
            for text in textwrap.wrap(lesson.summary, width):
                line += Content.styled(f"\n{' ' * _INDENT}{text}", "not bold $foreground 70%")
        return line

    @on(events.Resize)
    def _use_the_room(self) -> None:
        """On a large screen each lesson has its summary under it."""
        if self._lessons.option_count:
            self._list(self._course, self._lessons.highlighted or 0)

    def _list(self, course: CourseOutline, index: int) -> None:
        self._course = course
        self._lessons.set_options(self._lesson_line(n, e) for n, e in enumerate(course.lessons, 1))
        self._lessons.highlighted = index

    def _describe(self) -> None:
        lesson = self._course.lessons[self._lessons.highlighted or 0]
        about = self._course if self._courses.has_focus else lesson
        self.query_one(Prose).update(literal(about.summary))

    def action_cross(self, pane: str) -> None:
        self.set_focus(self.get_widget_by_id(pane))

    def on_descendant_focus(self) -> None:
        self._describe()

    @on(OptionList.OptionHighlighted)
    def _moved(self) -> None:
        course = courses()[self._courses.highlighted or 0]
        if course is not self._course:
            self._list(
                course, next((i for i, e in enumerate(course.lessons) if not self._finished(e)), 0)
            )
        self._describe()

    @on(OptionList.OptionSelected)
    def _chosen(self) -> None:
        if self._courses.has_focus:
            self._lessons.focus()
        elif self.app.screen is self:
            self.tutor.go(f"lesson:{self._course.lessons[self._lessons.highlighted or 0].id}")
