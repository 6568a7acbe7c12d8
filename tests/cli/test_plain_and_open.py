"""Lessons line by line, and a teacher's files opened from the command line."""

import io
import json
import re

import pytest

from tests.app.learning import new_learner, send
from tests.lessons.test_format import LESSON
from tests.plain.talking import visit
from tests.terminal.driver import drive
from tutor.__main__ import main
from tutor.app.routes import open_route
from tutor.cli import Launch
from tutor.cli import main as commands
from tutor.engine.cards import spoken
from tutor.frontends.plain.talk import Leave, Talk, in_words
from tutor.lessons.check import check_lessons
from tutor.lessons.outline import outlines
from tutor.lessons.parser import find_lesson, lesson_files
from tutor.lessons.table_tasks import PLAY_DEAL, SKIP_DEAL
from tutor.locations import content_root
from tutor.store import lessons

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


def test_a_suit_with_one_or_two_cards_left_is_in_words_too():
    assert in_words("Unseen: ♠ 9, ♥ J 8 7, ♣ A 8.") == (
        "Unseen: spades nine, hearts jack, eight, seven, clubs ace, eight."
    )
    assert in_words("♠ 10 cards") == "spades 10 cards"


def test_the_first_lesson_line_by_line(typing):
    said = typing(
        ["--plain"],
        *("1", "4", "1", "", "", "ace of clubs, 10c kc 9c", "", "kd", "define trick", "nonsense"),
        *("hint", "ten of diamonds", "", "10s", "", "8c", "", "ah", "", "10h", "", "stop here"),
        "back",
    )
    assert "Not quite. Ten of diamonds ranks above king of diamonds." in said
    assert "One card from each player" in said
    assert '"NONSENSE" is not a card' in said
    assert "Right first time: 5 of 6" in said
    assert "minutes: Trumps." in said
    assert not DRAWING.search(said)


def test_the_end_of_input_is_quiet_and_the_place_is_kept(typing):
    typing(["--plain"], "1", "1", "", "10d", "")
    assert "Step 3 of 4" in typing(["--plain"], "1")


def test_the_main_menu_leads_everywhere(typing):
    areas = ("Learn", "Puzzles", "Play", "History", "Referee", "Score keeper", "House rules")
    learning = ("2", "1", "2", "back", "back", "puzzles", "back", "back")
    said = typing(["--plain"], *learning, "real cards", "crib", "quit")
    assert all(re.search(rf"\d\. {area}: ", said) for area in (*areas, "Settings"))
    assert "Win two brisques" in said and "Puzzle of the day" in said
    assert "Marriage; Cards: king of spades, queen of spades; Suits: one suit; Points: 20" in said


def script_for(name):
    """What a learner who is always right would type, skipping the deals."""
    lesson, lines = open_route(new_learner(), f"lesson:{name}"), []
    while not (run := lesson.session).over:
        answer = "next" if run.done else run.task.solution()
        answer = SKIP_DEAL.id if answer == PLAY_DEAL.id else answer
        if answer in ("next", "continue"):
            lines.append("")
        elif isinstance(answer, str):
            lines.append(run.task.in_words(answer))
        else:
            lines.append(", ".join(map(spoken, answer)))
        send(lesson, answer)
    return lines


def heard(route, *lines):
    out = io.StringIO()
    talk = Talk(reader=io.StringIO("".join(f"{line}\n" for line in lines)), writer=out)
    with pytest.raises(Leave):
        visit(talk, new_learner(), route)
    return out.getvalue()


def test_every_lesson_can_be_taken_line_by_line():
    for lesson in (each for each in map(find_lesson, outlines()) if not each.test):
        said = heard(f"lesson:{lesson.id}", *script_for(lesson.id))
        skipped = any(step.kind == "deal" for step in lesson.steps)
        assert ("Still to do" if skipped else "Lesson done") in said, lesson.id
        assert "Not quite" not in said, lesson.id
        assert not DRAWING.findall(said), lesson.id
        assert not re.findall(r"(?i)\b(?:click|press|button|ctrl)\b", said), lesson.id


DECLARING = 'turn_up = "9H"\nphase = "declare"\nsouth.hand = "KS QS 7H 9C 8C JC 7D"\n'


@pytest.mark.parametrize(
    ("block", "typed", "reply"),
    [
        ('task = "declare"', "pass", "There is something here that scores 20"),
        ('task = "declare"', "nothing", "There is something here that scores 20"),
        ('task = "declare"', "exchange", "Not quite."),
        ('task = "declare"', "hint", "Hint: Look for a marriage"),
        ('task = "declare"', "ks", "Right."),
        ('task = "declare"', "skip", "Still to do"),
        ('task = "declare"', "previous", "Step 1 of 2"),
        ('task = "declare"', "repeat", "You hold king of spades"),
        ('task = "allowed"\naction = "declare KS QS"', "y", "Right."),
        ('task = "allowed"\naction = "declare KS QS"', "n", "Not quite."),
    ],
)
def test_the_words_of_a_lesson(tmp_path, block, typed, reply):
    path = tmp_path / "a.md"
    path.write_text(f"# A\n## One\nRead.\n## Two\n```toml\n{DECLARING}{block}\n```\n", "utf-8")
    assert reply in heard(f"file:{path}", "", typed).split(">")[2]


def test_a_lessons_deal_is_played_from_its_words_alone():
    out, learner = io.StringIO(), new_learner()
    learner.prefer(warnings=False)
    skips = ["skip\n"] * (len(find_lesson("brisques").steps) - 1) + ["play the deal\n"]

    class Listener(io.StringIO):
        def readline(self, limit):
            said = out.getvalue()
            if skips:
                return skips.pop(0)
            if "The deal is over. Points" in said:
                return "quit\n"
            if "This deal" in said:
                return "back\n"
            held = said.rpartition("You hold ")[2]
            return re.findall(r"\w+ of \w+", held)[0] if "card" in held.splitlines()[-1] else "1\n"

    with pytest.raises(Leave):
        visit(Talk(reader=Listener(), writer=out), learner, "lesson:brisques")
    assert re.search(r"Points: You \d+, North \d+", out.getvalue())
    assert lessons.load(learner.profile).credits["brisques", "your-first-tricks"] == 1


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
    page = (content_root() / "docs" / "writing-lessons.md").read_text("utf-8")
    [example] = re.findall(r"````markdown\n(.*?)````", page, re.DOTALL)
    (tmp_path / "example.md").write_text(example, "utf-8")
    assert check_lessons(lesson_files(tmp_path)) == (1, [])


def test_a_table_is_read_out_with_each_columns_name():
    out = io.StringIO()
    Talk(writer=out).say("| Rule | Old | New |\n|-|-|-|\n| Pack | 32 | 64 |\n| Bezique | | 40 |")
    assert out.getvalue() == "Rule\nPack; Old: 32; New: 64\nBezique; New: 40\n"
