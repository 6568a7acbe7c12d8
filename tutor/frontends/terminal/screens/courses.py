"""The list of courses and their lessons, and the list of a teacher's files."""

import textwrap
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import OptionList

from tutor.app.lessons.course_list import CoursesScene, LessonEntry
from tutor.app.navigator import Visit
from tutor.app.scene import Fill, Option
from tutor.frontends.terminal.activity_screen import ActivityScreen
from tutor.frontends.terminal.themes import ROOMY, TALL
from tutor.frontends.terminal.widgets.menu import Menu
from tutor.frontends.terminal.widgets.prose import Prose
from tutor.text.markdown import literal

_INDENT, _SUMMARY_MARGIN, _WIDEST_SUMMARY = 7, 40, 120


class _Pane(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "screen.focus_pane('courses')", "Courses", key_display="←"),
        Binding("right", "screen.focus_pane('lessons')", "Lessons", key_display="→"),
    ]


class CoursesScreen(ActivityScreen[CoursesScene]):
    HELP = (
        "Courses are on the left and their lessons on the right: **←** and **→** cross between "
        "them. Take the lessons in order, or open any one. ✓ marks a lesson that you have "
        "finished, or whose skill you have shown elsewhere.\n\n**Play tonight** is the short road "
        "from nothing. After it, **Today** on Home brings each lesson as you need it."
    )
    AUTO_FOCUS = "#lessons"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._listed: object = None
        self._courses = _Pane(id="courses", compact=True)
        self._lessons = _Pane(id="lessons", compact=True)

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self._courses, self._lessons)
        yield Prose(id="about")

    def draw(self, scene: CoursesScene) -> None:
        [course] = scene.fields
        if (listed := (course, scene.options, scene.lessons, scene.suggested)) == self._listed:
            return
        self._listed = listed
        gap = "\n" if self.app.size.height >= TALL else ""
        with self.prevent(OptionList.OptionHighlighted):
            self._courses.set_options(
                Content.assemble((f" {each.label}\n", "bold"), f" {each.detail}{gap}")
                for each in course.options
            )
            self._courses.highlighted = [each.id for each in course.options].index(course.value)
        self._list(scene.suggested)

    @property
    def _spacious(self) -> bool:
        return self.app.size.width >= ROOMY and self.app.size.height >= TALL

    def _lesson_line(self, number: int, option: Option, lesson: LessonEntry) -> Content:
        place = f"  {option.detail}" if option.detail and not lesson.finished else ""
        mark = "✓" if lesson.finished else " "
        title = (f" {number:2}  {option.label}", "bold" if self._spacious else "")
        line = Content.assemble((f" {mark}", "bold"), title, (place, "italic"))
        if self._spacious:
            width = min(self.app.size.width - _SUMMARY_MARGIN, _WIDEST_SUMMARY)
            for text in textwrap.wrap(lesson.summary, width):
                line += Content.styled(f"\n{' ' * _INDENT}{text}", "not bold $foreground 70%")
        return line

    @on(events.Resize)
    def _relist_for_size(self) -> None:
        """On a large screen each lesson has its summary under it."""
        if self._lessons.option_count:
            self._list(self._lessons.highlighted or 0)

    def _list(self, index: int) -> None:
        lessons = enumerate(zip(self.scene.options, self.scene.lessons, strict=True), 1)
        self._lessons.set_options(self._lesson_line(number, *each) for number, each in lessons)
        self._lessons.highlighted = index

    def _describe(self) -> None:
        lesson = self.scene.lessons[self._lessons.highlighted or 0]
        about = self.scene.text if self._courses.has_focus else literal(lesson.summary)
        self.query_one(Prose).update(about)

    def action_focus_pane(self, pane: str) -> None:
        self.set_focus(self.get_widget_by_id(pane))

    def on_descendant_focus(self) -> None:
        self._describe()

    @on(OptionList.OptionHighlighted)
    def _moved(self) -> None:
        [course] = self.scene.fields
        wanted = course.options[self._courses.highlighted or 0].id
        if wanted != course.value:
            self.send(Fill(course.id, wanted))
        self._describe()

    @on(OptionList.OptionSelected)
    def _chosen(self) -> None:
        if self._courses.has_focus:
            self._lessons.focus()
        else:
            self.choose_at(self._lessons.highlighted or 0)
