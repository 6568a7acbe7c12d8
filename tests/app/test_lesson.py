"""What answers lead to, and what is remembered, with no interface."""

import random
import re

import pytest

from tests.app.learning import new_learner, pick, play_out, send, settled, work
from tutor.app.lessons.course_progress import lessons_done, next_lesson
from tutor.app.lessons.player import LessonActivity, closing_words, missed
from tutor.app.routes import open_route
from tutor.app.scene import Choose, Fill, Pick, Resume
from tutor.app.today.record import Record
from tutor.engine.notation import read_cards
from tutor.lessons.outline import outlines
from tutor.lessons.parser import find_lesson, load_lesson
from tutor.lessons.table_tasks import DealTask
from tutor.store import lessons
from tutor.work import Cancelled


@pytest.fixture
def learner():
    return new_learner()


def at(learner, name, step):
    lesson = open_route(learner, f"lesson:{name}")
    while lesson.session.step.id != step:
        send(lesson, "skip")
    return lesson


def say(lesson, cards):
    return pick(lesson, cards).prompt


def marked(scene):
    return tuple(card.id for card in scene.pickable if card.marked)


def take(lesson):
    run = lesson.session
    while not run.over:
        if run.done:
            send(lesson, "skip")
        elif isinstance(run.task, DealTask):
            play_out(lesson)
        else:
            assert send(lesson, run.task.solution()).tone != "bad"
    return lesson


def written(learner, tmp_path, block):
    path = tmp_path / "mine.md"
    path.write_text(f"# Mine\n## Only\n```toml\n{block}\n```\n", "utf-8")
    return open_route(learner, f"file:{path}")


def test_each_wrong_card_gets_its_own_reason(learner):
    lesson = at(learner, "tricks", "all-together")
    assert "A♠ is not of the suit led (hearts)" in say(lesson, "AS")
    assert "K♥ ranks above Q♥" in say(lesson, "QH")
    assert "the K♥ played first wins" in say(lesson, "KH")
    assert "The answer:** 10♥" in lesson.scene().prompt
    assert marked(lesson.scene()) == read_cards("10H")


@pytest.mark.parametrize(
    ("hints", "misses", "credit"), [(0, 0, 1), (1, 0, 0.5), (0, 1, 0.5), (2, 0, 0)]
)
def test_help_costs_credit(learner, hints, misses, credit):
    lesson = at(learner, "tricks", "a-trick")
    for _ in range(hints):
        send(lesson, "hint")
    for _ in range(misses):
        say(lesson, "KD")
    say(lesson, "10D")
    assert lessons.load(learner.profile).credits["tricks", "a-trick"] == credit


def test_a_wrong_total_is_told_what_it_missed(learner):
    lesson = at(learner, "brisques", "count-them")
    offered = [(each.id, each.label) for each in lesson.scene().options]
    assert offered == [(total, f"{total} points") for total in ("10", "20", "30", "40")]
    assert "Did you miss 10♥ 10♦?" in send(lesson, "10").prompt
    assert send(lesson, "30").done


def test_a_move_that_loses_the_goal_is_played_out_and_taken_back(learner):
    lesson = at(learner, "counting-cards", "trumps-first")
    hand = lesson.scene().pickable
    assert "North plays 9♥. 9♥ wins: hearts are trumps" in say(lesson, "AS")
    assert lesson.scene().pickable == hand
    assert "You win the trick" in say(lesson, "KH")
    assert "Toward the goal: 10 of 20 points" in say(lesson, "AS")
    assert "That makes 20 points" in say(lesson, "10S")


def test_a_search_is_a_job_that_can_be_stopped_and_is_dropped_with_its_step(learner):
    def stop(fraction):
        raise Cancelled

    lesson = LessonActivity(learner, load_lesson(outlines()["counting-cards"].path))
    while lesson.session.step.id != "trumps-first":
        lesson.send(Choose("skip"))
    scene = lesson.send(Pick((lesson.scene().pickable[0].id,)))
    assert scene.work.id == "judging" and not scene.prompt
    with pytest.raises(Cancelled):
        work(lesson, stop)
    job = lesson.job
    lesson.send(Choose("skip"))
    assert not lesson.finish(job, job.run(lambda _: None)).prompt


