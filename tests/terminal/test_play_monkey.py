"""Seeded random keys, clicks and resizes on the play screen, the review and their dialogs."""

import random
from itertools import pairwise

import pytest

from tests.terminal.driver import drive
from tests.terminal.monkey import monkey
from tutor.app.play import saves as game_saves
from tutor.app.play.game import GameActivity
from tutor.app.play.new_game import Setup, TableSize
from tutor.app.play.saves import Autosave
from tutor.engine import apply, judge
from tutor.games import load_game

KEYS = [
    *["enter"] * 14,
    *["right"] * 5,
    *"1380dephuscmlrnya",
    *["space", "left", "up", "down", "tab", "pagedown", "question_mark", "end", "y", "d"],
]
TABLES = [
    ("bezique", TableSize(), "alone", "steady"),
    ("brusquembille-marriage", TableSize(4, True), "rivals", "gentle"),
    ("bezique-standard", TableSize(), "rivals", "gentle"),
    ("briscan", TableSize(), "alone", "coach"),
    ("brusquembille", TableSize(5), "alone", "coach"),
    ("brusquembille", TableSize(4, True), "partners", "steady"),
]


async def play_at_random(game, table, company, strength, steps):
    """Returns the actions made, with those that were taken back."""
    rng = random.Random(game + company)
    session = Setup(load_game(game).rules, table, company, strength).begin(1)
    async with drive() as user:
        play = GameActivity(user.app.learner, session, Autosave(user.app.learner.profile))
        screen, lengths = None, []

        async def steer(step):
            nonlocal screen
            lengths.append(sum(len(deal.actions) for deal in play.session.deals))
            if screen not in user.app.screen_stack:
                screen = await user.open(play)
            elif user.screen is not screen and rng.random() < 0.25:
                await user.press("escape")

        assert await monkey(user, rng, steps, keys=KEYS, steer=steer) == steps
        screen.jobs.run(None)
        for deal in play.session.deals:
            for index, action in enumerate(deal.actions):
                assert judge(deal.states[index], action).legal
                assert apply(deal.states[index], action) == deal.states[index + 1]
        if play.autosave.version:
            resumed, _ = game_saves.resume(user.app.learner.profile, play.autosave.version.id)
            assert game_saves.summary(resumed) == game_saves.summary(play.session)
            assert len(resumed.deal.actions) == len(play.session.deal.actions)
        return sum(max(0, after - before) for before, after in pairwise(lengths))


@pytest.mark.deep
async def test_a_short_monkey_leaves_a_legal_game_that_is_saved():
    await play_at_random(*TABLES[0], steps=40)


@pytest.mark.deep
@pytest.mark.parametrize("table", TABLES, ids=lambda table: f"{table[0]}-{table[2]}")
async def test_a_long_monkey_leaves_a_legal_game_that_is_saved(table):
    assert await play_at_random(*table, steps=500) > 10
