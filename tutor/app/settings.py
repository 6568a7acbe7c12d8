"""The preferences, as a form."""

from typing import NamedTuple

from tutor.app import user_files
from tutor.app.activity import Activity
from tutor.app.destinations import PROFILES
from tutor.app.learner import Learner
from tutor.app.scene import CardRow, Field, Form, Option, Panel, Scene
from tutor.app.table import shown
from tutor.engine.notation import read_cards

SAMPLE = read_cards("AS KH QC JD")


class Preference(NamedTuple):
    label: str
    off: str
    on: str
    about: str


SETTINGS = {
    "light": Preference("Theme", "Dark", "Light", "A dark room or a light one."),
    "four_colours": Preference(
        "Suits",
        "Red and black",
        "Four colours",
        "With four colours, clubs are green and diamonds blue: easier to tell at a glance.",
    ),
    "trumps_last": Preference(
        "Hand", "By suit", "Trumps last", "Trumps can be kept at the right-hand end of your hand."
    ),
    "ascii": Preference(
        "Characters",
        "Suit signs and lines",
        "Plain ASCII",
        "For a terminal or font without suit signs. The suits become S, H, C and D.",
    ),
    "animation": Preference(
        "Animation",
        "Off",
        "On",
        "With animation off, computer players reply at once and nothing slides or blinks.",
    ),
    "sounds": Preference("Sounds", "Off", "On", "Quiet sounds for a card and for a score."),
    "warnings": Preference(
        "Blunder warning",
        "Off",
        "On",
        "In a game, the coach speaks up before a clear blunder stands, and you may take it back.",
    ),
    "remarks": Preference(
        "Coach's news",
        "With a hint",
        "Unasked",
        "In your first deals, the coach tells you of a plan or a threat, and praises a hard card.",
    ),
    "unseen": Preference(
        "Unseen cards",
        "Hidden",
        "Shown",
        "In a game, a panel of the cards not yet seen and each player's odds of a combination.",
    ),
    "explain": Preference(
        "New rules",
        "Not explained",
        "Explained once",
        "In a game, a rule that you have not met is explained the first time that it comes up.",
    ),
}
"""By preference."""


class Settings(Activity):
    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        # A browser has every sign, and a terminal has no sounds.
        without = "ascii" if user_files.in_browser() else "sounds"
        self._offered = {key: each for key, each in SETTINGS.items() if key != without}

    def draw(self) -> Scene:
        fields = (
            Field(
                key,
                each.label,
                "on" if getattr(self.learner.preferences, key) else "off",
                (Option("off", each.off), Option("on", each.on)),
                each.about,
            )
            for key, each in self._offered.items()
        )
        return Form(
            "Settings",
            self.learner.name,
            options=(
                Option(PROFILES.route, PROFILES.title, "p", PROFILES.help),
                Option("my-rules", "My rules", "r", self.learner.rules.label),
            ),
            rows=(CardRow(shown(SAMPLE)),),
            fields=tuple(fields),
            panels=(Panel("about", "About", "Changes are kept at once, for this profile only."),),
        )

    def fill(self, field: str, value: str) -> None:
        self.learner.prefer(**{field: value == "on"})
