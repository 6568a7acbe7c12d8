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
        ("Q? J?", "lost in saving"),
        ("(QS JD", "never closed"),
        (7, "expected cards"),
        ("QS " * 400, "more than 300"),
    ],
)
def test_what_is_not_cards_is_refused_with_the_cause(written, cause):
    with pytest.raises(InputError, match=cause):
        read_cards(written)


def test_primes_and_brackets():
    cards = read_request("Declare KS’ (QS JD)").cards
    assert [(card.copy, card.gone) for card in cards] == [(1, 0), (0, 1), (0, 1)]


def test_suits_in_words_letters_and_signs():
    assert {read_suit(each) for each in ("Clubs", "club", "c", "♣", "♧", "♣️")} == {2}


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
