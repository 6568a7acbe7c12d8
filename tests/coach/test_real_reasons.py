"""A hint answers the card that tempts, justifies its price, and names the gain that matters."""

import pytest

from tests.coach.test_advice import action, advice_for, position
from tutor.coach.advice import advise
from tutor.coach.explain import Comparison, explain
from tutor.coach.hint import hint_for
from tutor.coach.phrases import name_action
from tutor.coach.situation import situation_of
from tutor.engine import ask, legal_actions, play
from tutor.engine.cards import face_of, sign
from tutor.players.appraisal import Appraisal
from tutor.text import say

ACES = {"declared": ["AS AC AD AD"], "tricks": 1}


def reason(seen, best, chances=None, **gaps):
    """Why `best`, if each card named in `gaps` falls short by those parts, and the rest by 30."""
    state = seen.layout()
    better = ask(state, f"play {best}").action
    parts = {each: {"tricks": -30} for each in legal_actions(state)} | {better: {}}
    for name, gap in gaps.items():
        parts[ask(state, f"play {name.strip('_')}").action] = {k: -v for k, v in gap.items()}
    appraisal = Appraisal("look-ahead", parts, {}, dict.fromkeys(parts, chances or {}))
    costs = {each: -appraisal.value(each) for each in parts if each != better}
    return say(*explain(Comparison(seen, better, costs, (), appraisal), better).reasons)


def test_a_worthless_lead_is_set_against_the_spent_aces():
    seen = position("AS AC AD AD 8C 7C 8S 9S", south=ACES).seen()
    level = {name: {} for name in ("_8C", "_8S", "_9S")}
    assert "leading A♠ could let North trump 10" in reason(seen, "7C", AS={"tricks": 9}, **level)


def test_a_duck_answers_the_plain_ace_before_the_trump():
    seen = position("AC 8H 7S 8S 9S 7D 8D 9D", trick="KC").seen()
    assert reason(seen, "7S", _8H={"tricks": 4}, AC={"tricks": 6}).startswith("A♣ could come home")


def test_of_cards_that_all_cost_something_the_nearest_is_the_rival():
    seen = position("KS KC KD AS AC AD 8H 7D").seen()
    assert "while 8♥ is your only trump" in reason(seen, "7D", _8H={"tricks": 4})


def test_a_win_is_not_set_against_a_card_that_nobody_would_throw():
    seen = position("10C KS KD QS JD AS AD QD", trick="8C").seen()
    assert "would lose" not in reason(seen, "10C")


def test_a_price_comes_with_the_odds_of_what_is_given_up():
    seen = position("KH QH JH KS QS 7S 8D 9D", trick="10C").seen()
    said = reason(seen, "JH", {"sequence": 0.1})
    assert "giving up J♥, which is unlikely to make a sequence (250), about 1 in 10" in said


def test_a_large_hope_is_not_called_unlikely_on_odds_that_nobody_counted():
    seen = position("AH KH QH JH KS QS 8D 9D", trick="10C", stock=11).seen()
    said = reason(seen, "JH")
    assert "a sequence (250), with 2 cards unseen that would" in said and "at best" not in said


def test_a_price_is_named_once():
    seen = position("KH QH JH KS KC AS AC AD", trick="AH").seen()
    assert reason(seen, "JH", {"sequence": 0.1}).count("unlikely to make a sequence") == 1


@pytest.mark.parametrize(
    ("shown", "saved", "told"), [("AH 10H", 1, False), ("AH 10H", 40, True), ("", 40, False)]
)
def test_a_sequence_is_named_as_held_up_only_if_it_is_likely_and_weighs(shown, saved, told):
    north = {"declared": ["KH QH"], "tricks": 1, "known": shown}
    seen = position("10C 7S 8S 9S 7D 8D 9D JS", trick="8C", stock=5, north=north).seen()
    gap = {"tricks": 5, "their_sequence": saved}
    said = reason(seen, "10C", _7S=gap, _8S=gap, _9S=gap, _7D=gap, _8D=gap, _9D=gap, JS=gap)
    assert ("keeps North from declaring for now (perhaps a sequence)" in said) == told
    assert "brings home" in said or saved == 40


