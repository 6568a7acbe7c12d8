"""The set deals: the file, and any play of one."""

import random
from collections import Counter

import pytest

from tests.app.learning import new_learner, send, settled
from tutor.app.routes import open_route
from tutor.app.set_deals.table import SetDealSession, failures
from tutor.engine import InputError, legal_actions, play
from tutor.engine.cards import ACE, rank_of
from tutor.formats.records import Deal
from tutor.puzzles.check import check_set_deals, fault_in
from tutor.puzzles.set_deals import carried_out, set_deals
from tutor.store import drills

ENTRIES = list(set_deals().values())
DEALS = [entry.load() for entry in ENTRIES]
SHORT = next(deal for deal in DEALS if deal.tricks == 4 and deal.plan == "cash")
ENDING = next(deal for deal in DEALS if deal.plan == "ending")


def played(deal, line, learner=None):
    """The deal at its verdict, after the learner's part of a line, or any card once that fails."""
    learner = learner or new_learner()
    game = open_route(learner, f"set-deal:{deal.id}")
    return game, follow(game, line)


def follow(game, line):
    while (scene := settled(game, game.scene())).stage != "over":
        legal, at = legal_actions(game.session.state), len(game.session.deal.actions)
        game._make(next((each for each in line.actions[at : at + 1] if each in legal), legal[0]))
    assert not scene.pickable
    return send(game, "verdict")


def test_there_are_enough_and_they_vary():
    assert len(DEALS) >= 30 and min(Counter(deal.level for deal in DEALS).values()) >= 10
    assert len({deal.plan for deal in DEALS}) >= 6
    assert sum(not deal.start.stock_gone for deal in DEALS) > 0.75 * len(DEALS)
    assert check_set_deals() == []


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"tricks": 3}, "does not last"),
        ({"keys": ENDING.keys[:1]}, "at least two"),
        ({"astray": ENDING.line}, "begin with a key move"),
        ({"plan": "build", "aim": "sequence"}, "do not bear out"),
        ({"keys": tuple(key._replace(margin=1) for key in ENDING.keys)}, "not 1"),
    ],
)
def test_a_spoilt_deal_is_caught(change, fault):
    assert fault in fault_in(ENDING._replace(**change), deep=False)


def test_the_defence_keeps_to_every_line():
    for deal in DEALS:
        session = SetDealSession(deal)
        while session.turn != "game-over":
            at = len(session.deal.actions)
            session.act(
                session.computer_action(session.state)
                if session.turn == "computer"
                else deal.line.actions[at]
            )
        assert tuple(session.deal.actions) == deal.line.actions, deal.id


def test_any_legal_play_comes_to_an_end_in_its_tricks():
    rng = random.Random(1)
    for deal in DEALS:
        session = SetDealSession(deal)
        while session.turn != "game-over":
            mine = session.turn == "person"
            session.act(
                rng.choice(legal_actions(session.state))
                if mine
                else session.computer_action(session.state)
            )
        tricks = sum(event.kind == "trick" for event in session.deal.events())
        assert tricks == deal.tricks, deal.id


def test_the_tempting_card_fails_and_the_plan_then_solves_it():
    learner = new_learner()
    game, scene = played(SHORT, SHORT.astray, learner)
    assert "Trick 1" in scene.prompt and "The plan" not in scene.text
    send(game, "retry")
    scene = follow(game, SHORT.line)
    assert "Solved" in scene.prompt and "The plan: win a trick" in scene.text
    assert drills.all_tries(learner.profile) == {SHORT.id: (2, 2, False)}
    assert "solved at try 2" in str(open_route(learner, "set-deals").scene().options)
    assert {effect.kind for effect in send(game, "next").effects} == {"open", "leave"}


def test_each_line_carries_out_its_plan_and_no_line_that_goes_astray_does():
    assert [deal.id for deal in DEALS if not carried_out(deal, deal.line)] == []
    assert [deal.id for deal in DEALS if carried_out(deal, deal.astray)] == []


def test_a_mistake_beside_the_plan_does_not_fail_it():
    """The royal marriage and the sequence are declared, and then the trump ace is wasted."""
    deal, learner = DEALS[0], new_learner()
    ace = next(card for card in deal.line.actions[6].cards if rank_of(card) == ACE)
    game, scene = played(deal, Deal(deal.start, (*deal.line.actions[:7], play(ace))), learner)
    assert failures(game._outcome[0]) and scene.tone == "good" and "slip" in scene.prompt


def test_seeing_the_plan_counts_as_help():
    learner = new_learner()
    game, _ = played(ENDING, ENDING.astray, learner)
    assert "The plan: of the" in send(game, "plan").text
    send(game, "watch")
    assert game.child.scene().tone == "good"
    send(game, "retry")
    follow(game, ENDING.line)
    assert drills.all_tries(learner.profile)[ENDING.id].helped


def test_an_unknown_deal_is_named():
    with pytest.raises(InputError, match='no set deal called "nine"'):
        open_route(new_learner(), "set-deal:nine")


@pytest.mark.deep
@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: deal.id)
def test_every_line_solves_its_deal(deal):
    assert "just how you played it" in played(deal, deal.line)[1].prompt


def test_a_deep_check_catches_a_tempting_card_that_is_no_mistake():
    keys = (SHORT.keys[0], *(k._replace(tempting=SHORT.line.actions[k.at]) for k in SHORT.keys[1:]))
    assert "loses 0" in fault_in(SHORT._replace(keys=keys), deep=True)
