"""Naming a set of house rules, and finding it wherever rules are chosen."""

import pytest

from tests.terminal.driver import drive
from tutor.app import rule_sets
from tutor.games import with_options
from tutor.store import house_rules as stored

NAME = "[b]Gran's <i>*way*"


def options(user):
    return {each.label: each.options for each in rule_sets.sets(user.app.learner.profile)}


async def test_a_set_is_made_changed_and_deleted_by_keys():
    async with drive("house-rules") as user:
        await user.press("s", "down", "right")
        await user.see("reconstructed")
        await user.press("enter", *"briscan", "enter")
        await user.see("The name Briscan is taken.")
        await user.press("ctrl+u", *"Ours", "enter")
        await user.see("Ours Bezique (family rules): four tens")
        assert options(user) == {"Ours": {"four_tens": 80}}
        await user.press("down", "enter", "7", "down", "left", "down", "right", "enter")
        await user.press("end", "2", "enter")
        assert options(user) == {"Ours2": {"plain_sequence": 150}}
        await user.press("enter", "8", "y")
        assert options(user) == {}


async def test_switching_by_mouse_and_leaving_asks_first():
    async with drive("house-rules") as user:
        await user.click("Switch by switch")
        await user.click("1000 (as usual)")
        await user.click("Back")
        await user.click("Stay")
        await user.click("Name and save")
        await user.click("OK")
        assert options(user) == {"Our rules": {"target": 500}}


@pytest.mark.parametrize(
    ("use", "keys", "shown"),
    [
        ("Play with these rules", "", NAME),
        ("Ask the referee", "ts,th,td,tc", "four tens for 80"),
        ("Keep score", ["enter", "t"], "South: four tens 80"),
        ("See the crib sheet", "", NAME),
    ],
)
async def test_a_set_is_used_everywhere_and_its_name_stays_text(use, keys, shown):
    async with drive() as user:
        rule_sets.save(user.app.learner.profile, NAME, with_options("bezique", {"four_tens": True}))
        await user.click("Real cards")
        await user.click("House rules")
        await user.click(NAME)
        await user.click(use)
        await user.until(lambda: "house_rules" not in type(user.screen).__module__)
        await user.press(*keys)
        await user.see(shown)


async def test_a_stored_set_that_makes_no_game_says_why():
    async with drive() as user:
        stored.save(user.app.learner.profile, "Odd", "bezique", {"hand": 99})
        user.app.go("referee:house/Odd")
        await user.see('The house rules "Odd" cannot be used')
