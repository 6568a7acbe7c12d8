"""The review: its graph, its verdicts, and the ways into it."""

from tests.terminal.driver import drive
from tests.terminal.test_play import DRAW_THE_TRUMP, playing

RECORD = f"""
game = "bezique"
trump = "H"
played = "{DRAW_THE_TRUMP["played"]}"
to_move = "south"
actions = ["play AS", "play 10H", "play 7D", "play AH", "play 10S", "play 8D"]
south.hand = "AH AS 10S"
north.hand = "10H 7D 8D"
"""


def own_puzzles(user):
    return user.app.learner.store.read("SELECT * FROM own_puzzles")


async def test_a_record_opens_with_its_worst_decision_first_by_keys(tmp_path):
    (tmp_path / "deal.toml").write_text(RECORD)
    async with drive(f"record:{tmp_path / 'deal.toml'}") as user:
        await user.see("A♠ cost you 40")
        assert user.sees("Try it again")
        await user.press("enter")
        assert user.sees("Play A♠: blunder, −40 points.") and user.sees("expected lead +40")
        assert not user.sees("7♦")
        await user.press("a", "right")
        assert user.sees("7♦") and user.sees("You play A♠.") and user.sees("expected lead +0")
        await user.press("end", "n", "h")
        assert user.sees("Every choice")
        await user.press("escape", "escape", "up")
        assert own_puzzles(user) == []  # the record may be anybody's


async def test_the_other_seat_of_a_record_can_be_reviewed_by_mouse(tmp_path):
    (tmp_path / "deal.toml").write_text(RECORD)
    async with drive("games") as user:
        await user.click("Open a record file")
        user.screen.query_one("Input").value = str(tmp_path / "deal.toml")
        await user.click("OK")
        await user.see("A♠ cost you 40")
        await user.click("South")
        await user.until(lambda: user.sees("Every trick") and not user.sees("cost you"))
        await user.click("Every trick")
        await user.click("Later")
        assert user.sees("South plays A♠.") and user.sees("10♥")


async def test_a_faulty_record_is_explained(tmp_path):
    (tmp_path / "deal.toml").write_text(RECORD.replace("play 10H", "play 7D"))
    async with drive(f"record:{tmp_path / 'deal.toml'}") as user:
        await user.see("by north is not allowed")


async def test_a_blunder_in_ones_own_deal_becomes_a_puzzle():
    async with playing(DRAW_THE_TRUMP) as (user, session):
        await user.press("r")
        await user.see("once it is over")
        await user.click_card("AS")
        while True:
            await user.until(lambda: session.turn != "computer")
            if session.state.over:
                break
            await user.press("enter")
        await user.click("See the count")
        await user.click("Review this deal")
        await user.see("added to your own puzzles")
        assert len(own_puzzles(user)) == 1
