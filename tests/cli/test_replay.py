import random

import pytest

from tests.cli.commands import EXAMPLES, command
from tutor.engine import apply, legal_actions, new_deal, next_deal
from tutor.formats.records import Deal, record_text
from tutor.games import load_game, with_options

RECORD = EXAMPLES / "record.toml"


def replay(capsys, tmp_path, text):
    (tmp_path / "r.toml").write_text(text)
    return command(capsys, "replay", tmp_path / "r.toml", "--json")


def played(start):
    state, actions = start, []
    while not state.over:
        actions.append(legal_actions(state)[-1])
        state = apply(state, actions[-1])
    return Deal(start, tuple(actions))


def test_a_finished_record_includes_the_card_points(capsys):
    # South: a marriage, then the ace and the king. North: the ten and the queen.
    answer = command(capsys, "replay", RECORD, "--json").json
    assert (answer["finished"], answer["scores"]) == (True, {"south": 20 + 11 + 4, "north": 10 + 3})
    assert "South scores 20 for marriage" in command(capsys, "replay", RECORD).out


def test_an_unfinished_record_has_only_what_was_marked(capsys, tmp_path):
    answer = replay(capsys, tmp_path, RECORD.read_text().replace('"play 7H",', "")).json
    assert (answer["finished"], answer["scores"]) == (False, {"south": 20, "north": 0})


def test_an_illegal_action_is_a_fault_with_its_line(capsys, tmp_path):
    result = replay(capsys, tmp_path, RECORD.read_text().replace("play AS", "play AC"))
    assert result.status == 1
    assert (
        'line 10, actions[4]: "play AC" by north is not allowed' in result.json["fault"]["reason"]
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("play AS", "paly AS", "line 10, actions[4]"),
        ('stock = "AS"', "stock = 1", "needs the stock's cards"),
        ('hand = "10D 8C 7H"', "", "needs every hand"),
        ('"play AS",', '"pass",' * 1000, "limit of 1000 actions"),
    ],
)
def test_an_unreadable_record_is_unusable(capsys, tmp_path, old, new, cause):
    result = replay(capsys, tmp_path, RECORD.read_text().replace(old, new))
    assert result.status == 2
    assert cause in result.err


def test_pass_may_be_left_out(capsys, tmp_path):
    text = record_text([played(new_deal(load_game().rules, random.Random(3)))])
    assert '"pass",' in text
    without = replay(capsys, tmp_path, text.replace('"pass",', ""))
    assert without.json == replay(capsys, tmp_path, text).json
    assert sum(without.json["scores"].values()) >= 160 + 10


def test_a_fresh_deal_scores_its_turn_up_once(capsys, tmp_path):
    deals = (new_deal(load_game().rules, random.Random(seed), dealer=1) for seed in range(99))
    text = record_text([Deal(next(deal for deal in deals if deal.turn_up & 7 == 0))])
    assert "score" not in text
    assert replay(capsys, tmp_path, text).json["scores"] == {"south": 0, "north": 10}


def test_a_record_keeps_the_rules_that_were_in_force(capsys, tmp_path):
    rules = with_options("bezique", {"card_points": {"A": 1}, "seven_played": 0}).rules
    deal = played(new_deal(rules, random.Random(3)))
    scores = replay(capsys, tmp_path, record_text([deal])).json["scores"]
    assert tuple(scores.values()) == deal.end.scores
    assert sum(deal.end.scores) < 160


def test_the_deals_of_a_game_must_follow_on(capsys, tmp_path):
    rng = random.Random(3)
    first = played(new_deal(load_game().rules, rng))
    second = Deal(next_deal(first.end, rng))
    assert replay(capsys, tmp_path, record_text([first, second])).status == 0
    for deals, cause in [([second, second], "not finished"), ([first, first], "passes round")]:
        assert cause in replay(capsys, tmp_path, record_text(deals)).json["fault"]["reason"]
