"""The screen of any activity: it sends commands, draws scenes, and runs jobs in a thread."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar, Generic, cast

from textual import events
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.widgets import Static
from textual.worker import get_current_worker
from typing_extensions import TypeVar

from tutor.app.activity import BACKGROUND, Job, outcome_of
from tutor.app.navigator import Visit
from tutor.app.scene import Back, Choose, Command, Dialog, Fill, Option, Scene
from tutor.frontends.terminal.screen import MIN_HEIGHT, MIN_WIDTH, BaseScreen, KeyBar, TitleBar
from tutor.frontends.terminal.widgets.choices import Choices
from tutor.work import Cancelled

HEAD_START = 0.04
"""Seconds for a move or a new screen to be drawn, before the job competes for the processor."""
_LEAST_PROGRESS = 0.02
_GROUP = "job"

S = TypeVar("S", bound=Scene, default=Scene)


class JobRunner:
    """Runs one job at a time for a screen or the app. Callbacks come on the app's thread."""

    def __init__(
        self,
        owner: DOMNode,
        on_progress: Callable[[float], object],
        on_done: Callable[[Job, object], object],
    ) -> None:
        self._owner, self._on_progress, self._on_done = owner, on_progress, on_done
        self._job: Job | None = None

    def run(self, job: Job | None) -> None:
        """Start `job` unless it is running already, and cancel any other."""
        if job is self._job:
            return
        self._job = job
        self._owner.workers.cancel_group(self._owner, _GROUP)
        if job:
            self._on_progress(0)
            pause = 0 if self._owner.app.animation_level == "none" else job.work.pause
            opening = isinstance(self._owner, BaseScreen) and not self._owner.is_mounted
            draw_first = opening or job.work.pause or job.work.id == BACKGROUND
            head_start = HEAD_START if draw_first else 0
            work = partial(self._work, job, head_start, time.monotonic() + pause)
            self._owner.run_worker(
                work, name=job.work.id, group=_GROUP, description="", thread=True
            )

    def _work(self, job: Job, head_start: float, not_before: float) -> None:
        """The outcome is held back until `not_before`, so that the eye can follow a move."""
        worker, reported = get_current_worker(), 0.0

        def on_progress(fraction: float) -> None:
            nonlocal reported
            if worker.is_cancelled:
                raise Cancelled
            if fraction - reported >= _LEAST_PROGRESS:
                reported = fraction
                self._owner.call_later(self._on_progress, fraction)

        time.sleep(head_start)
        try:
            outcome = outcome_of(job, on_progress)
        except Cancelled:
            return
        if not worker.cancelled_event.wait(not_before - time.monotonic()):
            self._owner.call_later(self._on_done, job, outcome)


