"""What the bundled courses promise."""

import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tutor.games import all_games, lineage, load_game
from tutor.lessons.check import check_lessons, outcomes_of
from tutor.lessons.outline import courses, outlines
from tutor.lessons.parser import find_lesson, markdown
from tutor.lessons.random_questions import draw_question, subjects
from tutor.lessons.skills import retired_lessons
from tutor.lessons.table_tasks import DealTask

WORDS_A_MINUTE, SECONDS_A_MOVE = 150, 20


def course(name):
    return [find_lesson(e.id) for each in courses() if each.id == name for e in each.lessons]


def every_lesson():
    return list(map(find_lesson, outlines()))


def minutes(lesson):
    """A slow reader's time for a lesson, without any deal that ends it."""
    words = sum(len(f"{step.text} {step.after}".split()) for step in lesson.steps)
    moves = sum(len({id(task) for task, _, _ in outcomes_of(s.task)}) for s in lesson.steps)
    return words / WORDS_A_MINUTE + moves * SECONDS_A_MOVE / 60


def test_the_checker_finds_nothing_wrong():
    count, problems = check_lessons()
    assert not problems, "\n".join(map(str, problems))
    assert count == len(outlines()) >= 30


def test_every_rule_of_family_bezique_is_taught_and_exercised():
    """A rule is exercised if the engine uses it to judge an answer, or a question names it."""
    rules = {key for key, entry in load_game("bezique").entries.items() if entry.present}
    lessons = course("learn")
    assert not rules - {key for lesson in lessons for key in lesson.teaches}
    exercised = set()
    for step in (step for lesson in lessons for step in lesson.steps if step.task.graded):
        exercised.update(step.rules, *(outcome.rules for _, _, outcome in outcomes_of(step.task)))
    assert not rules - exercised


def test_no_score_is_typed_into_the_words():
    tens = r"(?:ten|twenty|thirty|forty|fifty|sixty|eighty|hundred|thousand) points"
    for lesson in every_lesson():
        tokens = markdown().parse(lesson.source)
        words = [token.content for token in tokens if token.type == "inline"]
        for step in lesson.steps:
            words += [step.block.table.get("hint", ""), *step.block.table.get("wrong", {}).values()]
        text = re.sub(r"\{[^}]*\}|\b(?:10|[789])[♠♥♣♦]|A 10 K Q J|\]\(\S*\)", "", " ".join(words))
        text = re.sub(r"\b(?:in|of|to) (?:1[78]|20)\d\d\b", "", text)
        assert not re.findall(rf".{{0,20}}(?:\d|{tens}).{{0,20}}", text), lesson.id


def skill_named(lesson, step):
    if step.draw:
        return step.draw.about
    return (step.skill or lesson.id) if step.task.graded else ""


def test_the_quick_scan_agrees_with_the_full_reading():
    for outline in outlines().values():
        lesson = find_lesson(outline.id)
        for key in ("id", "title", "summary", "game", "teaches"):
            assert getattr(outline, key) == getattr(lesson, key)
        assert list(outline.steps) == [
            (step.id, skill_named(lesson, step), step.title) for step in lesson.steps
        ]


def test_home_reads_no_lesson_and_no_puzzle():
    code = (
        "import sys; from tutor.app.home import Home, Learner;"
        "from tutor.store import lessons, store;"
        "me = Learner(store.Store.in_memory()); lessons.finish(me.profile, 'tricks');"
        "print(Home(me).scene().today.title,"
        " {'markdown_it', 'numpy', 'tutor.lessons.parser', 'tutor.games', 'tutor.puzzles.files'}"
        " & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "Trumps set()\n"


def test_released_ids_are_kept():
    """Progress refers to them. To reword a heading, give its step the old id."""
    today = {f"{lesson.id}/{step}" for lesson in outlines().values() for step in lesson.step_ids}
    lines = Path(__file__).with_name("released_ids.txt").read_text("utf-8").splitlines()
    released = {f"{name}/{step}" for name, *steps in map(str.split, lines) for step in steps}
    assert released
    assert {each.partition("/")[0] for each in released - today} == set(retired_lessons())


def test_lessons_are_short_and_the_learner_plays_early():
    assert not [each.id for each in every_lesson() if minutes(each) > 5.5]
    learn = course("learn")
    deals = [i for i, each in enumerate(learn) if isinstance(each.steps[-1].task, DealTask)]
    assert deals[0] < 5
    assert len(learn[deals[1]].steps[-1].task.start.stock) == 47
    assert sum(map(minutes, learn[: deals[1]])) < 30


def test_each_ancestor_has_two_lessons_that_end_in_a_deal_of_it():
    lessons, older = course("ancestors"), [game.id for game in lineage()[:-1]]
    *games, last = [lesson.game for lesson in lessons]
    assert last == "besigue-1847"
    assert games == sorted(games, key=older.index)
    assert all(games.count(game) >= 2 for game in older)
    assert all(lesson.steps[-1].task.rules.id == lesson.game for lesson in lessons)


def test_each_later_game_has_a_lesson_that_ends_in_a_short_deal_of_it():
    lessons = course("later")
    assert [lesson.game for lesson in lessons] == [
        *("rubicon", "rubicon", "six-pack", "eight-pack"),
        *("polish", "bezique-three", "bezique-four", "pinochle"),
    ]
    for lesson in lessons:
        deal = lesson.steps[-1].task.dealt(random.Random(1))
        assert deal.rules.id == lesson.game and lesson.teaches
        assert deal.draws_left + len(deal.seats[0].hand) <= 32


def test_a_settlement_is_worked_out_by_the_engine():
    """The first two are Hoffmann's examples."""
    tasks = [step.task for step in find_lesson("rubicon-again").steps if step.kind == "settle"]
    assert [task.right for task in tasks] == ["yours-800", "yours-3200", "theirs-1000"]
    assert "brisques" in tasks[2].judge("theirs-3500").text


def test_the_wrong_copy_of_the_right_card_is_called_that():
    task = next(s.task for s in find_lesson("rubicon-again").steps if s.id == "feed-the-sequence")
    told = [task.judge(each).text for each in task.answers()]
    assert sum("the wrong A♥" in text for text in told) == 1


def test_every_wrong_answer_has_a_reason():
    judged = [
        outcome
        for lesson in every_lesson()
        for step in lesson.steps
        for _, _, outcome in outcomes_of(step.task)
        if outcome.result == "wrong"
    ]
    assert len(judged) > 300
    assert all(len(outcome.text) > 15 for outcome in judged)


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
def test_drawn_questions_are_new_each_time_and_can_be_missed(game):
    rng = random.Random(game.id)
    for about in subjects(game.rules):
        drawn = [draw_question(game.rules, about, rng) for _ in range(6)]
        assert len({(words, task.display().hand) for words, task in drawn}) > 2, about
        for _, task in drawn:
            assert {task.judge(each).result for each in task.answers()} == {"right", "wrong"}, about


def test_a_drawn_question_names_only_cards_that_are_held():
    rules, rng = load_game("bezique").rules, random.Random(1)
    for about in ("reuse", "declare_when", "seven_exchange") * 40:
        _, task = draw_question(rules, about, rng)
        assert "hand" not in task.rules
