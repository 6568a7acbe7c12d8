"""`generate`, and puzzles in the plain mode."""

import io
import json
import re

import pytest

from tests.app.learning import new_learner
from tests.plain.talking import visit
from tests.puzzles.samples import DRAW, REMARRY, RICH, puzzle
from tutor.app.puzzles.player import open_puzzles
from tutor.cli import main
from tutor.frontends.plain.talk import Talk
from tutor.puzzles.check import check_puzzles
from tutor.store import attempts
from tutor.teacher_files import files_at


def generate(capsys, *words):
    status = main.run(main.parse(["generate", *map(str, words)]))
    printed = capsys.readouterr()
    return status, printed.out or printed.err


def test_a_seed_always_gives_the_same_puzzles_and_they_are_sound(capsys, tmp_path):
    words = ("--game", "briscan", "--count", 6, "--seed")
    _, text = generate(capsys, *words, 7)
    assert generate(capsys, *words, 7)[1] == text != generate(capsys, *words, 8)[1]
    assert generate(capsys, *words, 7, "-o", tmp_path / "new.toml")[0] == 0
    assert (tmp_path / "new.toml").read_text(encoding="utf-8") == text
    assert check_puzzles(files_at(tmp_path)) == (6, [])


def test_a_theme_can_be_asked_for(capsys):
    data = json.loads(generate(capsys, "--theme", "Remarriage", "--count", 2, "--json")[1])
    assert [each["themes"].count("remarriage") for each in data["puzzles"]] == [1, 1]


def test_a_theme_that_a_game_lacks_ends_with_a_message(capsys):
    status, text = generate(capsys, "--game", "brusquembille", "--theme", "runs", "--deals", 5)
    assert status == 0 and "No more turned up in 5 deals" in text


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--theme", "remariage"], 'Did you mean "remarriage"'),
        (["--count", 0], "--count must be"),
        (["--theme", "runs", "--kind", "play"], 'of the kind "declare"'),
        (["-o", __file__], "exists already"),
    ],
)
def test_bad_requests_are_refused(capsys, words, message):
    status, text = generate(capsys, *words)
    assert status == 2 and message in text


def talk(*lines):
    out = io.StringIO()
    return Talk(reader=io.StringIO("".join(f"{line}\n" for line in lines)), writer=out), out


def test_plain_puzzles_are_answered_in_words():
    conversation, out = talk(
        *("two of clubs", "nine of clubs", "ten of spades", "hint", "ace of hearts", "10d", ""),
        *("no", "3", ""),
        *("KS QS", "queen of clubs, jack of hearts", "AS 10S KS QS JS", "1", "", "1"),
    )
    learner = new_learner()
    activity = open_puzzles(learner, map(puzzle, (DRAW, REMARRY, RICH)), "Test")
    visit(conversation, learner, activity)
    text = out.getvalue()
    assert "no nine of clubs" in text and "trumps it with eight of hearts" in text
    assert "cannot marry again" in text and text.count("Proved by") == 3
    assert "That was the last" in text and not set(text) & set("♠♥♣♦")


def test_plain_practice_keeps_the_result_and_reports_it():
    learner = new_learner()
    conversation, out = talk("2", "answer", "back", "back")
    visit(conversation, learner, "puzzles")
    assert list(attempts.tried(learner.profile).values()) == [False]
    assert re.search(r"Your rating: \d+ \(-\d+\)", out.getvalue())
