"""Reading and checking puzzle files."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.mangling import mangle
from tests.puzzles.samples import DRAW, DUCK, REMARRY, RICH, puzzle
from tutor.app.puzzles.player import start_puzzle
from tutor.cli.check import check_paths
from tutor.engine import InputError
from tutor.puzzles.answers import answer_of, proof_of
from tutor.puzzles.check import prove
from tutor.puzzles.mining.writer import fingerprint
from tutor.teacher_files import read_shelf


def listed(*texts):
    return "".join("[[puzzle]]\n" + text.replace("\n[", "\n[puzzle.") for text in texts)


def problems(tmp_path, text):
    (tmp_path / "p.toml").write_text(text, encoding="utf-8")
    return check_paths([tmp_path / "p.toml"]).problems


@pytest.mark.parametrize(
    ("text", "changes", "right", "wrong"),
    [
        (DRAW, {}, "AH", "10S"),
        (DRAW, {}, "AH", ["AH", "10D"]),
        (DUCK, {}, "KS", "AD"),
        (REMARRY, {}, "no", "yes"),
        (REMARRY, {"question": "score", "action": "declare QS JD"}, 40, 20),
        (RICH, {}, ["KS QS", "QC JH", "AS 10S KS QS JS"], ["KS QS", "QC JH"]),
        (RICH, {}, ["KS QS", "QC JH", "AS 10S KS QS JS"], "nothing"),
        (RICH, {"question": "first", "stock": 1}, "AS 10S KS QS JS", "KS QS"),
        (DUCK, {"question": "legal"}, "KS 10C AD", "AD"),
        (
            RICH,
            {"question": "versus", "action": "declare QC JH", "versus": "bezique-standard"},
            "bezique",
            "both",
        ),
    ],
)
def test_a_right_answer_is_proved_and_a_wrong_one_caught(text, changes, right, wrong):
    prove(puzzle(text, **changes, answer=right))
    with pytest.raises(InputError, match="the stated answer is wrong"):
        prove(puzzle(text, **changes, answer=wrong))


def test_check_gives_the_line_of_a_wrong_answer_and_the_right_one(tmp_path):
    text = listed(REMARRY, DRAW.replace('answer = "AH"', 'answer = "10S"'))
    (problem,) = problems(tmp_path, text)
    assert text.splitlines()[problem.line - 1] == 'answer = "10S"'
    assert '"play AH"' in problem.message


def test_a_claim_of_proof_is_checked():
    with pytest.raises(InputError, match='the proof is "exact"'):
        prove(puzzle(DRAW, proof="rules"))
    with pytest.raises(InputError, match="too many cards are hidden"):
        prove(puzzle(DUCK, played=None, proof="every-layout"))


def test_a_position_where_every_card_is_as_good_is_no_puzzle():
    with pytest.raises(InputError, match="nothing to find"):
        prove(puzzle(DRAW.replace("8H", "8C")))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text.replace('"may"', "“may”"),
        lambda text: text.replace("KS QS JD", "KS QS 2D"),
        lambda text: text.replace("answer", "anwser"),
        lambda text: text.replace('"remarry"', '"draw"'),
        lambda text: text.replace("declare KS QS", "declare KH QH"),
    ],
)
def test_a_broken_puzzle_stops_no_other_in_its_file_or_folder(tmp_path, spoil):
    (tmp_path / "a.toml").write_text(listed(DRAW, spoil(REMARRY), RICH), encoding="utf-8")
    (tmp_path / "b.toml").write_bytes(bytes(range(256)))
    (tmp_path / "c.TOML").write_text(DUCK, encoding="utf-8")
    (tmp_path / "d.toml").write_text('title = "not a puzzle"')
    loaded = read_shelf(tmp_path)
    assert [each.id for each in loaded.puzzles] == ["draw", "rich", "duck"]
    assert [problem.file[-6:] for problem in loaded.problems] == ["a.toml", "b.toml", "d.toml"]
    assert 11 < loaded.problems[0].line < 24


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").replace(" = ", "\u00a0=\u00a0").encode("cp1252"),
        lambda text: text.upper().encode(),
        lambda text: f"```toml\n{text}\n```\n".encode(),
        lambda text: text.replace("\n", "\n\n  ").encode(),
        lambda text: text.replace("QS", "Q♠").replace("AH", "ace of hearts").encode(),
        lambda text: text.replace('"no"', "false").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, save):
    (tmp_path / "p.toml").write_bytes(save(listed(DRAW, REMARRY)))
    loaded = read_shelf(tmp_path / "p.toml")
    assert loaded.problems == []
    assert [(p.id, p.answer, answer_of(p)) for p in loaded.puzzles] == [
        ("draw", ("play AH",), ("play AH",)),
        ("remarry", ("no",), ("no",)),
    ]


def test_a_misspelt_theme_gets_a_suggestion():
    with pytest.raises(InputError, match='Did you mean "draw-trumps"'):
        puzzle(DRAW, themes=["draw-trump"])


def test_an_explanation_takes_its_scores_from_the_game():
    assert puzzle(DRAW, explanation="Worth {sequence}.").explanation == "Worth 250."


def test_a_fingerprint_ignores_which_suit_is_which_but_not_which_is_trumps():
    swapped = DRAW.replace("H", "x").replace("C", "H").replace("x", "C").replace("anCswer", "")
    assert fingerprint(puzzle(swapped)) == fingerprint(puzzle(DRAW))
    assert fingerprint(puzzle(DRAW, trump="S")) != fingerprint(puzzle(DRAW))


VALUES = st.sampled_from(
    [
        *("may", "score", "versus", "find", "first", "legal", "play", "secret", "briscan"),
        *("bezique-standard", "exchange", "pass", "play AH", "play KS", "declare KS QS"),
        *("declare", "KS", "yes", "nothing", "", "{x}", "\x1b[2J", 0, 1, -1, True, [], [1], ["QS"]),
    ]
)
KEYS = st.sampled_from(
    ["question", "action", "versus", "answer", "proof", "themes", "rating", "id", "phase"]
)


@settings(max_examples=250, derandomize=True, deadline=None)
@given(st.sampled_from([DRAW, REMARRY, RICH, DUCK]), st.dictionaries(KEYS, VALUES, max_size=2))
def test_a_mangled_puzzle_is_refused_clearly_or_can_be_played(text, changes):
    kept = [line for line in text.splitlines() if line.split(" =")[0] not in changes]
    try:
        read = puzzle("\n".join([*(f"{k} = {json.dumps(v)}" for k, v in changes.items()), *kept]))
    except InputError as error:
        assert error.cause
        return
    attempt = start_puzzle(read)
    for _ in range(3):
        attempt = attempt.hint()
    assert attempt.stage == "done"
    try:
        prove(read)
    except InputError as error:
        assert error.cause


def test_an_answer_that_turns_on_tricks_left_unsaid_is_not_proved():
    text = """id = "t"
        game = "brisque"
        question = "play"
        trump = "H"
        south.hand = "7S 10C 9C"
        south.won = "KS QS KH QH KC QC KD QD AD 10D JD 9D"
        north.hand = "JC 10S 8S"
    """
    with pytest.raises(InputError, match="turns on a bonus"):
        prove(puzzle(text))


@pytest.mark.parametrize("count", [150, pytest.param(5_000, marks=pytest.mark.deep)])
def test_a_mangled_file_gives_problems_with_their_file_and_never_a_traceback(tmp_path, count):
    rng, sound = random.Random(count), 0
    for _ in range(count):
        text = mangle(listed(DRAW, REMARRY, RICH), rng)
        (tmp_path / "p.toml").write_text(text, encoding="utf-8")
        found = check_paths([tmp_path / "p.toml"]).problems
        assert all(each.file.endswith("p.toml") and "\x1b" not in str(each) for each in found)
        sound += not found
    assert 0 < sound < count


def test_an_ending_that_house_rules_make_too_wide_is_left_to_the_coach():
    wide = """id = "wide"
        question = "play"
        trump = "H"
        south.hand = "KS QS KH QH KC QC KD QD JD"
        north.hand = "AS 10S AH 10H AC 10C AD JD QS"
        options = {hand = 9, end_play = "free", declare_late = true}"""
    assert proof_of(puzzle(wide)) == "coach"
    assert start_puzzle(puzzle(wide)).reveal().stage == "done"


def test_a_missing_key_is_put_down_to_the_line_of_its_puzzle(tmp_path):
    empty = 'id = "empty"\nquestion = "play"\ntrump = "H"\n'
    assert [each.line for each in problems(tmp_path, listed(empty, empty))] == [1, 5]
