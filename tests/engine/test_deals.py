"""What follows from an action: drawing, bonuses, chips, the count and the end of the game."""

import random
import tomllib

import pytest

from tests.engine.tables import after, at
from tutor.engine import ask, legal_actions, new_deal, next_deal, view, write_action
from tutor.engine.cards import code, codes, in_order
from tutor.engine.deal import cut, deal_out, open_deal, pack_for, seating_for
from tutor.engine.declarations import waiting
from tutor.engine.notation import read_cards
from tutor.engine.scoring import is_double_game
from tutor.engine.tricks import winner
from tutor.formats.records import Deal, read_record, record_text
from tutor.games import load_game, with_options

HEARTS = 1
FOUR = ["south", "east", "north", "west"]
PAIRS = [["south", "east"], ["north", "west"]]


def hand(state, seat=0):
    return codes(in_order(state.seats[seat].hand))


def listing(state):
    return {write_action(state, action) for action in legal_actions(state)}


def dealt(game, top):
    """A deal by north from a pack that starts with these cards."""
    rules, first = load_game(game).rules, read_cards(top)
    pack = [*first, *(card for card in pack_for(rules) if card not in first)]
    return open_deal(deal_out(rules, pack, seating_for(rules), dealer=1))


@pytest.mark.parametrize(
    ("cards", "index"),
    [("KS 10S", 1), ("10S AS", 1), ("7S AD", 0), ("AS 7H", 1), ("KS KS", 0), ("AS 7H 8H AD", 2)],
)
def test_who_wins_a_trick(cards, index):
    assert winner(load_game().rules, HEARTS, read_cards(cards)) == index


def test_the_text_of_1718_puts_the_ten_below_the_jack():
    rules = with_options("brusquembille", {"ten_low": True}).rules
    assert [winner(rules, HEARTS, read_cards(c)) for c in ("10S JS", "10S 9S")] == [1, 0]


def test_bezique_is_dealt_three_two_three_and_a_seven_scores_for_the_dealer():
    state = dealt("bezique", "AS 10S KS AC 10C KC QS JS QC JC 9S 8S 7S 9C 8C 7C 7H")
    assert hand(state, 0) == "AS 10S KS QS JS 9S 8S 7S"
    assert (code(state.turn_up), len(state.stock), state.to_move) == ("7H", 47, 0)
    assert state.scores == (0, 10)


def test_the_higher_cut_deals_and_a_tie_is_cut_again():
    order, ties = ["7", "8", "9", "J", "Q", "K", "10", "A"], 0
    for seed in range(40):
        dealer, rounds = cut(load_game().rules, random.Random(seed))
        *earlier, last = [[order.index(code(card)[:-1]) for card in cards] for cards in rounds]
        assert last[dealer] > last[1 - dealer]
        assert all(a == b for a, b in earlier)
        ties += len(earlier)
    assert ties


def test_three_players_lose_a_red_and_a_black_seven():
    rules = load_game("brusquembille").rules
    state = new_deal(rules, random.Random(1), seating_for(rules, 3))
    assert (codes(state.gone), len(state.stock)) == ("7C 7D", 20)


def last_of_stock(game):
    north = {"hand": "7C 8C 9C 7D 8D 9D 7S 8S"}
    return at(game, "AC KS QS 7H 8H 9S JC JS", turn_up="AH", stock="10D", north=north)


def test_trick_24_scores_for_the_family_and_its_loser_takes_the_turn_up():
    state = after(last_of_stock("bezique"), "play AC", "play 7C")
    assert state.scores == (10, 0)
    state = after(state, "declare KS QS")
    assert "10D" in hand(state, 0)
    assert codes(view(state, 0).seats[1].cards) == "AH"
    assert (state.scores, view(state, 1).seats[0].face_up) == ((30, 0), ())


def test_the_family_seven_leaves_the_declaration_and_the_book_seven_does_not():
    keys = {"turn_up": "QH", "stock": 21, "phase": "declare"}
    family = after(at("bezique", "7H KH 8C 9C 7D AS 8S", **keys), "exchange", "declare KH QH")
    assert (family.scores[0], code(family.turn_up), len(family.stock)) == (50, "7H", 19)
    books = after(at("bezique-standard", "7H KH 8C 9C 7D AS 8S", **keys), "exchange")
    assert (books.phase, len(books.stock)) == ("play", 19)
    assert not ask(books, "declare KH QH").legal


