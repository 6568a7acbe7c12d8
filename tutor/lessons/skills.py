"""The skills of the path, from `lessons/path.toml`, and the lessons that have been retired."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from tutor.locations import content_root


class Skill(NamedTuple):
    """`path.toml` explains the fields."""

    id: str
    """Also the id of the lesson that teaches it."""
    stage: str
    title: str
    cards: str
    rules: Sequence[str] = ()
    """Empty for a skill of judgement."""
    themes: Sequence[str] = ()
    every_deal: bool = False
    stock: int | None = None
    drilled: bool = True


class RetiredLesson(NamedTuple):
    opens: str
    taught: Sequence[str]
    questions: Mapping[str, str]


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((content_root() / "lessons" / name).read_text("utf-8"))


@cache
def skills() -> dict[str, Skill]:
    """By id, in the order of the path."""
    stages = _read("path.toml").items()
    return {name: Skill(name, stage, **keys) for stage, of in stages for name, keys in of.items()}


@cache
def skill_names() -> dict[str, str]:
    """The id of the skill that a lesson's step means, by the skill's id or one of its rules."""
    return {name: skill.id for skill in skills().values() for name in (skill.id, *skill.rules)}


@cache
def skills_by_theme() -> dict[str, str]:
    return {theme: skill.id for skill in skills().values() for theme in skill.themes}


@cache
def retired_lessons() -> dict[str, RetiredLesson]:
    return {name: RetiredLesson(**keys) for name, keys in _read("retired.toml").items()}
