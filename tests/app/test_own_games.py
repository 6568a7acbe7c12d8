"""Marks for the learner's play, the page that charts them, and playing a deal again."""

import random

import pytest

from tests.app.learning import new_learner, pick, send, session_from, settled, think
from tests.terminal.test_play import DRAW_THE_TRUMP
from tutor.app.play import saves
from tutor.app.play.game import GameActivity
from tutor.app.puzzles.queues import Practice, PuzzleFilter, weak_spot
from tutor.app.scene import Choose
from tutor.app.today.progress import Progress
from tutor.formats.positions import read_position
from tutor.store import games, marks, transfer
from tutor.store.marks import DealMarks

# South holds A♥ A♠ 10♠ against 10♥ 7♦ 8♦, with hearts trumps. Drawing the trump wins all four
# brisques. Leading A♠ lets 10♥ take it: two brisques change sides, which is 40.
SWING = 40


@pytest.fixture
def learner():
    learner = new_learner()
    learner.prefer(warnings=False, explain=False)
    return learner


def begun(learner, players=(None, "steady")):
    session = session_from(read_position(DRAW_THE_TRUMP).state, players)
    return GameActivity(learner, session, saves.Autosave(learner.profile))


def played_out(game):
    while not game.session.state.over:
        send(game, (next(card.id for card in game.scene().pickable if not card.dimmed),))
    return game


def marked(learner):
    think(learner)
    return [
        (each.decisions, each.helped, each.lost) for each in marks.latest(learner.profile, 9, 0)
    ]


def test_a_blunder_is_marked_without_any_review(learner):
    pick(begun(learner), "AS")
    assert marked(learner) == [(1, 0, {"last-eight": SWING})]


def test_taking_a_blunder_back_does_not_wipe_it_out(learner):
    game = begun(learner)
    pick(game, "AS")
    send(game, "undo")
    pick(game, "AH")
    assert marked(learner) == [(1, 0, {"last-eight": SWING})]


def test_nor_does_heeding_a_warning(learner):
    learner.prefer(warnings=True)
    game = begun(learner)
    assert pick(game, "AS").stage == "doubt"
    send(game, "rethink")
    pick(game, "AH")
    assert marked(learner) == [(1, 0, {"last-eight": SWING})]


def test_a_hinted_move_is_left_out_even_after_resuming(learner):
    send(begun(learner), "hint")
    game = GameActivity(
        learner, *saves.resume(learner.profile, games.recent(learner.profile)[0].id)
    )
    pick(game, "AH")
    assert marked(learner) == [(0, 1, {})]


def test_two_people_at_one_keyboard_are_not_marked(learner):
    game = begun(learner, (None, None))
    send(game, "uncover")
    pick(game, "AS")
    assert marked(learner) == []


def reviewed(learner):
    game = begun(learner)
    pick(game, "AS")
    played_out(game).send(Choose("review"))
    settled(game.child, game.child.scene())
    return game.child


def test_taking_over_compares_the_results_and_leaves_no_trace(learner):
    review = reviewed(learner)
    before = transfer.export(learner.store)
    send(review, "move-0")
    send(review.child, "take-over")
    replay = review.child.child
    pick(replay, "AH")
    text = send(played_out(replay), "count").text
    assert f"{SWING} better than the first time" in text and "A♠ then, A♥ now" in text
    assert send(replay, "again").stage == "play"
    assert transfer.export(learner.store) == before


def test_what_came_before_taking_over_cannot_be_taken_back(learner):
    review = reviewed(learner)
    send(review, "move-start")
    send(review.child, "later")
    send(review.child, "take-over")
    replay = review.child.child
    scene = settled(replay, replay.scene())
    assert len(scene.table.hand) == 2 and "undo" not in [tool.id for tool in scene.tools]


def test_the_other_seat_is_compared_with_whoever_sat_there(learner):
    review = reviewed(learner)
    send(review, "replay")
    send(review, "seat-1")
    replay = review.child
    assert [card.code for card in settled(replay, replay.scene()).table.hand] == ["10H", "8D", "7D"]
    assert "with these cards" in send(played_out(replay), "count").text


def having_lost(learner, *deals, helped=0):
    for lost in deals:
        name = str(len(marks.latest(learner.profile, 99, 0)))
        marks.save(learner.profile, DealMarks(name, 80, 20, helped, lost))


def test_the_trend_is_per_decision_and_ignores_hinted_deals(learner):
    having_lost(learner, *[{"win-or-duck": 120}] * 3, *[{"win-or-duck": 5, "last-eight": 15}] * 3)
    having_lost(learner, {}, helped=4)
    trend = Progress(learner).scene().trend
    assert trend.values == (-6, -4.33, -2.67, -1)
    assert "1.0" in trend.text and "6.0" in trend.text


def test_rubbish_in_imported_marks_is_passed_over(learner):
    having_lost(learner, *[{"win-or-duck": "many", "ten-home": -5, "[b]odd": 20, "x": 1e300}] * 6)
    assert set(Progress(learner).scene().trend.values) == {-1}


def test_the_next_puzzle_is_on_the_costliest_idea_that_has_puzzles(learner):
    having_lost(learner, {"an-idea-with-no-puzzles": 200, "win-or-duck": 30})
    sitting = Practice(learner.profile, reviews=True, seed=1)
    assert "win-or-duck" in sitting.next().themes and sitting.title == "Where you lose most"
    met = {each.id for each in PuzzleFilter(theme="win-or-duck").matches()}
    assert weak_spot(learner.profile, met, random.Random(1)) is None


def test_a_review_tells_what_a_move_taken_back_would_have_cost(learner):
    game = begun(learner)
    pick(game, "AS")
    send(game, "undo")
    pick(game, "AH")
    played_out(game).send(Choose("review"))
    moment = settled(game.child, game.child.scene()).moments[0]
    assert moment.kind == "taken_back" and moment.option.label.endswith(f" {SWING}")


def test_a_review_gives_one_figure_when_every_move_stood(learner):
    assert "took back" not in reviewed(learner).scene().text
