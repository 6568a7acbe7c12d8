"""Checking lessons and courses: each step, each link, and terms used before they are taught."""

import random
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from tutor.engine import InputError
from tutor.engine.cards import face_of, signs
from tutor.engine.errors import quoted, suggest
from tutor.fields import Fields
from tutor.formats.files import file_name
from tutor.formats.parsing import Problem, load_toml, reported_in
from tutor.games import all_games, game_ids
from tutor.lessons.block import read_answers
from tutor.lessons.card_tasks import Order
from tutor.lessons.goal_task import Goal
from tutor.lessons.outline import COURSE_FILE, courses, is_bundled, outlines
from tutor.lessons.parser import (
    Lesson,
    LessonStep,
    find_lesson,
    lesson_files,
    links_in,
    neighbours,
    read_lesson,
)
from tutor.lessons.random_questions import draw_question
from tutor.lessons.table_tasks import OneMove
from tutor.puzzles.files import listings, retired
from tutor.puzzles.themes import themes
from tutor.reference.content import find_term, load_glossary
from tutor.reference.pages import SCHEMES, dead_link
from tutor.tasks.task import Judgement, Response, Task, remark_key

_COURSE_KEYS = ("title", "summary", "order", "optional", "knows", "follows")
_PLACES = (
    *("home", "start", "search", "crib", "referee", "mishap", "scores", "house-rules"),
    *("profiles", "settings", "help", "learn", "real-cards", "my-rules"),
)
_WAYS_TO_PRACTISE = ("next", "path", "daily", "due", "mine", "choose", "strengths")
_TAUGHT = re.compile(r"\*\*\[[^]]*\]\(term:([^)]*)\)\*\*")
_LINK_TARGET = re.compile(r"\]\([^)]*\)")

# Glossary words that are also plain English, which nobody needs to have been taught.
_EVERYDAY = {
    *("ace", "ten", "king", "queen", "jack", "spades", "hearts", "clubs", "diamonds"),
    *("game", "count", "to score", "waiting", "carried", "on the table", "throw away", "swap"),
    *("target", "run", "pairs", "stake", "marker", "reported", "grade", "class", "pips"),
    *("the last tricks", "last trick", "using a card again"),
}


def check_lessons(files: Sequence[Path] | None = None) -> tuple[int, list[Problem]]:
    """The number of lessons and their faults. With no files, the bundled ones are checked."""
    if files is None:
        files = [outline.path for outline in outlines().values()]
    lessons = []
    problems: list[Problem] = []
    for path in files:
        with reported_in(problems):
            lesson, faults = read_lesson(path)
            lessons.append(lesson)
            problems += map(Problem.of, faults)
    for folder, group in groupby(lessons, key=lambda lesson: lesson.path.parent):
        with reported_in(problems):
            problems += _check_folder(folder, list(group))
    return len(files), sorted(problems, key=lambda problem: (problem.file, problem.line))


def _check_folder(folder: Path, lessons: list[Lesson]) -> Iterator[Problem]:
    seen: dict[str, Lesson] = {}
    for lesson in lessons:
        if (first := seen.setdefault(lesson.id, lesson)) is not lesson:
            message = f'the id "{lesson.id}" is also that of {first.path.name}'
            yield Problem(file_name(lesson.path), 1, message)
    nearby = {*seen, *neighbours(folder)}
    for lesson in lessons:
        yield from _check_lesson(lesson, nearby)
    if (folder / COURSE_FILE).is_file():
        known = _known_at_start(folder)
        if len(lessons) == sum(file.parent == folder for file in lesson_files(folder)):
            yield from _early_terms(known, lessons)


