"""The sentences that explain ideas, from `ideas.toml`."""

import tomllib
import zlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from string import Template
from typing import NamedTuple

from tutor.engine import State
from tutor.engine.cards import Card, codes, in_order, sign, trump_name
from tutor.words.english import capital, counted, listed


class Idea(NamedTuple):
    """What a puzzle turns on."""

    case: str
    """Its key in `ideas.toml`: finer than a theme."""
    themes: tuple[str, ...]
    text: str

    def then(self, sentence: str) -> "Idea":
        return self._replace(text=f"{self.text} {sentence}".strip())


@cache
def cases() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("ideas.toml").read_text(encoding="utf-8"))


def idea(state: State, case: str, *more: str, **words: object) -> Idea:
    """One of the case's wordings, always the same for one hand. `more` adds themes."""
    entry = cases()[case]
    hand = codes(in_order(state.seats[state.to_move].hand))
    wording = entry["says"][zlib.crc32(hand.encode()) % len(entry["says"])]
    text = Template(wording).substitute(words, rival=rival(state), trumps=trump_name(state.trump))
    themes = tuple(dict.fromkeys([*entry["themes"], *more]))
    return Idea(case, themes, capital(text))


def rival(state: State) -> str:
    """The name of the player after the mover."""
    return state.seating.titles()[(state.to_move + 1) % len(state.seats)]


def named(cards: Iterable[Card], last: str = "and") -> str:
    """`A♠ and 10♥`, with a pair of identical cards as `both 10♥`."""
    names = [sign(card) for card in in_order(cards)]
    twice = "both " * (last == "and")
    return listed((twice * (names.count(n) > 1) + n for n in dict.fromkeys(names)), last)


def points(amount: float) -> str:
    return counted(round(amount), "point")


def share(some: int, layouts: int) -> str:
    if some < layouts:
        return f"{some} of the {layouts} layouts"
    return {1: "the only layout", 2: "both layouts"}.get(layouts, f"all {layouts} layouts")
