"""What the page's worker calls. Commands and reports cross as JSON text."""

import gc
import json
import os
import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from tutor.app.activity import AHEAD, BACKGROUND, Job, outcome_of
from tutor.app.browser_progress import BrowserProgress
from tutor.app.user_files import BROWSER_VARIABLE, SITE_VARIABLE
from tutor.app.warm_up import load_everything, warm_up
from tutor.engine.errors import InputError
from tutor.engine.message import message
from tutor.frontends.web.session import Session, drawn
from tutor.text import say
from tutor.work import Cancelled

_LATE_PACKAGES = ("numpy", "chardet", "segno")
"""They are in the second download, which the first screen does not wait for."""
_SLICE_WHILE_PLAYING, _SLICE_WHILE_WAITING = 0.01, 0.04
"""Seconds of a job between yields. Each yield takes time, so an awaited job makes fewer."""


class LateDownloadHook:
    """An import hook that fetches the second download, if it is needed before it has arrived."""

    def __init__(self, download: Callable[[], bool]) -> None:
        self._download = download

    def find_spec(self, name: str, *_: object) -> None:
        if name in _LATE_PACKAGES:
            if not self._download():
                raise InputError(say(message("browser.no_coach")))
            sys.path_importer_cache.clear()


def preload() -> None:
    """Load all that a visit may need, for a snapshot of memory. It sees nobody's progress."""
    os.environ[BROWSER_VARIABLE] = "1"
    with closing(BrowserProgress().learner()) as nobody:
        load_everything(nobody, drawn)
    gc.freeze()  # Or a full collection would walk all of it, in the middle of a tap.


class Bridge:
    """`yield_to_browser` pauses a job so that commands can run. It is None without JSPI.

    Then a resumable job is cancelled after each time slice, and the worker starts it again.
    """

    def __init__(
        self,
        download_rest: Callable[[], bool],
        yield_to_browser: Callable[[float], object] | None = None,
    ) -> None:
        os.environ[BROWSER_VARIABLE] = "1"
        random.seed()  # Or every start from a snapshot would deal the same cards.
        sys.meta_path.insert(0, LateDownloadHook(download_rest))
        self.progress, self._yield_to_browser = BrowserProgress(), yield_to_browser
        self._session: Session | None = None
        self._started: Job | None = None
        self._done: tuple[Job, object] | None = None
        self._warm_up: Iterator[bool] | None = None

    @property
    def session(self) -> Session:
        """Created on first use, which is after the saved progress has been loaded."""
        self._session = self._session or Session(self.progress.learner())
        return self._session

    def set_site(self, address: str) -> None:
        """Where the page is, so that links can lead back to it."""
        os.environ[SITE_VARIABLE] = address

    def obey(self, command: str) -> None:
        with self._errors_as_warnings():
            self.session.obey(json.loads(command))

    def report(self) -> str:
        return json.dumps(self.session.report())

    def warm_up(self) -> bool:
        """Take one short step. Returns False when there are none left."""
        self._warm_up = self._warm_up or warm_up(self.session.learner, drawn)
        more = next(self._warm_up, False)
        if not more:
            gc.freeze()  # as in `preload`
        return more

    def has_work(self) -> bool:
        job = self.session.job
        if job is None or job is self._started:
            return False
        # Work done in advance would block every tap, unless it can be paused.
        return self._yield_to_browser is not None or job.work.id != AHEAD

    def in_background(self) -> bool:
        job = self.session.job
        return bool(job and job.work.id == BACKGROUND)

    def work(self) -> bool:
        """Run the current job. Returns False if it was cancelled."""
        job = self._started = self.session.job
        try:
            self._done = (job, self._run(job)) if job else None
        except Cancelled:
            self._done = self._started = None  # It starts again if its activity comes back.
        return self._done is not None

    def finish(self) -> None:
        """Hand the outcome of `work` to its activity."""
        done, self._done, self._started = self._done, None, None
        if done:
            with self._errors_as_warnings():
                self.session.finish(*done)

    def _run(self, job: Job) -> object:
        last_yield, awaited = time.monotonic(), job.work.id not in (AHEAD, BACKGROUND)
        time_slice = _SLICE_WHILE_WAITING if awaited else _SLICE_WHILE_PLAYING

        def on_progress(fraction: float) -> None:
            nonlocal last_yield
            if time.monotonic() - last_yield < time_slice:
                return
            if self._yield_to_browser:
                self._yield_to_browser(fraction)
                last_yield = time.monotonic()
            if job is not self.session.job or (job.resumable and not self._yield_to_browser):
                raise Cancelled

        try:
            return outcome_of(job, on_progress)
        except Cancelled:
            raise
        except Exception as error:
            return InputError(_report_bug(error))

    @contextmanager
    def _errors_as_warnings(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.session.warn(str(error))
        except Exception as error:
            self.session.warn(_report_bug(error))


def _report_bug(error: Exception) -> str:
    """Log the traceback to the browser's console, and return what to tell the person."""
    sys.excepthook(type(error), error, error.__traceback__)
    return say(message("browser.fault", cause=f"{type(error).__name__}: {error}"))