DECLARE = 'task = "declare"\nturn_up = "9H"\nphase = "declare"\nsouth.hand = "{}"\n'


def test_one_card_of_a_marriage_declares_it_as_in_a_game(learner, tmp_path):
    lesson = written(learner, tmp_path, DECLARE.format("KS QS 8H 9C 8C JC 7D"))
    assert pick(lesson, "9C").tone == "bad"
    assert "Right.** K♠ Q♠: marriage" in say(lesson, "KS")


def test_one_card_never_chooses_among_several_declarations(learner, tmp_path):
    lesson = written(learner, tmp_path, DECLARE.format("KS QS KH KC KD JC 7D"))
    assert "does not say which" in say(lesson, "KS")
    assert "Right." in say(lesson, "KH")
    assert lesson.session.credits == {"only": 1}


def test_a_teachers_remarks_meet_the_answer_however_it_is_given(learner, tmp_path):
    remarks = 'wrong = {"KS QS" = "Too small.", nothing = "Look again.", KH = "And?"}'
    lesson = written(learner, tmp_path, DECLARE.format("KS QS KH QH 8C JC 7D") + remarks)
    assert "Too small." in say(lesson, "QS")
    assert "Look again." in send(lesson, "pass").prompt
    assert "And?" in say(lesson, "KH")


def test_a_teachers_choices_may_be_worded_like_our_own(learner, tmp_path):
    block = (
        'task = "choice"\nanswer = "Skip it for now"\nwrong = {next = "No.", hint = "Nor that."}'
    )
    lesson = written(learner, tmp_path, block)
    assert [each.id for each in lesson.scene().options] == ["a", "b", "c"]
    assert "Nor that." in send(lesson, "a").prompt
    assert send(lesson, "c").tone == "good" and lesson.session.credits == {"only": 0.5}


def test_a_deal_is_the_real_game_and_counts_only_once_it_is_over(learner):
    lesson = at(learner, "brisques", "your-first-tricks")
    assert lesson.send(Choose("play")).effects[0].kind == "open"
    assert lesson.child.scene().kind == "play.game"
    scene = lesson.send(Resume())
    assert "unfinished" in scene.prompt and not scene.done


def test_every_scene_of_every_lesson_is_plain_data(learner):
    for name in outlines():
        lesson = open_route(learner, f"lesson:{name}")
        settled(lesson, lesson.scene())
        text = take(lesson).scene().text
        assert "Lesson done" in text or re.search(r"You got (\d+) of \1", text), name


def test_a_skipped_question_leaves_the_lesson_unfinished(learner):
    lesson = take(at(learner, "trumps", "trump-it"))
    assert "Small but mighty" in closing_words(lesson.session)
    assert next_lesson(Record(learner.profile)).id == "trumps"
    send(lesson, "again")
    assert lesson.session.step.id == "small-but-mighty"
    take(lesson)
    assert next_lesson(Record(learner.profile)).id == "dealing"


def first_tries(learner, skill):
    return [answer.right for answer in Record(learner.profile).answers[skill]]


def test_a_lesson_counts_first_tries(learner):
    assert "Right first time: 6 of 6" in take(open_route(learner, "lesson:tricks")).scene().text
    assert first_tries(learner, "tricks") == [True] * 6


@pytest.mark.parametrize("reopened", [False, True])
def test_an_answer_that_was_shown_earns_nothing_on_coming_back(learner, reopened):
    lesson = at(learner, "tricks", "a-trick")
    for tool in ("hint", "hint", "previous", "skip"):
        send(lesson, tool)
    say(at(learner, "tricks", "a-trick") if reopened else lesson, "10D")
    assert lessons.load(learner.profile).credits["tricks", "a-trick"] == 0


