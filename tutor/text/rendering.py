"""Turning messages into text.

The message `verdict.not_held` is the key `not_held` of `templates/verdict.toml`. A template is
a whole sentence, or a name that stands in one. A slot may name a form from `FORMS`, as in
`{cards:or}`. With a capital, as in `{suit:Suit}`, the text gets one too. `{points:#point}` counts.
"""

import tomllib
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from tutor.engine.cards import RANK_LETTERS, RANK_NAMES, SUIT_NAMES, sign, signs
from tutor.engine.message import Message
from tutor.engine.shapes import Shape
from tutor.engine.state import Verdict
from tutor.text.english import capital, counted, listed, number_word

TEMPLATES = Path(__file__).with_name("templates")


def say(*what: Message | Verdict | None) -> str:
    """The messages, or a verdict's reasons, as one paragraph of plain text."""
    messages = (m for each in what if each for m in _messages(each))
    return " ".join(_FORMATTER.format(template(m.code), **dict(m.arguments)) for m in messages)


def _messages(what: Message | Verdict) -> Iterable[Message]:
    return what.reasons if isinstance(what, Verdict) else (what,)


def a_shape(shape: Shape) -> str:
    """A combination's name with its article, if it takes one."""
    if shape.category in ("four", "bezique"):
        return shape.name
    return f"the {shape.name}" if len(shape.faces) == 1 else f"a {shape.name}"


def _text(value: object) -> str:
    if isinstance(value, Message):
        return say(value)
    return a_shape(value) if isinstance(value, Shape) else str(value)


FORMS: dict[str, Callable[[Any], str]] = {
    "": _text,
    "text": _text,
    "list": lambda values: listed(dict.fromkeys(map(_text, values))),
    "either": lambda values: listed(dict.fromkeys(map(_text, values)), "or"),
    "word": number_word,
    "card": sign,
    "cards": signs,
    "and": lambda cards: listed(map(sign, cards)),
    "or": lambda cards: listed(dict.fromkeys(map(sign, cards)), "or"),
    "suit": SUIT_NAMES.__getitem__,
    "rank": RANK_NAMES.__getitem__,
    "ranks": lambda rank: f"{RANK_NAMES[rank]}s",
    "letters": lambda ranks: " ".join(RANK_LETTERS[rank] for rank in ranks),
}


class _Formatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec.startswith("#"):
            return counted(value, format_spec[1:])
        if form := FORMS.get(format_spec.lower()):
            return capital(form(value)) if format_spec.istitle() else form(value)
        return format(value, format_spec)


_FORMATTER = _Formatter()


def template(code: str) -> str:
    return templates(code.partition(".")[0])[code]


@cache
def templates(area: str) -> dict[str, str]:
    """The templates of one file, by code."""
    table = tomllib.loads((TEMPLATES / f"{area}.toml").read_text(encoding="utf-8"))
    return dict(_flattened(area, table))


def _flattened(prefix: str, table: dict[str, Any]) -> Iterable[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(f"{prefix}.{key}", value)
        else:
            yield f"{prefix}.{key}", value
