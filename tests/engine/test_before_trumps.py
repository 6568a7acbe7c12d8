from tutor.engine.shapes import shapes
from tutor.games import with_options


def test_bezique_cards_that_follow_trumps_wait_for_trumps():
    by_trump = with_options("bezique", {"turn_up": False}).rules
    fixed = with_options("bezique-standard", {"turn_up": False}).rules
    assert "bezique" not in [shape.rule for shape in shapes(by_trump, None).values()]
    assert "bezique" in [shape.rule for shape in shapes(fixed, None).values()]
