"""What a puzzle turns on, and the themes that this gives it."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tutor.coach.explain.wording import idea_message
from tutor.engine import Message, State
from tutor.words import say


class PuzzleIdea(NamedTuple):
    case: str
    """The idea's id, with anything else that sets the puzzle apart: finer than a theme."""
    themes: tuple[str, ...]
    reasons: tuple[Message, ...]

    @property
    def text(self) -> str:
        return say(*self.reasons)

    def then(self, more: Message | None) -> "PuzzleIdea":
        return self._replace(reasons=(*self.reasons, more)) if more else self


def idea(state: State, case: str, *more: str, **slots: object) -> PuzzleIdea:
    """`more` adds themes."""
    return PuzzleIdea(case, themes_of(case, *more), (idea_message(state, case, **slots),))


def themes_of(case: str, *more: str) -> tuple[str, ...]:
    own = [theme for theme, cases in _ideas_by_theme().items() if case in cases]
    return tuple(dict.fromkeys([*own, *more]))


@cache
def _ideas_by_theme() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_name("ideas.toml").read_text(encoding="utf-8"))
