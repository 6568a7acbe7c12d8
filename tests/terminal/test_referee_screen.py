"""The referee, by keys alone and by mouse alone."""

from tests.terminal.driver import drive


async def click_cards(user, cards):
    for card in cards.split():
        x, y = max(place for place in user.find(card) if place[1] < 7)
        await user.click_at(x, y)


async def test_typing_a_hand_gives_the_order_and_the_other_rules_answer():
    async with drive("referee") as user:
        await user.type("kh qh ah th jh")
        await user.see("1. K♥ Q♥ royal marriage for 40, now")
        await user.see("2. A♥ 10♥ K♥ Q♥ J♥ sequence for 250, after winning a trick")
        await user.press("ctrl+u", "up", "up", "up", "left", "down", "down", "down")
        await user.type("qs jd")
        await user.see("With spades as trumps, bezique is Q♣ with J♥.")
        await user.see("Under Bezique (book rules) it differs. You can score 40 now")
        await user.press("?")
        await user.see("A hand need not be whole")


async def test_the_other_two_questions_by_keys():
    async with drive("referee") as user:
        await user.press("f2")
        await user.type("ks ts")
        await user.see("The second card, 10♠, wins.")
        await user.press("backspace", "backspace", "f2")
        await user.type("as 9s 7h")
        await user.see("You may play any card.")
        await user.press("up", "right")
        await user.see("You may play only A♠ or 9♠.")


async def test_everything_by_mouse():
    async with drive("referee") as user:
        await click_cards(user, "K♣ Q♣ Q♣")
        await user.see("K♣ Q♣ marriage for 20, now")
        await user.click("earlier, if any")
        await click_cards(user, "K♣ Q♣ J♦")
        await user.see("✗ Declared:")
        await user.click("Rub out")
        await user.see("There is nothing to declare.")
        await user.click("Who wins this trick?")
        await click_cards(user, "A♠ 7♥")
        await user.see("The second card, 7♥, wins.")
        await user.click("hearts")
        await user.see("The first card, A♠, wins.")
        await user.click("Clear")
        await user.see("Give the cards of the trick")


async def test_what_is_typed_stays_text():
    async with drive("referee") as user:
        await user.type("[/x] *a*")
        await user.see('Hand: "[/X]" is not a card')


async def whole_position(user):
    user.screen.form.control("hand").value = "AH 10H KH QH JH 9C 8C"
    user.screen.form.control("turn_up").value = "9H"
    await user.see("royal marriage for 40")


async def test_the_coach_asks_for_a_whole_position_and_then_advises():
    async with drive("referee") as user:
        await user.press("f3")
        await user.see("give the whole hand first")
        await whole_position(user)
        await user.press("f3")
        await user.see("knows only the cards given")
        assert user.sees("Declare")


async def test_a_position_is_saved_as_a_puzzle():
    async with drive("referee") as user:
        await whole_position(user)
        await user.click("Puzzle")
        await user.click("May I declare K♥ Q♥?")
        await user.click("Try it now")
        await user.until(
            lambda: type(user.screen).__module__.startswith(
                "tutor.frontends.terminal.screens.practice"
            )
        )
        await user.see("K♥")
        assert len(user.app.learner.store.read("SELECT 1 FROM own_puzzles")) == 1
