"""What a hint, a comparison and a story say, in positions that can be worked out by hand."""

import re
from pathlib import Path

import pytest

from tests.app.learning import new_learner, work
from tests.coach.test_advice import action, advice_for, played, position
from tutor.app.play import hint_scene
from tutor.app.play.compare import CompareChoices
from tutor.app.play.judge import judge_for
from tutor.app.play.tools import unseen_page, unseen_panel
from tutor.app.scene import Fill, as_json
from tutor.coach.advice import advise
from tutor.coach.explain import explain
from tutor.coach.plan import plan
from tutor.coach.review import review_deal
from tutor.engine import PASS, view
from tutor.formats.positions import read_position
from tutor.formats.records import load_position, load_record
from tutor.puzzles.answers import analyse
from tutor.text import say
from tutor.work import Cancelled

POSITIONS = Path(__file__).with_name("positions")
ROYAL = {"declared": ["KH QH"], "tricks": 1}


def seen_in(name):
    return view(load_position(str(POSITIONS / f"{name}.toml")).state)


def test_a_waiting_bezique_is_mentioned():
    assert re.search(
        r"You hold bezique \(40\).* wait", advise(seen_in("bezique-unmentioned")).outlook
    )


def test_a_capture_is_told_by_what_it_gains():
    advice = advise(seen_in("ten-home"))
    why = say(*advice.between(action(advice, "play 10S"), action(advice, "play 7C")))
    assert "captures 10♣" in why and "declare a marriage" in why and "home" not in why


def test_no_reason_is_invented_for_a_trump_with_rubbish_in_hand():
    advice = advise(seen_in("invented-reason"))
    assert advice.best.text in ("Play 8♠", "Play 7♦") or "K♣" not in advice.best.why


def test_the_smaller_declaration_comes_first_only_for_a_reason_that_favours_it():
    advice = advise(seen_in("smallest-first"))
    fair = (
        "contrast.first",
        "contrast.frees",
        "contrast.kept_anyway",
        "contrast.shuts_out",
        "contrast.counted",
    )
    larger = advice.best.text.startswith("Declare four queens")
    assert larger or advice.best.reasons[0].code.startswith(fair)
    after_passing = advice.choices[advice.choices.index(advice.choice(PASS)) + 1 :]
    assert not any(choice.good for choice in after_passing)


def test_one_of_several_winners_is_not_called_the_price_of_the_trick():
    seen = seen_in("false-premise")
    comparison = analyse(seen).comparison(seen)
    assert "trick is not worth" not in say(*explain(comparison, comparison.better).reasons)


def test_a_review_quotes_one_figure_for_one_loss():
    review = review_deal(*load_record(str(POSITIONS / "double-at-once.toml")).deals[0], 0)
    assert review.lost == sum(decision.cost for decision in review.worst)


def test_a_royal_marriage_across_the_table_is_a_threat_unless_you_hold_its_cards():
    alive, dead = (
        say(*advice_for(f"{cards} 7C 8C 9C 7D 8D 8S", north=ROYAL).threat)
        for cards in ("7S 9S", "10H 10H")
    )
    assert "K♥ Q♥ need A♥, 10♥ and J♥ for a sequence (250)" in alive
    assert dead == "North's K♥ Q♥ cannot become a sequence: you hold both 10♥."


def test_the_plan_names_what_is_lacking_and_how_many_are_live():
    plan = say(*advice_for("AH 10H KH JH 7C 8C 7D 8S").plan)
    assert plan.startswith("A sequence (250) needs Q♥, with 2 unseen: about ")


@pytest.mark.parametrize(("aces", "winner"), [("AS AD", "8C"), ("AC AC", "AC")])
def test_a_duck_is_set_against_an_ace_that_would_come_home_or_the_cheapest_winner(aces, winner):
    advice = advice_for(f"10S KH {aces} 8C 7C KD 8D", trick="7C")
    ducks = [advice.choice(action(advice, f"play {card}")) for card in ("7C", "8D")]
    assert {choice.rival for choice in ducks if choice.cost <= 2} == {
        action(advice, f"play {winner}")
    }


def test_a_hint_owns_up_first_to_a_combination_that_the_card_breaks():
    advice = advice_for("AS KS KS AC KC KC AD AD", trick="QD")
    assert re.match("Though it breaks up four (aces|kings), ", advice.hint.text)


def test_a_combination_that_no_card_can_save_is_lost_anyway():
    advice = advice_for("AS KS JS JC AC JD JD 8D", trick="KH", stock=1)
    assert "lost anyway" in say(*plan(advice.seen, action(advice, "play JS"), [], {}))
    assert "gives up" not in advice.choice(action(advice, "play JS")).why


