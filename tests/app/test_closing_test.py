"""The short course's closing test: what it may ask, what a miss leads to, and when it is done."""

import random

import pytest

from tests.app.learning import new_learner, send
from tutor.app.home import Home
from tutor.app.lessons.course_progress import is_finished
from tutor.app.lessons.player import LessonActivity
from tutor.app.routes import open_route
from tutor.games import load_game
from tutor.lessons.check import outcomes_of
from tutor.lessons.outline import outlines
from tutor.lessons.parser import find_lesson
from tutor.lessons.random_questions import draw_question
from tutor.store import lessons

TEST = "tonight-ready"


def begun(learner, seed=0):
    test = LessonActivity(learner, find_lesson(TEST), random.Random(seed))
    send(test, "next")
    return test


def miss(test):
    task = test.session.task
    return send(test, next(each for each in task.answers() if task.judge(each).result == "wrong"))


def sit(test, missing=()):
    """The questions with these numbers are missed once."""
    while not test.session.over:
        if test.session.index in missing:
            miss(test)
            send(test, "another")
        send(test, test.session.task.solution())
        scene = send(test, "next")
    return scene


def is_done(learner):
    return is_finished(lessons.load(learner.profile), outlines()[TEST])


def test_it_asks_only_about_rules_that_the_course_has_taught():
    taught = {key for id, each in outlines().items() if "tonight" in id for key in each.teaches}
    rules, rng = load_game().rules, random.Random(1)
    for step in find_lesson(TEST).steps[1:]:
        used = {step.draw.about}
        for _ in range(8):
            _, task = draw_question(rules, step.draw.about, rng)
            used.update(*(outcome.rules for _, _, outcome in outcomes_of(task)))
        assert used & load_game().entries.keys() <= taught, step.id


@pytest.mark.parametrize("number", range(1, 13))
def test_a_miss_gets_one_screen_with_the_rule_and_then_new_cards(number):
    test = begun(new_learner(), number)
    while test.session.index < number:
        send(test, "skip")
    for _ in range(2):
        before, told = test.scene(), miss(test)
        assert load_game().entries[test.session.step.draw.about].text in told.prompt
        assert [option.id for option in told.options] == ["another"]
        fresh = send(test, "another")
        assert fresh.number == before.number and not fresh.done
        assert (fresh.text, fresh.table, fresh.rows) != (before.text, before.table, before.rows)
    assert send(test, test.session.task.solution()).options[0].id == "next"
    assert test.session.credits[test.session.step.id] < 1


def test_a_failed_test_is_not_done_and_sends_nobody_to_another_course():
    learner = new_learner()
    test = begun(learner)
    end = sit(test, missing=(1, 5, 12))
    assert "9 of 12" in end.text and not is_done(learner)
    assert [each.id for each in end.options] == ["again", "play:bezique", "crib:bezique", "leave"]
    assert open_route(learner, f"lesson:{TEST}").scene().number == 1
    send(test, "again")
    send(test, "next")
    end = sit(test, missing=(2, 3))
    assert "10 of 12" in end.text and is_done(learner)
    assert end.options[0].id == "play:bezique"


def test_a_failed_test_ends_the_day_and_stays_on_offer():
    learner = new_learner()
    test = begun(learner)
    assert Home(learner).scene().options[0].id == f"lesson:{TEST}"
    sit(test, missing=(1, 5, 12))
    offered = [each.id for each in Home(learner).scene().options]
    assert offered[:2] == ["today:more", f"lesson:{TEST}"]


def test_a_test_that_was_done_stays_done():
    learner = new_learner()
    lessons.finish(learner.profile, TEST)
    sit(begun(learner), missing=range(13))
    assert is_done(learner)
