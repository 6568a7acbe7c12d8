"""A profile has one set of rules for two-handed Bezique, and every screen starts from it."""

import pytest

from tests.app.learning import new_learner
from tutor.app import rule_sets
from tutor.app.navigator import Navigator
from tutor.app.routes import open_route
from tutor.app.scene import Back, Choose, Fill
from tutor.engine import InputError
from tutor.games import load_game, with_options
from tutor.store import house_rules as stored

GRANS = with_options("bezique", {"bezique_cards": "fixed", "four_tens": 80})


def grandchild():
    learner = new_learner()
    rule_sets.make_own(learner.profile, rule_sets.keep(learner.profile, "Gran's", GRANS))
    return learner


def test_the_familys_rules_are_the_default():
    assert new_learner().rules.game.rules == load_game("bezique").rules


@pytest.mark.parametrize("route", ["play", "referee", "scores:new"])
def test_a_form_starts_from_my_rules(route):
    fields = open_route(grandchild(), route).scene().fields
    assert "house/Gran's" in [field.value for field in fields]


def test_the_crib_is_for_my_rules():
    assert open_route(grandchild(), "crib").game.rules == GRANS.rules


def test_new_rules_take_the_place_of_those_last_played():
    learner = new_learner()
    open_route(learner, "play:bezique").send(Choose("deal"))
    rule_sets.make_own(learner.profile, rule_sets.find(learner.profile, "bezique-standard"))
    assert open_route(learner, "play").route == "play:bezique-standard"


def test_my_rules_follow_a_new_name_and_go_with_their_set():
    learner = grandchild()
    rule_sets.save(learner.profile, "Nan's", GRANS, old=learner.rules)
    assert learner.rules.label == "Nan's"
    rule_sets.delete(learner.profile, learner.rules)
    rule_sets.save(learner.profile, "Nan's", GRANS)
    assert learner.rules.key == "bezique"


def test_a_set_that_no_longer_makes_a_game_gives_way_to_the_default():
    learner = grandchild()
    stored.save(learner.profile, "Gran's", "bezique", {"hand": 99})
    assert learner.rules.key == "bezique"


@pytest.mark.parametrize("game", ["briscan", "rubicon", "bezique-three"])
def test_another_game_cannot_be_my_rules(game):
    learner = new_learner()
    with pytest.raises(InputError):
        rule_sets.make_own(learner.profile, rule_sets.find(learner.profile, game))


def test_keeping_received_rules_overwrites_nothing_and_makes_no_second_copy():
    profile, other = grandchild().profile, with_options("bezique", {"target": 500})
    assert rule_sets.keep(profile, "gran's", GRANS).key == "house/Gran's"
    assert rule_sets.keep(profile, "Gran's", other).key == "house/Gran's (2)"
    assert rule_sets.keep(profile, "Briscan", other).key == "house/Briscan (2)"
    assert rule_sets.find(profile, "Gran's").game.rules == GRANS.rules


def test_rules_that_the_lessons_cannot_follow_cannot_be_my_rules():
    profile = new_learner().profile
    assert not rule_sets.keep(profile, "Nine", with_options("bezique", {"hand": 9})).can_be_own
    assert rule_sets.keep(profile, "Dear", with_options("bezique", {"marriage": 25})).can_be_own


def test_start_here_lets_a_newcomer_choose_and_comes_back():
    navigator = Navigator(new_learner())
    navigator.go("start")
    navigator.send(Choose("my-rules"))
    navigator.send(Choose("bezique-standard"))
    assert navigator.top.scene.title == "Start here" and "book rules" in navigator.top.scene.text


@pytest.mark.parametrize(
    ("answers", "game", "options"),
    [
        ("usual usual usual usual usual", "bezique", {}),
        ("other other other other usual", "bezique-standard", {}),
        ("other usual usual usual other", "bezique", {"bezique_cards": "fixed", "four_tens": 80}),
        ("other usual other other usual", "bezique-standard", {"end_play": "follow-trump"}),
    ],
)
def test_five_answers_make_my_rules(answers, game, options):
    learner = new_learner()
    navigator = Navigator(learner)
    navigator.go("my-rules")
    navigator.send(Choose("my-rules:new"))
    for answer in answers.split():
        assert navigator.top.scene.rows
        navigator.send(Choose(answer))
    navigator.send(Choose("own"))
    navigator.send(Fill("answer", "Gran's"))
    assert learner.rules[1:4] == ("Gran's", game, options)
    assert not navigator.depth


def test_back_undoes_an_answer_and_the_switches_start_from_the_answers():
    asked = open_route(new_learner(), "my-rules:new")
    for command in (Choose("usual"), Back(), Choose("other"), *[Choose("usual")] * 4):
        asked.send(command)
    asked.send(Choose("switches"))
    values = {field.id: field.value for field in asked.child.scene().fields}
    assert (values["bezique_cards"], values["end_play"]) == ("fixed", "follow-trump")
