"""The referee's three questions through standard input."""

import io
from contextlib import closing, suppress

from tests.plain.talking import visit
from tutor.app.learner import Learner
from tutor.frontends.plain.talk import Leave, Talk


def replies(route, *typed):
    """What is printed at first, and then after each line. All the lines must be taken."""
    reader, heard = io.StringIO("\n".join([*typed, ""])), io.StringIO()
    with closing(Learner()) as learner, suppress(Leave):
        visit(Talk(reader=reader, writer=heard), learner, route)
    assert not reader.read()
    return [" ".join(part.split()) for part in heard.getvalue().split(" > \n")]


def test_what_can_i_declare():
    opening, hearts, spades, *_ = replies("referee", "hand: QS JD", "trumps: spades")
    assert "such as hand: QS JD" in opening
    assert "Queen of spades, jack of diamonds bezique for 40, now" in hearts
    assert "There is nothing to declare. Under Bezique (book rules) it differs." in spades
    assert "Stock" not in spades, "lines that have not changed are not read again"


def test_who_wins_this_trick():
    said = replies("referee", "question: trick", "trick: ace of spades, 7H", "trumps: clubs")
    assert "The second card, seven of hearts, wins." in said[2]
    assert "The first card, ace of spades, wins." in said[3]


def test_may_i_play_this_by_numbers():
    said = replies("referee", "1", "3", "5", "AS 9S 7H", "6", "KS", "stock: gone", "coach")
    assert "You may play any card." in said[6]
    assert "You may play only ace of spades or nine of spades." in said[7]
    assert "knows only the cards given" in said[8]


def test_what_cannot_be_is_said_and_can_be_put_right():
    said = replies("referee", "hand: KS KS KS", "trumps: cups", "coach", "hand: KS QS")
    assert "Hand: this is a third KS" in said[1]
    assert "Choose spades, hearts, clubs or diamonds." in said[2]
    assert "Not yet:" in said[3]
    assert "marriage for 20, now" in said[4]
