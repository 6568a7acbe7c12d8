"""A game session: turns, undo, the hot seat, offers, the count, and saving."""

import random

import pytest

from tests.app.learning import session_from
from tutor.analysis.hopes import prospects, unseen_counts
from tutor.analysis.offers import action_for, offers, skipped
from tutor.app import user_files
from tutor.app.activity import Activity
from tutor.app.play import saves as game_saves
from tutor.app.play import score_sheet
from tutor.app.play.new_game import Setup, TableSize, tables_for
from tutor.app.play.saves import Autosave
from tutor.engine import PASS, InputError, ask, judge, legal_actions
from tutor.engine.cards import codes, face_of
from tutor.engine.notation import read_cards
from tutor.formats.positions import read_position
from tutor.formats.records import load_record
from tutor.games import all_games, load_game, with_options
from tutor.store import games, profiles
from tutor.store.store import Store
from tutor.text.narration import describe

BEZIQUE = load_game("bezique").rules
EVERY_TABLE = [(game.id, table) for game in all_games() for table in tables_for(game.rules)]


def session_at(south, north="7S 8S 9S 7D 8D 9D 7C 8C", players=(None, "steady"), **more):
    south = south if isinstance(south, dict) else {"hand": south}
    table = {"game": "bezique", "turn_up": "9H", "stock": 21, "to_move": "south"} | more
    table = {key: value for key, value in table.items() if value is not None}
    state = read_position(table | {"south": south, "north": {"hand": north}}).state
    return session_from(state, players)


def act(session, *actions):
    for action in actions:
        session.act(ask(session.state, action).action)


def news(session):
    return [describe(event, session.names, session.you) for event in session.recent_events()]


def held(session, names):
    by_face = {face_of(card): card for card in session.view.hand}
    return tuple(by_face[face] for face in read_cards(names))


def verdict_on(session, names, selected=False):
    return judge(session.state, action_for(session.state, held(session, names), selected))


def play_on(session, moves, rng=None):
    rng = rng or random.Random(0)
    for _ in range(moves):
        if session.turn == "game-over":
            return
        if session.turn == "deal-over":
            session.deal_again()
        else:
            session.act(rng.choice(legal_actions(session.state)))


def faces(session):
    state = session.state
    hands = [sorted(map(face_of, seat.hand)) for seat in state.seats]
    return hands, codes(state.stock), state.scores, state.to_move, state.phase


@pytest.fixture
def profile():
    store = Store.open()
    yield profiles.current(store)
    store.close()


def test_with_nothing_to_declare_the_draw_is_automatic_and_announced():
    session = session_at("AS 10S 9C JC AD 10D 8H JS")
    act(session, "play AS", "play 7S")
    assert (session.turn, session.state.phase, len(session.view.hand)) == ("person", "play", 8)
    drawn = news(session)[-1]
    assert news(session)[:-1] == ["You play A♠.", "North plays 7♠.", "You win the trick."]
    assert drawn.startswith("You draw ") and drawn != "You draw a card."


def test_undo_goes_back_to_the_persons_own_last_choice():
    session = session_at("AS KC QC JC AD 10D 8H JS")
    start = session.state
    assert not session.can_undo
    act(session, "play AS", "play 7S")
    won = session.state
    act(session, "declare KC QC")
    session.undo()
    assert session.state == won
    session.undo()
    assert session.state == start


def test_in_the_hot_seat_a_hand_is_covered_whenever_the_keyboard_changes_hands():
    session = session_at("AS 10S 9C JC AD 10D 8H JS", players=(None, None))
    assert session.covered
    session.uncover()
    act(session, "play AS")
    assert session.covered and session.viewer == 1 and news(session) == []
    session.uncover()
    act(session, "play 7S")
    assert session.covered and session.viewer == 0
    session.uncover()
    assert [line.split()[0] for line in news(session) if "draws" in line] == ["South"]
    session.undo()
    assert session.covered and session.viewer == 1


def test_offers_come_once_each_with_the_exchange_first():
    session = session_at("KH QH KS KS KC KD 7H", "7S 8S 9S 7D 8D 9D 7C", phase="declare")
    assert [(offer.name, offer.points) for offer in offers(session.state)] == [
        ("exchange 7♥ for 9♥", 10),
        ("four kings", 80),
        ("royal marriage", 40),
        ("seven of trumps", 10),
    ]


def test_at_the_moment_to_declare_one_card_stands_for_its_best_combination():
    session = session_at("KH QH KS KS KC AD 8C", "7S 8S 9S 7D 8D 9D 7C", phase="declare")
    assert verdict_on(session, "QH").points == 40
    assert verdict_on(session, "KH").points == 80
    assert not verdict_on(session, "AD").legal
    assert not verdict_on(session, "KS QH", selected=True).legal


def test_passing_asks_first_only_when_something_would_be_lost():
    north = "7S 8S 9S 7D 8D 9D 7C"
    marriage = session_at("KC QC AS 10S AD 10D 8C", north, phase="declare")
    assert skipped(marriage.state, PASS).name == "marriage"
    # Under the family rules the seven can still be exchanged after drawing; by the books, not.
    hand = "7H QC AS 10S AD 10D 8C"
    assert skipped(session_at(hand, north, phase="declare").state, PASS) is None
    by_the_book = session_at(hand, north, phase="declare", game="bezique-standard")
    assert skipped(by_the_book.state, PASS).points == 10


