"""Whether a reason is true of a position, worked out without the coach.

Each code has a check of its own, so a new kind of reason fails until it is given one.
"""

from tests.coach.truth.declaring import DeclaringChecks
from tests.coach.truth.outlook import OutlookChecks
from tests.coach.truth.plays import PlayChecks


class Truth(OutlookChecks, PlayChecks, DeclaringChecks):
    """`check` finds the method for a message by its code: `is_plan_drawn` for `plan.drawn.one`."""