def test_one_declaration_a_trick_and_the_other_waits():
    keys = {"turn_up": "9H", "stock": 21, "phase": "declare"}
    state = at("bezique", "KS KC KD KH QS JD 8H", ["KS KC KD KH"], **keys)
    assert listing(state) == {"declare KS QS", "declare QS JD", "pass"}
    state = after(state, "declare QS JD")
    assert not ask(state, "declare KS QS").legal
    assert [codes(meld.cards) for meld in waiting(state, 0)] == ["KS QS"]


def test_the_declared_copy_is_played_unless_the_other_is_asked_for():
    state = at("bezique", "QS QS JD 7C 8C 9C 7D 8D", ["QS JD"], turn_up="9H", stock=21)
    assert {"play QS", "play QS'"} <= listing(state)
    assert codes(view(after(state, "play QS")).seats[0].face_up) == "JD"
    assert codes(view(after(state, "play QS'")).seats[0].face_up) == "QS JD"


def test_the_face_up_copy_is_declared_unless_the_other_is_asked_for():
    keys = {"turn_up": "9H", "stock": 21, "phase": "declare"}
    state = at("bezique", "QS QS JD KS 8C 9C 7D", ["QS JD"], **keys)
    assert len(view(after(state, "declare KS QS")).seats[0].face_up) == 3
    assert len(view(after(state, "declare KS QS'")).seats[0].face_up) == 4


def final_trick(game, south, north, **keys):
    state = at(game, "AS", south=south, north={"hand": "10S", **north}, trump="H", **keys)
    return after(state, "play AS", "play 10S")


@pytest.mark.parametrize(
    ("south", "north", "scores", "winners"),
    [
        (100, 200, (130, 210), ()),
        (980, 900, (1010, 910), (0,)),
        (990, 1020, (1020, 1030), (1,)),
        (980, 1000, (1010, 1010), ()),
    ],
)
def test_the_family_counts_brisques_and_compares_after_the_deal(south, north, scores, winners):
    state = final_trick("bezique", {"score": south, "won": "AC KC"}, {"score": north, "won": "10D"})
    assert (state.over, state.scores, state.winners) == (True, scores, winners)


def test_the_books_score_brisques_as_won_and_the_32nd_trick():
    state = final_trick("bezique-standard", {"score": 100, "won": "AC KC"}, {})
    assert state.scores == (130, 0)


@pytest.mark.parametrize(("north", "double"), [(490, True), (500, False)])
def test_the_books_end_the_game_at_once(north, double):
    keys = {"turn_up": "9H", "stock": 21, "phase": "declare", "north": {"score": north}}
    state = at("bezique-standard", "KS QS 8C 9C 7D AS 8H", south={"score": 980}, **keys)
    state = after(state, "declare KS QS")
    assert (state.over, state.winners, is_double_game(state)) == (True, (0,), double)
    assert legal_actions(state) == []


def test_the_next_deal_passes_round_and_keeps_the_totals():
    over = final_trick("brusquembille-marriage", {"score": 100}, {"score": 50})
    state = next_deal(over, random.Random(0))
    assert (over.dealer, state.dealer, state.to_move, state.scores) == (1, 0, 1, (121, 50))


def test_a_level_brusquembille_is_dealt_again_with_the_chips_kept():
    over = final_trick("brusquembille", {}, {"won": "AC 10C"})
    assert (over.scores, over.winners) == ((21, 21), ())
    state = next_deal(over, random.Random(0))
    assert (state.scores, [seat.chips for seat in state.seats]) == ((0, 0), [3, -3])


