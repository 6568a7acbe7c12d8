"""Over seeded deals of every game: each fact in a reason is true, and tells two choices apart."""

import random
from dataclasses import replace

import pytest

from tests.coach.truth import Truth
from tutor.coach.advice import advise
from tutor.coach.explain.middle_game.reasons import SLIGHT
from tutor.coach.phrases import action_message, odds
from tutor.engine import PASS, legal_actions, new_deal, seating_for, view
from tutor.engine.declarations import declarations_open, held_melds
from tutor.games import all_games, load_game
from tutor.players.match import play_out
from tutor.players.roster import make_player
from tutor.text import say

BEZIQUE = load_game("bezique").rules
TABLES = {game.id: (game.rules, None) for game in all_games()}
TABLES |= {
    "four packs": (replace(BEZIQUE, packs=4), None),
    "short pack": (replace(BEZIQUE, ranks=BEZIQUE.ranks[:6]), None),
    "no trumps": (replace(BEZIQUE, turn_up=False), None),
    "three players": (load_game("brusquembille-marriage").rules, (3, False)),
    "pairs": (load_game("brusquembille").rules, (4, True)),
}
ELSEWHERE = ("reason.game", "reason.forced", "coach.too_close")
"""These say nothing of the cards."""


def views(table, seed):
    rules, seats = TABLES[table]
    seating = seating_for(rules, *seats) if seats else None
    start = new_deal(rules, random.Random(seed), seating)
    players = [make_player("gentle" if i else "steady", seed) for i in range(len(start.seats))]
    states = [start, *(state for _, state in play_out(start, players))]
    return [view(s) for s in states if not s.over and not s.stock_gone and legal_actions(s)[1:]]


def action_named(advice, name):
    named = (
        c.action for c in advice.choices if action_message(advice.state, c.action, "doing") == name
    )
    return next(named)


def check_names(advice):
    """Two cards have one name only if they have been in the same kinds of combination."""
    seat, pasts = advice.state.seats[advice.state.to_move], {}
    for choice in advice.choices:
        if choice.action.kind == "play" and advice.state.rules.packs <= 2:
            past = {meld.shape for meld in seat.melds if choice.action.cards[0] in meld.cards}
            assert pasts.setdefault(choice.text, past) == past


def check(seen, quick=True):
    advice = advise(seen, quick)
    check_names(advice)
    assert len(advice.best.reasons) <= 2
    for said in (*advice.plan, *advice.threat):
        Truth(seen, advice.best.action).check(said)
    for choice in advice.choices:
        assert choice.why.endswith(".")
        for said in choice.reasons:
            if said.code.startswith(ELSEWHERE):
                continue
            if said.code.startswith("contrast.level"):
                rival = advice.choice(action_named(advice, said.argument("rival")))
                assert rival.cost - choice.cost <= max(advice.noise, SLIGHT) + 0.1
            if not said.code.startswith("contrast."):
                Truth(seen, choice.action).check(said)
                continue
            good, rival = (action_named(advice, said.argument(k)) for k in ("card", "rival"))
            assert good != rival
            first = next(each for each in choice.reasons if each.code.startswith("contrast."))
            assert choice.action == (good if first.code.endswith(".for") else rival)
            Truth(seen, good, rival).check(said)
    waiting = [meld for meld in held_melds(advice.state) if len(meld.cards) > 1]
    if (
        waiting
        and declarations_open(advice.state)
        and advice.best.action.kind in ("play", PASS.kind)
    ):
        assert advice.plan[0].code.startswith("plan.waiting")
    if seen.rules.low and seen.rules.exchanges:
        assert "seven" not in f"{advice.hint.text} {advice.outlook}"


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.sample(6)
def test_every_fact_is_true(table):
    seen_all = views(table, 1)
    for seen in seen_all[:: 3 if len(seen_all) < 90 else len(seen_all) // 8]:
        check(seen)


@pytest.mark.deep
@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("seed", range(2, 5))
def test_every_fact_is_true_of_more_deals(table, seed):
    found = views(table, seed)
    for seen in found[:: max(1, len(found) // (40 if len(found) < 90 else 20))]:
        check(seen)


@pytest.mark.parametrize("every", [4, pytest.param(1, marks=pytest.mark.deep)])
@pytest.mark.parametrize("table", ["brusquembille-marriage", "brisque", "briscan", "besigue-1847"])
def test_every_fact_is_true_of_a_card_chosen_by_play_outs(table, every, monkeypatch):
    monkeypatch.setattr("tutor.players.playouts.MOST_BATCHES", 1)
    for seen in views(table, 5)[::every]:
        check(seen, quick=False)


def test_a_fact_told_the_wrong_way_round_is_caught():
    tried = 0
    for seen in views("bezique", 1)[:12]:
        advice = advise(seen, quick=True)
        said, best = advice.best.reasons[0], advice.best
        if said.code.startswith(
            ("contrast.wins.", "contrast.takes.", "contrast.ducks.", "contrast.keeps.")
        ):
            tried += 1
            with pytest.raises(AssertionError):
                Truth(seen, best.rival, best.action).check(said)
    assert tried


def test_odds_are_said_as_a_card_player_would():
    said = [say(odds(chance)) for chance in (0.01, 0.26, 0.79, 0.97, 1)]
    assert said == ["under 1 in 20", "about 1 in 4", "about 4 in 5", "over 9 in 10", "certain"]
