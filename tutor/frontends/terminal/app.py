"""The Textual application: it owns the learner and the navigator, and applies the theme."""

import asyncio
import gc
import sys
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from textual import constants, events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import Screen
from textual.widget import Widget

from tutor.app.activity import Job
from tutor.app.learner import Learner, Preferences
from tutor.app.navigator import Navigator
from tutor.app.routes import FILE_SCHEMES, HOME, scheme_of
from tutor.app.warm_up import warm_up
from tutor.frontends.terminal import terminal
from tutor.frontends.terminal.activity_screen import ActivityScreen, JobRunner
from tutor.frontends.terminal.debounce import DebouncedApp
from tutor.frontends.terminal.screens import screen_class, screen_for
from tutor.frontends.terminal.terminal import AsciiFilter, SafeFilter
from tutor.frontends.terminal.textual_private import tolerant_driver
from tutor.frontends.terminal.themes import ROOMY, TALL, add_stylesheet, make_theme, stylesheet
from tutor.frontends.terminal.widgets.prose import Prose
from tutor.work import ignore_progress

_SAFE, _ASCII = SafeFilter(), AsciiFilter()
_BEFORE_WARM_UP, _BETWEEN_STEPS = 0.5, 0.005


def _palette_provider() -> Any:
    from tutor.frontends.terminal.palette import RouteProvider

    return RouteProvider


