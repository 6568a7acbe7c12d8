"""Why one action beats another while many cards are hidden. Only `explain` is used from outside.

Where the coach has valued each action in parts, the reason is about the part in which the better
action gains most, so it is never fitted to the move afterwards. A puzzle must rest on more than
the coach's word: without those parts, only an idea that is in plain sight is told.
"""

from tutor.coach.explain.comparison import Comparison, Explanation
from tutor.coach.explain.middle_game import advantages, drawbacks, in_sight
from tutor.engine import PASS, Action
from tutor.players.appraisal import is_free
from tutor.players.tally import Parts, added


def explain(comparison: Comparison, action: Action) -> Explanation:
    seen, state, appraisal = comparison.seen, comparison.state, comparison.appraisal
    better, worse = comparison.better, list(comparison.worse)
    if appraisal is None:
        found = in_sight.named_idea(comparison) if action == better else None
        return found or Explanation("tricks", ())

    def gap(ahead: Action, behind: Action) -> Parts:
        return added(appraisal.parts[ahead], added(appraisal.parts[behind], weight=-1))

    if action == better:
        # The nearer an alternative comes, the more a player needs to hear why not that one.
        weights = {other: 1 / rank for rank, other in enumerate(worse, 1)}
        total = sum(weights.values())
        gaps = [added(gap(action, other), weight=weights[other] / total) for other in worse]
        return advantages.explain(advantages.GoodMove(seen, state, action, worse, added(*gaps)))
    if action == PASS and is_free(state, better):
        others = [each for each in appraisal.parts if each != PASS and not is_free(state, each)]
        better = max(others, key=appraisal.merit, default=better)
    return drawbacks.explain(drawbacks.PoorMove(seen, state, action, better, gap(better, action)))
