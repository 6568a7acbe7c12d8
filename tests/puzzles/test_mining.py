"""Tiny runs of the miner."""

import pytest

from scripts.mining import bank
from scripts.mining.__main__ import main
from tutor.coach.phrases import wordings
from tutor.games import all_games
from tutor.puzzles import verdict_ideas
from tutor.puzzles.check import check_puzzles
from tutor.puzzles.mining.miner import mine
from tutor.puzzles.model import QUESTIONS
from tutor.teacher_files import files_at
from tutor.text.rendering import templates


def test_the_command_writes_a_bank_that_passes_check(tmp_path):
    main(["bank", str(tmp_path), "--only", "brusquembille", "pinochle", "--limit", "2"])
    count, problems = check_puzzles(files_at(tmp_path))
    assert count >= 4 and problems == []
    assert {path.name for path in tmp_path.iterdir()} == {"brusquembille", "pinochle"}


def test_the_plan_asks_only_for_ideas_that_exist():
    for search in bank.plan():
        for question, *case in map(str.split, search.keep):
            assert question in QUESTIONS
            assert not case or case[0] in (*wordings(), "last-eight"), case


def test_the_table_of_ideas_names_only_real_verdicts():
    assert set(verdict_ideas._IDEAS) <= set(templates("verdict"))


@pytest.mark.parametrize("deals", [1, pytest.param(12, marks=pytest.mark.deep)])
@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
@pytest.mark.sample(4)
def test_every_game_gives_explained_rulings_that_pass_check(game, deals, tmp_path):
    finds = list(mine(game.rules, 1, ["rules"], range(deals), several=True))
    text = "\n".join(find.text(explained=True) for find in finds)
    (tmp_path / "mined.toml").write_text(text, encoding="utf-8")
    assert finds and check_puzzles(files_at(tmp_path)) == (len(finds), [])