class TutorApp(DebouncedApp):
    """Bezique Tutor. `route` names the place to open at; `ascii` overrides the setting."""

    TITLE = "Bezique Tutor"
    COMMANDS: ClassVar[set[Any]] = App.COMMANDS | {_palette_provider}
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (ROOMY, "-roomy")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (TALL, "-tall")]  # noqa: RUF012
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", show=False, priority=True),
        Binding("ctrl+p", "app.command_palette", "Go to"),
    ]
    SCOPED_CSS = False
    DEFAULT_CSS = stylesheet("startup")
    CSS = stylesheet("overrides")

    def __init__(self, route: str | None = None, *, ascii: bool = False) -> None:
        super().__init__()
        self._first_route, self._always_ascii = route, ascii
        self.learner = Learner()
        self.navigator = Navigator(self.learner)
        self._background = JobRunner(self, ignore_progress, self._finish_background)
        self._applied: Preferences | None = None
        self._apply_preferences()

    @property
    def preferences(self) -> Preferences:
        return self.learner.preferences

    def get_default_screen(self) -> Screen[Any]:
        return screen_for(self.navigator.top)

    def on_mount(self) -> None:
        self.learner.on_notice(
            lambda text: self.notify(text, severity="warning", markup=False, timeout=15)
        )
        if not self.is_headless:
            terminal.end_on_signals(lambda status: self.exit(return_code=status))
            self.run_worker(self._warm_up(), exit_on_error=False)
        if self._first_route:
            self.go(self._first_route)

    async def _warm_up(self) -> None:
        """Keys are handled between the steps."""
        await asyncio.sleep(_BEFORE_WARM_UP)
        for _ in warm_up(self.learner, lambda scene: (screen_class(scene.kind), Prose(scene.text))):
            await asyncio.sleep(_BETWEEN_STEPS)
        for name in ("widgets", "screens", "explorer"):
            add_stylesheet(self, name)
            self.stylesheet.parse()
            await asyncio.sleep(_BETWEEN_STEPS)
        gc.freeze()  # for the same reason as at start-up

    def on_unmount(self) -> None:
        self.learner.close()

    def go(self, route: str) -> None:
        """Open the place that `route` names, or say why it cannot be opened."""
        while route == HOME and len(self.screen_stack) > 1:
            self.pop_screen()
        self.navigator.go(route)
        self.sync_screens()

    def sync_screens(self, *, unasked: bool = False) -> None:
        """Close, redraw and open screens until they match the navigator's visits.

        `unasked` says that the change came from a job, and not from a key or a click.
        """
        visits = self.navigator.visits
        while any(screen.visit not in visits for screen in self._activity_screens()):
            self.pop_screen()
        self._apply_preferences()
        for screen in self._activity_screens():
            if screen.is_ready and screen.scene is not screen.visit.scene:
                screen.present(unasked=unasked)
        # Counted afresh, since drawing a field may have sent a command and opened a screen.
        for visit in visits[len(self._activity_screens()) :]:
            self.push_screen(screen_for(visit))
        for notice in self.navigator.take_notices():
            if notice.text:
                self.tell(notice.text, error=notice.kind == "warn")
        self._background.run(self.navigator.background_job)

    def _finish_background(self, job: Job, outcome: object) -> None:
        self.navigator.finish(job, outcome)
        self._background.run(self.navigator.background_job)

    def _activity_screens(self) -> list[ActivityScreen[Any]]:
        return [screen for screen in self.screen_stack if isinstance(screen, ActivityScreen)]

    def action_go(self, route: str) -> None:
        self.go(route)

    def action_command_palette(self) -> None:
        from tutor.frontends.terminal.palette import Palette

        if not isinstance(self.screen, Palette):
            self.push_screen(Palette())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        # Textual's own include saving a screenshot, and themes that have no card table.
        light = self.preferences.light
        theme = "Dark theme" if light else "Light theme"
        yield SystemCommand(theme, "", lambda: self.prefer(light=not light), discover=False)
        yield SystemCommand("Help", "Keys, and the marks on the cards", self._show_help)
        yield SystemCommand("Quit", "", self.action_quit, discover=False)

    def _show_help(self) -> None:
        from tutor.frontends.terminal.dialogs import help_dialog

        self.push_screen(help_dialog("", ""))

    def on_prose_followed(self, event: Prose.Followed) -> None:
        # A lesson may come from anyone, so its links neither read files nor start a browser.
        if scheme_of(event.route) in (*FILE_SCHEMES, "http", "https"):
            self._open_outside_link(event.route)
        else:
            self.go(event.route)

    def _open_outside_link(self, link: str) -> None:
        from tutor.app.explorer.base import address_to_open

        if address := address_to_open(link):
            self.open_url(address)
            self.tell("Opening it in your web browser.")
        else:
            self.tell(f"This link leads outside the app, to {link}")

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if hasattr(event.widget, "cursor_blink"):  # An Input, which start-up need not import.
            event.widget.cursor_blink = self.animation_level != "none"

    def tell(self, text: str, *, error: bool = False) -> None:
        """Show a passing message. The text is never read as markup."""
        severity: Any = "error" if error else "information"
        self.notify(text, severity=severity, markup=False, timeout=12 if error else 6)

    def prefer(self, **changes: bool) -> None:
        """Change preferences, and remember them."""
        self.learner.prefer(**changes)
        self._apply_preferences()

    @property
    def ascii(self) -> bool:
        return self._always_ascii or self.preferences.ascii

    def _apply_preferences(self) -> None:
        if self.preferences == self._applied:
            return
        self._applied = self.preferences
        theme = make_theme(self.preferences.light, self.preferences.four_colours)
        self.register_theme(theme)
        self.theme = theme.name
        moving = self.preferences.animation
        self.animation_level = constants.TEXTUAL_ANIMATIONS if moving else "none"
        if self.is_running:
            for widget in self.screen.walk_children(Widget, with_self=True):
                widget.refresh()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), _ASCII if self.ascii else _SAFE]


def run(route: str | None = None, ascii: bool = False) -> int:
    """Run the app in a terminal until the user quits. Returns the exit status."""
    app = TutorApp(route, ascii=ascii or terminal.shows_only_ascii())
    if sys.platform != "win32" and not constants.DRIVER:
        app.driver_class = tolerant_driver(terminal.TerminalDecoder)
    # While the coach thinks in a thread, each key waits several times for its turn to run.
    sys.setswitchinterval(0.001)
    gc.freeze()  # or a full collection walks all of Textual's classes in the middle of a key press
    app.run()
    return app.return_code or 0
