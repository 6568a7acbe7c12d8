"""A teacher's folder: files as people save them, and broken ones among sound ones."""

import io
import os
import unicodedata

import pytest

from tests.cli.commands import command
from tutor.cli.check import check_paths
from tutor.engine.cards import codes
from tutor.frontends.plain.talk import in_words
from tutor.teacher_files import read_shelf

LESSON = """\
# Two weddings

## A naïve choice

Declare the better [[marriage]], worth {royal_marriage}.

```toml
task = "declare"
turn_up = "9H"
phase = "declare"
south.hand = "KS QS KH QH 9C 8C 7D"
answer = "KH QH"
hint = "Which suit is trumps?"

[wrong]
"KS QS" = "Only {marriage}."
```
"""
PUZZLE = """\
[[puzzle]]
id = "club-1"
question = "play"
trump = "H"
south.hand = "AH 10S 10D"
north.hand = "8H KC QC"
explanation = "Draw the trump."
"""
SAVED_AS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16-be"),
    "Windows-1252 and CRLF": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "capitals": lambda text: text.upper().encode(),
    "no accents": lambda text: text.replace("ï", "i").encode(),
    "accents apart": lambda text: unicodedata.normalize("NFD", text).encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "blank lines": lambda text: ("\n" + text).replace("\n", " \n\n").encode(),
    "suit signs": lambda text: text.replace("QH", "♥️Q").replace("10S", "T♤").encode(),
    "cards in words": lambda text: text.replace("KH", "king of hearts,").encode(),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_folder_reads_the_same_however_it_was_saved(tmp_path, way):
    (tmp_path / "01-Weddings.MD").write_bytes(SAVED_AS[way](LESSON))
    (tmp_path / "week.TOML").write_bytes(SAVED_AS[way](PUZZLE))
    assert check_paths([tmp_path]) == (1, 1, 0, [])
    [lesson], [puzzle], _, _ = read_shelf(tmp_path)
    [step] = lesson.steps
    assert (lesson.id, step.id, puzzle.id) == ("weddings", "a-naive-choice", "club-1")
    assert (step.text.split()[-1], step.after) == ("40.", "")
    assert sorted(codes(step.stated[0]).split()) == ["KH", "QH"]
    assert sorted(codes(puzzle.seen.hand).split()) == ["10D", "10S", "AH"]


def test_a_puzzle_copied_with_its_fence_is_no_lesson(tmp_path):
    (tmp_path / "week.toml").write_text(f"```toml\n{PUZZLE}```\n", "utf-8")
    assert check_paths([tmp_path]) == (0, 1, 0, [])


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('"9H"', "“9H”", 9, "curly quotes"),
        ("hint =", "hnit =", 13, 'Did you mean "hint"?'),
        ("# Two", "#Two", 1, "needs a space"),
        ("Declare the", "##Next\nDeclare the", 5, "needs a space"),
    ],
)
def test_a_slip_is_named_with_its_line(tmp_path, old, new, line, cause):
    (tmp_path / "a.md").write_text(LESSON.replace(old, new), "utf-8")
    [problem] = check_paths([tmp_path]).problems
    assert problem.line == line and cause in problem.message


@pytest.mark.skipif(os.name == "nt", reason="needs links and a named pipe")
def test_nothing_broken_in_a_folder_stops_the_rest(tmp_path):
    broken = {
        "binary.md": "\0\1\2",
        "empty.toml": "",
        "huge.md": "x" * 200_001,
        "nested.toml": "a = " + "[" * 5000,
        "number.toml": PUZZLE.replace('"play"', "0x" + "f" * 5000),
        "record.toml": 'actions = ["play AS"]',
    }
    for name, text in {**broken, "sound.md": LESSON, "sound.toml": PUZZLE}.items():
        (tmp_path / name).write_text(text, "utf-8")
    (tmp_path / "._sound.md").write_bytes(b"\0\5\26\7")
    (tmp_path / "dangling.md").symlink_to("gone.md")
    (tmp_path / "loop").symlink_to(".")
    os.mkfifo(tmp_path / "pipe.toml")
    shelf = read_shelf(tmp_path)
    assert (len(shelf.lessons), len(shelf.puzzles)) == (1, 1)
    for problems in (shelf.problems, check_paths([tmp_path]).problems):
        assert sorted(each.file for each in problems) == [str(tmp_path / name) for name in broken]


def test_titles_and_words_stay_text_in_the_plain_mode(tmp_path, capsys, monkeypatch):
    title = "[b]Two[/x] <i>\x1b]0;x\x07\u202e"
    lesson = LESSON.replace("Two", title).replace("Declare the", "&#27;[2J &#x202e; Declare the")
    (tmp_path / "a.md").write_text(lesson.replace("Which suit", "\\u001b[2J Which"), "utf-8")
    (tmp_path / "b.toml").write_text(PUZZLE.replace("Draw", "\\u001b[2J[/x] Draw"), "utf-8")
    monkeypatch.setattr("sys.stdin", io.StringIO("1\nhint\nback\n2\nanswer\n"))
    said = command(capsys, "open", "--plain", tmp_path).out
    assert "[b]Two[/x] <i>" in said and "Which is trumps?" in said and "[/x] Draw" in said
    assert not {"\x1b", "\x07", "\u202e"} & set(said)


def test_a_card_in_words_that_begins_a_sentence_has_a_capital():
    assert in_words("No. 10♦ beats K♦.") == "No. Ten of diamonds beats king of diamonds."
