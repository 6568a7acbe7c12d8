"""Hints, warnings and reviews, in positions whose answers can be worked out by hand."""

import random

import pytest

from tutor.coach.advice import advise
from tutor.coach.review import review_deal
from tutor.engine import apply, ask, new_deal, view
from tutor.formats.positions import read_position
from tutor.games import load_game
from tutor.players.match import play_out
from tutor.players.roster import make_player
from tutor.work import Cancelled


def position(hand, game="bezique", south=(), north=(), **table):
    if "trump" not in table:
        table = {"turn_up": "9H", "stock": 41, **table}
    seats = {"south": {"hand": hand, **dict(south)}, "north": dict(north)}
    return read_position({"game": game, "to_move": "south", **table, **seats})


def advice_for(*args, **table):
    return advise(position(*args, **table).seen())


def action(advice, text):
    return ask(advice.state, text).action


def test_throwing_half_of_a_ready_bezique_gets_a_warning_that_says_so():
    advice = advice_for("QS JD 7C 8C 9C 7D 8D 8S", trick="AH")
    assert "bezique" in advice.warning(action(advice, "play QS"))
    assert advice.warning(action(advice, "play 8C")) is None
    assert "You hold bezique (40), which can wait" in advice.outlook


def test_a_trick_is_won_in_order_to_declare():
    advice = advice_for("AH 10H KH QH JH 9C 8S 7D", trick="7C", stock=1)
    assert (advice.best.text, advice.best.theme) == ("Play 9♣", "sequence")
    assert "declare a sequence (250)" in advice.best.why
    assert advice.choice(action(advice, "play 8S")).cost == pytest.approx(270, abs=50)


def test_the_marriage_comes_before_the_sequence_unless_time_is_up():
    hand = "AH 10H KH QH JH AC 8H"
    early, last = (advice_for(hand, phase="declare", stock=stock) for stock in (41, 1))
    assert early.best.text == "Declare a royal marriage, K♥ Q♥"
    assert "sequence can still follow for 250" in early.best.why
    assert last.best.text.startswith("Declare a sequence")


def test_a_score_on_offer_is_taken():
    for stock in (45, 31, 9):
        advice = advice_for("AS AH AC AD 8C 9D 7S", phase="declare", stock=stock)
        assert [choice.text[:17] for choice in advice.good] == ["Declare four aces"]
        assert "four aces unscored" in advice.choice(action(advice, "pass")).why


def test_the_seven_is_exchanged_rather_than_shown():
    advice = advice_for("7H AC 8C 9C 7D 8D 8S 9S", turn_up="KH")
    assert advice.hint.text.startswith("Exchange the seven for K♥. You score 10")
    assert advice.good == (advice.best,)


def test_a_house_rule_changes_what_is_worth_keeping():
    def cost_of_a_ten(options):
        advice = advice_for("10S 10C 10D 10D 8C 9C 7D 8S", trick="7S", options=options)
        return advice.choice(action(advice, "play 10S"))

    assert cost_of_a_ten({}).cost == 0
    with_rule = cost_of_a_ten({"four_tens": 80})
    assert not with_rule.good
    assert "four tens" in with_rule.why


def test_a_near_tie_is_called_a_tie():
    advice = advice_for("KS QS AH AC AD 8C 7C KH")
    assert {choice.text for choice in advice.good} >= {"Play 7♣", "Play 8♣"}
    assert advice.best.reasons[0].code.startswith("reason.nothing")


def test_at_980_the_coach_takes_the_twenty():
    def best(score):
        south = {"score": score}
        return advice_for("KC QC 8H 9C 8S 7D AC", "bezique-standard", south, phase="declare")

    assert best(980).best.theme == "game"
    assert best(980).warning(action(best(980), "pass")) == "You could win the game at once instead."
    assert best(0).best.theme != "game"


