"""The proofs, against values worked out by hand and by a plain search on the engine."""

import pytest

from tests.puzzles.samples import DRAW, DUCK, RICH, puzzle
from tutor.analysis.offers import declarations, shape_in
from tutor.engine import apply, legal_actions, view
from tutor.engine.cards import code, codes
from tutor.players.tally import standing
from tutor.puzzles import rulings
from tutor.puzzles.answers import analyse
from tutor.puzzles.files import listings
from tutor.puzzles.play_tasks import refute


def open_handed(state, seat):
    """The final lead with every card known to both players, by trying everything."""
    if state.over:
        return standing(state, seat)
    values = [open_handed(apply(state, action), seat) for action in legal_actions(state)]
    return max(values) if state.to_move == seat else min(values)


def by_card(table):
    return {code(action.cards[0]): value for action, value in table.items()}


def short_hands(*proofs):
    puzzles = (each.load() for each in listings().values() if each.game.startswith("brusquembille"))
    return [each for each in puzzles if each.proof in proofs]


def test_an_ending_is_valued_exactly():
    analysis = analyse(puzzle(DRAW).seen)
    assert analysis.proof == "exact"
    assert by_card(analysis.values) == {"AH": [30], "10S": [10], "10D": [10]}


def test_the_last_trick_of_the_stock_has_a_layout_for_each_unseen_card():
    analysis = analyse(puzzle(DUCK).seen)
    assert sorted(codes(layout.stock) for layout in analysis.layouts) == ["8D", "AH", "QD"]
    assert [code(action.cards[0]) for action in analysis.accepted] == ["KS"]


def test_the_values_of_cards_agree_with_a_plain_search():
    puzzles = short_hands("every-layout", "average", "exact")
    assert len(puzzles) > 30
    for each in puzzles[::2]:
        analysis = analyse(each.seen)
        for action, values in analysis.values.items():
            if action.kind == "play":
                plain = [
                    open_handed(apply(layout, action), 0) - standing(layout, 0)
                    for layout in analysis.layouts
                ]
                assert values == plain, each.id


def test_every_layout_is_claimed_only_where_no_layout_favours_another_card():
    for each in short_hands("every-layout", "average"):
        analysis = analyse(each.seen)
        upsets = [
            other > mine
            for right in analysis.accepted
            for wrong in analysis.wrong
            for mine, other in zip(analysis.values[right], analysis.values[wrong], strict=True)
        ]
        assert any(upsets) == (each.proof == "average"), each.id


def test_a_later_choice_cannot_depend_on_the_hidden_cards():
    """After showing a marriage, one card has to be led whatever the layout."""
    peeking_would_pay = 0
    for each in (p for p in short_hands("every-layout", "average") if p.question == "secret"):
        analysis, show = analyse(each.seen), declarations(each.state)[0]
        after = analyse(view(apply(each.state, show)))
        points = shape_in(each.state, show).points
        leads = [[value + points for value in values] for values in after.values.values()]
        assert analysis.values[show] in leads
        peeking_would_pay += analysis.values[show] != list(map(max, *leads))
    assert peeking_would_pay


def test_a_wrong_card_is_refuted_in_a_layout_where_it_really_loses():
    for each in [p for p in short_hands("every-layout", "average") if p.question == "play"][::2]:
        analysis = analyse(each.seen)
        for wrong in analysis.wrong:
            layout, actions, reasons, _ = refute(each.seen, analysis, wrong)
            end = layout
            for action in actions:
                assert action in legal_actions(end)
                end = apply(end, action)
            assert view(layout).unseen == each.seen.unseen
            assert actions[0] == wrong and end.over and reasons
            assert standing(end, 0) < open_handed(apply(layout, analysis.accepted[0]), 0)


@pytest.mark.parametrize(
    ("stock", "totals"),
    [
        (21, {"sequence": 290, "royal marriage": 290, "bezique": 290}),
        (1, {"sequence": 250, "royal marriage": 40, "bezique": 40}),
    ],
)
def test_which_first_allows_two_declarations_until_the_last_trick_of_the_stock(stock, totals):
    state = puzzle(RICH, stock=stock).state
    found = rulings.orders(state).items()
    assert {shape_in(state, a).name: rulings.total(state, o) for a, o in found} == totals


def test_in_briscan_the_ace_is_shown_before_it_goes_into_a_run():
    text = 'id="b"\ngame="briscan"\nquestion="first"\nturn_up="9S"\nsouth.hand="AS KS QS 8D 7C"'
    state = puzzle(text).state
    totals = {codes(a.cards): rulings.total(state, o) for a, o in rulings.orders(state).items()}
    # The trump tierce is 120, the marriage 40 and the ace 30. A married pair leaves the ace free.
    assert totals == {"AS": 190, "KS QS": 190, "AS KS QS": 120}
