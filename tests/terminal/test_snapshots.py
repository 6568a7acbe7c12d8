"""Pictures of the main screens. After a deliberate change: `pytest --snapshot-update`, and look.

Nothing here is dealt at random, read from the puzzle bank or judged by the coach's network.
"""

import pytest

from tests.app.learning import session_from
from tests.terminal.driver import User
from tests.terminal.test_review import RECORD
from tests.terminal.test_table import position
from tutor.app.play.game import GameActivity
from tutor.frontends.terminal.app import TutorApp

SMALL, LARGE = (80, 24), (120, 40)
PUZZLE = """
[[puzzle]]
id = "two-colours"
question = "may"
action = "declare KD QH"
turn_up = "9C"
stock = 47
phase = "declare"
south.hand = "KD QH AS 10S 9H 8D 7D"
"""


@pytest.fixture
def looks_as_before(snap_compare, monkeypatch):
    def compare(walk, size=SMALL, *, colour=True, **preferences):
        async def use(pilot):
            pilot.app.prefer(animation=False, **preferences)
            await walk(User(pilot))

        if not colour:
            monkeypatch.setenv("NO_COLOR", "1")
        return snap_compare(TutorApp(), terminal_size=size, run_before=use)

    return compare


def visit(route, first, keys=(), then=""):
    """Go to a place, wait for the words `first`, press keys, and wait for the words `then`."""

    async def walk(user):
        user.app.go(route)
        await user.see(first)
        await user.press(*keys)
        await user.see(then)

    return walk


def test_home(looks_as_before):
    assert looks_as_before(visit("home", "Start here"))


def test_the_courses_without_colour(looks_as_before):
    assert looks_as_before(visit("lessons", "Tricks and trumps", ["down"]), colour=False)


def test_a_lesson_large_and_light(looks_as_before):
    walk = visit("lesson:tricks", "Step 1", ["n", "n", "3", "space", "right"], "Step 3")
    assert looks_as_before(walk, LARGE, light=True)


def test_a_puzzle_answered_wrongly(looks_as_before, tmp_path):
    (tmp_path / "puzzle.toml").write_text(PUZZLE)
    assert looks_as_before(visit(f"file:{tmp_path / 'puzzle.toml'}", "May you", ["1"], "Next"))


@pytest.mark.parametrize(
    ("size", "look"),
    [(SMALL, {}), (SMALL, {"ascii": True}), (LARGE, {"light": True, "unseen": True})],
    ids=["dark", "ascii", "large-light"],
)
def test_a_game(looks_as_before, size, look):
    async def sit_down(user):
        session = session_from(position(), [None, "steady"])
        await user.open(GameActivity(user.app.learner, session))
        await user.see("Play any card")
        await user.press("3")

    assert looks_as_before(sit_down, size, **look)


def test_a_solved_ending_in_the_review(looks_as_before, tmp_path):
    (tmp_path / "deal.toml").write_text(RECORD)
    assert looks_as_before(
        visit(f"record:{tmp_path / 'deal.toml'}", "cost you", ["enter"], "Step 1")
    )


def test_the_family_tree_large(looks_as_before):
    assert looks_as_before(visit("explorer", "Brusquembille"), LARGE)


def test_all_five_games_in_ascii_without_colour(looks_as_before):
    walk = visit("compare//show=all", "Players", [])
    assert looks_as_before(walk, ascii=True, colour=False)


def test_the_referee_light(looks_as_before):
    walk = visit("referee", "Hand", [*"KH QH QS JD AH 10H JH"], "330 in all")
    assert looks_as_before(walk, light=True)


def test_the_score_keeper_large(looks_as_before):
    walk = visit("scores:new", "First dealer", ["enter", "r", "s", "B", "A"], "North: four aces")
    assert looks_as_before(walk, LARGE)