def test_taking_a_finished_lesson_again_can_earn_full_credit(learner):
    lesson = open_route(learner, "lesson:trumps")
    for tool in ("next", "hint"):
        send(lesson, tool)
    take(lesson)
    assert first_tries(learner, "trumps") == [False, True, True, True, True]
    send(lesson, "again")
    take(lesson)
    assert first_tries(learner, "trumps") == [True] * 5


@pytest.mark.parametrize("way", ["later", "skip"])
def test_a_skipped_deal_leaves_its_lesson_unfinished(learner, way):
    lesson = open_route(learner, "lesson:brisques")
    while lesson.session.step.kind != "deal":
        send(lesson, "next" if lesson.session.done else lesson.session.task.solution())
    assert "Still to do in this lesson: Your first tricks" in send(lesson, way).text
    assert lessons_done(lessons.load(learner.profile)) == 0


def test_a_lesson_is_finished_everywhere_at_its_last_answer(learner):
    lesson = open_route(learner, "lesson:trumps")
    while not (lesson.session.step.id == "let-it-go" and lesson.session.done):
        send(lesson, "next" if lesson.session.done else lesson.session.task.solution())
    assert open_route(learner, "lessons:learn").scene().options[1].detail == "done"
    assert "1 lesson" in open_route(learner, "profiles").scene().options[0].detail


def test_four_tens_are_refused_with_a_word_on_other_tables(learner, tmp_path):
    assert "Tables differ" in send(at(learner, "fours", "four-tens"), "yes").prompt
    lesson = written(learner, tmp_path, DECLARE.format("10S 10H 10C 10D KS QS 7D"))
    assert "Tables differ" in say(lesson, "10S 10H 10C 10D")
    assert "Tables differ" not in say(lesson, "KS 7D")


def test_the_short_course_runs_through_and_leads_on_to_playing_well(learner):
    names = [name for name in outlines() if name.startswith("tonight")]
    for name, following in zip(names, [*names[1:], "keep-and-throw"], strict=True):
        take(open_route(learner, f"lesson:{name}"))
        assert next_lesson(Record(learner.profile)).id == following


def test_the_course_list_follows_the_learners_progress(learner):
    listing = open_route(learner, "lessons")
    take(open_route(learner, "lesson:tricks"))
    scene = settled(listing, listing.send(Resume()))
    assert (scene.options[0].detail, scene.suggested) == ("done", 1)
    assert "briscan-runs" in [e.id for e in listing.send(Fill("course", "ancestors")).options]
    assert listing.send(Choose("briscan-runs")).effects[0][:2] == ("go", "lesson:briscan-runs")


def test_progress_survives_editing_and_is_kept_apart_from_ours(learner, tmp_path):
    def lesson_of(*steps):
        block = '```toml\ntask = "winner"\ncards = "AS KS"\n```'
        path = tmp_path / "tricks.md"
        path.write_text("# Mine\n" + "".join(f"## {step}\n{block}\n" for step in steps))
        return LessonActivity(learner, load_lesson(path))

    lesson = lesson_of("One", "Two", "Three")
    for _ in range(2):
        say(lesson, "AS")
        send(lesson, "next")
    assert lesson_of("Two", "Three", "One").session.step.id == "three"
    assert lesson_of("One", "New", "Three").session.step.id == "new"
    assert not first_tries(learner, "tricks")


def test_a_test_gives_one_try_and_new_cards(learner):
    def hands(seed):
        lesson = LessonActivity(learner, find_lesson("final-test"), random.Random(seed))
        first = send(lesson, "next")
        assert "hint" not in [tool.id for tool in first.tools]
        assert send(lesson, lesson.session.task.solution()[::-1]).done
        assert [each.id for each in missed(take(lesson).session)] == ["tricks"]
        return first.pickable

    assert hands(1) != hands(2)
