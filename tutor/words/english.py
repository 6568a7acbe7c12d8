"""Small pieces of English that every layer needs."""

from collections.abc import Iterable


def listed(words: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *first, final = words
    return f"{', '.join(first)} {last} {final}" if first else final


def counted(number: int, thing: str) -> str:
    """`1 chip`, `2 chips`."""
    return f"{number} {thing}" + "s" * (abs(number) != 1)


def capital(text: str) -> str:
    """`text` with a capital first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]
