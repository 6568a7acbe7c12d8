"""The referee, the score keeper, house rules and profiles as activities, with no screen."""

import json
import random

import pytest

from tests.app.learning import work
from tutor.app import rule_sets
from tutor.app.learner import Learner
from tutor.app.routes import open_route
from tutor.app.scene import Back, Choose, Effect, Fill, as_json
from tutor.games import with_options
from tutor.store import profiles
from tutor.store.store import Store
from tutor.work import ignore_progress

UNUSUAL = {"four": {"packs": 4}, "short": {"ranks": "A 10 K Q J 9"}, "blind": {"turn_up": False}}
WHOLE_HAND = {"hand": "AH 10H KH QH JH 9C 9S", "turn_up": "9H"}


@pytest.fixture
def learner():
    learner = Learner(Store.in_memory())
    for name, options in UNUSUAL.items():
        rule_sets.save(learner.profile, name, with_options("bezique", options))
    yield learner
    learner.close()


def filled(activity, **fields):
    activity.scene()
    for field, value in fields.items():
        scene = activity.send(Fill(field, value))
    return scene


def values(scene):
    return {field.id: field.value for field in scene.fields}


@pytest.mark.parametrize(
    ("rules", "told", "said"),
    [
        ("four", {"hand": "KS KS KS KS"}, "four kings for 80, now"),
        ("short", {"hand": "9H", "turn_up": "JH"}, "9♥ exchanged for J♥ for 10, now"),
        ("short", {"hand": "7H"}, "the pack has no 7H"),
        ("blind", {"trumps": "none", "hand": "KS QS"}, "royal marriage for 40, now"),
        ("blind", {"hand": "KS QS"}, "Q♠ marriage for 20, now"),
        ("blind", {"trumps": "none", "question": "trick", "trick": "9S AH"}, "The first card"),
        ("blind", {"question": "play", "hand": "AS 7H", "trick": "KS"}, "play any card"),
    ],
)
def test_the_referee_under_unusual_rules(learner, rules, told, said):
    assert said in filled(open_route(learner, f"referee:{rules}"), **told).text


def test_only_the_marriage_that_makes_trumps_is_royal(learner):
    scene = filled(open_route(learner, "referee:blind"), trumps="none", hand="KS QS KH QH")
    assert scene.text.count("royal marriage") == 1 and "trumps. Set them" in scene.text


def test_the_form_follows_the_rules(learner):
    referee = open_route(learner, "referee:blind")
    assert "turn_up" not in values(filled(referee, trumps="none", stock="2"))
    now = values(referee.send(Fill("rules", "bezique")))
    assert (now["trumps"], now["stock"], now["turn_up"]) == ("hearts", "plenty", "")
    assert values(open_route(learner, "referee").scene())["rules"] == "bezique"


def test_the_coach_is_not_heard_once_the_question_has_changed(learner):
    referee = open_route(learner, "referee")
    filled(referee, **WHOLE_HAND)
    assert referee.send(Choose("coach")).work
    job = referee.job
    assert not referee.send(Fill("turn_up", "8H")).work
    assert not referee.finish(job, job.run(ignore_progress)).dialog
    referee.send(Choose("coach"))
    assert "Declare" in work(referee).dialog.markdown()


@pytest.mark.parametrize(("rules", "brisques"), [("four", 320), ("short", 160), ("blind", 160)])
def test_a_deal_is_scored_under_unusual_rules(learner, rules, brisques):
    setup = open_route(learner, f"scores:{rules}")
    setup.send(Choose("start"))
    keeper = setup.child
    keeper.send(Fill("player-2", "bezique"))
    keeper.send(Choose("count"))
    for command in (Fill("side-1", "50"), Fill("side-1", "+10"), Fill("side-2", "rest")):
        keeper.child.send(command)
    assert keeper.child.send(Choose("done")).effects == (Effect("leave"),)
    assert [side.score for side in keeper.scene().sheet.sides] == [60, brisques - 60 + 40]
    past = open_route(learner, "scores")
    past.send(Choose(past.scene().options[1].id))
    past.send(Choose("open"))
    assert past.child.sheet == keeper.sheet


def test_a_new_profile_brings_its_own_preferences_and_goes_home(learner):
    learner.prefer(light=True)
    activity = open_route(learner, "profiles")
    activity.send(Choose("new"))
    assert "already" in activity.send(Fill("answer", "learner")).dialog.field.problem
    assert Effect("go", "home") in activity.send(Fill("answer", "Jo")).effects
    assert (learner.name, learner.preferences.light) == ("Jo", False)
    assert profiles.current(learner.store).name == "Jo"


def any_command(scene, rng):
    typed = rng.choice(["", "KH QH", "7H", "AS 10S", "40", "-5", "rest", "[x", "KS; QS"])
    if dialog := scene.dialog:
        offered = [Choose(option.id) for option in dialog.options]
        return rng.choice([*offered, Fill("answer", typed), Back()])
    offered = [Choose(option.id) for option in (*scene.options, *scene.tools)]
    for field in scene.fields:
        offered.append(Fill(field.id, rng.choice(field.options).id if field.options else typed))
    return rng.choice(offered)


@pytest.mark.parametrize("route", ["referee", "scores:new", "house-rules", "profiles"])
def test_whatever_is_done_every_scene_is_plain_data(learner, route):
    rng, opened = random.Random(1), []
    for _ in range(300):
        opened = opened or [open_route(learner, route)]
        activity = opened[-1]
        scene = activity.send(any_command(activity.scene(), rng))
        assert json.loads(json.dumps(as_json(scene)))["kind"] == scene.kind
        if Effect("leave") in scene.effects or rng.random() < 0.03:
            opened.pop()
        if Effect("open") in scene.effects:
            opened.append(activity.child)
