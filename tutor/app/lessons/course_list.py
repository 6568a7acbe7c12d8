"""The activity of choosing among the courses. Any lesson can be opened at any time."""

from dataclasses import dataclass
from typing import NamedTuple

from tutor.app.activity import Activity
from tutor.app.learner import Learner
from tutor.app.lessons.course_progress import first_needed, is_covered, next_lesson
from tutor.app.scene import Field, Option, Scene
from tutor.app.today.record import Record
from tutor.lessons.outline import CourseOutline, Outline, courses, outlines
from tutor.text.markdown import literal


class LessonEntry(NamedTuple):
    summary: str
    finished: bool


@dataclass(frozen=True, kw_only=True)
class CoursesScene(Scene):
    kind = "lessons.courses"

    lessons: tuple[LessonEntry, ...]
    """One for each of the scene's options."""
    suggested: int
    """The lesson to point at."""


class CourseList(Activity):
    def __init__(self, learner: Learner, wanted: str = "") -> None:
        """`wanted` is the id of a course, or of a game whose first lesson is to be shown."""
        self.learner, self._record = learner, Record(learner.profile)
        named = [each for course in courses() if course.id == wanted for each in course.lessons]
        named += [each for each in outlines().values() if each.game == wanted]
        self._point_at((first_needed(self._record, named) or named[0]) if named else None)

    def _point_at(self, lesson: Outline | None) -> None:
        self._lesson = lesson or next_lesson(self._record) or courses()[0].lessons[0]
        self._course = next(course for course in courses() if self._lesson in course.lessons)

    def _finished(self, lesson: Outline) -> bool:
        return is_covered(self._record, lesson)

    @property
    def route(self) -> str:
        return f"lessons:{self._course.id}"

    def draw(self) -> Scene:
        course = self._course
        entries = (LessonEntry(each.summary, self._finished(each)) for each in course.lessons)
        return CoursesScene(
            "Lessons",
            text=literal(course.summary),
            fields=(Field("course", "Course", course.id, tuple(map(self._tally, courses()))),),
            options=tuple(map(self._option, course.lessons)),
            lessons=tuple(entries),
            suggested=course.lessons.index(self._lesson),
        )

    def _tally(self, course: CourseOutline) -> Option:
        done = sum(map(self._finished, course.lessons))
        return Option(course.id, course.title, detail=f"{done} of {len(course.lessons)} done")

    def _option(self, lesson: Outline) -> Option:
        now = self._record.progress.of(lesson.id, lesson.step_ids)
        place = f"step {now.resume + 1} of {now.total}" if now.started else ""
        if self._finished(lesson):
            place = "done" if now.finished else "you know this"
        return Option(lesson.id, lesson.title, detail=place)

    def fill(self, field: str, value: str) -> None:
        listed = next(course for course in courses() if course.id == value).lessons
        self._point_at(first_needed(self._record, listed) or listed[0])

    def choose(self, option: str) -> None:
        self._lesson = outlines()[option]
        self.go(f"lesson:{option}")

    def resume(self) -> None:
        before, self._record = self._record, Record(self.learner.profile)
        if before.progress != self._record.progress:
            self._point_at(None)
