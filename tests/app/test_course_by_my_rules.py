"""The short course and the puzzles, under both Beziques, each switch alone and seeded mixtures."""

import random
import re

import pytest

from scripts.course_sheet import minutes, to_the_count, walk
from tests.app.learning import send
from tests.app.rule_mixtures import cases, learner_of
from tutor.app.play.rule_tips import RuleTips
from tutor.app.puzzles.player import start_puzzle
from tutor.app.puzzles.queues import PuzzleFilter
from tutor.app.routes import open_route
from tutor.engine.cards import code
from tutor.games import load_game, with_options
from tutor.lessons.check import check_step
from tutor.lessons.outline import outlines
from tutor.lessons.parser import find_lesson
from tutor.lessons.random_questions import draw_question
from tutor.puzzles.check import prove
from tutor.puzzles.own_rules import for_rules

LESSONS = [name for name in outlines() if name.startswith("tonight")]
BOOKS = load_game("bezique-standard")

TRUE_ONLY_IF = {
    r"Q♣ (with )?J♥(?!:| will| J♥)": lambda r: r.bezique_cards == "by-trump",
    "whatever is trumps": lambda r: r.bezique_cards == "fixed",
    "turn-up|Turn the next card|is turned up, so h|seven of trumps": lambda r: r.turn_up,
    "at the end\\.|add brisques after": lambda r: r.count == "at-end",
    "at once\\.|brisques too": lambda r: r.count == "as-won",
    "need not (try to )?win": lambda r: r.end_play == "follow-trump",
    "must also win|win this trick, so you must": lambda r: r.end_play == "follow-win-trump",
    "in any suits": lambda r: not r.four_suits,
    "one of each suit": lambda r: r.four_suits,
    "tens nothing": lambda r: not r.four_tens,
    "No other suit will do": lambda r: not r.plain_sequence,
    "On your lead, swap|You may still declare": lambda r: r.seven_exchange == "on-lead",
    "That is your one declaration": lambda r: r.seven_exchange == "after-win",
    "Playing it scores": lambda r: r.seven_played,
    "last trick of the stock\\*\\* scores": lambda r: r.last_trick and r.last_trick_at == "stock",
    "very last trick": lambda r: r.last_trick and r.last_trick_at == "deal",
    "When a deal ends with": lambda r: r.target and r.game_end == "after-deal",
    "wins on the spot": lambda r: r.target and r.game_end == "at-once",
    "counts double": lambda r: r.double_game,
    "make a double|are \\*\\*\\[double": lambda r: r.double_bezique,
}
"""Written apart from the lessons: each claim that they can make, and the rules that bear it out."""


