"""The play screen, by keys and by mouse."""

import random
import threading
from contextlib import asynccontextmanager

import pytest

from tests.app.learning import one_deal, session_from
from tests.terminal.driver import drive
from tutor.app import rule_sets, user_files
from tutor.app.play.game import GameActivity
from tutor.app.play.new_game import new_game_with
from tutor.app.play.prompts import action_of
from tutor.app.play.saves import Autosave
from tutor.app.play.session import DealLog, GameSession
from tutor.coach.advice import advising
from tutor.engine.cards import code, signs
from tutor.formats.positions import read_position
from tutor.formats.records import load_record
from tutor.games import with_options
from tutor.players.roster import make_player
from tutor.store import games

SOUTH, NORTH = "AS KC QC JC AD 10D 8H JS", "7S 8S 9S 7D 8D 9D 7C 8C"
MIDDLE = {"game": "bezique", "turn_up": "9H", "stock": 21, "to_move": "south"}
ENDING = {"game": "bezique", "trump": "H", "to_move": "south"}

# With the stock gone North must follow, or else trump. Drawing North's one trump first brings
# home all four brisques; leading a spade lets North trump it, for two of the four.
PLAYED = [code(face) for face in range(32)] * 2
for each in ("AH", "AS", "10S", "10H", "7D", "8D"):
    PLAYED.remove(each)
DRAW_THE_TRUMP = ENDING | {
    "played": " ".join(PLAYED),
    "south": {"hand": "AH AS 10S"},
    "north": {"hand": "10H 7D 8D"},
}


@pytest.fixture(autouse=True)
def same_deals():
    random.seed(0)


def middle(south=SOUTH, north=NORTH, **more):
    return MIDDLE | more | {"south": {"hand": south}, "north": {"hand": north}}


async def show(user, activity):
    await user.open(activity)
    await user.settle()


@asynccontextmanager
async def playing(table, players=(None, "steady"), warnings=False, **options):
    session = session_from(read_position(table).state, players)
    async with drive(**options) as user:
        user.app.prefer(warnings=warnings, animation=False)
        await show(user, GameActivity(user.app.learner, session))
        yield user, session


async def my_turn(user):
    await user.until(lambda: user.screen.activity.session.turn != "computer")
    return user.screen.activity.session


async def play_a_move(user, by_mouse=False):
    """Do as `steady` would, through the screen."""
    session = await my_turn(user)
    before, action = session.state, make_player("steady")(session.view)
    if action.kind != "play":
        options = user.screen.scene.options
        button = next((o for o in options if action_of(before, o.id) == action), options[0])
        await user.click(button.label, nth=-1)
    elif by_mouse:
        await user.click_card(action.cards[0])
    else:
        await user.key_card(action.cards[0])
        await user.press("enter")
    if user.sees("Are you sure?"):
        await user.click("anyway")
    await user.until(lambda: session.state is not before)
    await my_turn(user)


async def test_a_trick_a_declaration_and_undo_by_keys():
    async with playing(middle()) as (user, session):
        await user.key_card("AS")
        await user.press("enter")
        await user.see("You may declare.")
        assert user.sees("You win the trick.")
        for card in ("KC", "QC"):
            await user.key_card(card)
            await user.press("space")
        await user.press("enter")
        await user.see("You score 20 for marriage. You draw")
        assert user.sees("m marriage 20") and user.sees("20 pts")
        await user.press("u")
        assert user.sees("You may declare.") and session.state.scores == (0, 0)
        await user.press("enter", "enter")  # the cursor is put on the best declaration
        await user.see("20 pts")
        await user.press("down", "u", "down", "right", "enter")
        assert user.sees("Pass anyway")


async def test_a_wrong_declaration_is_explained_and_passing_asks_first_by_mouse():
    async with playing(middle()) as (user, session):
        await user.click_card("AS")
        await user.see("You may declare.")
        await user.click_card("KC")
        await user.click_card("JC")
        await user.click("Enter", nth=-1)
        await user.see("✗")
        assert session.state.phase == "declare"
        await user.click("Declare nothing")
        await user.see("Are you sure? You would let this go: Marriage K♣ Q♣ +20.")
        await user.click("Take it back")
        await user.click("Marriage K♣ Q♣ +20")
        await user.see("20 pts")
        await user.click("Undo")
        await user.click("Declare nothing")
        await user.click("Pass anyway")
        await user.see("You draw")
        assert session.state.scores == (0, 0)


