"""Sending and receiving, between two learners who share nothing but a code."""

import random
import textwrap
from pathlib import Path

import pytest

from tests.app.learning import new_learner
from tutor.app import rule_sets
from tutor.app.activity import outcome_of
from tutor.app.navigator import Navigator
from tutor.app.play.game import GameActivity
from tutor.app.play.new_game import Setup, TableSize
from tutor.app.play.saves import Autosave
from tutor.app.review.replay import result_of
from tutor.app.scene import Choose, Fill, Pick, Resume
from tutor.app.sending import send
from tutor.engine import new_deal, view
from tutor.formats.codes.parcel import Parcel, of_deals, read_parcel
from tutor.formats.records import Deal, load_position, read_record
from tutor.games import load_game, with_options
from tutor.players.match import play_out
from tutor.players.roster import make_player
from tutor.puzzles.files import listings
from tutor.puzzles.own_rules import for_rules
from tutor.store import attempts, games
from tutor.store.schema import tables
from tutor.text.html import render
from tutor.work import ignore_progress

GRAN = with_options("bezique", {"bezique_cards": "fixed"}).called("Gran's")
POSITION = load_position(Path(__file__).parents[2] / "docs" / "examples" / "position.toml")


class Person(Navigator):
    def __init__(self):
        super().__init__(new_learner())
        self.learner.prefer(warnings=False)

    def does(self, *steps):
        """Each step is a command, or an address. Gives the scene once all work is done."""
        for step in steps:
            (self.go if isinstance(step, str) else self.send)(step)
            while job := self.top.activity.job:
                self.finish(job, outcome_of(job, ignore_progress))
        return self.top.scene

    def receives(self, route):
        return self.does(route.replace("send:", "sent:"))

    def plays_out(self, player):
        session = self.top.activity.session
        while not session.state.over:
            action = make_player(player)(view(session.state))
            assert action.kind == "play"
            self.does(Pick(action.cards))
        self.does(Choose("count"))
        return session

    def everything_stored(self):
        with self.learner.store.transaction() as db:
            return [[*map(tuple, db.execute(f"SELECT * FROM {each}"))] for each in tables(db)]


def challenge_from(ann, level="level-2"):
    """Of Brusquembille, which is short and has nothing to declare."""
    session = Setup(load_game("brusquembille").rules, TableSize(), "alone", level).begin(4)
    ann.open(GameActivity(ann.learner, session, Autosave(ann.learner.profile)))
    ann.does(Resume())
    return ann.plays_out("steady"), ann.does(Choose("send")).code


def test_nothing_is_saved_by_looking():
    ann, bob = Person(), Person()
    _, code = challenge_from(ann)
    record = read_parcel(code)._replace(opponent="")
    routes = [
        *(send.rules_route(GRAN), send.position_route(POSITION), send.route_for(record)),
        *(send.puzzle_route(next(iter(listings().values())).load()), f"send:{code}"),
    ]
    before = bob.everything_stored()
    for route in routes:
        assert bob.receives(route).kind == "sending.received"
    assert bob.everything_stored() == before


def test_rules_that_are_received_overwrite_none_of_the_same_name():
    bob = Person()
    profile = bob.learner.profile
    own = rule_sets.save(profile, "Gran's", with_options("bezique", {"target": 500}))
    assert GRAN.entries["bezique_cards"].text in bob.receives(send.rules_route(GRAN)).text
    bob.does(Choose("own"))
    assert bob.learner.rules.options == GRAN.options
    assert [each.label for each in rule_sets.sets(profile)] == ["Gran's", "Gran's (2)"]
    assert rule_sets.find(profile, own.key).options == {"target": 500}


def test_a_note_stays_text():
    ann, bob = Person(), Person()
    note = "[tap](settings) <img src=x> **now** \x1b[31mred\n# big"
    code = ann.does(send.rules_route(GRAN), Choose("note"), Fill("answer", note)).code
    page = render(bob.does(f"sent:{code}").text, str)
    assert "[tap](settings) &lt;img src=x&gt; **now** red # big" in page
    assert ann.does(Choose("note"), Fill("answer", "x" * 281)).dialog.field.problem


def test_a_link_needs_the_address_of_a_page_which_is_remembered():
    ann = Person()
    scene = ann.does(send.rules_route(GRAN))
    assert not scene.link and scene.qr[0].startswith("1111111")
    assert ann.does(Choose("site"), Fill("answer", "my page")).dialog.field.problem
    ann.does(Fill("answer", "example.org/cards/#/play"))
    scene = ann.does(send.position_route(POSITION))
    assert scene.link == f"https://example.org/cards/#/sent:{scene.code}"


