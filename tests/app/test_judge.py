"""Each decision is weighed once, and the hint, the warning, the marks and the review agree."""

import random

import pytest

from tests.app.learning import new_learner, pick, send, settled, think, work
from tests.app.test_own_games import SWING, begun, marked, played_out
from tutor.app.learner import Learner
from tutor.app.play import judge, saves
from tutor.app.play.game import GameActivity
from tutor.app.play.session import DealLog, GameSession
from tutor.app.routes import open_route
from tutor.app.scene import Choose, Pick
from tutor.coach.advice import advise
from tutor.coach.packing import pack, position_key, unpack
from tutor.engine import new_deal, view
from tutor.games import load_game
from tutor.players.appraisal import QUICK, appraise
from tutor.store import games, marks
from tutor.work import Cancelled


@pytest.fixture
def learner():
    learner = new_learner()
    learner.prefer(explain=False)
    return learner


@pytest.fixture
def weighed(monkeypatch):
    """The key of each position that the coach has begun to weigh."""
    keys, advising = [], judge.advising

    def counted(seen):
        keys.append(position_key(seen))
        return advising(seen)

    monkeypatch.setattr(judge, "advising", counted)
    return keys


def new_game(learner, game="bezique", seed=3):
    start = new_deal(load_game(game).rules, random.Random(seed), dealer=1)
    session = GameSession([DealLog(start)], (None, "steady"), seed)
    return GameActivity(learner, session, saves.Autosave(learner.profile))


def reviewed_next_day(learner):
    """Only what is in the store is left."""
    again = Learner(learner.store)
    overview = open_route(again, f"review:{games.recent(again.profile)[0].id}")
    return again, overview.job.run(lambda _: None), overview


def play_carelessly(game, rng, between=lambda: None):
    while not game.session.state.over:
        between()
        scene = game.scene()
        if scene.stage == "doubt":
            send(game, rng.choice(["insist", "rethink"]))
        elif scene.options and scene.picking != "one":
            send(game, scene.options[0].id)
        elif game.session.can_undo and rng.random() < 0.1:
            send(game, "undo")
        else:
            send(game, (rng.choice([card.id for card in scene.pickable if not card.dimmed]),))


def test_after_thinking_time_a_hint_and_a_warning_need_no_job(learner, weighed):
    game = begun(learner)
    think(learner)
    hinted = game.send(Choose("hint"))
    assert (hinted.stage, hinted.work) == ("hint", None)
    warned = game.send(Pick(tuple(card.id for card in hinted.pickable if card.code == "AS")))
    assert (warned.stage, warned.work, len(weighed)) == ("doubt", None, 1)


def test_a_weighing_that_is_cancelled_at_every_step_goes_on_to_the_same_advice(learner, weighed):
    game = new_game(learner)
    job, slices = learner.judge.next_job(), 0

    def stop(fraction):
        raise Cancelled

    while not (advice := learner.judge.known(game.session.state)):
        slices += 1
        with pytest.raises(Cancelled):
            job.run(stop)
    assert slices > 10 and len(weighed) == 1
    assert advice.appraisal == advise(game.session.view).appraisal


@pytest.mark.usefixtures("lightly_marked")
@pytest.mark.parametrize("name", ["bezique", "pinochle"])
def test_a_deal_is_reviewed_from_the_store_with_nothing_weighed_twice(learner, weighed, name):
    game = new_game(learner, name)
    play_carelessly(game, random.Random(1), lambda: think(learner))
    think(learner)
    _, review, _ = reviewed_next_day(learner)
    assert len(weighed) == len(set(weighed)) and review.worst
    played = [game.judge.known(game.session.deal.states[each.index]) for each in review.decisions]
    assert [[each.cost for each in advice.choices] for advice in played] == [
        [each.cost for each in decision.advice.choices] for decision in review.decisions
    ]
    if name == "bezique":
        (deal,) = marks.latest(learner.profile, 9, 0)
        undone = sum(each.points_lost for each in review.taken_back)
        assert undone and sum(deal.lost.values()) == pytest.approx(review.lost + undone, abs=0.2)


@pytest.mark.parametrize("warned", [True, False])
def test_the_review_shows_a_blunder_that_was_taken_back(learner, warned):
    learner.prefer(warnings=warned)
    game = begun(learner)
    pick(game, "AS")
    send(game, "undo")
    pick(game, "AH")
    played_out(game)
    _, review, _ = reviewed_next_day(learner)
    (blunder,) = review.taken_back
    assert (blunder.index, blunder.cost, blunder.taken_back.warned) == (0, SWING, warned)
    assert not review.worst


@pytest.mark.parametrize("damage", [{"at": 99}, {"deal": "x"}, {"actions": []}, {"actions": [7]}])
def test_a_move_taken_back_that_cannot_be_replayed_is_left_out(learner, damage):
    game = begun(learner)
    pick(game, "AS")
    saved = games.load(learner.profile, game.autosave.version.id)
    (move,) = saved.details["taken_back"]
    details = saved.details | {"taken_back": [move | damage, move]}
    columns = {"game": "bezique", "record": saved.record, "details": details, "finished": False}
    games.save(learner.profile, saved.version, **columns)
    session, _ = saves.resume(learner.profile, saved.version.id)
    assert [each.warned for each in session.deal.taken_back] == [True]


def test_a_blunder_played_anyway_is_charged_once(learner):
    game = begun(learner)
    pick(game, "AS")
    send(game, "insist")
    assert not game.session.deal.taken_back
    assert marked(learner) == [(1, 0, {"last-eight": SWING})]


def test_moves_that_were_never_weighed_are_marked_when_the_game_is_reviewed(learner):
    learner.prefer(warnings=False)
    game = begun(learner)
    pick(game, "AS")
    played_out(game)
    assert marks.latest(learner.profile, 9, 0)[0].lost == {}
    again, _, overview = reviewed_next_day(learner)
    work(overview)
    assert marks.latest(again.profile, 9, 0)[0].lost == {"last-eight": SWING}


@pytest.mark.parametrize("text", ["", "not base64!", "AAAA", "eJyLjgUAARUAuQ=="])
def test_a_damaged_appraisal_is_weighed_again(learner, text):
    game = begun(learner)
    games.save_appraisal(learner.profile, position_key(game.session.view), text)
    resumed = open_route(Learner(learner.store), game.route)
    assert "A♥" in settled(resumed, resumed.send(Choose("hint"))).prompt


def test_packing_keeps_every_value():
    seen = view(new_deal(load_game("bezique").rules, random.Random(5)))
    appraisal = appraise(seen, QUICK)
    again = unpack(seen, pack(seen, appraisal))
    assert [*map(again.merit, again.parts)] == [*map(appraisal.merit, appraisal.parts)]


def test_only_the_latest_appraisals_are_kept(learner, monkeypatch):
    monkeypatch.setattr(games, "MOST_APPRAISALS", 2)
    for key in "abc":
        games.save_appraisal(learner.profile, key, key.upper())
    assert [games.appraisal(learner.profile, key) for key in "abc"] == ["", "B", "C"]
