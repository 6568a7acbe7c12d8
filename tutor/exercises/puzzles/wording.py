"""The explainer's names for cards, points and layouts, as text for a puzzle's own sentences."""

from collections.abc import Iterable

from tutor.coach.explain import wording
from tutor.coach.explain.wording import rival as rival
from tutor.engine.cards import Card, face_of
from tutor.words import say
from tutor.words.english import counted, listed


def named(cards: Iterable[Card], last: str = "and") -> str:
    """`A♠ and 10♥`, with a pair of identical cards as `both 10♥`."""
    names = wording.card_names(cards if last == "and" else set(map(face_of, cards)))
    return listed(map(say, names), last)


def points(amount: float) -> str:
    return counted(round(amount), "point")


def share(some: int, layouts: int) -> str:
    return say(wording.share(some, layouts))
