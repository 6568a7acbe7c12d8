"""Cards that stand for a rule, wherever it is drawn rather than told."""

from tutor.engine.cards import Cards, Trump
from tutor.engine.rules import Rules
from tutor.engine.shapes import shapes


def example_of(rules: Rules, trump: Trump, rule: str) -> Cards:
    """The faces of one combination of this rule, as unlike as may be. None if it makes none."""
    key = "seven" if rule == "seven_exchange" else rule
    found = (shape.faces for shape in shapes(rules, trump).values() if shape.rule == key)
    return max(found, key=lambda faces: len(set(faces)), default=())
