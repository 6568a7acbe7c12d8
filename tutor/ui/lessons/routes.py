"""Ways into the courses: `lessons`, `lessons:<course or game>`, `lesson:<id>` and `file:<path>`."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tutor.exercises.lessons.outline import courses
from tutor.ui.routes import Entry

if TYPE_CHECKING:
    from textual.screen import Screen

    from tutor.ui.app import TutorApp


def open_route(app: "TutorApp", scheme: str, argument: str) -> "Screen[Any] | None":
    if scheme == "file":
        from tutor.ui.lessons.shelf import open_path

        return open_path(app, Path(argument))
    if scheme == "lesson" and argument:
        from tutor.exercises.lessons.catalogue import find_lesson
        from tutor.ui.lessons.player import LessonScreen

        return LessonScreen(find_lesson(argument))
    from tutor.ui.lessons.courses import CoursesScreen

    return CoursesScreen(argument)


def entries() -> Iterable[Entry]:
    yield Entry("Lessons", "lessons", "Every course, and how far you have come")
    for course in courses():
        for lesson in course.lessons:
            yield Entry(f"Lesson: {lesson.title}", f"lesson:{lesson.id}", lesson.summary)
