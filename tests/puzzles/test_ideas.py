"""Themes and explanations: each is given where it is true, and not where it only looks so."""

import pytest

from tests.puzzles.samples import DRAW, DUCK, REMARRY, RICH, puzzle
from tutor.coach.phrases import wordings
from tutor.puzzles.idea_themes import themes_of
from tutor.puzzles.ideas import idea_of
from tutor.puzzles.themes import themes
from tutor.text import say


def ending(mine, theirs, trump, trick="", game="bezique"):
    keys = {"game": game, "trump": trump, "trick": trick}
    return puzzle(f'id="x"\nquestion="play"\nsouth.hand="{mine}"\nnorth.hand="{theirs}"', **keys)


def test_drawing_the_last_trump_is_explained_with_the_cards_concerned():
    found = idea_of(puzzle(DRAW))
    assert (found.case, found.themes) == ("draw-last", ("draw-trumps",))
    assert "A♥" in found.text and "trumps it with 8♥: a swing of 20 points" in say(found.figures)


@pytest.mark.parametrize(
    ("position", "case"),
    [
        (ending("AS AS 10D", "KS QS 10H", "S"), "draw"),
        (ending("AD KD QD", "AH AD 10D", "D"), "drop"),
        (ending("10S 8C AD", "9H KD QD", "H"), "force-last"),
        (ending("AH 10H QH", "AH KH", "H", "JD"), "winner-in-danger"),
    ],
)
def test_endings_get_the_case_that_decides_them(position, case):
    found = idea_of(position)
    assert found.case == case


def test_a_card_that_could_be_beaten_is_never_called_a_sure_winner():
    """North does best to let 10♠ win, although A♠ or the trump ace would take it."""
    found = idea_of(ending("10S AD 7D", "AS AC 10D", "C", game="brusquembille"))
    assert found is None or "cash-in-time" not in found.themes


def test_ducking_names_the_turn_up():
    found = idea_of(puzzle(DUCK))
    assert found.themes == ("win-or-duck", "last-of-stock") and "A♣" in found.text


@pytest.mark.parametrize(
    ("text", "changes", "case"),
    [
        (REMARRY, {}, "remarriage"),
        (REMARRY.replace("(KS) QS", "(KS) (QS)"), {}, "marriage"),
        (REMARRY.replace("8H", "QS"), {}, "marriage-second"),
        (REMARRY.replace("(KS) QS", "KS QS"), {}, "counted-once"),
        (REMARRY, {"action": "declare QS JD"}, "shared"),
        (REMARRY, {"action": "declare QS JD", "turn_up": "9D"}, "bezique-wrong"),
        (RICH, {"question": "may", "action": "declare QC JH"}, "bezique"),
        (RICH, {"question": "may", "action": "declare AS 10S KS QS JS"}, "sequence"),
        (
            RICH,
            {"question": "may", "action": "declare AS 10S KS QS JS", "turn_up": "9H"},
            "sequence-plain",
        ),
        (RICH, {"question": "may", "action": "declare KS QS", "stock": 1}, "moment-last-chance"),
    ],
)
def test_a_ruling_gets_the_case_that_decides_it(text, changes, case):
    assert idea_of(puzzle(text, **changes)).case == case


def test_every_idea_has_a_theme_that_exists():
    for case in wordings():
        assert set(themes()) >= set(themes_of(case)) != set(), case
