"""The explorer as a reader uses it, by keys and by mouse."""

import random
from functools import partial

import pytest

from tests.terminal.driver import drive
from tests.terminal.monkey import monkey
from tutor.app import rule_sets, user_files
from tutor.app.explorer import simulation as simulator
from tutor.frontends.terminal.explorer.reader import NoteScreen
from tutor.frontends.terminal.explorer.what_if import SimulationScreen
from tutor.games import with_options
from tutor.reference.page import name_in_route
from tutor.reference.pages import PLACES, TOOLS
from tutor.reference.simulate import Simulation


async def test_from_the_tree_to_an_article_and_its_source_by_keys():
    async with drive("explorer") as user:
        await user.press("down", "down")
        await user.see("the rules are Lalanne's reconstruction")
        await user.press("right")
        await user.see("The marriage may have been borrowed")
        await user.press("left", "enter")
        await user.see("Only the name is historical")
        await user.press("right", "enter")
        await user.see("What we read. The whole page")
        await user.press("escape", "n")
        await user.see("Step two: a bigger hand")
        await user.press("escape", *["up"] * 3, "right", "enter", "a")
        await user.see("Brusq. Marriage Brisque Briscan Bezique")


async def test_from_the_tree_to_an_article_and_its_source_by_mouse():
    async with drive("explorer") as user:
        await user.click("Briscan")
        await user.see("known at second hand")
        await user.click("Briscan")
        await user.click("[1]")
        await user.see("Neither its score table")
        await user.click("Close")
        await user.click("g Play")
        await user.see("‹ Briscan")


@pytest.mark.parametrize(("key", "route"), [("l", "lessons"), ("p", "puzzles"), ("g", "play")])
async def test_one_key_leads_from_a_game_to_its_lessons_puzzles_or_a_deal(key, route):
    async with drive("compare") as user:
        await user.press("right", "right")
        went = []
        user.app.go = went.append
        await user.press(key)
        assert went == [f"{route}:brisque"]


async def test_the_tour_by_keys_and_mouse():
    async with drive("explorer") as user:
        await user.press("t", *["n"] * 3, "enter")
        await user.see("+13: You win the trick")
        await user.click_card("KS")
        await user.see("+27")
        await user.click("Next")
        await user.see("new: 20")
        await user.press(*["n"] * 15, "g")
        await user.click("Bésigue of 1847")
        await user.see("New game")


async def test_the_branches_lead_to_their_articles():
    async with drive("explorer") as user:
        await user.press(*["down"] * 12)
        await user.see("the first marriage makes trumps")
        await user.press("enter")
        await user.see("divided Italy from Gaul")


async def test_the_same_cards_can_be_put_to_other_games():
    async with drive("explorer:cards/bezique/pinochle") as user:
        await user.press("g")
        await user.click("Six-pack Bezique")
        await user.press("d", "e", "ctrl+u")
        await user.type("ah ah ah ah")
        await user.press("enter")
        await user.see("Six-pack 1000 four trump aces")
        await user.see("Bezique 0 nothing")


async def test_the_grid_takes_two_games_or_more_and_scrolls_if_they_do_not_fit():
    async with drive("compare:bezique/brisque/briscan") as user:
        grid = user.screen
        await user.press("c")
        await user.click("[✓] Brisque")
        await user.click("[✓] Briscan")
        await user.press("d")
        await user.see("Tick two games or more.")
        await user.press(*["down", "space"] * 8, "d")
        await user.see("1 more")
        columns = grid.scene.comparison.columns
        assert user.screen is grid and len(columns) == 7 and not user.sees(columns[-1])
        await user.press("right")
        await user.see(columns[-1])


async def test_a_term_opens_over_any_screen_and_one_escape_closes_a_chain_of_them():
    async with drive() as user:
        home = user.screen
        user.app.go("term:marriage")
        await user.see("French: mariage")
        assert isinstance(user.screen, NoteScreen)
        await user.click("royal marriage")
        await user.see("The king and queen of trumps, for 40 points")
        await user.press("escape")
        assert user.screen is home


async def test_the_timeline_by_keys_and_mouse():
    async with drive("explorer:timeline") as user:
        await user.press("down", "right")
        await user.see("published by Legras")
        await user.click("A five-card Brusquembille")
        await user.see("[1] Trévoux dictionary, 1771, volume 2, page 98: attested")
        await user.press("s")
        await user.see("What we read")
        await user.press("escape")
        await user.click("A five-card Brusquembille")
        await user.see("Step two")


async def test_search_from_the_home_screen_opens_an_article_where_the_word_is():
    async with drive() as user:
        await user.press("slash")
        await user.type("HAITI")
        await user.see("1 found")
        await user.press("enter")
        await user.see("still played in Haiti")
        assert not user.sees("The craze")


