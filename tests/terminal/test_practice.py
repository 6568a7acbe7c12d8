"""Set deals and counting, by keys from the puzzle menu."""

from tests.terminal.driver import drive
from tutor.engine.cards import code
from tutor.puzzles.set_deals import set_deals


async def test_a_key_pressed_once_too_often_does_not_answer_a_counting_question():
    async with drive("puzzles") as user:
        await user.press("4")
        await user.see("Count the trumps")
        await user.press(*["enter"] * 6)
        assert user.sees("Trick 4 of 12") and user.sees("How many trumps")
        await user.press(str(user.screen.activity.question.answer))
        assert user.sees("Yes,")
        await user.press("space")
        assert user.sees("Trick 5 of 12")


async def test_a_set_deal_is_failed_explained_and_tried_again():
    deal = next(d for e in set_deals().values() if (d := e.load()).plan == "ending")
    async with drive(f"set-deal:{deal.id}") as user:
        session = user.screen.activity.session
        await user.click_card(code(deal.keys[0].tempting.cards[0]))
        while True:
            await user.until(lambda: session.turn != "computer")
            if session.state.over:
                break
            await user.press("enter")
        await user.see("See the verdict")
        await user.click("See the verdict")
        await user.see("Not this time")
        await user.press("p")
        await user.see("The plan:")
        await user.press("u")
        await user.see("Find the plan")
