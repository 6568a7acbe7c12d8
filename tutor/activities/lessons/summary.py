"""Where a learner stands in the courses, without reading a single position."""

from collections import defaultdict
from typing import NamedTuple

from tutor.exercises.lessons.outline import Outline, courses
from tutor.progress import lessons
from tutor.progress.lessons import Progress, StepKey
from tutor.progress.profiles import Profile


class Summary(NamedTuple):
    lesson: str
    """The id of the lesson to take next. Empty when every one is finished."""
    title: str
    started: bool
    skills: tuple[tuple[str, float], ...]
    """Mastery from 0 to 1, by skill. Empty until a lesson has been opened."""


def summary(profile: Profile) -> Summary:
    progress = lessons.load(profile)
    skills: dict[str, list[StepKey]] = defaultdict(list)
    for course in courses():
        for lesson in course.lessons:
            for step in lesson.steps:
                if step.skill and (not course.optional or (lesson.id, step.id) in progress.credits):
                    skills[step.skill].append((lesson.id, step.id))
    started = any(each.id in progress.bookmarks for course in courses() for each in course.lessons)
    following = next_lesson(progress)
    return Summary(
        lesson=following.id if following else "",
        title=following.title if following else "",
        started=started,
        skills=tuple(progress.mastery(skills).items()) if started else (),
    )


def next_lesson(progress: Progress) -> Outline | None:
    """The lesson last opened if it is unfinished, or else the first unfinished one after it."""
    order = [(course, lesson) for course in courses() for lesson in course.lessons]
    places = {lesson.id: place for place, (_, lesson) in enumerate(order)}
    last = next((name for name in progress.recent if name in places), "")
    start = places.get(last, 0)
    for course, lesson in order[start:] + order[:start]:
        wanted = lesson.id == last or not course.optional
        if wanted and not progress.of(lesson.id, lesson.step_ids).finished:
            return lesson
    return None
