"""Odds from the cards, against counting every way that they can fall."""

from itertools import combinations

import pytest

from tutor.analysis.hopes import chance_of


@pytest.mark.parametrize("taken", range(9))
def test_a_chance_is_the_share_of_all_the_draws(taken):
    draws = list(combinations("aaabbxxx", taken))
    enough = sum(draw.count("a") >= 2 and "b" in draw for draw in draws)
    assert chance_of([(2, 3), (1, 2)], 8, taken) == pytest.approx(enough / len(draws))


def test_nothing_wanted_is_certain_and_a_dead_card_never_comes():
    assert (chance_of([], 5, 0), chance_of([(1, 0)], 5, 5)) == (1, 0)
