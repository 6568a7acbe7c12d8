"""What answers lead to, and what is remembered, with no interface."""

import random

import pytest

from tutor.activities.lessons.run import LessonRun
from tutor.activities.lessons.summary import summary
from tutor.engine.notation import read_cards
from tutor.exercises.lessons.catalogue import find_lesson
from tutor.exercises.lessons.reading import load_lesson
from tutor.progress import lessons, profiles
from tutor.progress.store import Store


@pytest.fixture
def profile():
    return profiles.current(Store.in_memory())


def at(profile, lesson, step):
    run = LessonRun(find_lesson(lesson), profile)
    while run.step.id != step:
        run.forward()
    return run


def say(run, answer):
    faces = read_cards(answer)
    run.answer(tuple(card for card in run.scene().hand if card % 32 in faces))
    return run.feedback.text


def take(run):
    while not run.over:
        while not run.done:
            run.answer(run.task.solution())
        run.forward()
    return run


def test_each_wrong_card_gets_its_own_reason(profile):
    run = at(profile, "tricks", "all-together")
    assert "A♠ is not of the suit led (hearts)" in say(run, "AS")
    assert "K♥ ranks above Q♥" in say(run, "QH")
    assert "the K♥ played first wins" in say(run, "KH")
    assert "The answer:** 10♥" in run.feedback.text
    assert run.scene().marked == read_cards("10H")


@pytest.mark.parametrize(
    ("hints", "misses", "credit"), [(0, 0, 1), (1, 0, 0.5), (0, 1, 0.5), (2, 0, 0)]
)
def test_help_costs_credit(profile, hints, misses, credit):
    run = at(profile, "tricks", "a-trick")
    for _ in range(hints):
        run.hint()
    for _ in range(misses):
        say(run, "KD")
    say(run, "10D")
    assert lessons.load(profile).credits["tricks", "a-trick"] == credit


def test_a_wrong_total_is_told_what_it_missed(profile):
    run = at(profile, "brisques", "count-them")
    assert run.scene().options == ("10 points", "20 points", "30 points", "40 points")
    run.answer("10 points")
    assert "Did you miss 10♥ 10♦?" in run.feedback.text
    run.answer("30 points")
    assert run.done


def test_a_move_that_loses_the_goal_is_played_out_and_taken_back(profile):
    run = at(profile, "counting-cards", "trumps-first")
    hand = run.scene().hand
    assert "North plays 9♥. 9♥ wins: hearts are trumps" in say(run, "AS")
    assert run.scene().hand == hand
    assert "You win the trick" in say(run, "KH")
    assert "Toward the goal: 10 of 20 points" in say(run, "AS")
    assert "That makes 20 points" in say(run, "10S")


def test_a_skipped_question_leaves_the_lesson_unfinished(profile):
    run = take(at(profile, "trumps", "trump-it"))
    assert "Small but mighty" in run.closing_words()
    assert summary(profile).lesson == "trumps"
    run.again()
    assert run.step.id == "small-but-mighty"
    take(run)
    assert summary(profile).lesson == "dealing"


def test_mastery_grows_by_skill(profile):
    assert summary(profile) == ("tricks", "What is a trick?", False, ())
    for name in ("tricks", "trumps", "dealing"):
        take(LessonRun(find_lesson(name), profile))
    mastery = dict(summary(profile).skills)
    assert 0.7 < mastery["Tricks"] < 1
    assert mastery["Declaring"] == 0


def test_the_quick_path_leads_on_to_playing_well(profile):
    take(LessonRun(find_lesson("quick-path"), profile))
    assert summary(profile).lesson == "keep-and-throw"


def test_progress_survives_editing_and_is_kept_apart_from_ours(profile, tmp_path):
    def run_of(*steps):
        block = '```toml\ntask = "winner"\ncards = "AS KS"\n```'
        path = tmp_path / "tricks.md"
        path.write_text("# Mine\n" + "".join(f"## {step}\n{block}\n" for step in steps))
        return LessonRun(load_lesson(path), profile)

    run = run_of("One", "Two", "Three")
    for _ in range(2):
        say(run, "AS")
        run.forward()
    assert run_of("Two", "Three", "One").step.id == "three"
    assert run_of("One", "New", "Three").step.id == "new"
    assert not summary(profile).started


def test_a_test_gives_one_try_and_new_cards(profile):
    def hands(seed):
        run = LessonRun(find_lesson("final-test"), profile, random.Random(seed))
        run.forward()
        first = run.scene().hand
        assert not run.can_hint
        run.answer(run.task.solution()[::-1])
        assert run.done
        assert [lesson.id for lesson in take(run).missed()] == ["tricks"]
        return first

    assert hands(1) != hands(2)
