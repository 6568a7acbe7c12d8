"""The ladder: each level's fault, and when the next level is suggested."""

import pytest

from tests.app.learning import new_learner
from tutor.app.navigator import Navigator
from tutor.app.play.game import GameActivity
from tutor.app.play.ladder import standing, suggested_level
from tutor.app.play.saves import Autosave
from tutor.app.play.session import DealLog, GameSession
from tutor.app.routes import open_route
from tutor.app.scene import Choose, Fill
from tutor.engine import legal_actions, view, write_action
from tutor.formats.positions import read_position
from tutor.players.habits import forgetting
from tutor.players.roster import make_player
from tutor.store import settings

TEMPTATIONS = {
    "level-1": ({"hand": "KS 7C 8C 9D"}, "", "play KS", "play 7C"),
    "level-2": ({"hand": "8H 7C 8C 9D"}, "8S", "play 8H", "play 7C"),
    "level-3": ({"hand": "KC QC 10S 10D", "declared": ["KC QC"]}, "AH", "play 10S", "play QC"),
}
"""By level: the hand, the card led, its mistake, and what the next level does."""


@pytest.mark.parametrize("level", TEMPTATIONS)
def test_a_level_has_a_fault_that_the_next_has_lost(level):
    south, trick, mistake, better = TEMPTATIONS[level]
    table = {"turn_up": "9H", "stock": 11, "trick": trick, "options": {"hand": 4}, "south": south}
    state = read_position(table | {"stock": 21}).state
    above = f"level-{int(level[-1]) + 1}"
    for seed in range(3):
        moves = [write_action(state, make_player(n, seed)(view(state))) for n in (level, above)]
        assert moves == [mistake, better]


def test_forgotten_cards_may_be_still_to_come():
    seats = {"south": {"hand": "7C 8C 9C JC QC KC 10C AC"}, "north": {"won": "AS AS"}}
    seen = view(read_position({"turn_up": "9H", "stock": 21, **seats}).state)
    assert len(forgetting(seen).unseen) == len(seen.unseen) + 2
    assert forgetting(seen).hand == seen.hand


def finish(learner, opponent, won=True):
    """Play the last trick of a game that one side is sure to win."""
    scores = (2000, 0) if won else (0, 2000)
    table = {"trump": "H", "south": {"hand": "AH"}, "north": {"hand": "7S"}}
    state = read_position(table).state
    seats = tuple(s._replace(score=n) for s, n in zip(state.seats, scores, strict=True))
    session = GameSession([DealLog(state._replace(seats=seats))], (None, opponent))
    while not session.state.over:
        session.act(legal_actions(session.state)[0])
    game = GameActivity(learner, session, Autosave(learner.profile))
    return game, game.send(Choose("count"))


def test_two_wins_earn_the_next_level_and_one_tap_plays_it():
    learner = new_learner()
    for won in (True, False):
        assert finish(learner, "level-1", won)[1].options[0].id == "rematch"
    assert suggested_level(learner.profile) == "level-1"
    game, scene = finish(learner, "level-1")
    assert suggested_level(learner.profile) == "level-2"
    game.send(Choose(scene.options[0].id))
    assert game.session.players == (None, "level-2")
    assert standing(learner.profile)[:3] == ("level-2", False, 0)


def test_a_suggestion_that_is_turned_down_is_not_pressed():
    learner = new_learner()
    finish(learner, "level-3")
    finish(learner, "level-3")
    form = open_route(learner, "play")
    assert form.scene().fields[3].value == "level-4"
    form.send(Fill("strength", "level-2"))
    form.send(Choose("deal"))
    assert form.child.session.players == (None, "level-2")
    assert suggested_level(learner.profile) == "level-2"


@pytest.mark.parametrize(
    ("name", "level"), [("gentle", "level-1"), ("steady", "level-4"), ("coach", "level-6")]
)
def test_a_stored_choice_or_a_link_that_names_a_player_gets_its_level(name, level):
    navigator = Navigator(new_learner())
    navigator.go(f"play//strength={name}")
    assert navigator.top.scene.fields[3].value == level
    settings.put(navigator.learner.profile, "play.strength", name)
    assert suggested_level(navigator.learner.profile) == level
