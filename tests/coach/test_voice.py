"""A first hint is short and marks its cards, and news is true and is told once."""

import random
import re
from itertools import pairwise
from statistics import median

import pytest

from tests.coach.test_advice import advice_for, position
from tests.coach.truth import Truth
from tutor.coach.advice import advise
from tutor.coach.commentary import Commentary
from tutor.coach.hint import short_code
from tutor.coach.news import news
from tutor.coach.situation import situation_of
from tutor.coach.story import tempting_error
from tutor.engine import PASS, legal_actions, new_deal, view
from tutor.engine.cards import codes, sign
from tutor.games import all_games
from tutor.lessons.outline import outlines
from tutor.players.match import play_out
from tutor.players.roster import make_player
from tutor.text import say
from tutor.text.rendering import templates

GAMES = {game.id: game.rules for game in all_games()}
PUZZLES_ONLY = ("loses", "weaker", "stronger", "wanted", "stops", "held", "dead")


def decisions(game, seed):
    start = new_deal(GAMES[game], random.Random(seed))
    players = [make_player("steady", seed)] * len(start.seats)
    states = [start, *(state for _, state in play_out(start, players))]
    return [s for s in states if not s.over and s.to_move == 0 and legal_actions(s)[1:]]


def check_hints(states):
    lengths = []
    for state in states:
        advice = advise(view(state), quick=True)
        (text, cards, lesson, _, reminders, _, parting), action = advice.hint, advice.best.action
        lengths.append(len(text.split()))
        assert len(re.findall(r"\d+", re.sub(r"\d+[♠♥♣♦]", "", text))) <= 2, text
        assert all(len(each.split()) <= 30 for each in (*reminders, parting))
        assert "comes out best" not in text
        assert cards[: len(action.cards)] == action.cards
        assert not lesson or lesson in outlines()
        if action.kind == "play":
            assert sign(action.cards[0]) in text
            truth = Truth(advice.seen, action)
            heads = truth.heads(action.cards[0])
            said = re.match(r"(?:though it breaks up .*?, )?(\w+)", text.lower())[1]
            assert {
                "lead": not state.trick,
                "throw": state.trick and not heads,
                "win": heads and truth.plays_last(),
                "trump": heads and truth.trump(action.cards[0]),
                "play": state.trick,
            }[said], text
            assert text.startswith("Though it breaks up") == (
                advice.best.reasons[0].code == "reason.breaks"
                and not situation_of(advice.seen).too_late
            )
    assert median(lengths) <= 18 and max(lengths) <= 30


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.sample(5)
def test_hints_are_short(game):
    states = decisions(game, 1)
    check_hints(states[:: max(1, len(states) // 10)])


@pytest.mark.deep
@pytest.mark.parametrize("game", GAMES)
def test_more_hints_are_short(game):
    states = decisions(game, 2) + decisions(game, 3)
    check_hints(states[:: max(1, len(states) // 40)])


def test_every_reason_for_a_move_has_a_short_wording():
    clauses = ("prize", "use", "spare", "safety", "burden")
    wanted = [
        code
        for code in templates("contrast")
        if code.endswith(".for") or code.split(".")[1] in clauses
        if code.split(".")[1] not in (*PUZZLES_ONLY, "price")
    ]
    assert [code for code in wanted if not short_code(code)] == []


def test_every_maxim_has_its_lesson():
    tables = {code.split(".")[1] for code in templates("hint")} - {"whole", "move", "any"}
    assert tables <= set(outlines())
    assert all(f"hint.{table}.maxim" in templates("hint") for table in tables)


def test_a_hint_marks_the_cards_that_it_speaks_of():
    hint = advice_for("AH 10H KH JH 7C 8D 9S 8S", trick="9D").hint
    assert "sequence" in hint.text and hint.lesson == "when-to-win"
    assert set(codes(hint.cards[1:]).split()) == {"AH", "10H", "KH", "JH"}


def test_a_card_is_spare_because_it_has_scored_though_it_could_serve_again():
    south = {"declared": ["KS QS", "KD QD"], "tricks": 2}
    hint = advice_for("KS QS KD QD AS AC 10H AH", south=south).hint
    assert sign(hint.cards[0])[0] in "KQ" and "already scored" in hint.text


def told(before, after, north=None):
    return say(news(position(before).seen(), position(after, north=north or {}).seen()))


def test_the_death_of_a_sequence_is_news():
    hand, north = "AH 10H KH JH 7C 8C 7D 8S", {"declared": ["QH QH QS QD"], "tricks": 1}
    assert told(hand, hand, north) == "North holds both Q♥, so you cannot make a sequence now."
    assert not told(hand, hand)


def test_a_plan_is_news_when_it_comes_within_a_card_and_when_it_is_complete():
    two, three, four = (f"AS AC {more} 7C 8C 7D 8S" for more in ("9S 9D", "AD 9D", "AD AD"))
    assert told(two, three) == "You are one card from four aces: you need one more ace."
    assert told(three, four) == "You now hold four aces, worth 100."
    assert not told(three, three) and not told(three, two)


def test_a_combination_that_comes_too_late_is_no_news():
    before = position("AS AH AH 9D 7C 8C 7D 8S", turn_up="9C").seen()
    early, late = (
        position("AS AH AH AD 8C 8C 7D 8S", trick="10C", turn_up="9C", stock=stock).seen()
        for stock in (21, 1)
    )
    assert news(before, early).code == "news.ready" and news(before, late) is None


def test_a_threat_is_news_when_it_is_born_and_when_it_dies():
    north, small = {"declared": ["KH QH"], "tricks": 1}, "7C 8C 9C 7D 8D 8S"
    assert "could become a sequence" in told(f"10H 9S {small}", f"10H 9S {small}", north)
    before, after = (position(f"10H {card} {small}", north=north).seen() for card in ("9S", "10H"))
    assert news(before, after).code == "threat.dead"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.sample(5)
def test_news_is_true(game):
    for before, now in pairwise(map(view, decisions(game, 1)[:40])):
        if said := news(before, now):
            Truth(now, PASS).check_news(said)


def test_a_point_is_made_once_and_then_only_recalled():
    commentary = Commentary()
    first, second, third = (
        commentary.hint(advice_for(f"AH 10H KH JH 7C 8D 9S {card}", trick="9D"))
        for card in ("8S", "7S", "8C")
    )
    assert first.point == second.point == third.point
    assert second.text in second.reminders and third.text in third.reminders
    assert len({hint.text.partition(" ")[2][2:] for hint in (first, second, third)}) == 3


def test_praise_is_for_a_hard_card_found_unaided_and_at_most_twice_a_deal():
    advices = [advise(view(state), quick=True) for state in decisions("bezique", 4)]
    hard = next(each for each in advices if tempting_error(each, each.best.action))
    commentary, action = Commentary(), hard.best.action
    assert not commentary.praise(hard, tempting_error(hard, action).action)
    assert [bool(commentary.praise(hard, action)) for _ in range(3)] == [True, True, False]
    hinted = Commentary()
    hinted.hint(hard)
    assert not hinted.praise(hard, action)