async def test_the_seven_is_exchanged_with_one_key():
    async with playing(middle("AS KC QC JC AD 10D 7H JS")) as (user, session):
        await user.see("Exchange 7♥ for 9♥ +10")
        await user.press("e")
        await user.see("You give 7♥ for the turn-up, 9♥.")
        assert session.state.scores == (10, 0)


async def test_a_revoke_is_refused_with_the_reason():
    table = ENDING | {"trick": "9S", "south": {"hand": "7S AD"}, "north": {"hand": "8C"}}
    async with playing(table) as (user, session):
        await user.click_card("AD")
        assert user.sees("✗") and user.sees("follow suit")
        assert not session.deal.actions


async def test_a_lost_trick_stays_in_sight_and_can_be_asked_about():
    async with playing(middle("7S KC QC JC AD 10D 8H JS", "10S 8S 9S 7D 8D 9D 7C 8C")) as (user, _):
        await user.click_card("7S")
        await user.see("Your turn.")
        assert user.sees("Last") and "┆7♠ ┆ ┃10♠┃ North" in user.text
        await user.press("l")
        assert user.sees("10♠ wins: it ranks above 7♠")


async def test_a_hint_gives_the_move_and_the_cost_of_the_others():
    async with playing(DRAW_THE_TRUMP) as (user, _):
        await user.click("Hint")
        await user.see("Lead A♥")
        await user.press("h")
        assert user.sees("−40") and user.sees("best")
        await user.press("h")
        assert user.sees("Every choice") and user.sees("best")
        await user.press("escape", "enter")  # the cursor has been put on the card
        await user.see("You play A♥.")


@pytest.mark.parametrize("answer", ["Take it back", "Play anyway"])
async def test_a_clear_blunder_is_queried_before_it_stands(answer):
    async with playing(DRAW_THE_TRUMP, warnings=True) as (user, session):
        await user.click_card("AS")
        await user.see("Are you sure?")
        assert not session.deal.actions
        await user.click(answer)
        if answer == "Play anyway":
            await user.see("You play A♠.")
        else:
            await user.click_card("AH")
            await user.see("You play A♥.")


async def test_a_slow_check_is_not_restarted_and_need_not_be_waited_for(monkeypatch):
    release, looks = threading.Event(), []

    def slow_advice(seen):
        looks.append(seen)
        release.wait()
        return (yield from advising(seen))

    monkeypatch.setattr("tutor.app.play.judge.advising", slow_advice)
    async with playing(DRAW_THE_TRUMP, warnings=True) as (user, _):
        try:
            await user.press("1", "enter", "enter")
            await user.click("Do not wait")
        finally:
            release.set()
        await user.see("Your turn.")
        assert len(looks) == len(set(looks))
        assert user.sees("You play A♠.") and not user.sees("Are you sure?")


async def test_the_count_shows_its_working_and_the_caller_hears_the_end():
    async with drive() as user:
        game = one_deal(user.app.learner, read_position(DRAW_THE_TRUMP).state, "steady")
        await show(user, game)
        for card in ("AH", "AS", "10S"):
            await user.see("Your lead.")
            await user.click_card(card)
            await user.see(f"You play {card[:-1]}")
            await my_turn(user)
        await user.click("See the count")
        assert user.sees("Brisques: aces 2 × 10 = 20") and user.sees("This deal 40 0")
        await user.click("Done")
        await user.see("Home")
        assert game.session.state.scores == (40, 0)
        assert games.recent(user.app.learner.profile) == []


async def test_leaving_a_deal_that_is_not_saved_asks_first():
    async with playing(middle()) as (user, _):
        await user.click_card("AS")
        await user.see("You may declare.")
        await user.press("escape", "escape", "escape", "enter")
        assert user.sees("You may declare.")
        await user.press("escape", "y")
        await user.see("Home")


async def test_a_won_game_is_announced_and_a_new_one_is_saved_apart():
    table = DRAW_THE_TRUMP | {"south": {"hand": "AH AS 10S", "score": 960}}
    session = GameSession([DealLog(read_position(table).state)], (None, "gentle"))
    async with drive() as user:
        user.app.prefer(warnings=False, animation=False)
        await show(
            user, GameActivity(user.app.learner, session, Autosave(user.app.learner.profile))
        )
        while not session.state.over:
            await user.click_card(min(session.view.hand, key=lambda card: code(card) != "AH"))
            await my_turn(user)
        await user.press("enter")
        assert user.sees("Before 960 0 Total 1000 0") and user.sees("You win the game.")
        await user.click("New game")
        await play_a_move(user)
        assert [game.finished for game in games.recent(user.app.learner.profile)] == [False, True]


