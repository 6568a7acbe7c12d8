"""One record of skills, and the round that is chosen from it."""

import time

import pytest

from tests.app.learning import new_learner, send, settled
from tests.app.test_lesson import take
from tutor.app.home import Home
from tutor.app.routes import open_route
from tutor.app.scene import Back
from tutor.app.today import plan
from tutor.app.today.record import LATEST_ATTEMPTS, Record
from tutor.coach.ideas import ENDING, IDEAS
from tutor.engine.notation import read_cards
from tutor.games import load_game
from tutor.lessons.outline import courses, outlines
from tutor.lessons.random_questions import subjects
from tutor.lessons.skills import retired_lessons, skill_names, skills, skills_by_theme
from tutor.puzzles.files import listings
from tutor.puzzles.themes import themes
from tutor.store import attempts, lessons, marks, rounds
from tutor.store.marks import DealMarks
from tutor.store.rounds import Round

DAY = 86400


@pytest.fixture
def learner():
    return new_learner()


def solve(learner, theme, results, when=None):
    for solved in results:
        name = f"p{attempts.standings(learner.profile)['all'].tried}"
        result = attempts.Result(name, "bezique", "play", (theme,), 0, bool(solved))
        attempts.record(learner.profile, result, when)


def know_the_rules(learner):
    lessons.finish(learner.profile, "quick-path")


def test_the_path_names_only_what_exists():
    stocked = {t for each in listings().values() if each.game == "bezique" for t in each.themes}
    for skill in skills().values():
        assert skill.id in outlines() and len(read_cards(skill.cards)) in (2, 3)
        assert set(skill.rules) <= set(subjects(load_game().rules))
        assert set(skill.themes) <= set(themes())
        assert skill.drilled == bool(skill.rules or stocked & set(skill.themes)), skill.id
    assert {*IDEAS, ENDING} <= set(skills_by_theme())
    for retired in retired_lessons().values():
        assert {*retired.taught, *retired.questions.values()} <= set(skills())


def test_the_short_course_credits_the_path(learner):
    take(open_route(learner, f"lesson:{courses()[0].lessons[0].id}"))
    assert "tricks" in Record(learner.profile).taught
    listed = open_route(learner, "lessons:learn").scene()
    assert listed.lessons[0].finished and listed.suggested == 1


def test_the_full_course_credits_the_short_one(learner):
    lessons.finish(learner.profile, "tricks")
    listed = open_route(learner, "lessons:tonight").scene()
    assert [each.finished for each in listed.lessons] == [True, False, False, False, False]


def test_a_test_credits_the_skill_of_each_question(learner):
    take(open_route(learner, "lesson:final-test"))
    answered = {name for name, answers in Record(learner.profile).answers.items() if answers}
    assert answered == {name for name, skill in skills().items() if skill.rules}
    assert skill_names()["card_points"] == "brisques"


@pytest.mark.parametrize(
    ("results", "level"),
    [
        ((), "new"),
        ((1, 1), "learning"),
        ((1, 0, 1, 1), "solid"),
        ((1, 1, 1, 0, 0), "solid"),
        ((1, 1, 1, 0, 1, 0, 0), "learning"),
    ],
)
def test_puzzles_make_a_skill_solid_and_one_miss_does_not_undo_it(learner, results, level):
    solve(learner, "ten-home", results)
    assert Record(learner.profile).level("tens-home") == level


def test_a_skill_is_not_forgotten_under_many_other_puzzles(learner):
    solve(learner, "ten-home", (1, 1, 1))
    solve(learner, "seven", [1] * LATEST_ATTEMPTS)
    assert Record(learner.profile).solid == {"tens-home", "seven"}


def test_deals_credit_what_they_show_and_bring_up_what_they_cost(learner):
    know_the_rules(learner)
    for name in "abc":
        marks.save(learner.profile, DealMarks(name, 80, 30, 0, {"spend-a-trump": 25}))
    record = Record(learner.profile)
    assert "tens-home" in record.solid
    assert not {"spending-trumps", "double-bezique"} & record.solid
    assert plan.choose_idea(record) == (skills()["spending-trumps"], "costly")
    assert "75" in Home(learner).scene().today.about


def test_puzzles_alone_end_start_here(learner):
    assert Home(learner).scene().options[0].id == "start"
    solve(learner, "seven", [1])
    assert Home(learner).scene().options[0].id == "today"


def test_a_link_to_a_retired_lesson_opens_its_heir(learner):
    assert open_route(learner, "lesson:quick-path").route == "lesson:tonight-scoring"
    assert open_route(learner, "lessons:quick").route == "lessons:tonight"


def test_a_round_resumes_on_its_day_and_is_dropped_on_the_next(learner, monkeypatch):
    know_the_rules(learner)
    rounds.save(learner.profile, Round(time.time(), "tens-home", "next", ("drill",) * 2))
    drill = open_route(learner, "today")
    assert settled(drill, drill.scene()).dialog.title == skills()["tens-home"].title
    drill.send(Back())
    send(drill, "answer")
    assert open_route(learner, "today").scene().subtitle == "2 of 2"
    tomorrow = time.time() + DAY
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert {line.state for line in Home(learner).scene().today.lines} == {"next", "later"}


def test_skipping_everything_still_ends_the_round_and_more_is_only_offered(learner):
    know_the_rules(learner)
    for _ in range(6):
        if (part := open_route(learner, "today")).scene().kind == "progress":
            break
        for _ in range(10):
            if any(each.kind == "leave" for each in send(part, "skip").effects):
                break
    assert [each.finished for each in rounds.latest(learner.profile, 9)] == [True]
    assert Home(learner).scene().options[0].id == "today:more"
    open_route(learner, "today:more")
    first, second = rounds.latest(learner.profile, 9)
    assert first.skill != second.skill


def test_an_own_blunder_and_then_twins_come_into_a_round(learner):
    know_the_rules(learner)
    text = listings()[next(n for n, e in listings().items() if "seven" in e.themes)].entry.text
    attempts.keep_puzzle(learner.profile, "my-1", "blunder", text)
    assert open_route(learner, "today").attempt.task.puzzle.id == "my-1"
    rounds.save(learner.profile, Round(time.time(), "reading-cards", "shaky", ("drill",) * 3))
    assert open_route(learner, "today").attempt.task.puzzle.twin


def test_a_round_that_an_import_has_spoilt_is_passed_over(learner):
    know_the_rules(learner)
    now = time.time()
    for spoilt in (Round(now, "what?", "next", ("play",)), Round(now, "tricks", "?", ("x",), -4)):
        rounds.save(learner.profile, spoilt)
        assert Home(learner).scene().today.title == skills()["keep-and-throw"].title
    rounds.save(learner.profile, Round(now, "tricks", "?", ("play",)))
    assert Home(learner).scene().today


def test_days_practised_are_counted_once_each(learner):
    now = time.time()
    for back in (0, 0, 2, 30, -9):
        solve(learner, "seven", [1], now - back * DAY)
    scene = open_route(learner, "progress").scene()
    assert [day.practised for day in scene.trend.week] == [0, 0, 0, 0, 1, 0, 1]
    assert scene.subtitle.startswith("3 ")


def test_opening_today_is_not_practice_until_something_is_done(learner):
    open_route(learner, "today").scene()
    assert rounds.days_practised(learner.profile) == set()
    (opened,) = rounds.latest(learner.profile, 5)
    rounds.save(learner.profile, opened._replace(done=1))
    assert rounds.days_practised(learner.profile) == {opened.day}
