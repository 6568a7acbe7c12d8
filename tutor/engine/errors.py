"""The one error that bad input raises, and helpers for wording it."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias, TypeVar

from tutor.strings import printable, unaccented

T = TypeVar("T")
Place: TypeAlias = tuple[str | int, ...]
"""A path of keys into a file's tables. Numbers count list items from 0."""

_LONGEST_QUOTE = 40


class InputError(ValueError):
    """Something that a person wrote cannot be used. `str()` gives file, place and cause."""

    def __init__(self, cause: str, place: Place = (), file: str = "", line: int = 0) -> None:
        super().__init__(cause, place, file, line)
        self.cause, self.place, self.file, self.line = cause, place, file, line

    def within(self, *place: str | int) -> "InputError":
        """The same error, with `place` put in front of its own."""
        return InputError(self.cause, (*place, *self.place), self.file, self.line)

    def __str__(self) -> str:
        keys = "".join(f"[{k + 1}]" if isinstance(k, int) else f".{k}" for k in self.place)
        line = f"line {self.line}" if self.line else ""
        where = ", ".join(part for part in (self.file, line, keys.lstrip(".")) if part)
        return printable(f"{where}: {self.cause}" if where else self.cause)


def quoted(value: object) -> str:
    """A piece of input, cut short and fit to show in a message."""
    written = "null" if value is None else str(value)
    text = printable(" ".join(written[: _LONGEST_QUOTE * 4].split()))
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[:_LONGEST_QUOTE]}..."'


def fold(text: str) -> str:
    """`text` for comparing names: lower case, no accents, single spaces."""
    return " ".join(unaccented(text).casefold().split())


def nearest(word: str, choices: Iterable[str], likeness: float = 0.6) -> str | None:
    from difflib import get_close_matches

    known = {fold(choice): choice for choice in choices}
    return next(map(known.get, get_close_matches(fold(word[:100]), known, 1, likeness)), None)


def suggest(word: str, choices: Iterable[str], likeness: float = 0.6) -> str:
    """The end of a message about an unknown word: the nearest choice, or else all of them."""
    known = list(choices)
    if near := nearest(word, known, likeness):
        return f'Did you mean "{near}"?'
    return f"Use one of: {', '.join(known)}." if known else "None is expected here."


def look_up(known: Mapping[str, T], name: str, lacking: str, advice: str = "") -> T:
    """`lacking` begins the error for an unknown name. `advice` replaces a list of all the names."""
    if name not in known:
        hint = advice if advice and not nearest(name, known) else suggest(name, known)
        raise InputError(f"{lacking} {quoted(name)}. {hint}")
    return known[name]
