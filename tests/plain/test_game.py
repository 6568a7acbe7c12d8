"""Whole games through standard input, by a player who knows only what has been printed."""

import io
import random
import re
import sys
from contextlib import closing, suppress

import pytest

from tests.app.learning import one_deal
from tests.plain.talking import visit
from tests.terminal.test_play import DRAW_THE_TRUMP
from tutor.app.learner import Learner
from tutor.app.play import saves
from tutor.engine.cards import spoken
from tutor.formats.positions import read_position
from tutor.frontends.plain.talk import Leave, Talk
from tutor.store import games

pytestmark = pytest.mark.usefixtures("lightly_marked")

CARD = r"\w+ of (?:spades|hearts|clubs|diamonds)"


class Listener(io.StringIO):
    """Standard input. It types what it has been given, and then what `answer` makes of the talk."""

    def __init__(self, heard, typed, answer):
        super().__init__()
        self.heard, self.typed, self.answer = heard, list(typed), answer
        self.read_to = 0

    def readline(self, limit=-1):
        self.heard.seek(self.read_to)
        news, self.read_to = self.heard.read(), self.heard.tell()
        return (self.typed.pop(0) if self.typed else self.answer(news)) + "\n"


class Player:
    """Declares whatever is offered, plays the first card allowed, and stops after `deals`."""

    def __init__(self, deals=99):
        self.deals, self.cards = deals, []

    def __call__(self, news):
        if hands := re.findall(r"^You (?:hold|may play) .*", news, re.MULTILINE):
            self.cards = re.findall(CARD, hands[-1])
        self.deals -= "The count" in news
        if "1. New game" in news or not self.deals:
            return "quit"
        if "Are you sure?" in news:
            return "2"
        return "1" if re.search(r"^1\. |Enter for", news, re.MULTILINE) else self.cards[0]


@pytest.fixture
def learner():
    random.seed(1)
    with closing(Learner()) as learner:
        yield learner


@pytest.fixture
def talk_to(learner, monkeypatch):
    def hold(place, typed=(), answer=lambda news: "quit"):
        heard = io.StringIO()
        with monkeypatch.context() as patch, suppress(Leave):
            patch.setattr(sys, "stdin", Listener(heard, typed, answer))
            patch.setattr(sys, "stdout", heard)
            visit(Talk(), learner, place)
        return heard.getvalue()

    return hold


@pytest.mark.parametrize(
    ("route", "players", "deals"), [("play", 2, 99), ("play:brusquembille", 3, 2)]
)
@pytest.mark.sample(1)
def test_each_card_and_each_score_of_a_game_is_heard_once_and_in_order(
    learner, talk_to, route, players, deals
):
    heard = talk_to(route, [f"players: {players}", "blunder warning: off", "deal"], Player(deals))
    (saved,) = games.recent(learner.profile)
    session, _ = saves.resume(learner.profile, saved.id)
    assert session.turn == "game-over" and len(session.players) == players
    assert re.search(r"wins? (the|a double) game\.", heard)
    happened = [
        (session.names[event.seat], spoken(event.cards[0]), "")
        if event.kind == "play"
        else (session.names[event.seat], "", str(event.points))
        for deal in session.deals
        for event in deal.events()
        if event.kind in ("play", "score")
    ]
    names = "|".join(session.names)
    told = re.findall(
        rf"({names}) (?:(?:plays?|played|led)(?: the)? ({CARD})|scores? (\d+))", heard
    )
    assert told == happened and len(told) >= 60
    assert heard.count("score sheet") == 1


def test_hints_warnings_undo_and_the_review(learner, talk_to):
    game = one_deal(learner, read_position(DRAW_THE_TRUMP).state, "steady")
    typed = ["hint", "every choice", "ace of spades", "take it back", "AS", "play anyway", "undo"]
    typed += ["AS", "2", "AH", "10S", "", "review this deal", "1", "", "back", "back", "done"]
    heard = talk_to(game, typed)
    assert heard.count("Hint. Lead ace of hearts") == 2
    assert heard.count("Are you sure?") == 3 and "The last move is taken back." in heard
    assert heard.count("This deal; You: 20; North: 20") == 1
    assert "Play ace of spades: blunder" in heard and "Better: Play ace of hearts." in heard
    assert not re.search(r"[♠♥♣♦*|]|arrow|click", heard)


def test_hand_table_and_score_are_answered_even_in_the_middle_of_a_warning(learner, talk_to):
    game = one_deal(learner, read_position(DRAW_THE_TRUMP).state, "steady")
    heard = talk_to(game, ["AS", "hand", "table", "score"]).partition("Are you sure?")[2]
    assert "You hold ace of spades, ten of spades and ace of hearts." in heard
    assert "Trumps are hearts. The stock is gone." in heard
    assert "Scores: You 0 points; North 0 points." in heard


def test_a_resumed_game_begins_with_the_table_and_the_hand(talk_to):
    player, moves = Player(), iter(range(6))

    def a_few_moves(news):
        return "quit" if next(moves, None) is None else player(news)

    before = talk_to("play", ["blunder warning: off", "deal"], a_few_moves)
    after = talk_to("games", ["1", "resume"])
    assert "Trumps are" in after
    assert re.findall("You hold .*", after) == re.findall("You hold .*", before)[-1:]


def test_two_people_hear_a_hand_only_after_the_keyboard_has_changed_hands(talk_to):
    heard = talk_to("play", ["people: rivals", "deal", "hand", "table", "unseen cards", ""])
    covered, _, shown = heard.rpartition("Enter for Show my cards")
    assert "The hand is covered." in covered and "You hold" not in covered
    assert "Spades:" not in covered and "You hold" in shown
    assert heard.count("is turned up") == 1


def test_the_cards_that_a_hint_marks_are_spoken_once(learner, talk_to):
    game = one_deal(learner, read_position(DRAW_THE_TRUMP).state, "steady")
    heard = talk_to(game, ["hint", "score sheet"])
    assert heard.count("Marked: ten of spades and ace of hearts.") == 1
