"""Lessons, Today and puzzles, under both Beziques, each switch alone and seeded mixtures."""

import random
import re

import pytest

from scripts.course_sheet import minutes, to_the_count, walk
from tests.app.learning import send
from tests.app.rule_mixtures import cases, learner_of, mixture
from tests.app.today.learners import Simulated
from tutor.app.play.rule_tips import RuleTips
from tutor.app.puzzles.player import start_puzzle
from tutor.app.puzzles.queues import PuzzleFilter
from tutor.app.routes import open_route
from tutor.app.today.record import Record
from tutor.engine.cards import code
from tutor.games import load_game, with_options
from tutor.lessons.outline import courses
from tutor.lessons.parser import find_lesson
from tutor.lessons.proof import check_step
from tutor.lessons.random_questions import draw_question
from tutor.lessons.skills import skills
from tutor.puzzles.check import prove
from tutor.puzzles.own_rules import for_rules
from tutor.store import lessons

LESSONS = [each.id for c in courses() if c.id in ("tonight", "learn") for each in c.lessons]
BOOKS = load_game("bezique-standard")

TRUE_ONLY_IF = {
    "Q♣ with J♥|depends on trumps|never a trump": lambda r: r.bezique_cards == "by-trump",
    "[Ww]hatever is trumps": lambda r: r.bezique_cards == "fixed",
    "turn-up|Turn the next card|picked by chance|[Ss]even of trumps": lambda r: r.turn_up,
    r"at the end\.|add brisques after|don't score brisques|left to add": (
        lambda r: r.count == "at-end"
    ),
    r"\d at once\.|brisques too|brisque at once|as you won them": lambda r: r.count == "as-won",
    "need not win|nobody says you must": lambda r: r.end_play == "follow-trump",
    "must also win": lambda r: r.end_play == "follow-win-trump",
    "in any suits|suits don't matter": lambda r: not r.four_suits,
    "one of each suit": lambda r: r.four_suits,
    "tens nothing|few tables do score four tens": lambda r: not r.four_tens,
    "No other suit will do": lambda r: not r.plain_sequence,
    "On your lead, swap|may still declare|doesn't use up|Whenever you are .on lead": (
        lambda r: r.seven_exchange == "on-lead"
    ),
    "your one declaration|instead of declaring": lambda r: r.seven_exchange == "after-win",
    "Playing it scores|when you simply play it": lambda r: r.seven_played,
    r"of the stock\*\* scores|winner scores a bonus|bonus goes to the next": (
        lambda r: r.last_trick and r.last_trick_at == "stock"
    ),
    "very last": lambda r: r.last_trick and r.last_trick_at == "deal",
    "and then join": lambda r: r.join_beziques,
    "When a deal ends with": lambda r: r.target and r.game_end == "after-deal",
    "wins on the spot": lambda r: r.target and r.game_end == "at-once",
    "counts double": lambda r: r.double_game,
    "both pairs together": lambda r: r.double_bezique,
}
"""Written apart from the lessons: each claim that they can make, and the rules that bear it out."""


def words_of(step):
    notes = getattr(step.task, "notes", {}).values()
    parts = [step.text, step.after, step.task.hint, *step.task.remarks.values(), *notes]
    return " ".join(" ".join(parts).split())


@pytest.mark.parametrize("game", cases(sample=3))
def test_every_step_can_be_done_and_says_nothing_false(game):
    """That no figure is typed into a lesson, and so all are these rules', is tested elsewhere."""
    rules, rng = game.rules, random.Random(1)
    for name in LESSONS:
        steps = [step for step in find_lesson(name, rules).steps if step.game.rules == rules]
        assert steps or name not in skills() or not game.entries[skills()[name].rules[0]].present
        for step in steps:
            check_step(step)
            words = words_of(step)
            made = [claim for claim in TRUE_ONLY_IF if re.search(claim, words)]
            assert [each for each in made if not TRUE_ONLY_IF[each](rules)] == [], (name, step.id)
            assert "{" not in words
            for _ in range(3 if step.draw else 0):
                _, task = draw_question(rules, step.draw.about, rng)
                assert {task.judge(each).result for each in task.answers()} == {"right", "wrong"}


@pytest.mark.parametrize("game", cases(sample=3))
def test_the_short_course_leaves_out_only_the_rules_that_my_table_lacks(game):
    for name in (each.id for each in courses()[0].lessons):
        kept = {step.id for step in find_lesson(name, game.rules).steps}
        for step in (step for step in find_lesson(name).steps if step.id not in kept):
            assert not game.entries[step.block.table["when"]].present


def test_a_step_whose_stated_answer_would_change_is_left_out():
    """It asks for the marriage that is worth more, and expects the royal one."""
    odd = with_options("bezique", {"marriage": 50}).rules
    usual, kept = ({step.id for step in find_lesson("marriages", r).steps} for r in (None, odd))
    assert usual - kept == {"a-royal-marriage"}


def test_advice_keeps_the_familys_rules_and_leaves_out_what_is_untrue_of_mine():
    def left_out(name, **options):
        kept = find_lesson(name, with_options("bezique", options).rules).steps
        assert {step.game.rules for step in kept} == {load_game().rules}
        return {step.id for step in find_lesson(name).steps} - {step.id for step in kept}

    assert left_out("counting-cards", end_play="follow-win-trump") == {"keep-the-ace-for-the-ten"}
    assert left_out("when-to-win", four_aces=120) == {"a-reason-to-win"}
    assert not left_out("when-to-win", bezique_cards="fixed")


@pytest.mark.parametrize(
    ("game", "last_day"),
    [(BOOKS, 5), *((mixture(seed), 16) for seed in range(4))],
)
@pytest.mark.deep
def test_today_teaches_asks_and_plays_by_my_rules(game, last_day):
    learner, seen = learner_of(game), set()

    def watch(scene, command):
        activity = pupil.navigator.top.activity
        if scene.kind == "lessons.player" and scene.total and activity.session.lesson.my_rules:
            step = activity.session.step
            seen.add(("lesson", step.game.rules == game.rules or "options" in step.block.table))
        elif scene.kind == "lessons.player" and scene.total and activity.session.step.draw:
            seen.add(("question", activity.session.step.draw.rules == game.rules))
        elif scene.kind == "set_deals.table":
            seen.add(("play", activity.session.state.rules == game.rules))
        elif scene.kind == "puzzles.player" and activity.attempt:
            puzzle = activity.attempt.task.puzzle
            if puzzle.kind == "declare" and not puzzle.rival:
                seen.add(("puzzle", puzzle.state.rules == game.rules))

    pupil = Simulated(learner, ability=0.6, watch=watch)
    lessons.meet(learner.profile, ["hand:8"])  # So that Home offers Today, and not Start here.
    days = pupil.live(range(1, last_day + 1))
    assert seen == {(kind, True) for kind in ("lesson", "question", "puzzle", "play")}
    assert all(day.round.finished for day in days)


def test_today_passes_over_a_rule_that_my_table_lacks():
    learner = learner_of(with_options("bezique", {"turn_up": False, "double_bezique": 0}))
    record = Record(learner.profile)
    assert record.absent == {"seven", "double-bezique"} and record.needs_no_lesson("seven")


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
    # With no turn-up, another suit than the one that the pack is stacked for becomes trumps.
    assert ours > theirs or not game.rules.turn_up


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
    return (puzzle.action, puzzle.answer) == ("declare QC JH", ("yes",))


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
