"""The idea that a puzzle teaches: its case, its themes and its sentences."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tutor.coach.phrases import idea_message
from tutor.engine import Meld, Message, State, message
from tutor.engine.cards import Card, face_of
from tutor.text import say


class PuzzleIdea(NamedTuple):
    case: str
    """The idea's id, perhaps followed by words that set this puzzle apart from others on it."""
    themes: tuple[str, ...]
    reasons: tuple[Message, ...]
    figures: Message | None = None
    """What the most tempting wrong card costs."""

    @property
    def text(self) -> str:
        return say(*self.reasons)

    def then(self, more: Message | None) -> "PuzzleIdea":
        return self._replace(reasons=(*self.reasons, more)) if more else self


def idea(state: State, case: str, *more: str, **slots: object) -> PuzzleIdea:
    """The idea `case`, with its own themes and any `more`. `slots` fill its sentence."""
    return PuzzleIdea(case, themes_of(case, *more), (idea_message(state, case, **slots),))


def themes_of(case: str, *more: str) -> tuple[str, ...]:
    own = [theme for theme, cases in _ideas_by_theme().items() if case in cases]
    return tuple(dict.fromkeys([*own, *more]))


def named_scores(melds: Iterable[Meld]) -> tuple[Message, ...]:
    return tuple(message("puzzle.idea.one_score", shape=meld.shape) for meld in melds)


def replacements(old: Iterable[Card], new: Iterable[Card]) -> tuple[Message, ...]:
    """Names for the cards that fill a gap: "K♠", or "another K♠" if that is what was played."""
    played = set(map(face_of, old))
    return tuple(
        message("puzzle.idea.another" if face in played else "puzzle.idea.card", card=face)
        for face in dict.fromkeys(map(face_of, new))
    )


@cache
def _ideas_by_theme() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_name("ideas.toml").read_text(encoding="utf-8"))