def test_breaking_up_an_undeclared_marriage_asks_first_where_one_declares_on_any_turn():
    session = session_at("KC QC AS", "7S 8S 9S", game="brusquembille-marriage")
    assert skipped(session.state, ask(session.state, "play QC").action).points == 20
    assert skipped(session.state, ask(session.state, "play AS").action) is None


def test_the_count_shows_its_working():
    south = {"hand": "AS 7D", "won": "AH 10H AD 7C", "score": 100}
    session = session_at(south, "10S 10D", turn_up=None, stock=None, trump="H")
    act(session, "play AS", "play 10S", "play 7D", "play 10D")
    assert [(line.label, *line.cells) for line in score_sheet.count_lines(session.deal)] == [
        ("Brisques: aces", "3 × 10 = 30", "0"),
        ("Brisques: tens", "2 × 10 = 20", "1 × 10 = 10"),
        ("This deal", "50", "10"),
        ("Before", "100", "0"),
        ("Total", "150", "10"),
    ]


def test_prospects_leave_out_what_is_dead_or_spent():
    south = {"hand": "KC QC QS AH 10H 7D 8D 9C", "declared": ["KC QC"]}
    session = session_at(south, "7S 8S 9S 7D 8S 9D 7C 8C", played="JH JH KS")
    found = [(each.shape.name, codes(each.missing)) for each in prospects(session.view, 0)]
    assert ("bezique", "JD") in found and ("marriage", "KS") in found
    assert ("marriage", "KC QC") in found  # the married pair cannot marry again
    assert "sequence" not in dict(found)  # both jacks of trumps are gone
    assert [unseen_counts(session.view)[face] for face in read_cards("JH KS JD 9H")] == [0, 1, 2, 1]


def test_nothing_is_in_prospect_that_the_last_draw_would_bring_too_late():
    session = session_at("KC QC QS AH 10H 7D 8D 9C", stock=1)
    assert [(each.shape.name, each.missing) for each in prospects(session.view, 0)] == [
        ("marriage", ())
    ]


@pytest.mark.parametrize(("game", "table"), EVERY_TABLE)
@pytest.mark.sample(8)
def test_a_whole_game_adds_up_and_survives_saving(game, table, profile):
    session, rng = Setup(load_game(game).rules, table, "alone", "gentle").begin(5), random.Random(5)
    keeper = Autosave(profile)
    while session.turn != "game-over":
        play_on(session, 171, rng)
        keeper.save(session)
        resumed, _ = game_saves.resume(profile, keeper.version.id)
        assert faces(resumed) == faces(session) and resumed.players == session.players
    counted = session.deals if session.state.rules.target else session.deals[-1:]
    sums = [sum(points) for points in zip(*map(score_sheet.deal_points, counted), strict=True)]
    sides = score_sheet.sides(session.state.seating)
    assert sums == [session.state.scores[side[0]] for side in sides]
    assert [game.finished for game in games.recent(profile)] == [True]
    game_saves.export(Activity(), session)
    (path,) = user_files.listed(".toml")
    replay = load_record(path)
    assert replay.fault is None and replay.deals[-1].end.scores == session.state.scores


def test_house_rules_and_later_deals_are_the_same_after_resuming(profile):
    rules = with_options("bezique", {"four_tens": True, "target": 1500}).rules
    session, keeper = Setup(rules, TableSize(), "alone", "steady").begin(8), Autosave(profile)
    while not session.state.over:
        play_on(session, 1)
    keeper.save(session)
    resumed, _ = game_saves.resume(profile, keeper.version.id)
    session.deal_again()
    resumed.deal_again()
    assert resumed.state.rules == rules and faces(resumed) == faces(session)


def test_two_copies_that_resume_one_game_both_keep_their_own(profile):
    first, keeper = Setup(BEZIQUE, TableSize(), "alone", "steady").begin(2), Autosave(profile)
    play_on(first, 6)
    keeper.save(first)
    other_store = Store.open()
    second, other_keeper = game_saves.resume(profiles.current(other_store), keeper.version.id)
    assert not other_keeper.save(second)  # only looking changes nothing
    play_on(first, 3)
    play_on(second, 9, random.Random(1))
    assert not keeper.save(first)
    assert other_keeper.save(second)
    other_store.close()
    kept = [faces(game_saves.resume(profile, game.id)[0]) for game in games.recent(profile)]
    assert kept == [faces(second), faces(first)]


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("record", "game = 3"),
        ("record", "\x00["),
        ("details", "[]"),
        ("details", '{"players": [[], 1]}'),
    ],
)
def test_a_damaged_saved_game_is_refused_with_a_message(profile, column, value):
    session, keeper = Setup(BEZIQUE, TableSize(), "alone", "steady").begin(2), Autosave(profile)
    play_on(session, 6)
    keeper.save(session)
    with profile.transaction() as db:
        db.execute(f"UPDATE games SET {column} = ?", (value,))
    assert len(games.recent(profile)) == 1
    with pytest.raises(InputError, match="the saved game"):
        game_saves.resume(profile, keeper.version.id)