@pytest.mark.parametrize(
    ("pairs", "chips"),
    [
        # South's ace wins: +2 from three. East's ten and west's ace are lost: -1 and -2 to three.
        ([], [6 + 1 + 2, -2 - 3 + 2, -2 + 1 + 2, -2 + 1 - 6]),
        # The same with partners: east's ten is safe in south's trick.
        (PAIRS, [4 + 2, 2, -2, -2 - 4]),
    ],
)
def test_chips(pairs, chips):
    keys = {"seats": FOUR, "pairs": pairs, "trump": "H", "to_move": "west", "trick": "AS 10S 7S"}
    state = after(at("brusquembille", "", west={"hand": "AD"}, **keys), "play AD")
    assert [seat.chips for seat in state.seats] == chips
    assert state.scores == (32, 32 if pairs else 0, 0, 0)


def test_a_trick_of_four_can_hold_two_marriages():
    keys = {"seats": FOUR, "pairs": PAIRS, "trump": "H", "trick": "KS QS QH"}
    state = after(at("brusquembille-marriage", "KH 7C", **keys), "play KH")
    assert state.scores == (60, 60, 0, 0)


def test_partners_see_each_other_and_no_one_else():
    rules = load_game("brusquembille").rules
    state = new_deal(rules, random.Random(1), seating_for(rules, 4, paired=True))
    assert [seat.hidden for seat in view(state, 1).seats] == [0, 0, 3, 3]


def test_a_queen_from_a_sequence_makes_no_marriage_in_a_trick():
    keys = {"turn_up": "9H", "stock": 11, "trick": "QS"}
    assert ask(at("briscan", "KS 7C 8C 7D 8D", **keys), "play KS").points == 20
    used = at("briscan", "KS 7C 8C 7D 8D", north={"declared": ["(QS) JS 10S"]}, **keys)
    assert ask(used, "play KS").points == 0


@pytest.mark.parametrize(("tricks", "scores"), [(8, (31, 0)), (7, (21, 0)), (6, (21, 10))])
def test_most_tricks(tricks, scores):
    assert final_trick("brisque", {"tricks": tricks}, {}).scores == scores


def test_briscan_hand_bonuses_repeat_until_a_draw_breaks_them():
    state = dealt("briscan", "7S 8S 9S KC QD JC 7C 8C JS KS 10H 7D QH 8D AS 9D QS")
    assert state.scores == (10, 10 + 20)
    assert view(state, 0).seats[1].hidden == 0
    state = after(state, "play 7S", "play KC")  # South draws 7D, north QH.
    assert state.scores == (20, 50)
    state = after(state, "play 8S", "play QD")  # South draws 8D, north AS.
    assert state.scores == (30, 50)
    state = after(state, "play 7D", "play AS")  # North is all courts again, with QS: too late.
    assert state.scores == (40, 50)


def test_briscan_pays_for_the_last_card_and_for_five_trumps():
    north = {"hand": "7C 7H 8H JH KH"}
    state = at("briscan", "AC 7S 8S 9S 7D", turn_up="9H", stock="8D", north=north)
    state = after(state, "play 7S", "play 7C")
    assert state.scores == (0, 10 + 30)


@pytest.mark.parametrize(("streak", "score"), [(4, 21 + 20), (3, 21)])
def test_briscan_pays_for_all_the_last_five(streak, score):
    assert final_trick("briscan", {"tricks": 7}, {}, streak=streak).scores == (score, 0)


def test_la_vole_wins_the_game():
    assert final_trick("briscan", {"tricks": 15}, {"score": 590}).winners == (0,)
    assert final_trick("briscan", {"tricks": 14}, {"score": 590}).winners == ()


def test_a_bonus_that_reaches_the_target_ends_briscan_before_the_count():
    state = final_trick("briscan", {"score": 590, "tricks": 9}, {"score": 590, "won": "AH AD"})
    assert (state.scores, state.winners) == ((600, 590), (0,))


def test_briscan_level_past_the_target_is_dealt_again_and_can_be_saved():
    over = final_trick("briscan", {"score": 579, "tricks": 7}, {"score": 590, "won": "10H"})
    assert (over.scores, over.winners) == ((600, 600), ())
    deal = Deal(next_deal(over, random.Random(0)))
    assert read_record(tomllib.loads(record_text([deal]))).deals[0].end.scores == deal.end.scores
