"""The referee's answers, against figures worked out from the rules by hand."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tutor.analysis.order import Planner, total
from tutor.app.own_puzzles import keep_question, own_puzzle
from tutor.app.referee.enquiry import Enquiry
from tutor.app.referee.opinion import opinion_on, puzzle_questions
from tutor.app.referee.position import position_of, state_of
from tutor.engine import InputError, apply, judge, legal_actions, new_deal
from tutor.engine.cards import code, codes, face_of
from tutor.formats.positions import position_table
from tutor.games import all_games, load_game, with_options
from tutor.store import profiles
from tutor.store.store import Store
from tutor.text import say

SPADES, HEARTS, CLUBS = 0, 1, 2


def ask(game="bezique", **told):
    return opinion_on(Enquiry(**told), load_game(game).rules)


def reasons(found):
    return " ".join(say(verdict) for verdict in found.ruling.refusals)


def points(found):
    return [step.argument("points") for step in found.ruling.steps]


@pytest.mark.parametrize(
    ("game", "told", "order"),
    [
        ("bezique", {"hand": "AH 10H KH QH JH"}, [40, 250]),
        ("bezique", {"hand": "AH 10H KH QH JH", "stock": 1}, [250]),
        ("bezique", {"hand": "AH 10H KH QH JH", "declared": "KH QH"}, [250]),
        ("bezique", {"hand": "AH 10H KH QH JH", "declared": "AH 10H KH QH JH"}, []),
        ("bezique", {"hand": "QS QS JD JD"}, [40, 40, 500]),
        ("bezique", {"hand": "QS QS JD JD", "stock": 3}, [40, 500]),
        ("bezique-standard", {"hand": "QS QS JD JD"}, [40, 500]),
        ("bezique", {"hand": "KS KS KH KD QS JD"}, [80, 40, 20]),
        ("bezique", {"hand": "AH 10H KH QH 7H", "turn_up": "JH"}, [10, 40, 250]),
        ("bezique", {"hand": "KH QH", "declared": "KH (QH)"}, []),
        ("bezique", {"hand": "KH KH QH", "declared": "KH (QH)"}, [40]),
        ("bezique", {"hand": "KH QH QS JD", "declared": "KH QH QS JD"}, []),
        ("bezique", {"hand": "KD QD", "declared": "(KD) KD KS KC"}, [20]),
        ("briscan", {"hand": "AH KH QH"}, [40, 30, 120]),
        ("brusquembille-marriage", {"hand": "KS QS", "stock": 0}, [20]),
        ("brusquembille", {"hand": "KS QS"}, []),
    ],
)
def test_the_best_order(game, told, order):
    assert points(ask(game, **told)) == order


def test_the_wrong_order_is_priced():
    (note,) = map(say, ask(hand="AH 10H KH QH JH").ruling.notes)
    assert "sequence for 250" in note and "40 less" in note


def test_the_seven_is_free_in_the_family_and_takes_the_declaration_in_the_books():
    found = ask(hand="KH QH 7H")
    (books,) = found.others
    assert "50 now" in say(found.ruling.headline) and "40 now" in say(books.ruling.headline)
    assert "instead of a declaration" in books.reasons[0]


@pytest.mark.parametrize(
    ("told", "why"),
    [
        ({"hand": "QS JD 9C", "trump": SPADES}, "bezique is Q♣ with J♥"),
        ({"hand": "10S 10S 10H 10D 9C"}, "four tens are not a combination"),
        ({"hand": "AS 10S KS QS JS"}, "only in trumps"),
        ({"hand": "AH 10H KH JH 9C"}, "left out Q♥"),
        ({"hand": "AS AH AD"}, "exactly four aces"),
        ({"hand": "KS QD 9C"}, "same suit"),
        ({"hand": "KS QS QS", "declared": "KS QS"}, "K♠"),
        ({"hand": "KS KH KD KC", "declared": "KS KH KD (KD)"}, "four kings"),
        ({"hand": "KS QS", "moment": "lead"}, "just after winning a trick"),
        ({"hand": "KS QS", "stock": 0}, "stock is gone"),
    ],
)
def test_a_near_miss_is_explained(told, why):
    assert why in reasons(ask(**told))


def test_both_answers_are_given_only_where_the_rules_disagree():
    assert not ask(hand="QS JD", trump=CLUBS).others
    assert not ask("briscan", hand="QS JD").others
    (books,) = ask(hand="QS JD", trump=SPADES).others
    assert books.name == "Bezique (book rules)" and "40" in say(books.ruling.headline)
    (family,) = ask("bezique-standard", hand="QS JD", trump=SPADES).others
    assert say(family.ruling.headline) == "There is nothing to declare."


def test_house_rules_are_set_against_family_and_book():
    rules = with_options("bezique", {"four_tens": True}).rules
    found = opinion_on(Enquiry(hand="10S 10H 10D 10C"), rules)
    assert points(found) == [80] and len(found.others) == 2


@pytest.mark.parametrize(
    ("game", "trick", "said"),
    [
        ("bezique", "KS 10S", "second card, 10♠"),
        ("bezique", "AS AS", "first card"),
        ("bezique", "7C AD", "first card"),
        ("bezique", "AS 7H", "second card"),
        ("brusquembille", "AS 10S 7H", "first player pays 4 chips"),
        ("brusquembille-marriage", "QH KH", "second player scores 40"),
    ],
)
def test_who_wins(game, trick, said):
    finding = ask(game, kind="trick", trick=trick).ruling
    assert said in say(finding.headline, *finding.notes)


def test_what_may_be_played_in_the_last_eight():
    found = ask(kind="play", hand="AS 9S 7H KD", trick="KS", stock=0)
    assert say(found.ruling.headline) == "You may play only A♠ or 9♠."
    assert "must follow suit" in reasons(found)
    assert say(found.others[0].ruling.headline) == "You may play only A♠."


@pytest.mark.parametrize(
    ("told", "field", "why"),
    [
        ({"hand": "KS QX JD"}, "hand", '"QX" is not a card'),
        ({"hand": "KS KS KS"}, "hand", "third KS"),
        ({"hand": "7S 8S 9S JS QS KS 10S AS 7H"}, "hand", "at most 8"),
        ({"hand": "KS QD", "declared": "KS QD"}, "declared", "no combination"),
        ({"hand": "KS", "turn_up": "9S"}, "turn_up", "hearts are trumps"),
        ({"kind": "trick", "trick": "7S 8S 9S"}, "trick", "only 2 cards"),
    ],
)
def test_what_cannot_be_is_put_down_to_its_field(told, field, why):
    finding = ask(**told).ruling
    assert finding.fault == field and why in say(finding.headline)


def test_a_card_half_typed_does_not_hide_the_answer():
    typed = "KH QH queen of spades"
    for end in range(len("KH QH"), len(typed)):
        assert points(ask(hand=typed[:end])) == [40], typed[:end]


def test_a_whole_position_needs_the_whole_hand():
    rules = load_game().rules
    with pytest.raises(InputError, match="7 cards at this moment, not 2"):
        position_of(Enquiry(hand="KH QH"), rules)
    question = Enquiry(hand="KH QH 9S 8S 7S 9C 8C", declared="KS QS", turn_up="9H", stock=21)
    state = position_of(question, rules).state
    assert (len(state.stock), state.phase, len(state.seats[0].melds)) == (21, "declare", 1)


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
@pytest.mark.sample(4)
def test_any_moment_of_a_real_deal_makes_a_puzzle_that_can_be_read_back(game):
    rng, store = random.Random(2), Store.in_memory()
    profile, state = profiles.current(store), new_deal(game.rules, rng)
    while not state.over:
        seat = state.seats[state.to_move]
        declared = position_table(state)[state.seating.names[state.to_move]].get("declared", [])
        question = Enquiry(
            kind="declare" if state.phase == "declare" else "play",
            trump=state.trump,
            stock=len(state.stock),
            hand=codes(seat.hand),
            declared=";".join(declared),
            trick=codes(state.trick),
            turn_up="" if state.turn_up is None else code(state.turn_up),
        )
        asked = position_of(question, game.rules).state
        for action in list(puzzle_questions(asked, question.kind))[:1]:
            assert own_puzzle(profile, keep_question(profile, asked, action))
        state = apply(state, rng.choice(legal_actions(state)))
    store.close()


def faces(actions):
    return {(action.kind, tuple(sorted(map(face_of, action.cards)))) for action in actions}


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
def test_told_a_real_position_it_offers_what_the_engine_allows(game):
    rng, offered = random.Random(7), 0
    for _ in range(6 if game.rules.packs < 3 else 1):
        state = new_deal(game.rules, rng)
        while not state.over:
            legal = legal_actions(state)
            hand = codes(state.seats[state.to_move].hand)
            turn_up = "" if state.turn_up is None else code(state.turn_up)
            told = {"trump": state.trump, "stock": len(state.stock), "hand": hand}
            declarations = [a for a in legal if a.kind in ("declare", "exchange")]
            if state.phase == "play":
                question = Enquiry("play", trick=codes(state.trick), **told)
                marked = opinion_on(question, game.rules).ruling.marked
                assert set(map(face_of, marked)) == {
                    face_of(a.cards[0]) for a in legal if a.kind == "play"
                }
            if state.phase == "declare" or game.rules.declare_when == "own-turn":
                asked = state_of(Enquiry(turn_up=turn_up, **told), game.rules)
                options = Planner(asked, may_exchange=True).options
                assert faces(each.step.action for each in options) == faces(declarations)
                offered += len(options)
            state = apply(state, rng.choice([a for a in legal if a not in declarations]))
    assert offered or not game.rules.from_hand


def most_by_every_order(state, tricks):
    """The same total by plain search through the engine, putting back each card that is drawn."""
    totals = [0]
    for action in legal_actions(state):
        if action.kind in ("declare", "exchange"):
            after = apply(state, action)
            left = tricks - (after.phase != state.phase)
            seat = after.seats[0]
            kept = tuple(card for card in seat.hand if card not in state.stock)
            again = state._replace(
                seats=(seat._replace(hand=kept), state.seats[1]), turn_up=after.turn_up
            )
            if left >= 0:
                totals.append(judge(state, action).points + most_by_every_order(again, left))
    return max(totals)


@pytest.mark.parametrize("hands", [25, pytest.param(600, marks=pytest.mark.deep)])
@pytest.mark.parametrize("game", ["bezique", "bezique-standard", "briscan", "brisque"])
def test_no_order_makes_more_than_the_one_given(game, hands):
    rules, rng = load_game(game).rules, random.Random(5)
    likely = ["AH", "KH", "QH", "JH", "7H", "QS", "KS", "JD", "KD"] * rules.packs
    for _ in range(hands):
        hand = " ".join(rng.sample(likely, rules.hand - 1))
        stock = rng.choice([3, 5, 17])
        state = state_of(Enquiry(hand=hand, turn_up="10H", stock=stock), rules)
        tricks = (stock + 1) // 2
        assert total(Planner(state, True).best()) == most_by_every_order(state, tricks), hand


WORDS = ["KH", "QH", "QS", "JD", "7H", "AH", "10H", "JH", "KS", "(KH)", "KH'", ";", "(", "of", "["]
TYPED = st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join)


@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(
    game=st.sampled_from(all_games()),
    question=st.builds(
        Enquiry,
        kind=st.sampled_from(["declare", "trick", "play"]),
        trump=st.sampled_from([SPADES, HEARTS]),
        stock=st.sampled_from([None, 0, 1, 3]),
        moment=st.sampled_from(["won", "lead", "reply"]),
        hand=TYPED | st.text(max_size=8),
        declared=st.just("") | TYPED,
        trick=st.sampled_from(["", "KH", "7H QH", "7S 8S 9S 7C", "7S 8S 9S 7C 7D"]),
        turn_up=st.sampled_from(["", "7H", "AH", "9"]),
    ),
)
def test_anything_typed_gets_an_answer(game, question):
    assert say(opinion_on(question, game.rules).ruling.headline)


@pytest.mark.parametrize(
    ("field", "before", "edit", "after"),
    [
        ("hand", "KH QH queen of spades", "drop:", "KH QH"),
        ("hand", "kh qh qs", "drop:1", "KH QS"),
        ("hand", "KH", "drop:7", "KH"),
        ("hand", "KH", "add:Q♥", "KH Q♥"),
        ("declared", "KH (QH); QS JD", "drop:2", "KH (QH); JD"),
        ("declared", "KH QH", "add:;", "KH QH;"),
        ("declared", "", "add:;", ""),
        ("turn_up", "9H", "add:7♥", "7♥"),
    ],
)
def test_a_tap_edits_a_line_of_cards(field, before, edit, after):
    assert Enquiry(**{field: before}).edited(field, edit).strip() == after
