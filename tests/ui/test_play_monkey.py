"""Seeded random keys, clicks and resizes on the play screen, the review and their dialogs."""

import random

import pytest

from tests.ui.driver import drive
from tutor.activities.play import saves as game_saves
from tutor.activities.play.saves import Keeper
from tutor.activities.play.setup import Setup, Table
from tutor.engine import apply, judge
from tutor.games import load_game
from tutor.ui.play.screen import PlayScreen

KEYS = [
    *["enter"] * 14,
    *["right"] * 5,
    *"1380dephuscmlrnya",
    *["space", "left", "up", "down", "tab", "pagedown", "question_mark", "end", "y", "d"],
]
SIZES = [(80, 24), (120, 40), (100, 30), (81, 50), (30, 8)]
TABLES = [
    ("bezique", Table(), "alone", "steady"),
    ("brusquembille-marriage", Table(4, True), "rivals", "gentle"),
    ("bezique-standard", Table(), "rivals", "gentle"),
    ("briscan", Table(), "alone", "coach"),
    ("brusquembille", Table(5), "alone", "coach"),
    ("brusquembille", Table(4, True), "partners", "steady"),
]


async def monkey(game, table, company, strength, steps):
    rng = random.Random(game + company)
    session = Setup(load_game(game).rules, table, company, strength).begin(1)
    async with drive() as user:
        play = PlayScreen(session, Keeper(user.app.profile))
        await user.app.push_screen(play)
        for _ in range(steps):
            chance, (width, height) = rng.random(), user.app.size
            if chance < 0.02:
                await user.resize(*rng.choice(SIZES))
            elif chance < 0.2:
                await user.click_at(rng.randrange(width), rng.randrange(height))
            elif chance < 0.4 and user.screen is not play:
                await user.press("escape")
            else:  # several keys at once, as they arrive from a quick typist
                for key in rng.choices(KEYS, k=rng.choice([1, 1, 3])):
                    user.app.simulate_key(key)
                await user.settle()
            if play not in user.app.screen_stack:
                play = PlayScreen(play.session, play.keeper)
                await user.app.push_screen(play)

        play.stop_thinking()
        for deal in play.session.deals:
            for index, action in enumerate(deal.actions):
                assert judge(deal.states[index], action).legal
                assert apply(deal.states[index], action) == deal.states[index + 1]
        if play.keeper.version:
            resumed, _ = game_saves.resume(user.app.profile, play.keeper.version.id)
            assert game_saves.summary(resumed) == game_saves.summary(play.session)
            assert len(resumed.deal.actions) == len(play.session.deal.actions)
        return sum(len(deal.actions) for deal in play.session.deals)


async def test_a_short_monkey_leaves_a_legal_game_that_is_saved():
    await monkey(*TABLES[0], steps=40)


@pytest.mark.deep
@pytest.mark.parametrize("table", TABLES, ids=lambda table: f"{table[0]}-{table[2]}")
async def test_a_long_monkey_leaves_a_legal_game_that_is_saved(table):
    assert await monkey(*table, steps=500) > 10
