"""The NumPy play-outs obey the engine: replayed on it, each is legal and scores the same."""

import random

import numpy as np
import pytest

from tutor.engine import EXCHANGE, PASS, Action, legal_actions, new_deal, play, view
from tutor.games import load_game
from tutor.players import playouts, solver
from tutor.players.appraisal import is_free, suits_playouts
from tutor.players.match import play_out, with_own_draws
from tutor.players.roster import make_player
from tutor.players.solver import for_points
from tutor.players.tally import THEIR, added, parts_of
from tutor.work import run_steps

GAMES = ("brusquembille", "brusquembille-marriage", "brisque", "briscan")
LEFT_OUT = ("carte_blanche", "all_courts")
LAYOUTS = 6


@pytest.fixture
def played(monkeypatch):
    """For each trick, the cards that seat 0 and seat 1 played in every deal."""
    tricks, collect = [], playouts.Table.collect

    def recorded(table, lead, reply):
        slots = np.where(table.leader, [reply, lead], [lead, reply])
        tricks.append([table.hands[seat, slots[seat], table.rows] for seat in (0, 1)])
        collect(table, lead, reply)

    monkeypatch.setattr(playouts.Table, "collect", recorded)
    return tricks


def turns_of_south(game):
    start = new_deal(load_game(game).rules, random.Random(game))
    states = [state for _, state in play_out(start, [make_player("steady")] * 2)]
    return [for_points(s) for s in states[2:] if s.to_move == 0 and suits_playouts(view(s))]


def replayed(state, action, cards, shapes):
    """What the engine scores, if each player exchanges and then declares `shapes` in that order."""
    parts, cards = {}, iter(cards)
    trick = next(cards) if action.kind == "play" else None
    while True:
        state = with_own_draws(state, action)
        parts = added(parts, parts_of(state, state.events, 0))
        if state.over:
            return {k: n for k, n in parts.items() if n and k.removeprefix(THEIR) not in LEFT_OUT}
        legal = legal_actions(state)
        ready = [each for shape in shapes if (each := Action("declare", shape.faces)) in legal]
        exchange = [EXCHANGE] if EXCHANGE in legal else []
        offers = ready + exchange + [PASS] if state.phase == "declare" else exchange + ready
        if not offers and not state.trick:
            trick = next(cards)
        action = offers[0] if offers else play(int(trick[state.to_move]))
        assert action in legal


@pytest.mark.parametrize("game", [*GAMES, "besigue-1847", "cinq-cents"])
def test_a_play_out_is_legal_and_scores_as_on_the_engine(game, played):
    turns = turns_of_south(game)
    for state in turns:
        seen, rng = view(state), np.random.default_rng(1)
        actions = [each for each in legal_actions(state) if not is_free(state, each)]
        layouts = playouts.deal(seen, playouts.ShapeTables(seen), LAYOUTS, rng)
        played.clear()
        table = playouts.begin(seen, layouts, actions)
        run_steps(table.play_to_the_end())
        for row in table.rows:
            hand = layouts.hands[1, len(state.trick) :, row % LAYOUTS].tolist()
            north = state.seats[1]._replace(hand=tuple(hand), bonuses=())
            stock = tuple(layouts.stock[:, row % LAYOUTS].tolist())
            start = state._replace(seats=(state.seats[0], north), stock=stock)
            cards = [(south[row], north[row]) for south, north in played]
            scored = {
                side + part: sign * points[seat, row]
                for part, points in table.scored.items()
                for seat, side, sign in ((0, "", 1), (1, THEIR, -1))
                if points[seat, row]
            }
            assert scored == replayed(start, actions[row // LAYOUTS], cards, table.known.shapes)
    assert len(turns) >= 8


@pytest.mark.parametrize("game", ["brusquembille", "besigue-1847"])
def test_the_last_tricks_of_a_play_out_are_played_as_well_as_by_the_solver(game):
    for seed in range(20):
        start = new_deal(load_game(game).rules, random.Random(seed))
        states = (
            for_points(s) for _, s in play_out(for_points(start), [make_player("steady")] * 2)
        )
        state = next(
            s for s in states if s.stock_gone and len(s.seats[0].hand) <= 5 and not s.trick
        )
        seen = view(state, 0)
        hands = np.array([seat.hand for seat in state.seats])[..., None]
        table = playouts.Table(
            seen._replace(turn_up=0), playouts.ShapeTables(seen), hands, hands[0]
        )
        table.draws = 0
        run_steps(table.play_to_the_end())
        assert sum(each[0] - each[1] for each in table.scored.values()) == solver.value(state, 0)