def test_a_duck_says_what_is_wrong_with_the_lead():
    seen = position("9C 7S 8S 10D KS KD QS JH", trick="8C").seen()
    assert "by playing second that you bring 10♦" in reason(seen, "7S", _9C={"tricks": 4})


def test_two_marriages_as_near_as_each_other_do_not_tell_two_kings_apart():
    advice = advise(position("KS KC 7D 8D 9D 7H 8H JH", trick="AD").seen(), quick=True)
    said = say(*advice.between(action(advice, "play KS"), action(advice, "play KC")))
    assert "half of a marriage" not in said


def test_an_ace_on_show_is_not_given_a_trick():
    seen = position("7C 8D KS KS QS QS 8H JH", north={"known": "AD"}).seen()
    assert "bring home the A♦ on show" in reason(seen, "7C", _8D={"tricks": 4})


def test_two_copies_are_named_by_where_they_lie():
    south = {"declared": ["KD QD"], "tricks": 2}
    state = position("KD KD QD QD 7S 8S 9S", south=south, phase="declare").state
    names = {name_action(state, each) for each in legal_actions(state)}
    assert (
        "Declare a marriage, K♦ Q♦, with the K♦ from your hand and the Q♦ from your hand" in names
    )
    advice = advice_for("KD KD QD 7S 8S 9S 7C 8C", south=south)
    kings = {choice.text for choice in advice.choices if "K♦" in choice.text}
    assert kings == {"Play the face-up K♦", "Play the K♦ from your hand"}


def test_two_face_up_copies_are_named_by_what_only_one_was_used_in():
    south = {"declared": ["KD QD", "KD KD' KS KC"], "tricks": 2}
    state = position("KD KD QD KS KC 9S 7C 8C", south=south).state
    kings = [card for card in state.seats[0].hand if sign(face_of(card)) == "K♦"]
    assert {name_action(state, play(card)) for card in kings} == {
        "Play the K♦ used in a marriage",
        "Play the K♦ not used in a marriage",
    }


@pytest.mark.parametrize(("saved", "told"), [(1, True), (60, False)])
def test_a_shown_sequence_is_called_unstoppable_only_if_no_card_holds_it_up(saved, told):
    north = {"declared": ["KH QH"], "tricks": 1, "known": "AH 10H JH"}
    seen = position("AC 7S 8S 9S 7D 8D 9D JS", trick="8C", stock=21, north=north).seen()
    state = seen.layout()
    duck, win = (ask(state, f"play {card}").action for card in ("7S", "AC"))
    parts = {each: {"tricks": -30} for each in legal_actions(state)}
    parts |= {duck: {}, win: {"tricks": -saved - 30, "their_sequence": saved}}
    appraisal = Appraisal("look-ahead", parts, {}, {each: {} for each in parts})
    costs = {each: -appraisal.value(each) for each in parts if each != duck}
    said = explain(Comparison(seen, duck, costs, (), appraisal), duck).reasons
    assert any(dict(each.arguments).get("threat") for each in said) == told


@pytest.mark.parametrize(("led", "poor"), [("9C", True), ("AC", False)])
def test_a_trump_waits_for_a_better_trick_only_if_this_one_has_no_points(led, poor):
    seen = position("AH KS QS 9S 8S 7S 8D 7D", trick=led).seen()
    state = seen.layout()
    duck, trump = (ask(state, f"play {card}").action for card in ("7S", "AH"))
    parts = {each: {"tricks": -30} for each in legal_actions(state)}
    parts |= {duck: {}, trump: {"tricks": -8}}
    appraisal = Appraisal("look-ahead", parts, {}, {each: {} for each in parts})
    costs = {each: -appraisal.value(each) for each in parts if each != duck}
    reasons = explain(Comparison(seen, duck, costs, (), appraisal), duck).reasons
    hint = hint_for(situation_of(seen), [duck, trump], reasons)
    said = " ".join((hint.text, *hint.reminders))
    assert ("better trick" in said) == ("with points in it" in said) == poor