def _check_lesson(lesson: Lesson, nearby: Collection[str]) -> Iterator[Problem]:
    """`nearby` holds the ids of the lessons in the same folder, which it may link to."""
    needs_ids = is_bundled(lesson.id, lesson.path)
    for step in lesson.steps:
        if needs_ids and "id" not in step.block.table:
            told = f'a bundled step needs an id, or rewording it loses progress: id = "{step.id}"'
            yield Problem(file_name(lesson.path), step.line, told)
        try:
            with step.block.located():
                check_step(step)
        except InputError as error:
            yield Problem.of(error)._replace(line=error.line or step.line)
        reasons = [*step.task.remarks.values(), *getattr(step.task, "reasons", {}).values()]
        for text in (step.text, step.after, step.task.hint, *reasons):
            for route in dict.fromkeys(links_in(text)):
                if cause := why_dead(route, nearby):
                    line = _line_of(lesson, step, route.partition(":")[2] or route)
                    yield Problem(file_name(lesson.path), line, f"dead link: {cause}")


def _line_of(lesson: Lesson, step: LessonStep, word: str) -> int:
    """The first line of a step that has a word, or else its heading."""
    wanted = word.lower().replace("-", " ")
    text = _from_heading(lesson.source, step.line)
    return step.line + text.count("\n", 0, max(text.find(wanted), 0))


@lru_cache(maxsize=1)
def _from_heading(source: str, line: int) -> str:
    """The step that begins on a line, in lower case and without hyphens."""
    return source.split("\n", line - 1)[-1].partition("\n## ")[0].lower().replace("-", " ")


def _early_terms(known: set[str], lessons: list[Lesson]) -> Iterator[Problem]:
    """In a course, the glossary terms that the learner reads before any step has taught them."""
    for lesson in lessons:
        for step in lesson.steps:
            for text in _in_reading_order(step):
                known |= taught_in(text)
                for word, term in terms_in(text):
                    if term not in known:
                        known.add(term)
                        message = f'"{word}" is used before it is taught. Teach it as [[{word}]]'
                        yield Problem(file_name(lesson.path), _line_of(lesson, step, word), message)


def _in_reading_order(step: LessonStep) -> list[str]:
    """All that a step can put before the learner, the engine's own sentences included."""
    task = step.task
    try:
        replies = [outcome.text for _, _, outcome in outcomes_of(task)]
        hint = task.clue().text if task.graded and task.solution() else task.hint
    except InputError:
        replies, hint = [], ""
    display = task.display()
    asked = ". ".join([step.text, *(option.label for option in display.options), *display.labels])
    return [asked, ". ".join([hint, *task.remarks.values(), *replies]), step.after]


def _known_at_start(folder: Path) -> set[str]:
    """The terms that a course may assume. This also checks the rest of its file."""
    document = load_toml(folder / COURSE_FILE)
    with document.located():
        fields = Fields(document.table)
        fields.only(_COURSE_KEYS)
        fields.text("title", "")
        fields.text("summary", "")
        fields.number("order", 0)
        fields.flag("optional", False)
        known = set()
        for word in fields.texts("knows"):
            if not (term := find_term(word)):
                raise fields.error("knows", f"{quoted(word)} is not in the glossary")
            known.add(term.id)
        follows = fields.word("follows", ["", *(course.id for course in courses())], "")
    earlier = [each for course in courses() if course.id == follows for each in course.lessons]
    for outline in earlier:
        for step in find_lesson(outline.id).steps:
            known |= taught_in(f"{step.text} {step.after}")
    return known


# Steps: the task can be done, and the stated answers are right


def check_step(step: LessonStep) -> None:
    """Raises `InputError` unless the task can be done, and is as its author says."""
    task = step.task
    if step.draw:
        draw_question(step.draw.rules, step.draw.about, random.Random(0))
        if step.draw.review and (cause := why_dead(f"lesson:{step.draw.review}")):
            raise InputError(cause, ("review",))
    if not task.graded:
        return
    if isinstance(task, Goal) and (most := task.most()) < task.need:
        raise InputError(f"the goal cannot be reached: the best play makes {most}", ("need",))
    _check_answers(step)