async def test_search_by_mouse_and_with_nothing_found():
    async with drive("search") as user:
        await user.type("[/q]zz")
        await user.see("Nothing found")
        await user.press("enter", "down", "ctrl+u")
        await user.type("levee")
        await user.click("Trick")
        await user.see("One card from each player")


async def test_all_five_says_the_changes_in_words_and_can_hide_the_rest():
    async with drive("compare", size=(80, 60), ascii=True) as user:
        await user.see("[1] Encyclop")
        await user.press("d", "home")
        below = next(n for n, line in enumerate(user.lines) if "Cards in hand" in line) + 1
        assert [word for word in user.lines[below].split() if word.isdigit()] == [*"33658"]
        await user.click("d Filter")
        await user.see("rules with a difference")
        await user.click("Cards in hand")
        await user.see("Brisque. ~ Changed: Each player holds 6")
        await user.press("end")
        await user.click("This rule in each game")
        await user.until(lambda: len(user.screen.scene.comparison.rows) == 1)


async def test_stepping_along_the_lineage_choosing_any_pair_and_trying_a_difference():
    async with drive("compare:two") as user:
        await user.see("2 Brusquembille with Marriage")
        await user.press(*["right"] * 5)
        await user.see("1 Bésigue of 1847")
        await user.press("1", "4")
        await user.see("1 Briscan")
        await user.click("Brisque")
        await user.see("2 Brisque")
        await user.click("Later")
        await user.click("1 Brisque")
        await user.click("Cinq-cents")
        await user.see("1 Cinq-cents")
        await user.press("t")
        await user.see("● Same cards")
        await user.press("w")
        await user.see("● Same trick")
        await user.click("What if")
        await user.see("had marriages")
        await user.press("w", "escape")
        await user.see("1 Cinq-cents")


async def test_following_an_idea():
    async with drive("compare:ideas") as user:
        await user.click("The seven")
        await user.see("Exchanging the seven")
        await user.press("b")
        await user.see("Each is set against its parent")
        await user.press("escape", "n")
        await user.see("The mark of the whole family")


async def test_house_rules_have_a_rules_page_and_a_crib_sheet():
    async with drive() as user:
        rule_sets.save(
            user.app.learner.profile, "[b]Gran", with_options("bezique", {"four_tens": 90})
        )
        user.app.go("rules:house/[b]Gran")
        await user.see("Rules: [b]Gran")
        await user.see("Four tens score 90.")
        await user.press("c")
        (sheet,) = user_files.listed(".html")
        assert "<h1>[b]Gran</h1>" in sheet.read_text(encoding="utf-8")


async def test_the_same_cards_by_keys_and_mouse():
    async with drive("explorer:cards") as user:
        await user.press("c", "right", "right", "space", "right", "space")
        await user.see("Bezique 20 marriage (K♠ Q♠) 20[")
        await user.click("J♦")
        await user.see("Bezique 60 bezique 40")
        await user.click("Trumps")
        await user.click("Trumps")
        await user.see("Bezique 20 marriage")
        await user.see("Bezique, books 60")
        await user.press("e", "ctrl+u")
        await user.type("as as as")
        await user.press("enter")
        await user.see("A♠ is there too often")
        await user.press("escape", "d")
        assert len(user.screen.scene.rows[0].cards) == 8


async def test_the_same_trick_by_keys_and_mouse():
    async with drive("explorer:trick") as user:
        await user.see("Briscan A♠ ✗ not allowed")
        await user.press("r")
        await user.see("Briscan A♠ you win 15 points")
        await user.click("Stock: gone")
        await user.click_card("7H")
        await user.see("you score 10 for playing the seven")
        await user.click("9♦")
        await user.see("room for only 4 cards")


async def test_two_tables_stop_where_a_rule_parts_them():
    async with drive("explorer:tables/brusquembille/brusquembille-marriage") as user:
        user.app.animation_level = "full"
        await user.see("Both tables have the same hands")
        await user.press("enter")
        await user.see("Chips, dropped (reconstructed by Lalanne)[1]")
        stopped = int(user.screen.visit.address.rpartition("=")[2])
        await user.click("Earlier")
        assert user.screen.visit.address.endswith(f"trick={stopped - 1}")
        user.app.animation_level = "none"
        await user.press(*["enter"] * 8)
        await user.see("The deal is over")
        await user.press("1", "4")
        await user.see("the same first 3 cards")
        await user.click("Shuffle", nth=-1)
        await user.until(lambda: not user.sees("Shuffle 1, "))
        await user.see(", the deal")


