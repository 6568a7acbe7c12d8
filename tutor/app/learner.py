"""The current user: their store, profile and preferences."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Self

from tutor.store import profiles, settings
from tutor.store.profiles import Profile
from tutor.store.store import Store

if TYPE_CHECKING:
    from tutor.app.play.judge import Judge
    from tutor.app.rule_sets import RuleSet


@dataclass(frozen=True)
class Preferences:
    """Each field is stored under its own name in the profile's settings."""

    light: bool = False
    four_colours: bool = False
    ascii: bool = False
    animation: bool = True
    sounds: bool = False
    trumps_last: bool = False
    warnings: bool = True
    """Whether the coach speaks up before a clear blunder stands."""
    unseen: bool = False
    """Whether the play screen shows the cards still unseen."""
    remarks: bool = True
    """Whether the coach gives a beginner news and praise unasked."""
    explain: bool = True
    """Whether a game explains each rule the first time that the learner meets it."""

    @classmethod
    def load(cls, profile: Profile) -> Self:
        defaults = asdict(cls())
        return cls(**{key: settings.get(profile, key, value) for key, value in defaults.items()})


class Learner:
    """The store, and the profile in use. A front end makes one, and passes it to activities."""

    def __init__(self, store: Store | None = None, profile_id: str = "") -> None:
        self.store = store or Store.open()
        self.become(profiles.current(self.store, profile_id))

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def rules(self) -> "RuleSet":
        """The profile's rules for two-handed Bezique. `rule_sets.make_own` changes them."""
        from tutor.app import rule_sets  # The first screen does without the games.

        return rule_sets.own(self.profile)

    def become(self, profile: Profile) -> None:
        self.profile, self.preferences = profile, Preferences.load(profile)
        self.judge: Judge | None = None
        """Made by `judge_for` when a game first needs it, since the coach is slow to import."""

    def prefer(self, **changes: bool) -> None:
        """Change preferences, and remember them."""
        self.preferences = replace(self.preferences, **changes)
        for key, value in changes.items():
            settings.put(self.profile, key, value)

    def on_notice(self, show: Callable[[str], object]) -> None:
        """Have any trouble with the store shown."""
        self.store.on_notice(show)

    def close(self) -> None:
        self.store.close()
