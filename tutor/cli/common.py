"""What several commands share: checks on arguments, wrapping text and a progress bar."""

import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tutor.engine.errors import InputError, fold
from tutor.work import OnProgress, ignore_progress

if TYPE_CHECKING:
    from tutor.reference.sources import Notes


def require_range(flag: str, value: int, most: int) -> None:
    if not 1 <= value <= most:
        raise InputError(f"{flag} must be from 1 to {most:,}")


def two_players(written: str) -> tuple[str, str]:
    """The value of `--players`."""
    names = fold(written).replace(",", " ").split()
    if len(names) != 2:
        raise InputError("--players takes two names, as in --players coach,steady")
    return names[0], names[1]


def wrap(text: str, indent: str = "", hanging: int = 0) -> str:
    """`indent` begins the first line, and the others are indented by `hanging` spaces."""
    return textwrap.fill(text, 79, initial_indent=indent, subsequent_indent=" " * hanging)


def note_lines(notes: "Notes") -> list[str]:
    """The list that ends an answer, if it has cited anything."""
    from tutor.reference.page import plain

    lines = (f"[{number}] {plain(note)}" for number, note in notes.listed())
    return ["", "NOTES", *(wrap(line, "  ", 6) for line in lines)] if notes.numbers else []


@contextmanager
def progress_bar(label: str) -> Iterator[OnProgress]:
    """A callback that draws a bar on standard error, if that is a terminal, and then clears it."""
    if not sys.stderr.isatty():
        yield ignore_progress
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(label, total=1)
        yield lambda fraction: progress.update(task, completed=fraction)
