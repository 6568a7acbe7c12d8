"""Cutting a puzzle file into its `[[puzzle]]` entries, without parsing any."""

import re
from typing import NamedTuple

HEADER = re.compile(r"^[ \t]*\[\[[ \t]*puzzles?[ \t]*\]\]", re.IGNORECASE | re.MULTILINE)
_CONTENT = re.compile(r"^[ \t]*[^#\s]", re.MULTILINE)


class PuzzleText(NamedTuple):
    """The text of one puzzle, and where it starts."""

    text: str
    file: str = ""
    line: int = 1


def entries_in(text: str, file: str = "") -> list[PuzzleText]:
    """A file with no header is one puzzle. So is anything but comments above the first header."""
    starts = [match.start() for match in HEADER.finditer(text)]
    if not starts or _CONTENT.search(text, 0, starts[0]):
        starts.insert(0, 0)
    entries, line = [], 1 + text.count("\n", 0, starts[0])
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        entries.append(PuzzleText(text[start:end], file, line))
        line += text.count("\n", start, end)
    return entries
