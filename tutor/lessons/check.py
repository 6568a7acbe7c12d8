"""Checking lessons and courses: each step, each link, and terms used before they are taught."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from tutor.engine import InputError
from tutor.engine.errors import quoted, suggest
from tutor.fields import Fields
from tutor.formats.files import file_name
from tutor.formats.parsing import Problem, load_toml, reported_in
from tutor.games import all_games, game_ids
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
from tutor.lessons.proof import check_step
from tutor.puzzles.files import listings, retired
from tutor.puzzles.themes import themes
from tutor.reference.content import find_term, load_glossary
from tutor.reference.pages import SCHEMES, dead_link
from tutor.tasks.task import Judgement, Response, Task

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
                review = step.draw and step.draw.review
                if review and (cause := why_dead(f"lesson:{review}")):
                    raise InputError(cause, ("review",))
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
