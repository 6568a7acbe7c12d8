"""The home screen."""

import pytest

from tests.terminal.driver import drive
from tutor.app.explorer.search import load_index
from tutor.app.play.new_game import Setup, TableSize
from tutor.app.play.saves import Autosave
from tutor.engine import legal_actions
from tutor.frontends.terminal.screens.home import HomeScreen
from tutor.games import load_game
from tutor.lessons.outline import courses
from tutor.store import lessons, profiles


async def test_a_first_launch_needs_only_enter_and_the_next_offers_to_continue():
    first = courses()[0].lessons[0]
    async with drive() as user:
        assert user.sees("Start here") and not user.sees("Resume")
        await user.press("enter")
        await user.see("How much do you know already?")
        await user.press("enter")
        await user.until(lambda: first.title in user.lines[0])
        await user.press("escape")
        await user.see(f"Continue Lesson: {first.title}")


async def test_today_the_week_and_a_saved_game_fit_on_the_smallest_screen():
    every_lesson = [lesson for course in courses() for lesson in course.lessons]
    async with drive("settings") as user:
        profile = user.app.learner.profile
        with profile.transaction():
            for lesson in every_lesson:
                lessons.reach(profile, lesson.id, lesson.steps[0].id)
                for step in lesson.steps:
                    lessons.complete(profile, lesson.id, step.id)
        session = Setup(load_game().rules, TableSize(), "rivals", "gentle").begin(0)
        session.act(legal_actions(session.state)[-1])
        Autosave(profile).save(session)
        await user.press("escape")
        assert user.sees("Resume game Bezique, deal 1") and user.sees("Settings")
        assert user.sees("Today · ") and user.sees("of 28 ideas solid")

        await user.press("5")
        user.app.learner.become(profiles.create(user.app.learner.store, "[Ann]"))
        user.app.go("home")
        await user.see("[Ann]")
        assert user.sees("Start here") and not user.sees("Resume") and not user.sees("solid")


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_no_row_of_the_menu_ever_moves(size):
    async with drive(size=size) as user:
        rows = user.find("1 Learn"), user.find("5 Settings")
        user.screen.set_classes("")  # as in the first frame, before the size is known
        await user.settle()
        assert (user.find("1 Learn"), user.find("5 Settings")) == rows
        await user.press("5")
        profile = user.app.learner.profile
        lessons.complete(profile, "tricks", "a-trick")
        session = Setup(load_game().rules, TableSize(), "rivals", "gentle").begin(0)
        session.act(legal_actions(session.state)[-1])
        Autosave(profile).save(session)
        await user.press("escape")
        await user.see("Resume game")
        assert user.sees("Today · Winning a trick")
        assert (user.find("1 Learn"), user.find("5 Settings")) == rows


async def test_a_part_of_today_leads_back_to_home_and_the_week_to_progress():
    async with drive("settings") as user:
        lessons.reach(user.app.learner.profile, "tricks", "four-suits")
        await user.press("escape")
        await user.see("▸ Learn the idea")
        await user.press("enter")
        await user.see("Step 1 of 8")
        for step in range(2, 9):
            await user.press("n")
            await user.see(f"Step {step} of 8")
        await user.press("n")
        await user.see("✓ Learn the idea")
        await user.click("Just starting")
        await user.see("Playing to the score")
        assert user.sees("○ Winning a trick") and user.sees("The count, and the game")


async def test_the_crib_is_under_real_cards_and_scrolls():
    async with drive() as user:
        await user.press("4", "3")
        await user.see("Double bezique")
        await user.press(*["pagedown"] * 4)
        await user.see("Tables differ")
        await user.press("p")
        await user.see("The crib is in")


@pytest.mark.parametrize("by_mouse", [False, True])
async def test_every_area_opens_and_leads_back(by_mouse):
    labels = ["Learn", "Play", "History", "Real cards", "Settings"]
    async with drive() as user:
        for number, label in enumerate(labels, start=1):
            await (user.click(f"{number} {label}") if by_mouse else user.press(str(number)))
            await user.until(lambda: not isinstance(user.screen, HomeScreen), label)
            await (user.click("Back", nth=-1) if by_mouse else user.press("escape"))
            await user.until(lambda: isinstance(user.screen, HomeScreen), f"the way from {label}")


@pytest.mark.deep
async def test_every_place_in_the_palette_exists():
    async with drive() as user:
        for entry in sorted({item.route for item in load_index()[0]} - {"home"}):
            user.app.go(entry)
            await user.settle()
            assert not isinstance(user.screen, HomeScreen), entry
            user.app.go("home")
            await user.until(lambda: isinstance(user.screen, HomeScreen))
