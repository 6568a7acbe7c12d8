"""The crib says all that a game's data does, and nothing else."""

import json
from pathlib import Path

import pytest

from tests.app.learning import new_learner
from tutor.app import rule_sets
from tutor.app.explorer.search import search
from tutor.app.routes import open_route
from tutor.app.scene import Choose, as_json
from tutor.engine.cards import codes
from tutor.games import all_games, load_game, with_options
from tutor.reference.crib import crib_of


def test_each_combination_is_cards_beside_its_score():
    crib = crib_of(load_game())
    assert [(line.name, codes(line.cards), line.points) for line in crib.combinations] == [
        ("Marriage", "KS QS", "20"),
        ("Royal marriage", "KH QH", "40"),
        ("Sequence", "AH 10H KH QH JH", "250"),
        ("Bezique", "QS JD", "40"),
        ("Double bezique", "QS QS JD JD", "500"),
        ("Four jacks", "JS JH JC JD", "40"),
        ("Four queens", "QS QH QC QD", "60"),
        ("Four kings", "KS KH KC KD", "80"),
        ("Four aces", "AS AH AC AD", "100"),
    ]
    assert {when: codes(cards) for when, cards in crib.beziques} == {
        "Spades or diamonds are trumps": "QC JH",
        "Hearts or clubs are trumps": "QS JD",
    }
    turn = crib.parts[0]
    assert turn.numbered
    assert [lead for lead, _ in turn.lines] == ["Lead.", "Reply.", "Win.", "Declare.", "Draw."]


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
def test_no_rule_of_any_game_is_left_out(game):
    scene = open_route(new_learner(), f"crib:{game.id}").scene()
    assert json.dumps(as_json(scene))
    drawn = {"players", "ranks", "reuse", "runs", "trump_runs", "four_suits", "bezique_cards"}
    for key, entry in game.entries.items():
        if entry.present and key not in drawn:
            as_cards = entry.group == "Combinations" and f"| {entry.value} |" in scene.text
            assert as_cards or entry.text in scene.text, key


def test_house_rules_have_a_crib_that_is_saved_to_print():
    learner = new_learner()
    rule_sets.save(learner.profile, "Gran's", with_options("bezique", {"bezique_cards": "fixed"}))
    crib = open_route(learner, "crib")
    crib.send(Choose("other"))
    assert "Whatever is trumps: **Q♠ J♦**" in crib.send(Choose("house/Gran's")).text
    [effect] = crib.send(Choose("save")).effects
    sheet = Path(effect.file).read_text("utf-8")
    assert effect.kind == "deliver" and "Whatever is trumps" in sheet and "the full rules" in sheet


def test_the_crib_can_be_searched_for():
    assert search("crib")[0].route == "crib"
