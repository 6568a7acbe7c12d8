"""Setting up a position on the referee's table, and what can then be done with it."""

import random
from collections import Counter

import pytest

from tutor.app.activity import outcome_of
from tutor.app.learner import Learner
from tutor.app.own_puzzles import own_puzzles
from tutor.app.play import saves
from tutor.app.referee.enquiry import Enquiry
from tutor.app.referee.opinion import opinion_on
from tutor.app.referee.position import dealt_out, position_of
from tutor.app.routes import open_route
from tutor.app.scene import Choose, Fill
from tutor.engine import apply, legal_actions, new_deal, view
from tutor.engine.cards import codes, in_order
from tutor.formats.positions import position_table, read_position
from tutor.games import game_ids, load_game
from tutor.players.steady import play_steadily
from tutor.store.store import Store
from tutor.work import ignore_progress

LAST_NIGHT = {
    "trumps": "hearts",
    "stock": "21",
    "hand": "KH QH AH 10H 7C 8C QS 9D",
    "declared": "KH QH",
    "theirs": "KS QS; 10D",
    "trick": "AC",
}


def set_up(**fields):
    learner = Learner(Store.in_memory())
    editor = open_route(learner, "set-up")
    for field, value in fields.items():
        editor.send(Fill(field, value))
    return learner, editor


def choose(editor, option):
    scene = editor.send(Choose(option))
    while job := editor.job:
        scene = editor.finish(job, outcome_of(job, ignore_progress))
    return scene


def faces(cards):
    return sorted(codes(cards).split())


def test_playing_on_keeps_what_was_picked_and_deals_the_rest():
    _, editor = set_up(**LAST_NIGHT)
    hidden = set()
    for _ in range(5):
        choose(editor, "play-on")
        state = editor.child.session.state
        mine, theirs = state.seats
        assert faces(mine.hand) == sorted(LAST_NIGHT["hand"].split())
        assert faces(view(state).seats[1].cards) == ["10D", "KS", "QS"]
        assert (faces(state.trick), len(state.stock), len(theirs.hand)) == (["AC"], 21, 7)
        # 47 cards lie face down at the start, and each trick takes two.
        assert (mine.tricks + theirs.tricks, len(mine.won + theirs.won)) == (13, 26)
        hidden.add(in_order(theirs.hand))
    assert len(hidden) > 1


def test_a_game_played_on_is_saved_and_resumes():
    learner, editor = set_up(**LAST_NIGHT)
    choose(editor, "play-on")
    game = editor.child
    game.session.act(legal_actions(game.session.state)[0])
    game.autosave.save(game.session)
    resumed, _ = saves.resume(learner.profile, game.autosave.version.id)
    assert position_table(resumed.state) == position_table(game.session.state)


def test_the_coach_does_not_take_the_cards_dealt_at_random_for_known():
    asked = Enquiry("position", moment="lead", hand="KH QH", theirs="KS QS")
    seen = position_of(asked, load_game("bezique").rules).seen()
    assert len(seen.unseen) == 64 - 8 - 2 - 1  # the hand, their marriage and the turn-up


def test_it_is_kept_as_a_puzzle_only_if_a_move_can_be_wrong():
    learner, editor = set_up(**LAST_NIGHT)
    assert choose(editor, "puzzle").dialog
    (puzzle,) = own_puzzles(learner.profile)
    assert (puzzle.question, faces(puzzle.seen.seats[1].face_up)) == ("play", ["KS", "QS"])
    learner, editor = set_up(stock="0", hand="8C")
    assert not choose(editor, "puzzle").dialog
    assert not list(own_puzzles(learner.profile))


@pytest.mark.parametrize(
    ("told", "field"),
    [
        ({"hand": "KS KS", "theirs": "KS QS"}, "theirs"),
        ({"theirs": "7C 8C 9C 7D 8D 9D 7S 8S 9S"}, "theirs"),
        ({"stock": 47, "theirs": "KS QS"}, "theirs"),
        ({"stock": 47, "hand": "KS QS", "declared": "KS QS"}, "declared"),
        ({"trick": "KS QS"}, "trick"),
        ({"turn_up": "KS"}, "turn_up"),
    ],
)
def test_an_impossible_position_names_its_line(told, field):
    asked = Enquiry("position", moment="lead", **told)
    assert opinion_on(asked, load_game("bezique").rules).ruling.fault == field


@pytest.mark.parametrize("game", game_ids())
def test_a_position_from_real_play_can_be_set_up_and_played_out(game):
    rules, rng = load_game(game).rules, random.Random(game)
    state, turns = new_deal(rules, rng), []
    while not state.over:
        turns += [state] if state.to_move == 0 and state.phase == "play" else []
        state = apply(state, play_steadily(view(state)))
    for real in (turns[0], turns[len(turns) // 3], turns[-1]):
        table = position_table(real)
        mine, theirs = (table[name] for name in real.seating.names[:2])
        asked = Enquiry(
            "position",
            real.trump,
            len(real.stock),
            "lead",
            hand=mine["hand"],
            declared="; ".join(mine.get("declared", ())),
            open_cards=mine.get("open", ""),
            theirs=theirs.get("open") or "; ".join(theirs.get("declared", ())),
            trick=codes(real.trick),
        )
        whole = dealt_out(position_of(asked.under(rules), rules), rng)
        assert faces(whole.seats[0].hand) == faces(real.seats[0].hand)
        held = [card for seat in whole.seats for card in (*seat.hand, *seat.won)]
        placed = Counter([*held, *whole.stock, *whole.trick, *whole.gone, whole.turn_up])
        assert all(placed[card] == 1 for card in rules.pack)
        assert read_position(position_table(whole)).complete