def test_in_the_last_tricks_the_game_outranks_points():
    # Leading the seven of spades nets 10, but lets North reach 1000 first.
    def best(score):
        north = {"hand": "7H AS", "score": score}
        south = {"score": score}
        return advice_for("AH 7S", "bezique-standard", south, north, trump="H").best

    assert (best(500).text, best(500).value) == ("Play 7♠", 10)
    assert (best(990).text, best(990).theme) == ("Play A♥", "game")


def test_an_exact_reason_names_the_card_that_changes_hands():
    advice = advice_for("KH AS", north={"hand": "7H 8C"}, trump="H")
    assert advice.exact
    assert advice.best.idea == "draw-last"
    assert advice.hint.text == "Lead K♥ to draw North's last trump. Then your A♠ comes home."
    assert advice.warning(action(advice, "play AS")) == (
        "With best play on both sides, North trumps it with 7♥. It costs 20 points."
    )


def test_the_last_tricks_are_not_exact_while_a_hand_is_unknown():
    assert not advice_for("KH AS", trump="H").exact


def test_in_an_older_game_a_trump_is_spent_on_an_ace_but_not_on_nothing():
    rich, poor = (
        advice_for("8H 7C KS", "brusquembille", stock=19, trick=led) for led in ("AD", "7D")
    )
    assert rich.best.text == "Play 8♥"
    assert "captures A♦ (11)" in rich.best.why
    assert poor.best.text == "Play 7♣"


def test_a_marriage_in_a_trick_is_caught():
    advice = advice_for("KS 7C 8D", "brusquembille-marriage", stock=19, trick="QS")
    assert (advice.best.text, advice.best.theme) == ("Play K♠", "trick_marriage")


def test_a_watch_can_cancel():
    def impatient(fraction):
        raise Cancelled

    with pytest.raises(Cancelled):
        advise(position("QS JD 7C 8C 9C 7D 8D 8S").seen(), on_progress=impatient)


def test_a_review_of_the_last_tricks_puts_the_loss_down_to_play_not_luck():
    start = position("KH AS", north={"hand": "7H 8C"}, trump="H").state
    actions = [ask(start, "play AS").action]
    state = apply(start, actions[0])
    actions += [each for each, _ in play_out(state, [make_player("coach")] * 2)]
    review = review_deal(start, actions, 0)
    assert review.expected == (10, -10, -10, -10, -10)
    assert (review.result, review.lost, review.luck) == (-10, 20, 0)
    assert [(each.index, each.better.text, each.grade) for each in review.worst] == [
        (0, "Play K♥", "blunder")
    ]


def played(game, name, seed):
    start = new_deal(load_game(game).rules, random.Random(seed))
    actions, states = zip(*play_out(start, [make_player(name), make_player("steady")]), strict=True)
    return start, actions, states[-1]


@pytest.mark.deep
def test_a_review_ends_at_the_real_result_and_reports_progress():
    start, actions, end = played("briscan", "random", 1)
    progress = []
    review = review_deal(start, actions, 0, progress.append)
    assert len(review.expected) == len(actions) + 1
    assert review.result == end.scores[0] - end.scores[1]
    costs = [decision.cost for decision in review.worst]
    assert costs and costs == sorted(costs, reverse=True)
    assert progress == sorted(progress) and progress[-1] == 1


def test_a_review_is_quiet_about_good_play_and_takes_an_unfinished_deal():
    start, actions, _ = played("brisque", "coach", 2)
    assert review_deal(start, actions, 0).worst == ()
    assert not review_deal(start, actions[:5], 1).finished
    assert review_deal(start, (), start.to_move).decisions == ()


def said(advice):
    return [(each.action, each.cost, each.parts, each.reasons) for each in advice.choices]


def test_a_review_judges_by_the_view_alone():
    start, actions, _ = played("bezique", "random", 3)
    other = view(start).layout(random.Random(1))
    first, second = (review_deal(each, actions[:1], start.to_move) for each in (start, other))
    assert said(first.decisions[0].advice) == said(second.decisions[0].advice)
