"""The settings screen."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult
from textual.screen import Screen

from tutor.activities.routes import Destination
from tutor.activities.settings import SAMPLE, SETTINGS
from tutor.ui.help import help_dialog
from tutor.ui.screen import Column, TutorScreen
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.prose import Prose
from tutor.ui.widgets.selector import Selector
from tutor.ui.widgets.strip import CardStrip

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp


class SettingsScreen(TutorScreen[None]):
    TITLE = "Settings"
    HELP = (
        "Up and down choose a line; left and right change it. Changes are kept at once, for this "
        "profile only. Set `NO_COLOR` in the environment for a display without colour."
    )
    DEFAULT_CSS = stylesheet("settings_screen")

    def compose_body(self) -> ComposeResult:
        sample = CardStrip()
        sample.show(SAMPLE)
        yield sample
        with Column():
            for key, (label, off, on, _) in SETTINGS.items():
                value = getattr(self.tutor.preferences, key)
                yield Selector(label, [(False, off), (True, on)], value, id=key)
            yield Prose()

    def on_descendant_focus(self) -> None:
        if self.focused and self.focused.id in SETTINGS:
            self.query_one(Prose).update(SETTINGS[self.focused.id].about)

    def on_selector_changed(self, event: Selector.Changed) -> None:
        self.tutor.prefer(**{str(event.selector.id): event.value})


def open_route(app: "TutorApp", scheme: str, argument: str) -> Screen[Any]:
    return SettingsScreen() if scheme == "settings" else help_dialog("", "")


def destinations() -> Iterable[Destination]:
    yield Destination("Settings", "settings", "Theme, light, dark, four colours, ASCII, animation")
    yield Destination("Help", "help", "Keys, and the marks on the cards")
