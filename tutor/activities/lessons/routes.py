"""Ways into the courses: `lessons`, `lessons:<course or game>`, `lesson:<id>` and `file:<path>`."""

from collections.abc import Iterator
from pathlib import Path

from tutor.activities.activity import Activity
from tutor.activities.learner import Learner
from tutor.activities.routes import Destination
from tutor.exercises.lessons.outline import outlines


def open_route(learner: Learner, scheme: str, argument: str) -> Activity:
    if scheme == "file":
        from tutor.activities.lessons.shelf import open_path

        return open_path(learner, Path(argument))
    if scheme == "lesson" and argument:
        from tutor.activities.lessons.player import LessonActivity
        from tutor.exercises.lessons.catalogue import find_lesson

        return LessonActivity(learner, find_lesson(argument))
    from tutor.activities.lessons.course_list import CourseList

    return CourseList(learner, argument)


def destinations() -> Iterator[Destination]:
    yield Destination("Lessons", "lessons", "Every course, and how far you have come")
    for lesson in outlines().values():
        yield Destination(f"Lesson: {lesson.title}", f"lesson:{lesson.id}", lesson.summary)
