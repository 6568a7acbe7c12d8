"""Ratings, the schedule, and which puzzle comes next."""

import time
from dataclasses import replace
from datetime import date, timedelta

import pytest

from tests.puzzles.samples import DRAW, REMARRY, puzzle
from tutor.app import own_puzzles
from tutor.app.puzzles.player import queue_for, start_puzzle
from tutor.app.puzzles.queues import (
    NEWCOMER,
    DueThemes,
    GradedPath,
    Practice,
    PuzzleFilter,
    puzzle_of_the_day,
)
from tutor.app.puzzles.variety import variety_of
from tutor.coach.review import review_deal
from tutor.engine import ask, play, view
from tutor.engine.cards import codes
from tutor.engine.notation import read_card
from tutor.puzzles.answers import analyse
from tutor.puzzles.check import prove
from tutor.puzzles.files import graded_path, listings, retired
from tutor.puzzles.ideas import idea_of
from tutor.puzzles.puzzle_task import explanation
from tutor.store import attempts, profiles, schedule
from tutor.store.attempts import Result
from tutor.store.store import Store

DAY = 86_400


@pytest.fixture
def learner():
    store = Store.in_memory()
    yield profiles.current(store)
    store.close()


def result(name="p", solved=True, rating=800, theme="remarriage", hints=0):
    return Result(name, "bezique", "declare", (theme,), rating, solved, hints)


def settle(sitting, asked, solved):
    done = start_puzzle(asked).reveal()
    return sitting.record(replace(done, missed=not solved))


def test_the_first_rating_change_is_glickos(learner):
    # q = ln 10 / 400; the new variance is 1 / (1/200² + q²/4) = 30044; the gain q × 30044 / 2.
    assert attempts.record(learner, result()) == pytest.approx((800, 886.5), abs=0.1)


def test_a_hint_halves_the_credit_and_a_second_try_moves_nothing(learner):
    assert attempts.record(learner, result(hints=1)) == (800, 800)
    assert attempts.record(learner, result(solved=False)) == (800, 800)
    assert attempts.standings(learner)["remarriage"][2:] == (2, 1)


def test_next_follows_the_rating(learner):
    def mean_rating():
        sitting = Practice(learner, seed=1)
        return sum(sitting.next().rating for _ in range(20)) / 20

    low = mean_rating()
    for number in range(40):
        attempts.record(learner, result(f"p{number}", rating=1500))
    assert mean_rating() > low + 300


def test_next_puzzle_starts_gently_and_four_in_ten_are_traps(learner):
    sitting = Practice(learner, reviews=True, seed=1)
    served = [sitting.next() for _ in range(30)]
    assert served[0].kind == "declare"
    assert all(each.proof in ("rules", "exact") for each in served[:8])
    assert all(len(each.seen.hand) <= 4 for each in served[:8] if each.kind == "play")
    asked = [each for each in served if each.kind == "declare"]
    assert len(asked) == 12 and all("traps" in each.themes for each in asked)
    assert len({idea_of(each).case for each in asked}) >= 10


def test_next_puzzle_keeps_the_same_thought_well_apart(learner):
    queue = Practice(learner, reviews=True, seed=3)
    served = [listings()[queue.next().id] for _ in range(40)]
    thoughts = [variety_of(each).thought for each in served]
    assert all(thoughts[at] not in thoughts[at - 8 : at] for at in range(NEWCOMER, 40))
    assert all(not each.load().playouts for each in served[4::10])


def test_a_wish_is_kept_to_and_nothing_is_repeated(learner):
    wish = PuzzleFilter("briscan", "declare", "runs")
    sitting = Practice(learner, wish, seed=1)
    served = [sitting.next() for _ in wish.matches()]
    assert len({each.id for each in served}) == len(served) > 3
    assert all(each.state.rules.id == "briscan" and "runs" in each.themes for each in served)
    assert sitting.mining_job()
    mined = sitting.next()
    assert mined.id not in listings() and "runs" in mined.themes and explanation(mined)
    prove(mined)


def test_a_missed_theme_comes_back_at_growing_gaps(learner):
    schedule.note(learner, result(), now=0)
    assert schedule.due(learner, 999 * DAY) == []
    schedule.note(learner, result(solved=False), now=0)
    assert schedule.due(learner, 599) == []
    assert schedule.due(learner, 600) == [("bezique", "remarriage")]
    now, gaps = 600, []
    for _ in range(4):
        schedule.note(learner, result(), now=now)
        gaps.append(next(days for days in range(366) if schedule.due(learner, now + days * DAY)))
        now += gaps[-1] * DAY
    assert gaps == sorted(set(gaps)) and gaps[0] >= 1
    schedule.note(learner, result(solved=False), now=now)
    assert schedule.due(learner, now + 600)


