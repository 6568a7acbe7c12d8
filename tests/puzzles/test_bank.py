"""The bundled puzzles. `check` proves their answers; these tests hold the rest."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from tutor.app.puzzles.player import start_puzzle
from tutor.coach.ideas import SCORE
from tutor.engine import write_action
from tutor.games import lineage
from tutor.lessons.outline import outlines
from tutor.puzzles.answers import analyse, analysis_of, answer_of
from tutor.puzzles.check import prove
from tutor.puzzles.files import (
    bank_files,
    graded_path,
    listings,
    read_puzzles,
    retired,
)
from tutor.puzzles.ideas import idea_of
from tutor.puzzles.mining.miner import is_solved_by_cashing, self_play
from tutor.puzzles.mining.writer import fingerprint, pose, rating_of
from tutor.puzzles.themes import themes

EVERY = [pytest.param(12, id="sample"), pytest.param(1, id="all", marks=pytest.mark.deep)]
_LINES = Path(__file__).with_name("cases.txt").read_text(encoding="utf-8").splitlines()
CASES = dict(line.split(" ", 1) for line in _LINES)
"""The idea that each proved puzzle is explained by."""


@cache
def bank():
    problems = []
    puzzles = [puzzle for puzzle, _ in read_puzzles(bank_files(), problems)]
    assert problems == []
    return puzzles


def test_the_bank_is_broad():
    games, kinds = Counter(p.state.rules.id for p in bank()), Counter(p.kind for p in bank())
    assert len(bank()) >= 400 and games["bezique"] >= 250
    assert all(games[game.id] >= 25 for game in lineage())
    assert kinds["declare"] >= 150 and kinds["play"] >= 150
    assert sum(p.proof in ("every-layout", "average") for p in bank()) >= 40
    assert all(p.themes and p.rating and p.answer and not p.explanation for p in bank())


def test_no_two_are_the_same_up_to_suits():
    once = [each for each in bank() if each.id > each.twin]
    assert len({fingerprint(each) for each in once}) == len(once)


def test_every_theme_has_puzzles_and_a_lesson():
    counts = Counter(theme for each in bank() for theme in each.themes)
    for theme in themes().values():
        assert counts[theme.id] >= 3 or theme.id == SCORE, theme.id
        assert theme.lesson in outlines()


def test_the_index_agrees_with_the_files():
    read = {p.id: (p.state.rules.id, p.kind, p.themes, p.rating) for p in bank()}
    assert {name: each[1:5] for name, each in listings().items()} == read


def test_about_half_the_answers_are_no():
    for game in ("bezique", ""):
        asked = [p for p in bank() if p.question == "may" and game in ("", p.state.rules.id)]
        assert 0.42 <= sum(p.answer == ("no",) for p in asked) / len(asked) <= 0.58


def test_every_trap_is_set():
    cases = {idea_of(p).case for p in bank() if p.question == "may"}
    assert cases >= {
        *("bezique", "bezique-wrong", "remarriage", "marriage-second", "fifth", "shared"),
        *("sequence-after-marriage", "marriage-after-sequence", "sequence-plain"),
        *("double-after-single", "single-after-double", "double-joined", "tens", "tens-no"),
        *("moment-leading", "moment-replying", "moment-late", "moment-last-chance"),
        *("exchange-on-turn", "exchange-moment", "seven-used", "run-ten-low", "run-ten-high"),
    }
    bezique = [p for p in bank() if "bezique-cards" in p.themes and p.state.rules.id == "bezique"]
    assert {p.state.trump for p in bezique} == {0, 1, 2, 3}
    assert {p.answer for p in bank() if p.question == "secret"} == {("yes",), ("no",)}
    compared = Counter(p.answer[0] in ("both", "neither") for p in bank() if p.question == "versus")
    assert compared[False] >= 20 and compared[True] >= 4


def test_the_wording_does_not_give_the_answer_away():
    """No question names a combination, and each form of words is met with both answers."""
    answers = {}
    for each in (p for p in bank() if p.question in ("may", "score", "versus", "find", "first")):
        prompt = start_puzzle(each).task.prompt
        assert not re.search("marriage|bezique|sequence|four|tierce|seven|trump", prompt), prompt
        if each.question == "may":
            form = re.sub(r"( (10|[789JQKA])[♠♥♣♦])+", " X", prompt.split(". ")[-1])
            answers.setdefault(form, set()).add(each.answer)
    assert all(len(met) == 2 for met in answers.values()), answers


def test_the_path_has_sixty_proved_puzzles_that_get_harder():
    stages = [[listings()[name].load() for name in stage.puzzles] for stage in graded_path()]
    steps = [each for stage in stages for each in stage]
    assert len(steps) == len({each.id for each in steps}) == 60
    assert all(each.proof != "coach" for each in steps)
    means = [sum(each.rating for each in stage) / len(stage) for stage in stages]
    assert means == sorted(means)


@pytest.mark.parametrize("step", EVERY)
def test_each_position_arises_in_the_deal_that_it_names(step):
    for each in [p for p in bank() if ", deal " in p.origin][::step]:
        seed, deal, action = map(int, re.findall(r"\d+", each.origin))
        state = self_play(each.state.rules, seed, deal)[action]
        again = pose(state, each.question, each.action, each.rival.rules.id if each.rival else "")
        assert again.position == each.position, each.id


@pytest.mark.parametrize("step", EVERY)
def test_what_a_file_says_is_what_the_engine_finds(step):
    for each in [p for p in bank() if p.proof != "coach"][::step]:
        prove(each)
        found = idea_of(each)
        stated = each.answer, each.themes, CASES[each.id], each.rating
        assert (answer_of(each), found.themes, found.case, rating_of(each)) == stated, each.id
        assert found.text
        if each.question == "play":
            analysis = analyse(each.seen)
            assert analysis.margin >= 10 and analysis.costs[analysis.accepted[-1]] == 0


@pytest.mark.parametrize("step", EVERY)
def test_every_wrong_card_is_refuted_and_every_answer_can_be_shown(step):
    for each in bank()[5::step] if step > 1 else bank():
        start = start_puzzle(each)
        assert 0 < len(start.reveal().feedback.split()) <= 30, each.id
        if each.question == "play":
            for action in analysis_of(each).wrong[: 1 if each.playouts else None : step // 4 or 1]:
                response = (
                    action.cards if action.kind == "play" else write_action(each.state, action)
                )
                refuted = start.answer(response)
                assert refuted.stage == "refuted" and refuted.missed, each.id
                assert len(refuted.feedback.split()) <= 30, each.id
                assert refuted.frames or each.proof == "coach"


@pytest.mark.parametrize("step", EVERY)
def test_only_the_path_has_endings_that_cashing_winners_solves(step):
    path = {name for stage in graded_path() for name in stage.puzzles}
    endings = [p for p in bank() if p.proof == "exact" and any(p.state.rules.sure_points)]
    for each in endings[::step]:
        assert each.id in path or not is_solved_by_cashing(analysis_of(each)), each.id


def test_a_retired_puzzle_is_out_of_the_bank_and_has_a_theme_to_go_to():
    assert not retired().keys() & listings().keys()
    stocked = {(each.game, theme) for each in listings().values() for theme in each.themes}
    assert {key for key in retired().values() if key[0] == "bezique"} - stocked == {
        ("bezique", SCORE)
    }
