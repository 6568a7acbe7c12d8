"""Slow work in a thread, whose answer is used only if it is still wanted."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from textual.widget import Widget
from textual.worker import NoActiveWorker, get_current_worker

from tutor.work import Cancelled

T = TypeVar("T")


def cancelled() -> bool:
    """Whether the work running in this thread is no longer wanted. Long work should poll this."""
    try:
        return get_current_worker().is_cancelled
    except NoActiveWorker:
        return False


def stop_if_stale(fraction: float = 0) -> None:
    """A `Watch` for the coach, which ends its work once nobody is waiting for it."""
    if cancelled():
        raise Cancelled


class Thinker:
    """Runs one job at a time for a widget. Starting another makes the last one stale."""

    def __init__(self, owner: Widget, group: str = "thinking") -> None:
        self._owner, self._group = owner, group
        self._ticket: object | None = None

    @property
    def busy(self) -> bool:
        return self._ticket is not None

    def start(
        self,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Run `work` in a thread, then `done` or `failed` on the interface's own thread.

        Without `failed`, an exception is raised there like any other fault of the program.
        """
        ticket = self._ticket = object()

        def deliver(outcome: Callable[[], object]) -> None:
            if self._ticket is ticket:
                self._ticket = None
                outcome()

        def run() -> None:
            try:
                outcome = partial(done, work())
            except Exception as error:
                outcome = partial(failed or _raise, error)
            if not cancelled():
                self._owner.call_later(deliver, outcome)

        self._owner.run_worker(run, group=self._group, exclusive=True, thread=True)

    def stop(self) -> None:
        self._ticket = None
        self._owner.workers.cancel_group(self._owner, self._group)


def _raise(error: Exception) -> None:
    raise error
