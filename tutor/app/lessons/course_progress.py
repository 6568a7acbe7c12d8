"""How far a learner has come in the courses, and which lesson comes next."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from tutor.app.today.record import Record
from tutor.lessons.outline import Outline, courses, is_bundled, lessons_after, outlines
from tutor.lessons.skills import skills
from tutor.store import lessons
from tutor.store.lessons import Progress
from tutor.store.profiles import Profile

if TYPE_CHECKING:
    from tutor.lessons.parser import Lesson


def is_finished(progress: Progress, lesson: Outline) -> bool:
    return progress.of(lesson.id, lesson.step_ids).finished


def lessons_done(progress: Progress) -> int:
    """How many of the bundled lessons are finished."""
    return sum(is_finished(progress, each) for each in outlines().values())


def is_covered(record: Record, lesson: Outline) -> bool:
    """Whether it is finished, or its skills have been taught or shown somewhere else."""
    taught = [lesson.id]
    if lesson in courses()[0].lessons:  # Each lesson of the short course has several.
        rules = set(lesson.teaches)
        taught = [s.id for s in skills().values() if s.rules and rules >= set(s.rules)] or taught
    return is_finished(record.progress, lesson) or all(map(record.needs_no_lesson, taught))


def first_needed(record: Record, candidates: Iterable[Outline]) -> Outline | None:
    return next((each for each in candidates if not is_covered(record, each)), None)


def next_lesson(record: Record) -> Outline | None:
    """The lesson last opened if it is still needed, or else the first such after it."""
    known, recent = outlines(), record.progress.recent
    last = next((known[name] for name in recent if name in known), courses()[0].lessons[0])
    rest = (each for course in courses() if not course.optional for each in course.lessons)
    return first_needed(record, (last, *lessons_after(last.id), *rest))


class CourseTrack(NamedTuple):
    course: str
    done: tuple[bool, ...]
    """For each lesson of the course."""
    here: int


def progress_key(lesson: "Lesson") -> str:
    """The lesson's key in the store. A teacher's lesson has its folder's name in front."""
    if is_bundled(lesson.id, lesson.path):
        return lesson.id
    return f"{lesson.path.resolve().parent.name}/{lesson.id}"


def lesson_after(lesson: "Lesson", profile: Profile) -> Outline | None:
    """The bundled lesson that comes next. One whose skill they have from elsewhere is passed by."""
    record = Record(profile)
    following = lessons_after(progress_key(lesson))
    return next((each for each in following if not record.needs_no_lesson(each.id)), None)


def track_of(lesson: "Lesson", profile: Profile) -> CourseTrack | None:
    """How far the learner has come in the lesson's course. A teacher's lesson is in none."""
    key = progress_key(lesson)
    for course in courses():
        ids = [each.id for each in course.lessons]
        if key in ids and len(ids) > 1:
            progress = lessons.load(profile)
            done = tuple(is_finished(progress, each) for each in course.lessons)
            return CourseTrack(course.title, done, ids.index(key))
    return None
