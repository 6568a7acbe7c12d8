"""The history, read line by line."""

import io
import json
from functools import partial

from tests.plain.talking import visit
from tutor.app.explorer import simulation as simulator
from tutor.app.learner import Learner
from tutor.app.routes import open_route
from tutor.app.scene import Choose, as_json
from tutor.frontends.plain.talk import Talk
from tutor.reference.content import find_what_if
from tutor.reference.simulate import Simulation


def heard(route, *lines):
    written = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
    talk = Talk(reader=io.StringIO("".join(f"{line}\n" for line in lines)), writer=written)
    visit(talk, Learner(), route)
    return written.buffer.getvalue().decode()


def test_from_the_contents_to_an_article_and_its_source():
    text = heard("explorer", "read", "articles", "briscan", "links", "1", *["back"] * 4)
    assert "Timeline: Three centuries, date by date" in text
    assert "\nBriscan\n" in text and "1. Source: " in text and "What we read." in text
    assert "](" not in text and "**" not in text and "♠" not in text


def test_a_card_of_the_tour_is_played_under_both_games():
    text = heard("explorer:tour", *["next"] * 3, "KS", "next", "next", "notes", "back")
    assert "+7: " in text and "+27: " in text and "(guess)" in text and "[1] Lalanne" in text


def test_a_search_leads_to_what_it_found():
    text = heard("explorer", "search", "mariage", "1", *["back"] * 3)
    assert "1. Term: " in text and "French: mariage" in text


def test_any_two_games_can_be_compared():
    text = heard("explorer", "compare", "first: briscan", "second: bezique", "back", "back")
    assert "Second game: Bezique (family rules)" in text and "64 cards[" in text


def test_the_same_cards_are_put_to_the_games_that_are_ticked():
    lines = ("cards: KS QS", "choose games", "brisque", "done", "back")
    text = heard("explorer:cards/briscan/brisque/bezique", *lines)
    last = text.rpartition("Done")[2]
    assert "Cards: King of spades; Queen of spades." in text
    assert "Briscan" in last and "Brisque" not in last.partition("A number from")[2]


def test_the_same_trick_changes_with_the_stock():
    text = heard("explorer:trick", "stock: still there", "back")
    before, _, after = text.partition("Your choice")
    assert "not allowed" in before and "not allowed" not in after and "they win 7 points" in after


def test_two_tables_play_on_to_where_a_rule_parts_them():
    text = heard("explorer:tables/brusquembille/brusquembille-marriage", "play on", "back")
    assert "Table 2: Brusquembille with Marriage" in text and "Chips, dropped" in text


def test_the_grid_takes_other_games():
    text = heard("compare", "choose games", "cinq-cents", "done", "back")
    assert "Bezique: 64 cards[5]; Cinq-cents: 32 cards" in text


def test_a_what_if_is_dealt_and_its_figures_are_read_out(monkeypatch):
    monkeypatch.setattr(simulator, "Simulation", partial(Simulation, deals=6))
    text = heard("explorer:what-if", "1", "back", "back")
    points = Simulation(find_what_if("marriages"), 6).run().headlines()[0]
    assert "Finished: 6 of 6 deals" in text
    usual, switched = points.usual.text(), points.variant.text()
    assert f"Points a deal; As it is: {usual}; Switched: {switched}" in text


def test_ctrl_c_stops_a_what_if_and_keeps_what_was_dealt(monkeypatch):
    moves = Simulation.moves

    def interrupted(simulation):
        for _ in moves(simulation):
            yield
            if len(simulation.outcomes) == 3:
                raise KeyboardInterrupt

    monkeypatch.setattr(Simulation, "moves", interrupted)
    monkeypatch.setattr(simulator, "JOB_SECONDS", -1)  # A job then plays one move.
    text = heard("explorer:what-if/marriages", "back")
    assert text.count("Ctrl+C") == 1 and "Cancelled at 3 of 1000 deals" in text


def test_every_place_in_the_contents_opens():
    learner = Learner()
    for option in open_route(learner, "explorer").scene().options:
        chosen = open_route(learner, "explorer").send(Choose(option.id))
        routes = [each.id for each in chosen.dialog.options] if chosen.dialog else [option.id]
        for route in routes:
            scene = open_route(learner, route).scene()
            assert json.dumps(as_json(scene)) and not scene.effects
            assert scene.comparison or scene.text or scene.options, route
