"""The puzzle screens, by keys and by mouse."""

import threading

import pytest

from tests.app.learning import new_learner
from tests.puzzles.samples import DRAW, DUCK, REMARRY, RICH, puzzle
from tests.terminal.driver import drive
from tutor.app.puzzles.player import open_puzzles
from tutor.app.tasks import Attempt
from tutor.puzzles.files import listings
from tutor.store import attempts


def playing(*puzzles, **options):
    return drive(activity=lambda: open_puzzles(new_learner(), puzzles, "Test"), **options)


async def test_both_kinds_are_solved_by_keys():
    async with playing(puzzle(REMARRY), puzzle(DRAW), puzzle(RICH)) as user:
        assert user.sees("May you declare K♠ Q♠?") and not user.sees("waits")
        await user.press("right", "enter")
        assert user.sees("Why not?")
        await user.press("3")
        assert user.sees("✓ Right.") and user.sees("Proved by the rules.")
        await user.press("n")
        await user.key_card("10S")
        await user.press("enter")
        await user.see("trumps it with 8♥")
        await user.press("enter")
        assert user.sees("You play A♥.")
        await user.press("u")
        await user.key_card("AH")
        await user.press("enter")
        await user.see("searching every line")
        await user.press("enter")
        for cards in ("KS QS", "QC JH", "AS 10S KS QS JS"):
            for card in cards.split():
                await user.key_card(card)
                await user.press("space")
            await user.press("d" if "J" in cards else "enter")
        await user.press("p")
        assert user.sees("✓ Right. On offer:")
        await user.press("n")
        assert user.sees("That was the last")


async def test_both_kinds_are_solved_by_mouse():
    async with playing(puzzle(REMARRY), puzzle(DUCK), puzzle(RICH), size=(120, 40)) as user:
        await user.click("Yes")
        assert user.sees("✗ Not quite. You may not.")
        await user.click("Next puzzle")
        await user.click("Hint")
        await user.see("Work out the next trick both ways")
        await user.click_card("AD")
        await user.see("If the face-down card is")
        await user.click("Next trick")
        await user.click("Try again")
        await user.click_card("KS")
        await user.see("any layout (of 3)")
        await user.click("Next puzzle")
        for card in ("KS", "QS"):
            await user.click_card(card)
        await user.click("Declare")
        assert user.sees("Found: K♠ Q♠ (royal marriage)")
        await user.click("That is all")
        assert user.sees("there is more to find")


async def test_a_miss_is_kept_once_and_shows_on_the_path():
    async with drive("puzzles:path") as user:
        assert user.sees("Path 1 of 60")
        await user.press("h", "h", "h")
        await user.see("Your rating: ")
        await user.press("h", "n", "n", "escape")
        assert list(attempts.tried(user.app.learner.profile).values()) == [False]
        await user.press("p")
        await user.click("○ Marriages")
        assert type(user.screen).__name__ == "LessonScreen"


async def test_practice_is_chosen_by_game_kind_theme_and_difficulty():
    async with drive("puzzles:choose") as user:
        await user.press("left", "down", "right", "down", "right", "down", "right")
        wish = user.screen.activity.wanted
        assert wish[:2] == ("briscan", "declare") and all(wish)
        await user.press("enter")
        assert wish.fits(listings()[user.screen.activity.attempt.task.puzzle.id])


@pytest.mark.parametrize(
    ("route", "text"),
    [
        ("puzzles:daily", "Puzzle of the day"),
        ("puzzles:due", "Nothing more is due"),
        ("puzzles:mine", "No more of your own"),
        ("puzzles:brisque", "Brisque"),
        ("puzzle:nonesuch", "There is no puzzle called"),
    ],
)
async def test_every_way_in_says_where_it_has_led(route, text):
    async with drive(route) as user:
        await user.see(text)


async def test_a_slow_answer_is_not_applied_to_the_next_puzzle(monkeypatch):
    release, answer = threading.Event(), Attempt.answer
    monkeypatch.setattr(Attempt, "answer", lambda *a, **k: release.wait(60) and answer(*a, **k))
    async with playing(puzzle(DRAW), puzzle(REMARRY)) as user:
        await user.click_card("10S")
        await user.press("n")
        release.set()
        await user.until(lambda: not any(worker.is_running for worker in user.app.workers))
        assert user.sees("May you declare") and not user.sees("not best")


async def test_a_teachers_words_stay_text_and_the_buttons_stay_in_sight():
    words = "[/x] [QS] **bold** [here](file:x) " + "and so on " * 100
    async with playing(puzzle(REMARRY, explanation=words), ascii=True) as user:
        await user.press("1")
        assert user.sees("[/x] [QS] **bold** [here](file:x)") and user.sees("Next puzzle")
        await user.press("pagedown", "pagedown", "pagedown")
        assert user.sees("Proved by the rules.") and user.text.isascii()


async def test_enter_on_a_lone_card_selects_it_where_several_are_wanted():
    async with playing(puzzle(DUCK, question="legal")) as user:
        await user.press("1", "enter")
        assert not user.screen.activity.attempt.missed
        await user.press("2", "space", "3", "space", "enter")
        assert user.sees("✓ Right. You may play any card.")
