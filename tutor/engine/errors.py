"""The one error that bad input raises, and helpers for wording it."""

import re
import unicodedata
from collections.abc import Iterable
from typing import TypeAlias

Place: TypeAlias = tuple[str | int, ...]
"""A path of keys into a file's tables. Numbers count list items from 0."""

_LONGEST_QUOTE = 40
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;:]{0,40}m")
# Putting accents in order takes time in proportion to the square of their number, so a long run
# of anything but ASCII is normalised a piece at a time.
_ACCENTED = re.compile(r"[A-Za-z]?[^\x00-\x7f]{1,200}")


class InputError(ValueError):
    """Something that a person wrote cannot be used. `str()` gives file, place and cause."""

    def __init__(self, cause: str, place: Place = (), file: str = "", line: int = 0) -> None:
        super().__init__(cause, place, file, line)
        self.cause, self.place, self.file, self.line = cause, place, file, line

    def within(self, *place: str | int) -> "InputError":
        """The same error, seen from the table that holds `place`."""
        return InputError(self.cause, (*place, *self.place), self.file, self.line)

    def __str__(self) -> str:
        keys = "".join(f"[{k + 1}]" if isinstance(k, int) else f".{k}" for k in self.place)
        line = f"line {self.line}" if self.line else ""
        where = ", ".join(part for part in (self.file, line, keys.lstrip(".")) if part)
        return printable(f"{where}: {self.cause}" if where else self.cause)


def printable(text: str) -> str:
    """`text` without anything that a terminal would obey. Line breaks and tabs stay."""
    if text.isprintable():
        return text
    return "".join(char for char in uncoloured(text) if char in "\n\t" or not _is_control(char))


def uncoloured(text: str) -> str:
    """`text` without the colour codes that it picks up when it is copied from a terminal."""
    return _COLOUR_CODE.sub("", text)


def _is_control(char: str) -> bool:
    reorders_text = "\u202a" <= char <= "\u202e" or "\u2066" <= char <= "\u2069"
    return reorders_text or unicodedata.category(char) in ("Cc", "Cs")


def quoted(value: object) -> str:
    """A piece of input, cut short and fit to show in a message."""
    written = "null" if value is None else str(value)
    text = printable(" ".join(written[: _LONGEST_QUOTE * 4].split()))
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[:_LONGEST_QUOTE]}..."'


def composed(text: str) -> str:
    """`text` with each accent joined to its letter. A Mac often saves the two apart."""
    if text.isascii():
        return text
    return _ACCENTED.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)


def fold(text: str) -> str:
    """`text` for comparing names: lower case, no accents, single spaces."""
    if not text.isascii():
        text = _ACCENTED.sub(_unaccented, text)
    return " ".join(text.casefold().split())


def _unaccented(run: re.Match[str]) -> str:
    letters = unicodedata.normalize("NFKD", run[0])
    return "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))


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
