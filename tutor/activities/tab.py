"""A browser tab stays one person's when it is reloaded, whoever another tab has become."""

import os

from tutor.activities.learner import Learner
from tutor.progress import profiles

PROFILE_VARIABLE = "BEZIQUE_TUTOR_TAB_PROFILE"
"""Set by the server, to the id that this tab's last app reported."""
PROFILE_NEWS = "profile"
"""The type of the packet in which an app reports it."""


def take_up_profile(learner: Learner) -> None:
    """Become the person whose tab this was, if that profile is still there."""
    for profile in profiles.everyone(learner.store):
        if profile.id == os.environ.get(PROFILE_VARIABLE):
            learner.become(profile)