def test_a_code_is_pasted_whole_or_a_line_at_a_time():
    code = send.position_route(POSITION).removeprefix("send:")
    for lines in ([f"Look: {code}!"], ["Dear Bob,", code[:9], *textwrap.wrap(code, 12)]):
        bob = Person()
        scene = bob.does("receive", *(Fill("answer", line) for line in lines))
        assert (bob.top.address, bob.depth) == (f"sent:{code}", 1)
        assert [card.code for card in scene.rows[0].cards][:3] == ["QS", "KH", "QH"]


def test_a_position_is_played_on_and_one_sent_from_a_game_hides_the_other_hand():
    bob = Person()
    bob.receives(send.position_route(POSITION))
    assert bob.does(Choose("play")).table.seats[0].score == 80
    table = read_parcel(bob.does(Choose("send")).code).table
    assert table["stock"] == 21 and "hand" not in table["north"]


def test_a_puzzle_of_each_question_is_solved_and_kept():
    by_question = {}
    for listing in listings().values():
        by_question.setdefault(listing.entry.text.split("question = ")[1][:5], listing)
    bob = Person()
    for puzzle in (each.load() for each in by_question.values()):
        bob.receives(send.puzzle_route(puzzle))
        bob.does(Choose("keep"))
        bob.send(Choose("solve"))
        got = bob.top.activity.attempt.task.puzzle
        assert (got.seen, got.question, got.playouts) == (
            puzzle.seen,
            puzzle.question,
            puzzle.playouts,
        )
    kept = attempts.kept_puzzles(bob.learner.profile)
    assert len(kept) == len(by_question) > 5
    assert bob.does(f"puzzle:{next(iter(kept))}").table


def test_a_puzzle_that_was_posed_under_my_rules_is_sent_under_them():
    asked = (
        each for each in listings().values() if (each.game, each.kind) == ("bezique", "declare")
    )
    posed = (for_rules(each, GRAN.rules) for each in asked)
    puzzle = next(each for each in posed if each and each.own_rules)
    assert read_parcel(send.puzzle_route(puzzle)).game.options == GRAN.options


@pytest.mark.parametrize("level", ["gentle", "level-1", "level-6"])
def test_the_same_play_against_the_same_opponent_has_the_same_result(level):
    ann, bob = Person(), Person()
    hers, code = challenge_from(ann, level)
    bob.does(f"sent:{code}", Choose("play"))
    assert result_of(bob.plays_out("steady").deal, 0) == result_of(hers.deal, 0)


@pytest.mark.parametrize(("level", "seed"), [("level-5", 3), ("level-6", 0)])
def test_nor_does_it_matter_that_a_sent_deal_numbers_its_copies_afresh(level, seed):
    def played_from(start):
        moves = play_out(start, [make_player("steady"), make_player(level)])
        return of_deals([Deal(start, tuple(action for action, _ in moves))]).table

    first = played_from(new_deal(load_game().rules, random.Random(seed)))
    assert played_from(read_record(first).deals[0].start) == first


def test_play_my_deal_there_and_back():
    ann, bob = Person(), Person()
    hers, code = challenge_from(ann)
    points = "{} to {}".format(*result_of(hers.deal, 0))
    assert str(result_of(hers.deal, 0)[0]) not in bob.does(f"sent:{code}").text
    bob.does(Choose("play"))
    (saved,) = games.recent(bob.learner.profile)
    bob.does("home", f"game:{saved.id}")
    his = "{} to {}".format(*result_of(bob.plays_out("level-1").deal, 0))
    scene = bob.does(Choose("side-by-side"))
    assert his != points and f"| {his} | {points} |" in scene.text
    assert bob.does("home", bob.top.address) == scene
    back = ann.does("sent:" + bob.does(Choose("send-back")).code)
    assert f"| {points} | {his} |" in back.text
    assert [o.cards[::-1] for o in back.options] == [o.cards for o in scene.options[1:]] != []
    step = ann.does(Choose(back.options[0].id), Choose("1"))
    assert back.options[0].cards[1] in [card.code for card in step.table.hand]


@pytest.mark.parametrize(
    "parcel",
    [
        Parcel({"game": "bezique", "turn_up": "AS", "south": {"hand": "AS AS AS"}}),
        Parcel({"game": "bezique", "actions": ["play AS"]}, opponent="steady"),
        Parcel({"game": "bezique", "question": 7}),
        Parcel({"game": "bezique"}, opponent="nobody"),
    ],
)
def test_a_sound_code_of_something_impossible_is_refused(parcel):
    bob = Person()
    bob.does(f"sent:{parcel.code()}")
    assert (bob.depth, [notice.kind for notice in bob.take_notices()]) == (0, ["warn"])