def deal_only(monkeypatch, deals):
    monkeypatch.setattr(simulator, "Simulation", partial(Simulation, deals=deals))


async def test_a_what_if_sharpens_can_be_cancelled_and_played(monkeypatch):
    deal_only(monkeypatch, 10**5)  # so that it cannot finish before it is cancelled
    async with drive("explorer:what-if") as user:
        await user.click("had marriages")
        await user.until(lambda: isinstance(user.screen, SimulationScreen))
        simulation = user.screen.activity.simulation
        await user.until(lambda: simulation.outcomes)
        await user.see("As it is")
        await user.press("c")
        done = len(simulation.outcomes)
        await user.see(f"Cancelled at {done} of")
        await user.click("Go on")
        await user.until(lambda: len(simulation.outcomes) > done)
        await user.see("├")
        await user.press("g")
        await user.see("New game")
        await user.press("enter")
        await user.until(lambda: user.sees("Deal 1"))
        played = simulation.game.called("Brusquembille, as you changed it")
        assert user.screen.activity.session.state.rules == played.rules


async def test_the_screen_ends_with_the_figures_of_the_command(monkeypatch):
    game = with_options("brusquembille-marriage", {"marriage": 30})
    deal_only(monkeypatch, 12)
    async with drive(f"explorer:what-if/{name_in_route(game)}") as user:
        await user.see("Finished: 12 of 12 deals")
        switched = next(line for line in user.lines if line.startswith(" Switched "))
        assert Simulation(game, 12).run().headlines()[0].variant.text() in switched


async def test_switches_that_make_no_game_are_refused_with_the_reason():
    async with drive("explorer:what-if", size=(80, 50)) as user:
        await user.click("Switch any rules")
        await user.press("c", "2")
        await user.click("Four aces")
        await user.click("150")
        await user.see('"Four aces" takes 4 cards, and a hand here is only 3.')
        editor = user.screen
        await user.press("s")
        assert user.screen is editor
        await user.press("home", *["down"] * 5, "enter", "2")
        await user.see("Press s to simulate")
        await user.press("s")
        await user.see("Switched: cards in hand → 5")
        await user.press("e")
        assert user.screen is editor


@pytest.mark.parametrize(
    ("route", "told"),
    [
        ("term:zz", 'there is no term called "zz". See the glossary.'),
        ("term:marriag", 'there is no term called "marriag". Did you mean "marriage"?'),
        ("source:zz", 'there is no source called "zz"'),
        ("article:zz", 'there is no article called "zz"'),
        ("explorer:zz", 'there is no page called "explorer:zz"'),
        ("rule:bezique/zz", 'there is no rule called "zz"'),
    ],
)
async def test_a_dead_route_is_a_message(route, told):
    async with drive() as user:
        assert not user.sees(told)
        user.app.go(route)
        await user.see(told)
        assert len(user.app.screen_stack) == 1


@pytest.mark.deep
async def test_every_screen_survives_a_tiny_window():
    async with drive(size=(12, 4)) as user:
        for route in [*PLACES, *TOOLS, "search:queen", "explorer:what-if/runs"]:
            user.app.go(route)
            await user.see("This window")
            await user.press("pagedown", "escape")
        user.app.go("compare")
        await user.resize(80, 24)
        await user.see("32 cards")


KEYS = [*"1239cdenrstuw", *["enter", "down", "right"] * 4, "up", "left", "tab", "space", "pagedown"]
KEYS += ["escape"] * 5


async def roam(route, steps):
    async with drive() as user:

        async def steer(step):
            if len(user.app.screen_stack) == 1:
                user.app.go(route)

        assert await monkey(user, random.Random(route), steps, keys=KEYS, steer=steer) == steps
        await user.resize(80, 24)
        user.app.go("home")
        await user.until(lambda: len(user.app.screen_stack) == 1)
        user.app.go("glossary")
        await user.see("The highest card of every suit")


async def test_a_short_monkey_leaves_the_explorer_working():
    await roam("explorer", 30)


@pytest.mark.deep
@pytest.mark.parametrize("route", [*PLACES, *TOOLS, "search:queen"])
async def test_a_long_monkey_leaves_the_explorer_working(route):
    await roam(route, 200)


async def test_a_sources_address_opens_whole_from_any_of_its_lines(monkeypatch):
    whole = "https://fr.wikisource.org/wiki/Dictionnaire_de_Trévoux/6e_édition,_1771/BRUSQUEMBILLE"
    async with drive("source:trevoux-1771") as user:
        opened = []
        monkeypatch.setattr(user.app, "open_url", opened.append)
        await user.click("fr.wikisource")
        user.app.clear_notifications()
        await user.click("MBILLE", nth=-1)
        assert opened == [whole, whole] and not user.sees("https://")