async def test_the_panel_counts_unseen_cards_and_names_what_is_possible():
    async with playing(middle(), size=(120, 40)) as (user, _):
        await user.press("c")
        assert user.sees("Unseen A 10 K Q J 9 8 7 ♠ 1 2 2 2 1 2 2 2 ♥ 2 2 2 2 2 1 1 2")
        assert user.sees("You held marriage") and user.sees("North nothing in sight")
        await user.click("Cards")
        assert not user.sees("Unseen")


async def test_two_people_never_see_each_others_hands():
    async with playing(middle(), players=(None, None)) as (user, _):
        await user.press("c", "h")
        assert user.sees("Hand over to South.")
        assert not any(map(user.sees, ["A♠", "7♦", "Unseen", "Hint."]))
        await user.press("enter")
        assert user.sees("A♦") and not user.sees("7♦")
        await user.click_card("AS")
        assert user.sees("Hand over to North.")
        assert not user.sees("A♦") and not user.sees("7♦")
        await user.click("Show my cards")
        assert user.sees("7♦") and not user.sees("A♦")


async def test_a_move_taken_back_while_the_computer_thinks_gets_no_reply(monkeypatch):
    release, replied = threading.Event(), threading.Event()
    choose = GameSession.computer_action

    def slowly(session, state):
        release.wait()
        replied.set()
        return choose(session, state)

    monkeypatch.setattr(GameSession, "computer_action", slowly)
    async with playing(middle()) as (user, session):
        await user.click_card("AS")
        await user.see("North is thinking")
        await user.press("enter", "s")  # the screen is not frozen meanwhile
        assert user.sees("Score sheet")
        await user.press("escape", "u")
        release.set()
        await user.until(replied.is_set)
        await user.press("right")
        assert session.deal.actions == [] and user.sees("Your lead.")


async def test_a_game_is_set_up_played_saved_resumed_and_exported():
    async with drive("play:brusquembille") as user:
        user.app.prefer(warnings=False, animation=False)
        await user.press("down", "left", "down", "down", "right")
        assert user.sees("‹ 5") and user.sees("Level 2")
        await user.press("enter")
        await play_a_move(user)
        session = user.screen.activity.session
        assert session.players == (None, *["level-2"] * 4)
        hand = signs(session.view.hand)
    async with drive() as user:
        await user.click("Resume game")
        session = await my_turn(user)
        assert signs(session.view.hand) == hand
        while not session.state.over:
            await play_a_move(user, by_mouse=True)
        await user.press("n")
        assert user.sees("Chips") and sum(session.state.scores) == 120
        await user.press("x")
        await user.see("The record is in")
        (path,) = user_files.listed(".toml")
        assert load_record(path).deals[-1].end.scores == session.state.scores
        await user.press("escape", "n")
        await user.see("Deal 2")
        user.app.go("games")
        await user.click("Open a record file")
        await user.click(path.name)
        await user.see("Your expected lead")


async def test_the_set_up_offers_named_house_rules_variants_and_a_second_person():
    game = with_options("bezique", {"four_tens": True})
    async with drive() as user:
        key = rule_sets.save(user.app.learner.profile, "[Gran's]", game).key
        user.app.go(f"play:{key}")
        await user.see("[Gran's]")
        await user.click("Just me")
        await user.click("Deal")
        assert user.screen.activity.session.state.rules == game.rules
        assert user.screen.activity.session.players == (None, None)
        await user.click("More")
        await user.click("The rules in force")
        assert user.sees("The sources of these rules")

        variant = with_options("briscan", {"target": 200}).rules
        await show(user, new_game_with(user.app.learner, variant))
        await user.see("as you changed it")
        await user.press("enter")
        assert user.screen.activity.session.state.rules == variant


async def test_a_game_changed_in_another_window_is_kept_apart_and_can_be_deleted():
    async with drive("play:brisque") as user:
        user.app.prefer(warnings=False, animation=False)
        await user.press("enter")
        await play_a_move(user)
        (saved,) = games.recent(user.app.learner.profile)
        with user.app.learner.profile.transaction() as db:  # what another copy's save does
            db.execute("UPDATE games SET revision = revision + 1")
        await play_a_move(user)
        await user.see("changed in another window")
        user.app.go("games")
        await user.click("Brisque, deal 1")
        await user.click("Delete")
        await user.press("y")
        assert [game.id for game in games.recent(user.app.learner.profile)] == [saved.id]


async def test_all_the_games_are_listed_on_the_least_screen():
    async with drive("play") as user:
        await user.press("space")
        assert user.sees("Ancestors Brusquembille") and user.sees("Pinochle")
        await user.click("Four-handed Bezique")
        await user.see("4, in two pairs")
