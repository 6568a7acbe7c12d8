"""The puzzles that rest on play-outs: what the bank holds, and what is said of them."""

import re
from collections import Counter
from functools import cache

import pytest

from tests.puzzles.samples import puzzle
from tutor.app.puzzles.facts import facts_of
from tutor.app.puzzles.player import start_puzzle
from tutor.coach.ideas import IDEAS, SCORE, holds_back
from tutor.engine import InputError, apply, ask, legal_actions, write_action
from tutor.engine.cards import face_of
from tutor.engine.notation import read_card
from tutor.locations import content_root
from tutor.puzzles.answers import answer_of
from tutor.puzzles.check import check_puzzles
from tutor.puzzles.files import listings
from tutor.puzzles.middle_game import argument, flaw
from tutor.puzzles.puzzle_task import background, basis, explanation
from tutor.puzzles.themes import themes
from tutor.puzzles.twins import change

KINGS = """
id = "kings"
question = "play"
themes = ["two-hopes"]
turn_up = "9H"
stock = 21
south.hand = "KS KS KC AH AH 8D 8D JC"
playouts = ["KC 30.4±2.6 four_kings 28 61/12", "KS 31±3 four_kings 28 61/12", "AH 9±1.5 ending 8"]
"""


@cache
def mined(game="bezique"):
    listed = (each for each in listings().values() if "middle-game" in each.entry.file)
    return [each.load() for each in listed if each.game == game]


def answers(each):
    return [ask(each.state, written).action for written in each.answer]


