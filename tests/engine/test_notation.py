import pytest

from tutor.engine import InputError
from tutor.engine.cards import codes
from tutor.engine.notation import read_cards, read_request, read_suit


@pytest.mark.parametrize(
    "written",
    [
        "QS 10H",
        "qs,th",
        "Q♠; 10♥️",
        "♠Q ♥10",
        "Q♤10♡",
        "Q♠\u00a010❤️",
        ["QS", "10H"],
        "the Queen of Spades and the ten of hearts",
        "q of s + 10 hearts",
        "ＱＳ １０Ｈ",
        "QS XH",
        "la dame de pique et le dix de cœur",
        "Dame Pique, 10 de coeur",
        "D♠ X♥",
        "♠D ♥10",
    ],
)
def test_cards_are_read_as_people_type_them(written):
    assert codes(read_cards(written)) == "QS 10H"


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("QS 6H", "only 7, 8, 9"),
        ("QX", '"QX" is not a card'),
        ("QSJD", '"QSJD" is not a card'),
        ("RC DC", '"RC" is ambiguous'),
        ("R♠ 10C", '"10C" is ambiguous'),
        ("dame de pique, DT", '"DT" is ambiguous'),
        ("1♠", "ace or a slip for the ten"),
        ("four aces", '"four aces" names a combination'),
        ("royal marriage", "names a combination"),
        ("K Q♥", '"K" is not a card'),
        ("♥ K, Q, JD", '"Q" is not a card'),
        ("♥ K, Q, AS", '"Q" is not a card'),
        ("K♥ Q", '"Q" is not a card'),
        ("Q? J?", "lost in saving"),
        ("(QS JD", "never closed"),
        (7, "expected cards"),
        ("QS " * 400, "more than 300"),
    ],
)
def test_what_is_not_cards_is_refused_with_the_cause(written, cause):
    with pytest.raises(InputError, match=cause):
        read_cards(written)


@pytest.mark.parametrize(
    ("written", "cards"),
    [
        ("R♣ D♣ V♦", "KC QC JD"),
        ("♥ K, Q", "KH QH"),
        ("♥ K Q ♠ A 10", "KH QH AS 10S"),
        ("♠AKQ10 ♦J", "AS KS QS 10S JD"),
        ("hearts: king, ten", "KH 10H"),
        ("the king and queen of hearts", "KH QH"),
        ("roi et dame de trèfle", "KC QC"),
        ("l'as de carreau, as♥ sept de pique", "AD AH 7S"),
        ("AS ♥10 DT", "AS 10H 10D"),
        ("♥ K Q ♠", "KH QS"),
    ],
)
def test_french_cards_and_cards_that_share_a_suit(written, cards):
    assert codes(read_cards(written)) == cards


def test_primes_and_brackets():
    cards = read_request("Declare KS’ (QS JD)").cards
    assert [(card.copy, card.gone) for card in cards] == [(1, 0), (0, 1), (0, 1)]


def test_suits_in_words_letters_and_signs():
    assert {read_suit(each) for each in ("Clubs", "club", "Trèfle", "c", "♣", "♧", "♣️")} == {2}


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("declar KS QS", 'Did you mean "declare"'),
        ("play", "takes one card"),
        ("play KS QS", "takes one card"),
        ("declare", "needs its cards"),
        ("pass KS", "alone"),
        ("", "not an action"),
    ],
)
def test_a_malformed_action_is_an_error(written, cause):
    with pytest.raises(InputError, match=cause):
        read_request(written)
