"""A progress bar for commands that take a while."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tutor.work import Watch, unwatched


@contextmanager
def meter(label: str) -> Iterator[Watch]:
    """A watch that draws a bar on standard error, if that is a terminal, and then clears it."""
    if not sys.stderr.isatty():
        yield unwatched
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(label, total=1)
        yield lambda fraction: progress.update(task, completed=fraction)
