"""Keys go where the person is looking."""

import pytest
from textual import events

from tests.puzzles.samples import RICH, puzzle
from tests.terminal.driver import drive
from tests.terminal.test_play import middle, playing
from tests.terminal.test_puzzles import playing as solving
from tutor.engine.cards import codes


async def test_the_focus_outlasts_a_blur():
    async with drive() as user:
        user.app.post_message(events.AppBlur())
        await user.settle()
        user.app.go("play")
        await user.settle()
        assert user.screen.focused is not None


@pytest.mark.parametrize("keys", [("down", "up"), ("down", "down", "up"), ("tab",), ("shift+tab",)])
@pytest.mark.parametrize("lesson", ["tricks", "trumps", "brisques"])
@pytest.mark.sample(4)
async def test_numbers_answer_wherever_the_focus_has_been(lesson, keys):
    async with drive(f"lesson:{lesson}") as user:
        screen = user.screen
        while not (screen.picker.active or screen.scene.numbered):
            await user.press("n")
        before = screen.scene
        await user.press(*keys, "2")
        assert screen.scene != before or (screen.picker.has_focus and screen.picker.cursor == 1)


async def test_cards_typed_after_a_click_on_trumps_go_to_the_hand():
    async with drive("referee") as user:
        await user.click("hearts")
        await user.type("kc qc")
        await user.see("K♣ Q♣ royal marriage for 40")


async def test_that_is_all_asks_about_cards_still_selected():
    async with solving(puzzle(RICH)) as user:
        for card in ("KS", "QS"):
            await user.click_card(card)
        await user.click("That is all")
        await user.see("You have selected K♠ Q♠")
        await user.click("Declare them")
        await user.see("Found: K♠ Q♠")
        assert not user.screen.activity.attempt.missed


async def test_enter_on_one_card_selects_it_and_again_declares_in_a_puzzle_as_in_a_game():
    async with solving(puzzle(RICH)) as user:
        await user.key_card("JH")
        await user.press("enter")
        assert codes(user.screen.scene.selection.cards) == "JH"
        await user.press("enter")
        await user.see("Found: Q♣ J♥")
    table = middle(south="AS KC QC JC AD 10D 8H", north="7S 8S 9S 7D 8D 9D 7C", phase="declare")
    async with playing(table) as (user, session):
        await user.key_card("KC")
        await user.press("enter")
        assert codes(user.screen.scene.selection.cards) == "KC" and session.state.scores[0] == 0
        await user.press("enter")
        assert session.state.scores[0] == 20


async def test_going_home_from_under_an_open_box_is_quiet():
    async with drive("games") as user:
        await user.press("o")
        await user.see("Type its path")
        user.app.go("home")
        await user.see("Start here")
