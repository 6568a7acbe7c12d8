"""Selecting cards, which every activity does in the same way."""

from tutor.app.activity import PASS_KEY, Activity
from tutor.app.learner import Learner
from tutor.app.navigator import Navigator
from tutor.app.scene import CardRow, Choose, Listing, Option, Select, Toggle
from tutor.app.table import shown, table_scene
from tutor.engine.cards import codes
from tutor.engine.notation import read_cards
from tutor.formats.positions import read_position


class Row(Activity):
    def __init__(self, cards, picking):
        self.cards, self.picking, self.picked = tuple(read_cards(cards)), picking, []
        self.scene()

    def draw(self):
        options = (Option("pass", "Pass", PASS_KEY), Option("other", "Other"))
        rows = (CardRow(shown(self.cards, None)),)
        return Listing("", rows=rows, picking=self.picking, options=options)

    def pick(self, cards, selected):
        self.picked.append((codes(cards), selected))

    def choose(self, option):
        self.picked.append(option)

    def after(self, *commands):
        return [self.send(command) for command in commands][-1]


def test_cards_are_sent_from_left_to_right_unless_their_order_is_asked_for():
    for picking, sent in (("many", "KH QH"), ("order", "QH KH")):
        row = Row("KH AH QH", picking)
        scene = row.after(Toggle(2), Toggle(1), Toggle(0), Toggle(1), Toggle(9), Select("send"))
        assert row.picked == [(sent, True)] and not scene.selection.places
    assert Row("KH AH", "many").after(Toggle(1), Toggle(0)).selection.places == (0, 1)
    assert Row("KH AH", "order").after(Toggle(1), Toggle(0)).selection.places == (1, 0)


def test_where_a_card_may_be_played_a_lone_one_is_not_declared():
    row = Row("KH QH", "either")
    assert not row.scene().selection.active and row.send(Select("begin")).selection.active
    assert row.after(Toggle(0), Select("send")).effects and row.picked == []
    assert not row.send(Select("cancel")).selection.active
    assert Row("KH QH", "one").send(Toggle(0)).selection.places == ()


def test_a_selection_outlasts_another_choice_but_not_a_change_of_cards():
    row = Row("KH QH", "many")
    assert row.after(Toggle(0), Choose("other")).selection.places == (0,)
    row.cards = tuple(read_cards("AS QH"))
    assert row.scene().selection.places == ()


def test_passing_with_cards_selected_is_asked_about():
    for answer, outcome in (("yes", ("KH QH", True)), ("no", "pass")):
        row = Row("KH QH", "many")
        assert row.after(Toggle(0), Toggle(1), Choose("pass")).dialog and row.picked == []
        row.send(Choose(answer))
        assert row.picked == [outcome]


def test_with_trumps_last_a_selection_follows_the_hand_as_it_is_shown():
    class Table(Row):
        def draw(self):
            seen = read_position({"trump": "H", "south": {"hand": "AS KH QH 9C 7D"}}).seen()
            return Listing("", table=table_scene(seen), picking="many")

    navigator = Navigator(learner := Learner())
    for wanted, hand, picked in [(False, "AS KH QH 9C 7D", "7D"), (True, "AS 9C 7D KH QH", "QH")]:
        learner.prefer(trumps_last=wanted)
        navigator.open(table := Table("", "many"))
        for command in (Toggle(4), Select("send")):
            navigator.send(command)
        assert codes(card.id for card in navigator.top.scene.pickable) == hand
        assert table.picked == [(picked, True)]
