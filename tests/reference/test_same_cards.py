"""The same cards, the same trick and the same shuffle, under each game."""

import random
from itertools import permutations

import pytest

from tutor.engine import InputError
from tutor.engine.cards import CLUBS, HEARTS, SPADES, codes, face_of
from tutor.engine.notation import read_card, read_cards
from tutor.games import all_games, load_game
from tutor.reference.differences import mismatch
from tutor.reference.same_cards import judge_hand, trick_report, trick_state, usual_games
from tutor.reference.two_tables import how_matched, matched_deals, play_both


def totals(cards, trump):
    reports = judge_hand(read_cards(cards), trump, usual_games())
    return {report.game.id: report.total for report in reports}


def trick(lead, hand, reply, *, stock):
    reports = {}
    for game in usual_games():
        state = trick_state(game.rules, read_card(lead), read_cards(hand), HEARTS, stock=stock)
        reports[game.id] = trick_report(game, state, read_card(reply))
    return reports


def test_the_top_five_trumps_through_the_ages():
    found = totals("AH 10H KH QH JH", HEARTS)
    assert found["brusquembille"] == 0
    assert found["brusquembille-marriage"] == found["brisque"] == 40
    # The ace, the marriage, the doubled quinte and a hand of trumps.
    assert found["briscan"] == 30 + 40 + 600 + 30
    assert found["bezique"] == found["bezique-standard"] == 40 + 250


def test_the_familys_bezique_cards_change_with_trumps():
    assert totals("QS JD", CLUBS)["bezique"] == 40
    assert totals("QS JD", SPADES)["bezique"] == 0
    assert totals("QS JD", SPADES)["bezique-standard"] == 40


def test_only_the_family_joins_two_scored_beziques():
    found = totals("QS QS JD JD", HEARTS)
    assert (found["bezique"], found["bezique-standard"], found["briscan"]) == (580, 540, 0)


def test_a_one_pack_game_has_no_twins():
    found = totals("KS KS KH KC", CLUBS)
    assert (found["bezique"], found["brisque"]) == (80, 0)


def test_which_replies_are_legal_once_the_stock_is_gone():
    found = trick("KS", "QS AS 7H", "QS", stock=False)
    legal = {name: codes(report.legal) for name, report in found.items()}
    assert legal["brusquembille"] == "QS AS 7H"
    assert legal["brisque"] == legal["bezique"] == "QS AS"
    assert legal["briscan"] == legal["bezique-standard"] == "AS"
    assert not found["briscan"].verdict.legal
    assert [event.points for event in found["brisque"].extras] == [20]
    assert (found["brisque"].points, found["bezique"].points) == (7, 0)


def test_trumping_an_ace_with_the_seven():
    found = trick("AS", "7H 8S", "7H", stock=True)
    assert all(report.reply_wins and report.verdict.legal for report in found.values())
    extras = {
        name: [(event.seat, event.rule, event.points) for event in report.extras]
        for name, report in found.items()
    }
    assert extras["brusquembille"] == [(0, "chips", -2)]
    assert extras["bezique"] == [(1, "seven_played", 10)]
    assert extras["bezique-standard"] == extras["briscan"] == []


def test_matched_deals_are_whole_packs_and_as_alike_as_they_are_said_to_be():
    pairs = (pair for pair in permutations(all_games(), 2) if not mismatch(*pair))
    for seed, (first, second) in enumerate(pairs):
        left, right = matched_deals(first.rules, second.rules, random.Random(seed))
        for state in (left, right):
            cards = [*state.seats[0].hand, *state.seats[1].hand, state.turn_up, *state.stock]
            assert sorted(c for c in cards if c is not None) == sorted(state.rules.pack)
        shared = min(first.rules.hand, second.rules.hand)
        assert [s.hand[:shared] for s in left.seats] == [s.hand[:shared] for s in right.seats]
        said = how_matched(first, second)
        assert ("same turn-up" in said) == (left.turn_up == right.turn_up is not None)
        assert ("the same stock" in said) == (left.stock == right.stock)
        assert ("only one pack has" in said) == (first.rules.pack != second.rules.pack)


def test_a_game_never_parts_from_itself():
    steps = list(play_both(load_game("briscan"), load_game("briscan"), 3))
    assert len(steps) == 1 + 16
    assert all(not step.divergences and step.rounds[0] == step.rounds[1] for step in steps)


def faces_played(played):
    return [face_of(event.cards[0]) for event in played.events if event.kind == "play"]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    "games", [("brusquembille", "brusquembille-marriage"), ("bezique", "bezique-standard")]
)
def test_tables_dealt_alike_never_play_differently_before_a_rule_has_parted_them(games, seed):
    steps = list(play_both(*map(load_game, games), seed))
    keys = [parting.difference.key for step in steps for parting in step.divergences]
    assert keys and len(keys) == len(set(keys))
    for step in steps:
        if step.divergences:
            break
        assert faces_played(step.rounds[0]) == faces_played(step.rounds[1])


def test_the_shorter_deal_ends_while_the_other_plays_on():
    steps = list(play_both(load_game("briscan"), load_game("bezique"), 1))
    assert [sum(bool(step.rounds[side]) for step in steps) for side in (0, 1)] == [17, 33]
    assert {"hand", "packs"} <= {parting.difference.key for parting in steps[0].divergences}
    assert "last_trick" in {parting.difference.key for parting in steps[24].divergences}


@pytest.mark.deep
def test_any_two_games_that_are_offered_can_share_a_shuffle():
    pairs = [pair for pair in permutations(all_games(), 2) if not mismatch(*pair)]
    assert {first.id for first, _ in pairs} >= {"brusquembille", "eight-pack", "pinochle", "polish"}
    for first, second in pairs:
        for seed in range(3):
            last = [each for each in list(play_both(first, second, seed))[-1].rounds if each]
            assert last and all(each.state.over for each in last)


def test_games_that_cannot_share_a_deal_say_why():
    with pytest.raises(InputError, match="not for two players"):
        list(play_both(load_game("bezique"), load_game("bezique-three"), 1))
    with pytest.raises(InputError, match="too few cards in common"):
        list(play_both(load_game("pinochle"), load_game("brusquembille"), 1))


@pytest.mark.parametrize("name", ["besigue-1847", "rubicon", "polish", "pinochle"])
def test_a_later_game_parts_from_bezique_and_plays_to_its_end(name):
    steps = list(play_both(load_game("bezique-standard"), load_game(name), 1))
    assert any(step.divergences for step in steps[1:])
    assert all(each is None or each.state.over for each in steps[-1].rounds)
