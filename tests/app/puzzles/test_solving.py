"""What each answer leads to, with no screen."""

import random

import pytest

from tests.puzzles.samples import DRAW, DUCK, REMARRY, RICH, puzzle
from tutor.app.puzzles.player import start_puzzle
from tutor.engine import new_deal, seating_for, view
from tutor.engine.cards import codes, face_of
from tutor.engine.notation import read_cards
from tutor.games import load_game
from tutor.players.match import play_out
from tutor.players.roster import make_player
from tutor.puzzles import puzzle_task as wording
from tutor.puzzles.mining.writer import bare_text, pose


def reply(attempt, *replies):
    """Capitals are cards from the hand, and anything else is an option."""
    for each in replies:
        if each.isupper():
            each = tuple(
                card for card in attempt.display().hand if face_of(card) in read_cards(each)
            )
        attempt = attempt.answer(each)
    return attempt


def begin(text, **changes):
    return start_puzzle(puzzle(text, **changes))


def test_no_must_come_with_the_right_reason():
    asked = reply(begin(REMARRY), "no")
    assert "Why not?" in asked.task.prompt and not asked.settled
    right, wrong = reply(asked, "used"), reply(asked, "moment")
    assert (right.stage, right.missed, wrong.stage, wrong.missed) == ("done", False, "done", True)
    assert "cannot marry again" in wrong.feedback


def test_where_two_reasons_hold_either_will_do():
    asked = reply(begin(REMARRY.replace("8C 7D", "8C 7D 8D"), phase="play"), "no")
    assert [reply(asked, why).missed for why in ("moment", "used", "cards")] == [False, False, True]


def test_everything_on_offer_must_be_found():
    two = reply(begin(RICH), "KS QS", "QC JH")
    assert reply(two, "KS QS").feedback == "You have found that one already."
    assert reply(two, "all").missed and reply(two, "all").stage == "asking"
    assert reply(two, "QS JH").missed and not reply(two, "QS").missed
    done = reply(two, "AS 10S KS QS JS", "all")
    assert done.stage == "done" and not done.missed


def test_the_legal_cards_are_all_and_only():
    text = 'id="l"\nquestion="legal"\ntrump="H"\ntrick="KS"\nsouth.hand="AS 7S 9H"'
    assert not reply(begin(text), "AS 7S").missed
    assert "You have left out 7♠" in reply(begin(text), "AS").feedback
    assert "must follow suit" in reply(begin(text), "AS 7S 9H").feedback
    assert not reply(begin(text, game="bezique-standard"), "AS").missed


def test_an_ending_stops_when_nothing_can_change_and_its_line_goes_to_the_end():
    done = reply(begin(DRAW), "AH")
    assert (done.stage, done.missed, done.task.state.over) == ("done", False, False)
    assert len(done.frames) == 4 and codes(done.display().marked) == "AH"


def test_an_ending_goes_on_while_a_card_can_still_go_wrong():
    """North has a second trump, which must be drawn too. Either top trump does it."""
    two = DRAW.replace("AH 10S 10D", "AH 10H 10S").replace("8H KC QC", "8H 7H KC")
    for first, second in (("AH", "10H"), ("10H", "AH")):
        drawn = reply(begin(two), first)
        assert drawn.stage == "asking" and reply(drawn, "10S").missed
        assert reply(drawn, second).done


def test_a_wrong_card_is_refuted_on_the_table_and_can_be_taken_back():
    refuted = reply(begin(DRAW), "10S")
    assert codes(refuted.frames[0].trick.cards) == "10S 8H"
    assert "trumps it with 8♥" in refuted.feedback and "A♥" not in refuted.feedback
    assert reply(refuted, "AH") is refuted
    done = reply(refuted.retry(), "AH")
    assert done.stage == "done" and done.missed


def test_a_slip_later_in_the_ending_is_caught():
    text = DRAW.replace("AH 10S 10D", "AH AH 10S 10D").replace("8H KC", "9H 8H KC")
    assert reply(begin(text), "AH", "10S").stage == "refuted"


def test_an_illegal_card_is_explained_and_is_not_a_miss():
    attempt = reply(begin(DRAW.replace("8H KC QC", "8H KC"), trick="KS"), "10D")
    assert "must follow suit" in attempt.feedback and not attempt.missed


def test_hidden_cards_stay_hidden_until_a_layout_refutes_the_move():
    start = begin(DUCK)
    assert start.display().view.seats[1].cards == ()
    assert "Unseen: A♥ Q♦ 8♦" in wording.background(start.task.puzzle)
    assert len(reply(start, "AD").display().view.seats[1].cards) == 3


def test_hints_come_in_stages_and_end_with_the_answer():
    first = begin(DRAW).hint()
    second = first.hint()
    third = second.hint()
    assert not first.display().marked and "♥" not in first.feedback and not second.missed
    assert len(second.display().marked) == 2 and "AH" in codes(second.display().marked)
    assert third.stage == "done" and third.missed and codes(third.display().marked) == "AH"


def test_the_kind_of_proof_is_said_and_an_estimate_is_never_called_proved():
    assert "every line" in wording.basis(puzzle(DRAW))
    assert "any layout (of 3)" in wording.basis(puzzle(DUCK))
    guess = wording.basis(puzzle(DUCK, played=None, stock=9))
    assert "coach's choice" in guess and "Proved" not in guess


TABLES = [
    ("bezique-standard", 2, False),
    ("briscan", 2, False),
    ("brusquembille", 4, True),
    ("brusquembille-marriage", 3, False),
    ("bezique", 2, False),
]


@pytest.mark.parametrize("moments", [3, pytest.param(25, marks=pytest.mark.deep)])
@pytest.mark.parametrize(("game", "players", "paired"), TABLES)
def test_any_moment_of_any_game_can_be_kept_and_played(game, players, paired, moments):
    """A learner's own blunder may come from anywhere."""
    rules, rng = load_game(game).rules, random.Random(game)
    start = new_deal(rules, rng, seating_for(rules, players, paired))
    states = [state for _, state in play_out(start, [make_player("gentle")] * players)][:-1]
    for state in rng.sample(states, moments):
        kept = puzzle(bare_text(pose(state, "play")))
        assert codes(kept.seen.hand) == codes(view(state).hand)
        attempt = start_puzzle(kept)
        assert wording.background(kept)
        while attempt.stage != "done":
            cards = [(card,) for card in attempt.display().hand] * (attempt.display().pick == "one")
            choice = rng.choice([*cards, *(option.id for option in attempt.display().options)])
            attempt = attempt.answer(choice).retry()
        assert attempt.feedback and wording.basis(kept)
