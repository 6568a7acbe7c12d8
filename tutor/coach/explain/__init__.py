"""Why one action beats another: the one explainer, for hints, warnings, reviews and puzzles.

What can be said depends on how much was searched:

- every way that the cards can lie: `endings`, or with one face-down card left `last_of_stock`;
- anything earlier: `middle_game`. A puzzle must rest on more than the coach's word, so without
  the coach's values only an idea that is `in_sight` is told.
"""

from tutor.coach.explain import endings, in_sight, last_of_stock, middle_game, special
from tutor.coach.explain.comparison import Comparison, Explanation
from tutor.engine import Action

__all__ = ["Comparison", "Explanation", "explain"]


def explain(comparison: Comparison, action: Action) -> Explanation:
    """What the better action achieves, or what a worse one gives up.

    An explanation of a worse action never names the better one, so it can serve as a warning.
    """
    if found := special.explain(comparison, action):
        return found
    if not comparison.layouts and comparison.appraisal is None and action == comparison.better:
        return in_sight.named_idea(comparison) or Explanation("tricks", ())
    if not comparison.layouts:
        return middle_game.explain(comparison, action)
    if comparison.state.stock_gone:
        return endings.explain(comparison, action)
    return last_of_stock.explain(comparison, action)
