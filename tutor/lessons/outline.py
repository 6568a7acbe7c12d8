"""A quick index of the bundled courses, for screens that must not wait for lessons to be parsed.

Only headings and a few one-line keys are scanned. A test compares the result with the parser's.
"""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tutor.engine.errors import fold
from tutor.locations import content_root

COURSE_FILE = "course.toml"

# Each begins with a newline, which is found several times faster than `^`.
_HEADING = re.compile(r"\n## +")
_KEY = re.compile(r'\n(id|summary|game|skill|about|task) = "(.*)"$', re.MULTILINE)
_TEACHES = re.compile(r"\nteaches = \[([^]]*)\]")
DEFAULT_GAME = "bezique"  # As in `tutor.games`, which the first screen does without.
_UNGRADED = ("read", "watch", "deal")


class StepOutline(NamedTuple):
    id: str
    skill: str
    """The skill or the rule that it tests. Empty if the step has no right answer."""
    title: str


class Outline(NamedTuple):
    id: str
    title: str
    summary: str
    game: str
    teaches: tuple[str, ...]
    steps: tuple[StepOutline, ...]
    path: Path

    @property
    def step_ids(self) -> list[str]:
        return [step.id for step in self.steps]


class CourseOutline(NamedTuple):
    id: str
    title: str
    summary: str
    optional: bool
    """Whether it is a short way through the rules, which "continue" never leads into."""
    follows: str
    """The course whose glossary terms this one assumes."""
    lessons: tuple[Outline, ...]


def slug(text: str) -> str:
    """The id that a heading or a file name gives."""
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", fold(text))))


def id_from_name(path: Path) -> str:
    """`03-dealing.md` is the lesson `dealing`: the number only sets the order."""
    return slug(re.sub(r"^\d+[-_. ]+(?=\w)", "", path.stem))


@cache
def courses() -> tuple[CourseOutline, ...]:
    files = (content_root() / "lessons").glob(f"*/{COURSE_FILE}")
    tables = {file.parent: tomllib.loads(file.read_text("utf-8")) for file in files}
    return tuple(
        CourseOutline(
            id=folder.name,
            title=table["title"],
            summary=table["summary"],
            optional=table.get("optional", False),
            follows=table.get("follows", ""),
            lessons=tuple(map(_scan, sorted(folder.glob("*.md")))),
        )
        for folder, table in sorted(tables.items(), key=lambda item: item[1]["order"])
    )


@cache
def outlines() -> dict[str, Outline]:
    """Every bundled lesson by id, in the order of the courses."""
    return {lesson.id: lesson for course in courses() for lesson in course.lessons}


def is_bundled(lesson_id: str, path: Path) -> bool:
    """A teacher's lesson may have the same id as one of ours."""
    return lesson_id in outlines() and outlines()[lesson_id].path == path.resolve()


def lessons_after(name: str) -> list[Outline]:
    """Where a bundled lesson leads: through its own course, and on through the full ones.

    An optional course has taught the rules, so it leads past the course that does so at length.
    """
    for place, course in enumerate(courses()):
        ids = [lesson.id for lesson in course.lessons]
        if name in ids:
            later = (each for each in courses()[place + 1 :] if not each.optional)
            onward = (each for each in later if each.follows or not course.optional)
            return [*course.lessons[ids.index(name) + 1 :], *(e for c in onward for e in c.lessons)]
    return []


def _scan(path: Path) -> Outline:
    head, *sections = _HEADING.split(path.read_text("utf-8", errors="replace"))
    header = dict(_KEY.findall(head))
    name, steps = header.get("id") or id_from_name(path), []
    for section in sections:
        keys = dict(_KEY.findall(section))
        graded = keys.get("task", "read") not in _UNGRADED
        named = keys.get("about") or keys.get("skill") or header.get("skill") or name
        skill = named if graded else ""
        steps.append(StepOutline(keys.get("id", ""), skill, section.partition("\n")[0].strip()))
    return Outline(
        id=name,
        title=head.partition("\n")[0].removeprefix("# "),
        summary=header.get("summary", ""),
        game=header.get("game", DEFAULT_GAME),
        teaches=tuple(re.findall(r"\w+", "".join(_TEACHES.findall(head)))),
        steps=tuple(steps),
        path=path,
    )
