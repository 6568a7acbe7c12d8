"""`--plain`: lessons and puzzles line by line, with cards in words, for screen readers."""

from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial

from tutor.activities.lessons.summary import summary
from tutor.authoring.teacher_files import Shelf
from tutor.engine import InputError
from tutor.exercises.lessons.catalogue import find_lesson
from tutor.exercises.lessons.outline import CourseOutline, courses
from tutor.plain.lessons import COMMANDS, take_lesson
from tutor.plain.talk import Leave, Talk
from tutor.progress import lessons, profiles
from tutor.progress.profiles import Profile
from tutor.progress.store import Store

_Items = Sequence[tuple[str, Callable[[], object]]]


def converse(ascii_only: bool, shelf: Shelf | None = None) -> None:
    """Talk until the learner quits. With a `shelf`, offer a teacher's files instead of ours."""
    talk = Talk(ascii_only)
    with closing(Store.open()) as store, suppress(Leave):
        store.on_notice(talk.line)
        profile = profiles.current(store)
        talk.line(f"Bezique Tutor, line by line, for {profile.name}. {COMMANDS}")
        if shelf:
            _open_shelf(talk, profile, shelf)
        else:
            _browse(talk, "Main menu", partial(_main_menu, talk, profile))


def _browse(talk: Talk, title: str, items: Callable[[], _Items]) -> None:
    """Offer a menu again and again. Going back from one of its items returns to it."""
    while True:
        talk.say()
        labels, actions = zip(*items(), strict=True)
        chosen = actions[talk.menu(title, labels)]
        try:
            chosen()
        except Leave as leaving:
            if leaving.for_good:
                raise
        except InputError as error:
            talk.line(str(error))


def _main_menu(talk: Talk, profile: Profile) -> _Items:
    now, items = summary(profile), list[tuple[str, Callable[[], object]]]()
    if now.lesson:
        label = f"{'Continue' if now.started else 'Start here'}: {now.title}"
        items.append((label, partial(_take, talk, profile, now.lesson)))
    for course in courses():
        listing = partial(_course_menu, talk, profile, course)
        items.append((f"Course: {course.title}", partial(_browse, talk, course.title, listing)))
    return [*items, ("Puzzles", partial(_practise, talk, profile))]


def _course_menu(talk: Talk, profile: Profile, course: CourseOutline) -> _Items:
    progress = lessons.load(profile)
    return [
        (
            lesson.title + " (done)" * progress.of(lesson.id, lesson.step_ids).finished,
            partial(_take, talk, profile, lesson.id),
        )
        for lesson in course.lessons
    ]


def _take(talk: Talk, profile: Profile, name: str) -> None:
    take_lesson(talk, find_lesson(name), profile)


def _practise(talk: Talk, profile: Profile) -> None:
    from tutor.plain.puzzles import practise

    practise(profile, talk)


def _open_shelf(talk: Talk, profile: Profile, shelf: Shelf) -> None:
    from tutor.plain.puzzles import work_through

    for problem in shelf.problems:
        talk.line(f"Left out: {problem}")
    for record in shelf.records:
        talk.line(f"{record} is a record. Read it with the replay or the review command.")
    items: list[tuple[str, Callable[[], object]]] = [
        (f"Lesson: {lesson.title}", partial(take_lesson, talk, lesson, profile))
        for lesson in shelf.lessons
    ]
    if shelf.puzzles:
        items.append((f"Puzzles: {len(shelf.puzzles)}", partial(work_through, shelf.puzzles, talk)))
    if len(items) == 1:
        items[0][1]()
    elif items:
        _browse(talk, "What was found", lambda: items)
