"""Lessons line by line, and a teacher's files opened from the command line."""

import io
import json
import random
import re

import pytest

from tests.exercises.lessons.test_format import LESSON
from tests.ui.driver import drive
from tutor.__main__ import main
from tutor.activities.lessons.run import LessonRun
from tutor.authoring.lessons.check import check_lessons
from tutor.cli import main as commands
from tutor.cli.answer import Launch
from tutor.engine import new_deal
from tutor.engine.cards import spoken
from tutor.exercises.lessons.catalogue import find_lesson
from tutor.exercises.lessons.moves import PLAY_DEAL, SKIP_DEAL
from tutor.exercises.lessons.outline import outlines
from tutor.games import load_game
from tutor.locations import content_root
from tutor.plain.lessons import play_deal, take_lesson
from tutor.plain.talk import Talk, in_words
from tutor.progress import profiles
from tutor.progress.store import Store

RECORD = """\
trump = "H"
actions = ["play AS", "play 7S"]
south.hand = "AS"
north.hand = "7S"
"""
DRAWING = re.compile("[♠♥♣♦★▼✓✗─│╭*`\x1b]|\\]\\(")


@pytest.fixture
def typing(monkeypatch, capsys):
    def converse(arguments, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines) + "\n"))
        assert main(arguments) == 0
        return capsys.readouterr().out

    return converse


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "class"
    folder.mkdir()
    (folder / "01-mine.md").write_text(LESSON.replace("lesson:trumps", "lesson:other"), "utf-8")
    (folder / "02-other.md").write_text("# Another [b]one\n## Only\nHello [/x] there.", "utf-8")
    (folder / "03-broken.md").write_text(LESSON.replace("JC 7D", "JC"), "utf-8")
    (folder / "deal.toml").write_text(RECORD)
    return folder


def test_cards_become_words():
    assert in_words("✓ K♥ Q♥ beat 10♠: A 10 K Q J of ♣") == (
        "king of hearts, queen of hearts beat ten of spades: ace, ten, king, queen, jack of clubs"
    )


def test_the_first_lesson_line_by_line(typing):
    said = typing(
        ["--plain"],
        *("1", "", "", "ace of clubs, 10c kc 9c", "", "kd", "define trick", "nonsense", "hint"),
        *("ten of diamonds", "", "ks", "", "8c", "", "1", "", "10h", "", "quit"),
    )
    assert "Not quite. Ten of diamonds ranks above king of diamonds." in said
    assert "One card from each player" in said
    assert '"NONSENSE" is not a card' in said
    assert "Right first time: 5 of 6" in said
    assert "Continue: Trumps" in said
    assert not DRAWING.search(said)


def test_the_end_of_input_is_quiet_and_the_place_is_kept(typing):
    typing(["--plain"], "1", "", "")
    assert "Step 3 of 8" in typing(["--plain"], "1")


def script_for(lesson):
    """What a learner who is always right would type, skipping the deals."""
    run, lines = LessonRun(lesson, profiles.current(Store.in_memory())), []
    while not run.over:
        index = run.index
        while not run.done and run.index == index:
            answer = run.task.solution()
            answer = SKIP_DEAL if answer == PLAY_DEAL else answer
            lines.append(answer if isinstance(answer, str) else ", ".join(map(spoken, answer)))
            run.answer(answer)
        if run.index == index:
            lines.append("")
            run.forward()
    return "\n".join(lines) + "\n"


def test_every_lesson_can_be_taken_line_by_line():
    for lesson in (each for each in map(find_lesson, outlines()) if not each.test):
        out = io.StringIO()
        talk = Talk(reader=io.StringIO(script_for(lesson)), writer=out)
        take_lesson(talk, lesson, profiles.current(Store.in_memory()))
        assert "Lesson done" in out.getvalue(), lesson.id
        assert "Not quite" not in out.getvalue(), lesson.id
        assert not DRAWING.findall(out.getvalue()), lesson.id


def test_a_deal_is_played_from_its_words_alone():
    out = io.StringIO()

    class Listener(io.StringIO):
        def readline(self, limit):
            said = out.getvalue().rpartition("You hold ")[2]
            if "Declare, or type pass" in said:
                return "a\n"
            return re.findall(r"\w+ of \w+", said.partition("\n")[0])[said.count("Which card?") - 1]

    start = new_deal(load_game("bezique").rules, random.Random(1), dealer=1)
    assert play_deal(Talk(reader=Listener(), writer=out), start, "steady").state.over
    assert "You show" in out.getvalue()
    assert re.search(r"This deal: You \d+; North \d+", out.getvalue())


def test_open_lists_a_folder(folder, capsys):
    assert commands.run(commands.parse(["open", str(folder)])) == Launch(f"file:{folder}")
    assert main(["open", "--json", str(folder)]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["lessons"] == ["mine", "other"]
    assert (len(found["records"]), found["problems"][0]["line"]) == (1, 19)


@pytest.mark.parametrize(
    ("name", "message"), [("03-broken.md", "line 19"), ("missing.md", "no such file")]
)
def test_open_refuses_what_it_cannot_use(folder, capsys, name, message):
    assert main(["open", str(folder / name)]) == 2
    assert message in capsys.readouterr().err


def test_open_a_lesson_line_by_line(folder, typing):
    said = typing(["open", "--plain", str(folder / "01-mine.md")], "", "ks qs", "", "as", "")
    assert "Lesson done" in said


async def test_a_folder_in_the_app(folder, monkeypatch):
    monkeypatch.chdir(folder.parent)  # A long path would be wrapped, at any point.
    async with drive(f"file:{folder.name}") as user:
        await user.see("line 19: south.hand")
        await user.click("Café marriages")
        await user.click("trumps")
        await user.see("Hello [/x] there.")
        assert user.sees("Another [b]one")
        await user.press("escape", "escape")
        await user.click("deal.toml")
        await user.until(lambda: "Review" in type(user.screen).__name__, "the record")


def test_the_teachers_page_shows_a_lesson_that_works(tmp_path):
    page = (content_root() / "docs" / "teachers.md").read_text("utf-8")
    [example] = re.findall(r"````markdown\n(.*?)````", page, re.DOTALL)
    (tmp_path / "example.md").write_text(example, "utf-8")
    assert check_lessons([tmp_path]) == (1, [])
