"""The batch form of Bezique and its networks, against the engine."""

import random

import numpy as np
import pytest

from tests.players.side_by_side import RULES, endings, play_side_by_side, rules_for
from tutor.engine import InputError, new_deal
from tutor.players.learned import network
from tutor.players.learned.bits import count
from tutor.players.learned.encoded_rules import LEAD
from tutor.players.learned.encoding import table_of
from tutor.players.learned.evaluation import redeal
from tutor.players.learned.network import critic_forecast, ending_lead, shipped
from tutor.players.match import play_out
from tutor.players.roster import make_player


def check_deal(rules, seed):
    """Play it beside the engine. Nothing that the critic rules out may come to pass."""
    ruled_out = []
    for table, _, _ in play_side_by_side(rules, seed):
        if table.step == LEAD:
            points = critic_forecast(shipped(), table).points
            ruled_out.append(
                ((points[::-1] if table.mover[0] else points) == 0, table.scored.copy())
            )
    assert len(ruled_out) == 24
    for impossible, scored in ruled_out:
        assert not (table.scored - scored)[impossible].any()


@pytest.mark.parametrize(("game", "options"), RULES, ids=str)
@pytest.mark.sample(2)
def test_the_batch_plays_the_engines_game(game, options):
    for seed in range(6):
        check_deal(rules_for(game, options), seed)


@pytest.mark.deep
@pytest.mark.parametrize(("game", "options"), RULES, ids=str)
def test_the_same_over_many_deals(game, options):
    for seed in range(100, 130):
        check_deal(rules_for(game, options), seed)


def test_a_redeal_moves_only_unseen_cards():
    start = new_deal(rules_for("bezique", {}), random.Random(5))
    states = [state for _, state in play_out(start, [make_player("steady")] * 2)]
    table = table_of([states[50]])
    dealt = redeal(shipped(), table, 30, np.random.default_rng(1))
    for before, after in zip(table.sight(), dealt.sight(), strict=True):
        assert (after == before).all()
    assert (count(dealt.hands) == count(table.hands)).all()
    assert (
        dealt.hands.sum(axis=0) + dealt.stock.sum(axis=0) == table.hands.sum() + table.stock.sum()
    ).all()
    assert len(set(dealt.hands.sum(axis=0))) > 20


@pytest.mark.parametrize("game", ["bezique", "bezique-standard"])
def test_the_learned_ending_is_close_to_the_exact_one(game):
    table, exact = endings(game, 40)
    assert np.std(ending_lead(shipped(), table) - exact) < np.std(exact) / 4


def test_the_weights_are_small():
    assert network.WEIGHTS_FILE.stat().st_size < 3_000_000


def test_weights_of_another_version_are_refused(tmp_path):
    np.savez(tmp_path / "weights.npz", version=network.VERSION + 1)
    with pytest.raises(InputError, match=r"weights\.npz holds weights of version"):
        network.load(tmp_path / "weights.npz")
