"""The compiled game and networks, against the engine and against those that users run."""

import numpy as np
import pytest

from scripts.training.saving import save

pytest.importorskip("numba")  # .ci/run installs it, with the `train` group

from scripts.training import game, player
from scripts.training.endings import exact_lead
from scripts.training.playouts import PlayOuts
from tests.players.side_by_side import RULES, endings, play_side_by_side, rules_for
from tutor.engine import legal_actions, view
from tutor.formats.positions import read_position
from tutor.games import load_game
from tutor.players.appraisal import TRAINED_ON
from tutor.players.learned import network
from tutor.players.learned.encoded_rules import DRAW, LEAD, STOCK_GONE
from tutor.puzzles.answers import analyse


@pytest.fixture(scope="module")
def compiled():
    return PlayOuts()


def assert_same(deal, table):
    """`play_side_by_side` holds the table to the engine."""
    wanted = game.deals_of(table)[0]
    for name in ("hands", "spent", "known", "gone", "led", "turn_up", "left", "mover", "step"):
        assert np.array_equal(deal[name], wanted[name]), name
    assert (deal.scored == table.scored[:, :, 0]).all()
    assert deal.lead == deal.scored[0].sum() - deal.scored[1].sum()


@pytest.mark.parametrize(("name", "options"), RULES, ids=str)
@pytest.mark.sample(1)
def test_the_compiled_game_and_networks_agree_move_for_move(compiled, name, options):
    for seed in range(10, 16):
        deals = None
        for table, values, pick in play_side_by_side(rules_for(name, options), seed):
            deals = game.deals_of(table) if deals is None else deals
            rules, deal = game.rules_of([table.variant])[0], deals[0]
            assert_same(deal, table)
            if table.step in (LEAD, STOCK_GONE):
                assert_foreseen_alike(compiled, rules, deal, table)
            if table.step != STOCK_GONE and deal.step != DRAW:
                size, _ = player.decide(rules, compiled.actor, deal, compiled.decision)
                assert size == len(values)
                if size > 1:
                    assert compiled.decision.values[:size] == pytest.approx(values, abs=0.01)
                deals[0] = compiled.decision.after[pick]
            if deal.step == DRAW and table.step + 1 == DRAW:
                game.draw(rules, deal)


def assert_foreseen_alike(compiled, rules, deal, table):
    player.critic_forecast(rules, compiled.judge, deal)
    wanted = np.array(network.critic_forecast(compiled.weights, table))[..., 0]
    found = compiled.judge.forecast[:, ::-1] if deal.mover else compiled.judge.forecast
    # Only the users' version holds the ending within the points that there are.
    assert found == pytest.approx(wanted, abs=0.01) or (not deal.left and found.min() < 0)


@pytest.mark.parametrize("name", ["bezique", "bezique-standard"])
def test_the_compiled_solver_agrees(compiled, name):
    table, exact = endings(name, 60)
    rules, search = game.rules_of([table.variant])[0], compiled.judge.search
    hands = zip(table.hand.astype(np.int64), table.other_hand.astype(np.int64), strict=True)
    assert [exact_lead(rules, search, *each) for each in hands] == exact.tolist()


@pytest.mark.parametrize("mover", ["south", "north"])
def test_play_outs_find_the_gaps_that_are_proved(compiled, mover):
    other = "north" if mover == "south" else "south"
    table = {
        **{"game": "bezique", "turn_up": "7H", "stock": "8C", "to_move": mover, "trick": "10S"},
        mover: {"hand": "AS KH QH 9C 8D 10D 7S AC"},
        other: {"hand": "AH 9H 8S 9D 7D 10C 7C"},
    }
    state = read_position(table).state
    seen, actions = view(state, reveal=(0, 1)), legal_actions(state)
    seen = seen._replace(gone=state.buried, unseen=state.stock)
    seen = seen._replace(seats=tuple(s._replace(known=s.cards) for s in seen.seats))
    leads, costs = compiled.leads(seen, actions, 4).mean(axis=1), analyse(seen).costs
    assert max(costs.values()) >= 40
    assert (leads.max() - leads).tolist() == [costs[action] for action in actions]


def test_training_mixes_in_the_house_rules_that_made_the_shipped_weights():
    from scripts.train import mixed_in

    scores = ["four_tens", "plain_sequence", "four_suits", "bezique_cards", "last_trick_at"]
    play = ["end_play", "seven_exchange", "seven_played", "join_beziques"]
    game_end = ["count", "game_end", "double_game", "target", "target"]
    for name in TRAINED_ON:
        assert [each.key for each in mixed_in(load_game(name))] == scores + play + game_end


@pytest.mark.deep
def test_training_learns_and_repeats(tmp_path):
    from scripts.train import train, untrained

    first, second = train(3000, seed=5), train(3000, seed=5)
    assert np.array_equal(first.actor.first, second.actor.first)
    save(first, tmp_path / "weights.npz")
    table, exact = endings("bezique", 60)
    guessed = network.ending_lead(network.load(tmp_path / "weights.npz"), table)
    blind = network.ending_lead(untrained(np.random.default_rng(5)), table)
    assert np.std(guessed - exact) < 0.75 * np.std(blind - exact)