def test_winning_the_lead_is_prized_for_the_exchange():
    advice = advice_for("QS 9S 10C AH 10H JH 7H 7D", trick="7S")
    why = say(*advice.between(action(advice, "play 9S"), action(advice, "play 7D")))
    assert "lets you exchange the seven" in why


def test_asking_again_gives_each_cards_cost_and_the_plan_and_the_threat_as_cards():
    advice = advice_for("AS AC AD 7C 7C 9C 8D 8S", trick="10D", north=ROYAL)
    detail = hint_scene.detail(advice)
    assert [cost.card for cost in detail.costs] == list(advice.seen.hand)
    figures = {cost.card: cost.figure for cost in detail.costs}
    assert figures[advice.best.action.cards[0]] == "best"
    ace = advice.choice(action(advice, "play AS"))
    assert figures[ace.action.cards[0]] == f"−{ace.cost:.0f}"
    drawn = [
        (each.threat, each.points, [card.code for card in each.held], each.missing)
        for each in detail.prospects
    ]
    assert drawn[0] == (False, 100, ["AS", "AC", "AD"], ("A",))
    assert drawn[1:] == [(True, 250, ["KH", "QH"], ("A♥", "10♥", "J♥"))]
    spoken = hint_scene.in_sentences(advice)
    assert all(part in spoken for part in ("Your plan", "The threat", "Other choices"))


@pytest.mark.parametrize(
    ("hand", "plans"),
    [
        ("AH KH JH AS 9C 7C 8D 8S", ["sequence", "four_aces"]),
        ("AH KH JH AS AC 7C 8D 8S", ["four_aces", "sequence"]),
        ("AD 9S 9D AS AC 7C 8D 8S", ["four_aces"]),
    ],
)
def test_the_plan_is_what_the_values_rest_on(hand, plans):
    assert [hope.shape.rule for _, hope in advice_for(hand).prospects] == plans


def test_the_panel_gives_the_odds_of_both_players():
    seen = position("AH 10H KH JH 7C 8C 7D 8S", north={"declared": ["QS JD"], "tricks": 1}).seen()
    # 20 draws in time, from 53 unseen cards with two queens of trumps among them.
    percent = round(100 * (1 - 33 * 32 / (53 * 52)))
    names = ("You", "North")
    assert f"{percent}% sequence Q♥" in unseen_panel(seen, names).text
    assert "**North:** double bezique, for 500, needs Q♠ and J♦, with 2 unseen" in unseen_page(
        seen, names
    )


def test_any_two_cards_can_be_compared():
    state = position("AH 10H KH QH JH 9C 8S 7D", trick="7C", stock=1).state
    comparing = CompareChoices(judge_for(new_learner()), state)
    work(comparing)
    comparing.send(Fill("first", "play 8S"))
    scene = comparing.send(Fill("second", "play 9C"))
    rows = {row.name: row for row in scene.outcomes}
    assert rows["You win this trick"].percents == (0, 100)
    lost, scored = rows["You: a sequence"].points
    assert lost < 30 and scored > 220
    *parts, total = (row.points[1] for row in scene.outcomes if row.points)
    assert sum(parts) == pytest.approx(total, abs=len(parts) / 2 + 1)
    assert "You win this trick: 0% after 8♠, and 100% after 9♣." in scene.text
    assert scene.prompt.startswith("**9♣ is better") and as_json(scene)
    assert not comparing.send(Fill("first", "play 9C")).outcomes


def test_a_clean_deal_has_a_story():
    start, actions, _ = played("brisque", "coach", 2)
    review = review_deal(start, actions, 0)
    assert not review.worst and 2 <= len(review.story) <= 3
    tricks = [moment.trick for moment in review.story]
    assert tricks == sorted(tricks) and all(moment.cards for moment in review.story)
    steps = {round(b - a) for a in review.expected for b in review.expected}
    assert all(moment.points in steps for moment in review.story if "luck" in moment.kind)


def test_a_puzzle_search_can_be_stopped_and_begun_again():
    def impatient(fraction):
        raise Cancelled

    seen = position("KH AS 8D", north={"hand": "7H 8C 9D"}, trump="H").seen()
    early = position("QS JD 7C 8C 9C 7D 8D 9S").seen()
    for each in (seen, early):
        with pytest.raises(Cancelled):
            analyse(each, impatient)
        assert analyse(each).accepted


def test_the_exchange_is_not_said_to_use_up_the_declaration():
    table = {"turn_up": "KH", "stock": 47, "phase": "declare"}
    position = read_position(table | {"south": {"hand": "QS AH 7H 9C 8C QD JD"}})
    advice = advise(position.seen(), quick=True)
    assert advice.best.action.kind == "exchange"
    assert "bezique (40), and may still declare straight after this" in advice.outlook