def _check_answers(step: LessonStep) -> None:
    task = step.task
    if isinstance(task, OneMove) and task.stated and task.solution() is None:
        task = replace(task, stated=())  # A wrong `answer` must not shut out the coach's own.
    outcomes = {answer: task.judge(answer) for answer in task.answers()}
    good = [answer for answer, each in outcomes.items() if each.result in ("right", "onward")]
    if not good:
        raise InputError("the goal cannot be reached: no answer meets it", ("goal",))
    if isinstance(task, Order):  # Here the order of the cards is the answer.
        right: set[Response] = {
            tuple(map(face_of, each)) for each in good if isinstance(each, tuple)
        }
    else:
        right = set(map(remark_key, good))
    engine = " or ".join(dict.fromkeys(_named(task, each) for each in good))
    for answer in step.stated:
        if answer not in right:
            raise InputError(
                f"{_named(task, answer)} is not right. The engine says {engine}", ("answer",)
            )
    by_coach = isinstance(task, OneMove) and task.goal == "best" and not task.advice().exact
    if step.stated and not by_coach and right != set(step.stated):
        raise InputError(f"there are more right answers than these: {engine}", ("answer",))
    _check_remarks(step, right, outcomes.keys())


def _check_remarks(step: LessonStep, right: set[Response], offered: Collection[Response]) -> None:
    """Each answer under `[wrong]` must be possible, and wrong."""
    task = step.task
    held = set(map(face_of, task.display().hand))
    for answer in task.remarks:
        if answer in right:
            cause = "is listed as wrong, but it is right"
        elif answer not in offered and (isinstance(answer, str) or not set(answer) <= held):
            cause = "is not among the learner's choices"
        else:
            continue
        written = Fields(step.block.table).raw("wrong")
        key = next(key for key in written if answer in read_answers(key))
        raise InputError(f"{_named(task, answer)} {cause}", ("wrong", key))


def _named(task: Task, answer: Response) -> str:
    return quoted(task.in_words(answer)) if isinstance(answer, str) else signs(answer)


def outcomes_of(task: Task) -> Iterator[tuple[Task, Response, Judgement]]:
    """Every answer to a task, and to each of its later stages along one right way through."""
    while task.answers():
        onward = None
        for answer in task.answers():
            outcome = task.judge(answer)
            yield task, answer, outcome
            onward = onward or (outcome.task if outcome.result == "onward" else None)
        if onward is None:
            return
        task = onward


# Links


def why_dead(route: str, nearby: Collection[str] = ()) -> str | None:
    """Why a link leads nowhere, if it does not."""
    scheme, _, name = route.partition(":")
    known: Collection[str]
    if scheme in SCHEMES:
        return dead_link(route)
    if route in (*_PLACES, "lessons", "puzzles", "play") or scheme in ("http", "https"):
        return None
    if scheme == "lesson":
        known = [*nearby, *outlines()]
    elif scheme == "lessons":
        known = [*game_ids(), *(course.id for course in courses())]
    elif scheme == "play":
        known = game_ids()
    elif scheme == "puzzle":
        known = [*listings(), *retired()]
    elif scheme == "puzzles":
        known = [*themes(), *game_ids(), *_WAYS_TO_PRACTISE]
    else:
        return f"{quoted(route)} is no place in the app. Write a link such as lesson:marriages"
    return None if name in known else f"there is no {quoted(route)}. {suggest(name, known)}"


# Glossary terms


def taught_in(markdown: str) -> set[str]:
    """The ids of the terms that some text teaches, by showing them as bold links."""
    return {term.id for word in _TAUGHT.findall(markdown) if (term := find_term(word))}


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    words = {word.lower() for term in load_glossary().values() for word in (term.name, *term.also)}
    found = []
    for word in sorted(words - _EVERYDAY, key=lambda each: (-len(each), each)):
        term = find_term(word)
        assert term
        stem = re.escape(word.removesuffix("e")).replace(r"\-", "[- ]")
        ending = "(?:e|es|ed|ing)" if word.endswith("e") else "(?:s|n|t|ed|ing)?"
        found.append((re.compile(rf"\b{stem}{ending}\b", re.IGNORECASE), term.id))
    return found


def terms_in(markdown: str) -> Iterator[tuple[str, str]]:
    """Each term that some text uses: the word as written, and the term's id."""
    text = " ".join(_LINK_TARGET.sub("]", markdown).split())
    for game in all_games():
        text = text.replace(game.short_name, "")
    for pattern, term in _patterns():
        if found := pattern.search(text):
            yield found[0], term
            text = pattern.sub("", text)
