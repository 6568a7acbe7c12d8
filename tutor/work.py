"""How long work reports its progress, and is stopped."""

import threading
from collections.abc import Callable, Generator
from typing import Generic, TypeAlias, TypeVar

T = TypeVar("T")

OnProgress: TypeAlias = Callable[[float], None]
"""Called often with the fraction done. To stop the work, it raises, for example `Cancelled`."""
Steps: TypeAlias = Generator[float, None, T]
"""Work that can be paused: it yields the fraction done after each short step.

A later stage may count from 0 again, so what is reported is the most so far.
"""


class Cancelled(Exception):
    """For a progress callback to raise when the answer is no longer wanted."""


def ignore_progress(fraction: float) -> None:
    """The callback for work whose progress nobody sees."""


def run_steps(steps: Steps[T], on_progress: OnProgress = ignore_progress) -> T:
    done = 0.0
    while True:
        try:
            done = max(done, next(steps))
        except StopIteration as end:
            result: T = end.value
            return result
        on_progress(done)


class Resumable(Generic[T]):
    """Steps that can be cancelled and run again, from any thread, and go on where they stopped."""

    def __init__(self, begin: Callable[[], Steps[T]]) -> None:
        self.result: T | None = None
        self._begin = begin
        self._steps: Steps[None] | None = None
        self._done = 0.0
        self._lock = threading.Lock()  # A cancelled job's thread may still be inside a step.

    def run(self, on_progress: OnProgress) -> T:
        while self.result is None:
            with self._lock:
                # Steps that raise an error are dropped, so that the next try starts afresh.
                steps, self._steps = self._steps or self._keeping_result(), None
                self._done, self._steps = max(self._done, next(steps, 1)), steps
            on_progress(self._done)
        return self.result

    def _keeping_result(self) -> Steps[None]:
        self.result = yield from self._begin()


def share_of(on_progress: OnProgress, index: int, count: int) -> OnProgress:
    """A callback for one of `count` equal pieces of the work."""
    return lambda fraction: on_progress((index + fraction) / count)
