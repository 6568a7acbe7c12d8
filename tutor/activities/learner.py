"""Who is at the table: all that an activity needs in order to remember anything."""

from collections.abc import Callable
from dataclasses import replace

from tutor.activities.preferences import Preferences
from tutor.progress import profiles, settings
from tutor.progress.profiles import Profile
from tutor.progress.store import Store


class Learner:
    """The store, and the profile in use. A front end makes one, and passes it to activities."""

    def __init__(self, store: Store | None = None) -> None:
        self.store = store or Store.open()
        self.become(profiles.current(self.store))

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def first_route(self) -> str:
        """A route to open before anything else, or "" if there is none."""
        backups = self.store.backups
        return "backups" if backups and backups.loss() else ""

    def become(self, profile: Profile) -> None:
        self.profile, self.preferences = profile, Preferences.load(profile)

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