def figures_of(rules):
    """Every number that is true of these rules, besides the ranks of cards."""
    values = [value for value in vars(rules).values() if type(value) is int]
    return {*values, *rules.packets, *rules.card_points, rules.target // 2, len(rules.pack)}


@pytest.mark.parametrize("game", cases(sample=4))
def test_every_step_can_be_done_and_says_nothing_false(game):
    rules, rng = game.rules, random.Random(1)
    for name in LESSONS:
        lesson = find_lesson(name, rules)
        left_out = {step.id: step for step in find_lesson(name).steps}
        for step in lesson.steps:
            del left_out[step.id]
            assert step.game.rules == rules
            check_step(step)
            notes = getattr(step.task, "notes", {}).values()
            words = " ".join(" ".join([step.text, step.after, step.task.hint, *notes]).split())
            assert [
                c for c, ok in TRUE_ONLY_IF.items() if re.search(c, words) and not ok(rules)
            ] == []
            figures = re.findall(r"\b\d+\b(?![♠♥♣♦])", words.replace("A 10 K Q J 9 8 7", ""))
            assert set(map(int, figures)) <= figures_of(rules) and "{" not in words, words
            for _ in range(3 if step.draw else 0):
                _, task = draw_question(rules, step.draw.about, rng)
                assert {task.judge(each).result for each in task.answers()} == {"right", "wrong"}
        for step in left_out.values():
            assert not game.entries[step.block.table["when"]].present


@pytest.mark.parametrize("game", cases(sample=2))
def test_a_newcomer_gets_through_the_course_and_wins_the_deal(game):
    shown = walk(rules=game)
    taught = [each for each in shown if each.part != "crib"]
    assert not [each.scene.prompt for each in taught if each.scene.tone == "bad"]
    assert not [each.scene.text for each in taught if "New rule" in each.scene.text]
    assert re.search(r"You got (\d+) of \1", shown[-2].scene.text)
    assert minutes(to_the_count(shown)) <= 15
    over = next(each.scene.text for each in taught if "Points: You" in each.scene.text)
    ours, theirs = map(int, re.findall(r"\d+", over))
    assert ours > theirs


def at(learner, name, step):
    lesson = open_route(learner, f"lesson:{name}")
    while lesson.session.step.id != step:
        send(lesson, "skip")
    return lesson


@pytest.mark.parametrize(
    ("game", "couple", "may_duck"),
    [
        (load_game(), ["QC", "JH"], "yes"),
        (BOOKS, ["QS", "JD"], "no"),
        (with_options("bezique", {"bezique_cards": "fixed"}), ["QS", "JD"], "yes"),
    ],
)
def test_the_answers_are_those_of_my_table(game, couple, may_duck):
    learner = learner_of(game)
    lesson = at(learner, "tonight-scoring", "the-odd-couple")
    assert list(map(code, lesson.session.task.solution())) == couple
    assert lesson.scene().games == ("Gran's",)
    assert at(learner, "tonight-deal", "follow-suit").session.task.solution() == may_duck


def test_a_lesson_finished_by_my_rules_leaves_another_tables_to_be_explained():
    learner = learner_of(BOOKS)
    lesson = open_route(learner, "lesson:tonight-scoring")
    while not lesson.session.over:
        send(lesson, "next" if lesson.session.done else lesson.session.task.solution())
    tips = RuleTips(learner)
    assert tips._note(BOOKS, "bezique") is None and tips._note(load_game(), "marriage") is None
    assert "Q♣" in tips._note(load_game(), "bezique").text


@pytest.mark.parametrize("game", cases(sample=2))
def test_a_puzzle_on_declaring_is_judged_by_my_rules_or_left_out(game):
    listed = [e for e in PuzzleFilter(kind="declare").matches() if "two-games" not in e.themes]
    kept = list(filter(None, (for_rules(each, game.rules) for each in listed)))
    assert len(kept) > len(listed) / 8
    for puzzle in kept:
        assert puzzle.state.rules == game.rules
        prove(puzzle)
        attempt = start_puzzle(puzzle)
        while not attempt.done:
            attempt = attempt.answer(attempt.task.solution(), selected=True)
        assert not attempt.missed


def test_a_puzzle_on_the_changing_cards_has_the_other_answer_at_grans():
    game = with_options("bezique", {"bezique_cards": "fixed"})
    learner, matches = learner_of(game), PuzzleFilter(theme="bezique-cards").matches()
    listed = next(e for e in matches if is_changed(e.load()) and for_rules(e, game.rules))
    puzzle = open_route(learner, f"puzzle:{listed.id}")
    assert puzzle.attempt.task.solution() == "no"
    assert "Gran's" in puzzle.scene().subtitle and "House rule" not in puzzle.scene().text


def is_changed(puzzle):
    return (puzzle.action, puzzle.answer) == ("declare QC JH", ("yes",)) and not puzzle.state.seats[
        0
    ].melds


@pytest.mark.parametrize("route", ["next", "path", "bezique-cards", "four-tens", "seven"])
def test_every_queue_asks_about_declaring_by_my_rules(route):
    game = with_options("bezique-standard", {"four_tens": 80})
    puzzles = open_route(learner_of(game), f"puzzles:{route}")
    asked = []
    for _ in range(6):
        asked.append(puzzles.attempt.task.puzzle)
        send(puzzles, "skip")
    ours = [p for p in asked if p.kind == "declare" and not p.rival]
    assert ours and {puzzle.state.rules for puzzle in ours} == {game.rules}
