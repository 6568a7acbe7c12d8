"""Why one action beats another while many cards are hidden.

A reason sets the action beside the rival that a sensible learner would choose, and gives a fact
of the cards that tells the two apart. Where there are several, the coach's values say which
matters. `plan` and `threat` are the other two parts of a hint.
"""

from tutor.coach.explain.comparison import Comparison, Explanation
from tutor.coach.explain.middle_game.outlook import plan, threat
from tutor.coach.explain.middle_game.rivals import against, in_favour
from tutor.engine import Action

__all__ = ["explain", "plan", "threat"]


def explain(comparison: Comparison, action: Action) -> Explanation:
    return in_favour(comparison) if action == comparison.better else against(comparison, action)
