"""Codes: they hold what a file holds, are short, survive the post, and are refused when unsound."""

import random
import textwrap
import tomllib
from pathlib import Path
from urllib.parse import quote

import pytest

from tutor.engine import InputError, legal_actions, new_deal, seating_for, write_action
from tutor.engine.cards import face_of
from tutor.formats.codes import envelope, packing
from tutor.formats.codes.parcel import Parcel, of_deals, of_position, of_table, read_parcel
from tutor.formats.positions import Position, position_table, read_position
from tutor.formats.records import Deal, read_record
from tutor.games import all_games, topics, with_options
from tutor.players.match import play_out
from tutor.players.roster import make_player

SAMPLES = tomllib.loads((Path(__file__).parent / "samples" / "codes-1.toml").read_text("utf-8"))
CODE = SAMPLES["position"]["code"]
LONGEST_POSITION = 300


def with_every_switch(game):
    """As many of the game's house rules as go together, and a score that it does not offer."""
    options = {"last_trick": 30}
    for switch in game.switches:
        wanted = options | {switch.key: topics()[switch.key].write(switch.value)}
        try:
            with_options(game.id, wanted)
        except InputError:
            continue
        options = wanted
    return with_options(game.id, options)


def played(rules, seed):
    """`steady` declares all that it can, so the table is as crowded as it gets."""
    start = new_deal(rules, random.Random(seed), seating_for(rules, max(rules.players)))
    actions, states = zip(*play_out(start, [make_player("steady")] * 5), strict=True)
    return Deal(start, actions), [start, *states[:-1]]


def bearing_on_play(state):
    """Every key but the declarations; and for each held card, what it has scored in."""
    table = position_table(state)
    for name, seat in zip(state.seating.names, state.seats, strict=True):
        scored = [
            (face_of(card), [meld.shape.name for meld in seat.melds if card in meld.cards])
            for card in seat.hand
        ]
        table[name]["declared"] = sorted(scored)
    return table, sorted(write_action(state, action) for action in legal_actions(state))


def check_positions(game, seed, count):
    _, states = played(game.rules, seed)
    for state in states[:: len(states) // count]:
        code = of_position(Position(state, frozenset(range(len(state.seats))), True)).code()
        assert len(code) <= LONGEST_POSITION
        assert bearing_on_play(read_position(read_parcel(code).table).state) == bearing_on_play(
            read_position(position_table(state)).state
        )


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
@pytest.mark.sample(4)
def test_a_position_with_every_card_placed_and_house_rules_takes_300_characters(game):
    check_positions(with_every_switch(game), seed=1, count=5)


@pytest.mark.deep
@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
def test_so_do_many_more(game):
    for seed in range(2, 6):
        check_positions(game if seed % 2 else with_every_switch(game), seed, count=10)


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.id)
@pytest.mark.sample(5)
def test_a_deal_replays_to_the_same_scores(game):
    deal, _ = played(game.rules, seed=2)
    (again,) = read_record(read_parcel(of_deals([deal]).code()).table).deals
    assert (again.end.scores, len(again.actions)) == (deal.end.scores, len(deal.actions))


def test_a_position_keeps_what_it_leaves_unsaid_however_it_is_spelt():
    table = {
        "Game": "Briscan",
        "Turn-up": "9♥",
        "south": {"hand": "q♠, jd; KH QH ♣A", "score": 40.0},
    }
    before, after = read_position(table), read_position(read_parcel(of_table(table).code()).table)
    assert before.doubts and after == before


@pytest.mark.parametrize("name", SAMPLES)
def test_codes_of_version_1_keep_their_meaning(name):
    sample = dict(SAMPLES[name])
    code, sent = sample.pop("code"), sample.pop("sent", {})
    parcel = Parcel(sample, **sent | {"reply": tuple(sent.get("reply", ()))})
    assert (read_parcel(code), parcel.kind) == (parcel, name)


@pytest.mark.parametrize(
    "text",
    [
        f"Try this: https://example.org/bezique/#/sent:{CODE}. Love, Gran",
        "> > " + "\r\n> > ".join(textwrap.wrap(CODE, 9)),
        "=\n".join(textwrap.wrap(CODE, 20)),
        "\u200b\u00ad-\u00a0".join(CODE),
        "<wbr>".join(textwrap.wrap(CODE, 7)) + "&nbsp;",
        "&gt; " + "<br>&gt; ".join(textwrap.wrap(CODE, 16)),
        f"*_`{CODE}`_*?utm_source=chat",
        "https://filter.example/?url=" + quote(f"https://a.example/#/sent:{CODE[:9]}%20{CODE[9:]}"),
        f"My seat is BZ12, and the code is ({CODE})",
    ],
)
def test_a_code_survives_mail_and_chat(text):
    assert envelope.find(text) == CODE


def test_no_slip_of_one_character_goes_unnoticed():
    for place in range(len(CODE)):
        for slip in ("", "x" if CODE[place] != "x" else "y", CODE[place].swapcase()):
            if slip != CODE[place]:
                with pytest.raises(InputError):
                    read_parcel(CODE[:place] + slip + CODE[place + 1 :])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CODE[:30], f"30 of {len(CODE)}"),
        ("BZ2" + CODE[3:], "newer"),
        ("https://example.org/", "no code"),
        (CODE + " " * 20_000, "too long"),
    ],
)
def test_a_refusal_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        read_parcel(text)


def test_a_short_code_that_would_unpack_to_something_huge_is_refused(monkeypatch):
    with monkeypatch.context() as unlimited:
        unlimited.setattr(packing, "MOST_WORK", 10**9)
        code = envelope.seal({"actions": [True] * 50_000}, 1)
    assert len(code) < 100
    with pytest.raises(InputError, match="holds more"):
        read_parcel(code)


def test_a_number_with_a_right_checksum_but_no_meaning_is_refused(monkeypatch):
    rng = random.Random(1)
    monkeypatch.setattr(envelope, "pack", lambda *_: rng.getrandbits(rng.randrange(1, 600)))
    for _ in range(10):
        with pytest.raises(InputError):
            read_position(read_parcel(envelope.seal({}, 1)).table)