class ActivityScreen(BaseScreen, Generic[S]):
    """Subclasses write `compose_body`, `draw` and `HELP`.

    An option's own key chooses it, and is shown on its button or else in the footer. To give it
    another key or a shorter label, bind that key to `choose('id')`.
    """

    HELP: ClassVar[str] = ""
    GREYS_KEYS: ClassVar[bool] = False
    """Whether a bound key that is not on offer stays in the footer, greyed out."""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "Back"),
        Binding("question_mark", "help", "Help", key_display="?"),
        Binding("slash", "app.go('search')", show=False),
    ]

    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self.visit, self.activity = visit, visit.activity
        self.scene = cast(S, visit.scene)  # An activity always draws the same kind of scene.
        self.jobs = JobRunner(self, self.show_progress, self._finish_job)
        self.is_ready = self._dialog_open = False
        self._footer_drawn_for: object = None

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield from self.compose_body()
        yield KeyBar(self.footer_options)

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def draw(self, scene: S) -> None:
        """A screen whose scene never changes is complete once it has been composed."""

    def help_text(self) -> str:
        """Markdown about this screen."""
        return self.HELP or "\n\n".join([self.scene.text, *(p.text for p in self.scene.panels)])

    def show_progress(self, fraction: float) -> None:
        """How far the activity's job has got, for a screen that shows it."""

    def footer_depends_on(self) -> object:
        """The footer is slow to rebuild, so that is done only when this value changes."""
        return self.scene.options, self.scene.tools, self.scene.picking

    def send(self, command: Command) -> None:
        # A dialog answers as it closes, even when this screen is being closed with it.
        closed = self not in self.app.screen_stack
        # Two keys may be queued for this screen before the first has opened another over it.
        overtaken = isinstance(command, Choose) and self.app.screen is not self
        if not (closed or overtaken) and self.visit is self.tutor.navigator.top:
            self.tutor.navigator.send(command)
            self.tutor.sync_screens()

    def present(self, *, unasked: bool = False) -> None:
        """Show the visit's latest scene, and start its job."""
        before, scene = self.scene, cast(S, self.visit.scene)
        self.scene = scene
        self.jobs.run(self.activity.job)
        if scene.work and scene.work.delay:
            self.set_timer(scene.work.delay, partial(self._draw_if_current, scene))
            return
        self._draw_if_current(scene)
        # After drawing, or the screen wakes first and paints the change in two frames.
        if replace(scene, work=before.work) != before:
            self._mark_change(unasked=unasked)
        if scene.dialog and not self._dialog_open and self.visit is self.tutor.navigator.top:
            self._open_dialog(scene.dialog)

    def _draw_if_current(self, scene: S) -> None:
        if scene is not self.scene:
            return
        self.title, self.sub_title = scene.title, scene.subtitle
        self.draw(scene)
        if (now := self.footer_depends_on()) != self._footer_drawn_for:
            self._footer_drawn_for = now
            self.refresh_bindings()

    def _mark_change(self, *, unasked: bool) -> None:
        """Tell the debouncer, now and again once it is drawn, which may be some time later."""
        if self.app.screen is self:
            changed = partial(self.tutor.debouncer.changed, unasked=unasked)
            changed()
            self.call_after_refresh(changed)

    def on_mount(self) -> None:
        self.is_ready = True
        self.present()

    async def on_resize(self, event: events.Resize) -> None:
        width, height = event.size
        await self.query_children("#too-small").remove()
        if width < MIN_WIDTH or height < MIN_HEIGHT:
            text = (
                f"This window is too small: {width} by {height}.\n"
                f"Please make it at least {MIN_WIDTH} by {MIN_HEIGHT}.\nCtrl+Q quits."
            )
            await self.mount(Static(text, id="too-small", markup=False))

    def _buttons(self) -> list[Option]:
        return [option for row in self.query(Choices) for option in row.choices]

    def footer_options(self) -> list[Option]:
        """The options and tools that have a letter or a digit, but no button and no binding."""
        active = self.active_bindings
        actions = {each.binding.action for each in active.values()}
        on_buttons = {each.id for each in self._buttons()}
        return [
            each
            for each in (*self.scene.options, *self.scene.tools)
            if each.key.isalnum() and each.key not in active
            if each.id not in on_buttons and f"choose('{each.id}')" not in actions
        ]

    def on_key(self, event: events.Key) -> None:
        if not event.is_printable or event.key == "space":
            return
        for option in (*self._buttons(), *self.footer_options()):
            if option.key == event.character:
                event.stop().prevent_default()  # or the screen that it opens would take the key too
                self.action_choose(option.id)
                return

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        self.action_choose(event.value)

    def offers(self, option: str) -> bool:
        return any(each.id == option for each in (*self.scene.options, *self.scene.tools))

    def choose_at(self, index: int) -> None:
        """Choose the option on this line of a list, which may be a moment out of date."""
        if index < len(self.scene.options):
            self.send(Choose(self.scene.options[index].id))

    def action_back(self) -> None:
        self.send(Back())

    def dismiss(self, result: str | None = None) -> AwaitComplete:
        """Only the navigator closes an activity's screen, even one that is drawn as a dialog."""
        self.send(Back())
        return AwaitComplete()

    def action_help(self) -> None:
        from tutor.frontends.terminal.dialogs import help_dialog

        self.app.push_screen(help_dialog(self.title or "", self.help_text()))

    def action_choose(self, option: str) -> None:
        self.send(Choose(option))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "choose" and not self.offers(str(parameters[0])):
            return None if self.GREYS_KEYS else False
        return True

    def _finish_job(self, job: Job, outcome: object) -> None:
        self.tutor.navigator.finish(job, outcome)
        self.tutor.sync_screens(unasked=True)

    def _open_dialog(self, dialog: Dialog) -> None:
        def answered(answer: str | None) -> None:
            self._dialog_open = False
            if answer is None:
                self.send(Back())
            else:
                self.send(Fill(dialog.field.id, answer) if dialog.field else Choose(answer))

        self._dialog_open = True
        self.app.push_screen(self.dialog_for(dialog), answered)

    def dialog_for(self, dialog: Dialog) -> BaseScreen:
        from tutor.frontends.terminal import dialogs

        if field := dialog.field:
            return dialogs.Prompt(
                dialog.text, field.value, title=dialog.title, problem=field.problem
            )
        if dialog.kind == "confirm":
            return dialogs.Confirm(dialog.text, dialog.options)
        if dialog.options:
            return dialogs.OneOf(dialog.text, dialog.options, title=dialog.title)
        return dialogs.Notice(dialog.markdown(), title=dialog.title)
