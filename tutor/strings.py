"""Cleaning up text that people type, paste or save."""

import re
import unicodedata

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;:]{0,40}m")
# Putting accents in order takes time in proportion to the square of their number, so a long run
# of anything but ASCII is normalised a piece at a time.
_ACCENTED = re.compile(r"[A-Za-z]?[^\x00-\x7f]{1,200}")


def printable(text: str) -> str:
    """`text` without anything that a terminal would obey. Line breaks and tabs stay."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(char for char in uncoloured(text) if char in "\n\t" or not _is_control(char))


def uncoloured(text: str) -> str:
    """`text` without the colour codes that it picks up when it is copied from a terminal."""
    return _COLOUR_CODE.sub("", text)


def _is_control(char: str) -> bool:
    reorders_text = "\u202a" <= char <= "\u202e" or "\u2066" <= char <= "\u2069"
    return reorders_text or unicodedata.category(char) in ("Cc", "Cs")


def composed(text: str) -> str:
    """`text` with each accent joined to its letter. A Mac often saves the two apart."""
    if text.isascii():
        return text
    return _ACCENTED.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)


def unaccented(text: str) -> str:
    return text if text.isascii() else _ACCENTED.sub(_without_accents, text)


def _without_accents(run: re.Match[str]) -> str:
    letters = unicodedata.normalize("NFKD", run[0])
    return "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))