def test_a_due_theme_is_put_off_even_by_a_puzzle_that_has_it_second(learner):
    schedule.note(learner, result(solved=False), now=0)
    schedule.note(learner, result()._replace(themes=("scores", "remarriage")), now=600)
    assert schedule.due(learner, 601) == []


def test_a_review_brings_a_fresh_position_of_the_missed_theme(learner, monkeypatch):
    sitting = queue_for(learner, "remarriage")
    missed = sitting.next()
    settle(sitting, missed, solved=False)
    assert DueThemes(learner).next() is None
    later = time.time() + 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert missed.themes[0] in queue_for(learner, "next").next().themes
    review = DueThemes(learner)
    again = review.next()
    assert again.id != missed.id and missed.themes[0] in again.themes
    settle(review, again, solved=True)
    assert review.next() is None


@pytest.mark.parametrize("card", ["{}", "[1]", '{"card_id": 1, "state": 9}', "null"])
def test_a_damaged_card_starts_afresh(learner, card):
    with learner.transaction() as db:
        db.execute(
            "INSERT INTO schedule VALUES (?, 'bezique/remarriage', ?, 0)", (learner.id, card)
        )
        db.execute("INSERT INTO schedule VALUES (?, 'nonsense', '{}', 0)", (learner.id,))
    sitting = DueThemes(learner)
    settle(sitting, puzzle(REMARRY), solved=True)
    assert sitting.next() is None and schedule.due_count(learner) == 0


def test_the_path_resumes_with_what_is_unsolved(learner):
    first, second, third = graded_path()[0].puzzles[:3]
    sitting = GradedPath(learner)
    for name, solved in ((first, True), (second, False)):
        asked = sitting.next()
        assert asked.id == name
        settle(sitting, asked, solved)
    resumed = GradedPath(learner)
    assert [resumed.next().id, resumed.next().id] == [second, third]
    assert resumed.title.startswith("Path 3 of 60")


def test_each_day_has_its_own_puzzle():
    days = [date(2030, 1, 1) + timedelta(days) for days in range(100)]
    assert len({puzzle_of_the_day(day).id for day in days}) == 100
    assert puzzle_of_the_day(days[0]) == puzzle_of_the_day(days[0])
    assert not any(puzzle_of_the_day(day).load().twin for day in days)


def test_a_blunder_becomes_a_puzzle_once_and_good_play_does_not(learner):
    start = puzzle(DRAW).state._replace(buried=(), gone=puzzle(DRAW).state.buried)
    good = review_deal(start, [play(read_card("AH"))], 0)
    assert own_puzzles.keep_blunders(learner, good) == []
    bad = review_deal(start, [play(read_card("10S"))], 0)
    (name,) = own_puzzles.keep_blunders(learner, bad)
    assert own_puzzles.keep_blunders(learner, bad) == [name]
    (kept,) = own_puzzles.own_puzzles(learner)
    assert kept.id == name and codes(analyse(kept.seen).accepted[0].cards) == "AH"


def test_a_blunder_with_cards_hidden_keeps_them_hidden(learner):
    """Any trump would win the trick for double bezique, and a bezique jack is thrown instead."""
    text = 'id="x"\nquestion="play"\nturn_up="9H"\nstock=47\ntrick="8C"\n'
    start = puzzle(text + 'south.hand="QS QS JD JD 8H 9H 7C 8D"').state
    jack = (read_card("JD"),)
    assert own_puzzles.keep_blunders(learner, review_deal(start, [play(*jack)], 0))
    (kept,) = own_puzzles.own_puzzles(learner)
    assert kept.position.given == {0} and not kept.position.stock_given
    assert codes(kept.seen.hand) == codes(view(start).hand)
    assert start_puzzle(kept).answer(jack).stage == "refuted"


def test_a_question_for_the_referee_is_kept_with_its_house_rules(learner):
    text = REMARRY.replace("KS QS JD 8H 9C 8C 7D", "QS 10S 10H 10C 10D 8C 7D")
    state = puzzle("options.four_tens = 80\n" + text, action="declare 10S 10H 10C 10D").state
    name = own_puzzles.keep_question(learner, state, "declare 10S 10H 10C 10D")
    attempts.keep_puzzle(learner, "damaged", "blunder", "not TOML")
    (kept,) = own_puzzles.own_puzzles(learner)
    assert kept.id == name and ask(kept.state, kept.action).points == 80


def test_an_attempt_and_a_review_outlive_their_puzzle_and_its_theme(learner):
    name = next(name for name, (_, theme) in retired().items() if theme == "play-to-score")
    missed = result(name, solved=False, theme="play-to-score")
    attempts.record(learner, missed)
    schedule.note(learner, missed, now=0)
    assert queue_for(learner, "play-to-score").next().id in listings()
    assert DueThemes(learner).next() is None and schedule.due_count(learner) == 0
