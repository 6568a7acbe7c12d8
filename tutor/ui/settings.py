"""The settings screen."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult
from textual.screen import Screen

from tutor.activities.routes import Destination
from tutor.engine.notation import read_cards
from tutor.ui.help import help_dialog
from tutor.ui.screen import Column, TutorScreen
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.prose import Prose
from tutor.ui.widgets.selector import Selector
from tutor.ui.widgets.strip import CardStrip

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp

_SETTINGS = {
    "light": ("Theme", "Dark", "Light", "A dark room or a light one."),
    "four_colours": (
        "Suits",
        "Red and black",
        "Four colours",
        "With four colours, clubs are green and diamonds blue: easier to tell at a glance.",
    ),
    "ascii": (
        "Characters",
        "Suit signs and lines",
        "Plain ASCII",
        "For a terminal or font without suit signs. The suits become S, H, C and D.",
    ),
    "animation": (
        "Animation",
        "Off",
        "On",
        "With animation off, computer players reply at once and nothing slides or blinks.",
    ),
    "warnings": (
        "Blunder warning",
        "Off",
        "On",
        "In a game, the coach speaks up before a clear blunder stands, and you may take it back.",
    ),
    "brief_hints": (
        "Hints",
        "Full",
        "One sentence",
        "A full hint adds your plan, the threat, and what each other choice costs.",
    ),
    "unseen": (
        "Unseen cards",
        "Hidden",
        "Shown",
        "In a game, a panel of the cards not yet seen and each player's odds of a combination.",
    ),
    "explain": (
        "New rules",
        "Not explained",
        "Explained once",
        "In a game, a rule that you have not met is explained the first time that it comes up.",
    ),
}
"""By preference: its label, the words for false and for true, and what it does."""


class SettingsScreen(TutorScreen[None]):
    TITLE = "Settings"
    HELP = (
        "Up and down choose a line; left and right change it. Changes are kept at once, for this "
        "profile only. Set `NO_COLOR` in the environment for a display without colour."
    )
    DEFAULT_CSS = stylesheet("settings_screen")

    def compose_body(self) -> ComposeResult:
        sample = CardStrip()
        sample.show(read_cards("AS KH QC JD"))
        yield sample
        with Column():
            for key, (label, off, on, _) in _SETTINGS.items():
                value = getattr(self.tutor.preferences, key)
                yield Selector(label, [(False, off), (True, on)], value, id=key)
            yield Prose()

    def on_descendant_focus(self) -> None:
        if self.focused and self.focused.id in _SETTINGS:
            self.query_one(Prose).update(_SETTINGS[self.focused.id][-1])

    def on_selector_changed(self, event: Selector.Changed) -> None:
        self.tutor.prefer(**{str(event.selector.id): event.value})


def open_route(app: "TutorApp", scheme: str, argument: str) -> Screen[Any]:
    return SettingsScreen() if scheme == "settings" else help_dialog("", "")


def destinations() -> Iterable[Destination]:
    yield Destination("Settings", "settings", "Theme, light, dark, four colours, ASCII, animation")
    yield Destination("Help", "help", "Keys, and the marks on the cards")
