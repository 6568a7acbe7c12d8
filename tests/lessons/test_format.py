"""Reading and checking a teacher's lessons."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tutor.engine import InputError
from tutor.lessons.check import check_lessons
from tutor.lessons.parser import MOST_BYTES, MOST_STEPS, lesson_files, load_lesson
from tutor.locations import content_root
from tutor.teacher_files import read_shelf

LESSON = """\
# Café marriages

```toml
skill = "Declaring"
```

## Look

A [[marriage]] scores {marriage}. See [trumps](lesson:trumps).

## Declare

Your turn.

```toml
task = "declare"
turn_up = "9H"
phase = "declare"
south.hand = "KS QS 8H 9C 8C JC 7D"
answer = "KS QS"
```

Well done.

## Win

```toml
task = "goal"
trump = "H"
south.hand = "AS 8H"
north.hand = "10S 9H"
goal = "points"
need = 20
```
"""


@pytest.fixture
def write(tmp_path):
    def write(text, name="01-mine.md", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


def essence(lesson):
    return lesson.title, [(s.id, s.text, s.after, s.task.solution()) for s in lesson.steps]


def test_a_lesson_is_read(write):
    lesson = load_lesson(write(LESSON))
    assert (lesson.id, lesson.title) == ("mine", "Café marriages")
    assert [(step.id, step.kind) for step in lesson.steps] == [
        ("look", "read"),
        ("declare", "declare"),
        ("win", "goal"),
    ]
    assert lesson.steps[0].text.startswith("A **[marriage](term:marriage)** scores 20.")
    assert (lesson.steps[1].text, lesson.steps[1].after) == ("Your turn.", "Well done.")
    assert check_lessons([lesson.path]) == (1, [])


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (LESSON, "utf-8-sig"),
        (LESSON, "utf-16"),
        (LESSON, "cp1252"),
        (LESSON.replace("\n", "\r\n"), "utf-8"),
        (LESSON.replace(" = ", "\u00a0=\u00a0").replace("## ", "##\u00a0"), "utf-8"),
        (LESSON.replace("\n```toml", "\n\n\n``` TOML").replace("task =", "\nTask ="), "utf-8"),
        (LESSON.replace('"declare"', '"Déclare"').replace("{marriage}", "{Marriage}"), "utf-8"),
        (LESSON.replace("KS QS", "k♠, queen of spades").replace("10S", "Ts"), "utf-8"),
        (LESSON.replace("Your turn", "Your \x1b\x07turn"), "utf-8"),
    ],
    ids=range(9),
)
def test_it_reads_the_same_however_it_was_saved(write, text, encoding):
    expected = essence(load_lesson(write(LESSON)))
    assert essence(load_lesson(write(text, encoding=encoding))) == expected


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("8C JC 7D", "8C JC", 19, "has 6 cards, but must hold 7"),
        ("8C JC 7D", "KS KS 7D", 19, "a third KS"),
        ("need = 20", "need = 30", 33, "cannot be reached: the best play makes 20"),
        ('answer = "KS QS"', 'answer = "pass"', 20, "is not right. The engine says K♠ Q♠"),
        ('answer = "KS QS"', 'wrong."KS QS" = "No."', 20, "listed as wrong, but it is right"),
        ('answer = "KS QS"', 'wrong.AD = "No."', 20, "not among the learner's choices"),
        ("lesson:trumps", "lesson:trump", 9, 'dead link.*Did you mean "trumps"'),
        ("lesson:trumps", "notes.md", 9, "dead link"),
        ("lesson:trumps", "puzzles:no-such-theme", 9, "dead link"),
        ("[[marriage]]", "[[wedding]]", 9, "dead link"),
        ("{marriage}", "{mariage}", 9, 'Did you mean "marriage"'),
        ('task = "declare"', 'task = "declair"', 16, 'Did you mean "declare"'),
        ("answer =", "anwser =", 20, 'Did you mean "answer"'),
        ('"9H"', "“9H”", 17, "curly quotes"),
        ("skill =", "skil =", 4, 'Did you mean "skill"'),
        ("## Win", "## Look", 25, "also called"),
        ("# Café marriages", "Café marriages", 1, "begins with its title"),
        ("## Win", "# Win", 25, "one # title"),
        ("```\n\nWell", "\nWell", 15, "never closed"),
        ('```toml\ntask = "goal"', '```\ntask = "goal"', 27, "must begin with ```toml"),
        ("## Win\n", "\n", 27, "one toml block"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(write, old, new, line, cause):
    path = write(LESSON.replace(old, new))
    _, [problem] = check_lessons([path])
    assert (problem.file, problem.line) == (str(path), line)
    assert re.search(cause, problem.message), problem.message


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ('task = "winner"\ncards = "KD 10D"\nanswer = "KD"', "The engine says 10♦"),
        ('task = "order"\ncards = "KD 10D"\nanswer = "KD 10D"', "The engine says 10♦ K♦"),
        ('task = "count"\ncards = "KD 10D AS"\nanswer = 10', "the engine makes it 20"),
        ('task = "play"\nled = "AS"\ncards = "KS 7D"\ngoal = "win"', "cannot be reached"),
        ('task = "play"\nled = "7S"\ncards = "KS 8S"\ngoal = "win"\nanswer = "KS"', "more right"),
        (
            'task = "allowed"\ntrump = "H"\nsouth.hand = "KS QS"\naction = "declare KS QS"\n'
            'answer = "yes"',
            'The engine says "No"',
        ),
        (
            'task = "watch"\ntrump = "H"\ntrick = "7S"\nsouth.hand = "KS 8D"\nactions = "play 8D"',
            "must follow suit",
        ),
        ('task = "drawn"\nabout = "trick"\nreview = "nowhere"', "there is no"),
    ],
)
def test_every_kind_of_stated_answer_is_proved(write, block, cause):
    _, [problem] = check_lessons([write(f"# Title\n## Step\n```toml\n{block}\n```\n")])
    assert cause in problem.message
    assert problem.line > 3


def test_each_broken_step_and_file_is_reported_and_stops_no_other(write, tmp_path):
    write(LESSON)
    write(LESSON.replace("JC 7D", "JC").replace("need = 20", "need = 30"), "02-faulty.md")
    write("\0\0\0\1\2", "03-binary.md")
    write("About these lessons.", "README.md")
    count, problems = check_lessons(lesson_files(tmp_path))
    assert count == 3
    assert [(each.file[-9:], each.line) for each in problems] == [
        ("faulty.md", 19),
        ("faulty.md", 33),
        ("binary.md", 0),
    ]
    shelf = read_shelf(tmp_path)
    assert [lesson.id for lesson in shelf.lessons] == ["mine"]
    assert len(shelf.problems) == 2


def test_a_lesson_may_link_to_its_neighbour(write):
    path = write(LESSON.replace("lesson:trumps", "lesson:other"))
    assert check_lessons([path])[1]
    write(LESSON, "02-other.md")
    assert not check_lessons([path])[1]


def test_a_course_may_not_use_a_term_before_teaching_it(write, tmp_path):
    write('title = "Mine"\nknows = ["suit"]', "course.toml")
    write("# One\n## A\nOne suit is\nstrong: we call it trumps.\n## B\nThese are [[trumps]].")
    _, [problem] = check_lessons(lesson_files(tmp_path))
    assert (problem.line, problem.message.split()[0]) == (4, '"trumps"')
    write("# One\n## A\nOne suit is [[trumps]].\n## B\nTry trumping.")
    assert not check_lessons(lesson_files(tmp_path))[1]


def test_the_engines_own_sentences_count_as_using_a_term(write, tmp_path):
    write('title = "Mine"\nknows = ["suit", "trick", "lead"]', "course.toml")
    write('# One\n## A\n```toml\ntask = "winner"\ncards = "AS 7H"\ntrump = "H"\n```')
    assert [each.message.split()[0] for each in check_lessons(lesson_files(tmp_path))[1]] == [
        '"trump"'
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# T\n## S\n" + "x" * MOST_BYTES, "larger than the limit"),
        ("# T\n" + "## S\n" * (MOST_STEPS + 1), "from 1 to 200 steps"),
        ("# T\n## S\n" + "word " * 2000, "Split the step"),
        (
            '# T\n## S\n```toml\ntask = "goal"\nturn_up = "9H"\ngoal = "points"\nneed = 5000\n'
            'south.hand = "AS KS 8H 9C 8C JC 7D QD"\n```',
            "too many ways to play",
        ),
    ],
    ids=["bytes", "steps", "text", "search"],
)
def test_past_a_limit_the_refusal_says_so(write, text, cause):
    _, [problem] = check_lessons([write(text)])
    assert cause in problem.message


PIECES = ['"', "[", "]", "\n", "```", "## ", "{", "}", "=", " 7", "KS", "-1", "[[", "true", "."]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.data())
def test_a_mangled_lesson_gets_a_message_and_never_a_traceback(tmp_path_factory, data):
    names = ("learn/01-tricks", "learn/14-reuse", "ancestors/03-brusquembille-pairs")
    text = (content_root() / f"lessons/{data.draw(st.sampled_from(names))}.md").read_text("utf-8")
    lines = text.split("\n")
    keyed = [index for index, line in enumerate(lines) if " = " in line]
    for index in data.draw(st.lists(st.sampled_from(keyed), min_size=1, max_size=6)):
        line, other = lines[index], lines[data.draw(st.sampled_from(keyed))]
        at = data.draw(st.integers(0, len(line)))
        spliced = line[:at] + data.draw(st.sampled_from(PIECES)) + line[at + 1 :]
        swapped = f"{line.partition('=')[0]}={other.partition('=')[2]}"
        lines[index] = data.draw(st.sampled_from(["", other, spliced, swapped, swapped]))
    path = tmp_path_factory.getbasetemp() / "mangled.md"
    path.write_text("\n".join(lines), "utf-8")
    count, problems = check_lessons([path])
    assert count == 1
    assert all(each.file == str(path) and each.line for each in problems), problems


def test_a_folder_with_nothing_usable_is_refused(tmp_path):
    with pytest.raises(InputError, match="no lesson, puzzle or record"):
        read_shelf(tmp_path)


def test_only_a_bundled_step_must_state_its_id(tmp_path, monkeypatch):
    path = tmp_path / "mine.md"
    path.write_text('# Title\n## One\n```toml\nid = "one"\n```\n## Two\nWords.\n')
    assert check_lessons([path]) == (1, [])
    monkeypatch.setattr("tutor.lessons.check.is_bundled", lambda *_: True)
    _, [problem] = check_lessons([path])
    assert problem.line == 6 and 'id = "two"' in problem.message


def test_an_empty_rule_name_does_not_hide_an_unknown_one(write):
    deal = '\n## Play\n\n```toml\ntask = "deal"\n[say]\n"" = "Hello"\nmariage = "Look"\n```\n'
    with pytest.raises(InputError, match="say"):
        load_lesson(write(LESSON + deal))