@pytest.mark.parametrize(("game", "least"), [("bezique", 350), ("bezique-standard", 50)])
def test_there_are_enough_and_no_habit_solves_them(game, least):
    found = mined(game)
    assert len(found) >= least and all(len(each.state.stock) >= 3 for each in found)
    quarters = Counter(len(each.state.stock) // 12 for each in found)
    assert all(quarters[quarter] >= 0.035 * len(found) for quarter in range(4)), quarters
    leads = [each for each in found if each.state.phase == "play" and not each.state.trick]
    assert len(leads) >= 0.25 * len(found)
    replies = [each for each in found if each.state.trick]
    tricks = [
        apply(p.state, answers(p)[0]).seats[0].tricks - p.state.seats[0].tricks for p in replies
    ]
    assert 0.35 <= sum(tricks) / len(replies) <= 0.65


@pytest.mark.parametrize("idea", [idea for idea in IDEAS if idea != SCORE])
def test_each_idea_has_its_puzzles(idea):
    assert sum(each.themes[0] == idea for each in mined()) >= 3


@pytest.mark.parametrize("idea", [idea for idea in IDEAS if idea != SCORE])
def test_each_idea_has_a_lesson_that_links_back(idea):
    (lesson,) = (content_root() / "lessons/play-well").glob(f"??-{themes()[idea].lesson}.md")
    assert f"(puzzles:{idea})" in lesson.read_text(encoding="utf-8")


def test_every_other_action_is_clearly_behind():
    for each in mined() + mined("bezique-standard"):
        judged = [*answers(each), *(wrong.action for wrong in each.playouts)]
        assert sorted(judged) == sorted(legal_actions(each.state)), each.id
        for wrong in each.playouts:
            assert wrong.behind >= max(12, 4 * wrong.error), each.id


def test_twins_differ_in_one_thing_and_share_no_answer():
    twins = {each.id: each for each in mined() if each.twin}
    kinds = Counter()
    for one in twins.values():
        other = twins[one.twin]
        assert other.twin == one.id and not set(one.answer) & set(other.answer)
        kinds[change(one.seen, other.seen).code.split(".")[2]] += 1
    assert len(twins) >= 2 * 12 and set(kinds) >= {"gone", "stock"}
    one, other = list(twins.values())[:3:2]
    assert change(one.seen, other.seen) is None and change(one.seen, one.seen) is None


def test_the_file_decides_what_is_right():
    kings = puzzle(KINGS)
    assert set(answer_of(kings)) == {"play 8D", "play JC"}
    assert "not a proof" in basis(kings)


def made(hand, answer, tempting, part, more="", stock=17, behind=30):
    """A puzzle in which every card but `answer` trails by `behind` points, all of them `part`."""
    wrong = [card for card in dict.fromkeys([tempting, *hand.split()]) if card != answer]
    lines = [f"{card} {behind}±2 {part} {behind} 60/10" for card in wrong]
    text = f'id = "p"\nquestion = "play"\nturn_up = "7H"\nstock = {stock}\nplayouts = {lines}\n'
    return puzzle(f'{text}south.hand = "{hand}"\n{more}')


ACES = "AS AS AC AD 8H KS KC KD"
TENS_GONE = 'south.won = "10H 10H"\n'


@pytest.mark.parametrize(
    ("case", "asked"),
    [
        # The small trump wins and leaves the four aces whole.
        ("declare", (ACES, "8H", "AS", "four_aces", 'trick = "9S"')),
        # With both trump tens gone, the jack is the only card that no combination needs.
        ("dead", ("AS AC AH KH QH JH KS KC", "JH", "KS", "four_kings", TENS_GONE)),
        # Three kings and three jacks: the jacks make only 40.
        ("lesser", ("KS KC KD JS JC JH AH 10H", "JS", "KS", "four_kings")),
    ],
)
def test_the_argument_is_the_one_that_a_player_would_give(case, asked):
    assert argument(made(*asked)).case == case


def test_a_narrow_margin_a_wrong_answer_and_a_reason_not_borne_out_are_all_flaws():
    led = 'trick = "9S"'
    assert not flaw(made(ACES, "8H", "AS", "four_aces", led))
    assert "margin" in flaw(made(ACES, "8H", "AS", "four_aces", led, behind=11))
    assert "no maxim" in flaw(made(ACES, "AS", "8H", "four_aces", led))
    assert "bear out" in flaw(made(ACES, "8H", "AS", "their_sequence", led))


def test_half_a_four_is_too_little_to_turn_on():
    assert flaw(made("KS KC AH 10H QH JH 9H 7S", "7S", "KS", "four_kings"))


def test_check_holds_the_bank_to_its_margin(monkeypatch, tmp_path):
    true = mined()[0]
    text = re.sub(r'(playouts = \["[^"]*?) [\d.]+±', r"\1 11±", listings()[true.id].entry.text)
    (path := tmp_path / "narrow.toml").write_text(text, encoding="utf-8")
    monkeypatch.setattr("tutor.puzzles.check.bank_files", lambda: [path])
    (problem,) = check_puzzles()[1]
    assert "margin" in str(problem)


def test_the_combinations_at_stake_are_shown_with_what_is_left_of_them():
    dead = made("AS AC AH KH QH JH KS KC", "JH", "KS", "four_kings", TENS_GONE)
    facts = {each.name: each for each in facts_of(dead)}
    assert (facts["sequence"].missing, facts["sequence"].odds) == (("10♥",), "none unseen")
    assert len(facts["four kings"].held) == 3 and facts["four kings"].odds == "5 unseen"


def test_no_card_is_held_back_whose_twin_would_still_be_hidden():
    def held_back(hand, won):
        text = KINGS.split("south.hand")[0] + f'south.hand = "{hand}"\nsouth.won = "{won}"\n'
        seen = puzzle(text + 'north.declared = ["KH QH"]\nplayouts = ["8D 9±1 tricks 8"]').seen
        return holds_back(seen, read_card("10H"))

    assert held_back("10H 7S 8S 9S 7C 8C 9C 8D", "10H 7D").shape.rule == "sequence"
    assert held_back("10H 10H 8S 9S 7C 8C 9C 8D", "7S 7D") is None


def test_a_file_that_is_judged_by_the_game_says_so_and_gives_its_figures():
    text = KINGS.replace("30.4±2.6", "30%±2 -4") + "south.score = 920\nnorth.score = 980"
    assert "920 to 980" in background(puzzle(text)) and "30 ± 2" in explanation(puzzle(text))


def test_a_wrong_card_is_answered_without_the_answer_and_its_figures_wait():
    start = start_puzzle(kings := puzzle(KINGS))
    king = next(card for card in kings.seen.hand if face_of(card) == read_card("KC"))
    refuted = start.answer((king,))
    assert refuted.stage == "refuted" and "K♣" in refuted.feedback
    assert "four kings" in refuted.feedback and not re.search("8♦|J♣|%", refuted.feedback)
    assert re.findall(r"\d+", refuted.task.details) == ["30", "3", "12", "61"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("AH 9±1.5", "AH nine", "is not like"),
        ("AH 9±1.5", "AD 9±1.5", "not allowed"),
        ("AH 9±1.5", "AH 0±1.5", "not behind"),
        ("AH 9±1.5", "KC 9±1.5", "once"),
        ("ending", "luck", "no kind of points"),
        ("stock = 21", "stock = 1", "a stock"),
    ],
)
def test_faulty_figures_are_refused(old, new, cause):
    with pytest.raises(InputError, match=cause):
        puzzle(KINGS.replace(old, new))


def test_check_plays_out_the_figures_in_a_teachers_file(tmp_path):
    true = next(each for each in mined() if len(each.state.stock) == 3 and not each.twin)
    text, wrong = listings()[true.id].entry.text, true.playouts[0]
    (path := tmp_path / "own.toml").write_text(text, encoding="utf-8")
    assert check_puzzles([path])[1] == []
    false = f'"{write_action(true.state, wrong.action).removeprefix("play ")} 200±1 tricks 200"'
    text = re.sub(r'(?<=playouts = \[)"[^"]*"', false, text)
    path.write_text(text, encoding="utf-8")
    (problem,) = check_puzzles([path])[1]
    assert "played out again" in str(problem)
