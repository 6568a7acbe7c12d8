"""What must hold in every deal of every game, tried on seeded random play."""

import random
import tomllib
from itertools import combinations

import pytest
import tomli_w

from tutor.engine import (
    CLAIM,
    EXCHANGE,
    PASS,
    Action,
    apply,
    ask,
    judge,
    legal_actions,
    new_deal,
    next_deal,
    seating_for,
    view,
    write_action,
)
from tutor.engine.cards import code, codes, in_order
from tutor.engine.shapes import shape_of
from tutor.formats.positions import position_table, read_position
from tutor.formats.records import Deal, read_record, record_text
from tutor.games import all_games, topics, with_options
from tutor.text import say

TABLES = [
    pytest.param(game.rules, players, paired, id=f"{game.id}-{players}{'-pairs' * paired}")
    for game in all_games()
    for players in game.rules.players
    for paired in {False, players == 4 and game.rules.pairs}
] + [
    pytest.param(
        with_options(game.id, {switch.key: switch.value}).rules,
        2,
        False,
        id=f"{game.id}-{switch.key}",
    )
    for game in all_games()
    if game.id in ("bezique", "briscan")
    for switch in game.switches
    if switch.key != "target"
]
ROOM = {
    "four-packs": ("bezique", {"packs": 4}),
    "eight-packs": ("bezique-standard", {"packs": 8, "target": 3000}),
    "down-to-nine": ("bezique", {"ranks": "A 10 K Q J 9"}),
    "briscan-no-turn-up": ("briscan", {"turn_up": False}),
    "forming-again": ("bezique", {"reform": "any", "change_partners": True}),
    "cinq-cents-claimed": ("cinq-cents", {"game_end": "claim", "overtime": 100}),
    "briscan-won-cards": ("briscan", {"declare_when": "won-cards", "seven_exchange": "in-trick"}),
}
TABLES += [pytest.param(with_options(*ROOM[name]).rules, 2, False, id=name) for name in ROOM]
IN_ONE_PACK = {(10, 10): 80, (2, 3, 4, 10, 11): 120, (): 0}
"""The card points in a pack, by what the cards count."""
MOST_TRIED = 300
SIZES = [1, pytest.param(25, marks=pytest.mark.deep)]

pytestmark = [
    pytest.mark.parametrize(("rules", "players", "paired"), TABLES),
    pytest.mark.parametrize("size", SIZES),
]


def play_out(state, rng):
    """A deal that hoards court cards and declares eagerly, so that rare rules come up."""
    start, actions = state, []
    while not state.over:
        legal = legal_actions(state)
        weights = [
            {"pass": 1, "play": 1 if a.cards and code(a.cards[0])[0] in "KQJ" else 8}.get(
                a.kind, 20
            )
            for a in legal
        ]
        actions.append(rng.choices(legal, weights)[0])
        state = apply(state, actions[-1])
    return Deal(start, tuple(actions))


def deals(rules, players, paired, count):
    rng = random.Random(f"{rules} {players}")
    for _ in range(count):
        yield play_out(new_deal(rules, rng, seating_for(rules, players, paired)), rng)


def groups(rules, trump, hand, rng):
    """Every group of cards in a hand. In a large one: all that have a shape, and some others."""
    found = [cards for size in range(1, 6) for cards in combinations(hand, size)]
    if len(found) <= MOST_TRIED and rules.packs < 3:
        return found
    honours = [card for card in hand if card % 8 >= 3]
    found += [cards for size in (6, 8, 10) for cards in combinations(honours, size)]
    return [c for c in found if shape_of(rules, trump, c)] + rng.sample(found, min(len(found), 40))


def picture(state):
    """A state without the arbitrary numbering of copies."""
    seats = [
        (
            codes(in_order(seat.hand)),
            [sorted((code(c), c in seat.hand) for c in meld.cards) for meld in seat.melds],
            codes(in_order(seat.won)),
            (seat.tricks, seat.score, seat.chips, seat.bonuses),
        )
        for seat in state.seats
    ]
    options = sorted(
        (sorted(write_action(state, a).split()), judge(state, a).points)
        for a in legal_actions(state)
    )
    seen = [codes(seat.cards) for seat in view(state).seats]
    return seats, options, seen, codes(state.stock), codes(state.trick), state.to_move, state.phase


def test_cards_points_and_chips_are_conserved(rules, players, paired, size):
    for deal in deals(rules, players, paired, (4 if rules.packs < 3 else 1) * size):
        events = []
        for state in deal.states():
            held = [card for seat in state.seats for card in (*seat.hand, *seat.won)]
            cards = [*held, *state.stock, *state.trick, *state.gone, state.turn_up]
            assert sorted(c for c in cards if c is not None) == [
                c for c in range(32 * rules.packs) if c % 8 >= min(rules.ranks)
            ]
            assert sum(seat.chips for seat in state.seats) == 0
            events += state.events
        scored = [event for event in events if event.kind in ("score", "count")]
        total = sum(event.points for event in scored)
        assert sum(state.scores) == total * (2 if paired else 1)
        if not (state.winners and rules.game_end == "at-once"):
            in_cards = sum(event.points for event in scored if event.rule == "card_points")
            each = IN_ONE_PACK[tuple(sorted(filter(None, rules.card_points)))]
            claimed = any(event.kind == "claim" for event in state.events)
            assert claimed or in_cards == each * rules.packs * (rules.count != "if-needed")
        if rules.id == "brusquembille-marriage":
            assert total <= 220


@pytest.mark.sample(16)
def test_the_legal_list_and_the_verdicts_agree(rules, players, paired, size):
    rng = random.Random(size)
    for deal in deals(rules, players, paired, size):
        for state in deal.states():
            legal = legal_actions(state)
            assert len(set(legal)) == len(legal)
            for action in legal:
                assert ask(state, write_action(state, action)).action == action
            if rng.random() > 0.15:
                continue
            hand = state.seats[state.to_move].hand
            tried = [PASS, EXCHANGE, CLAIM, *(Action("play", (card,)) for card in hand)]
            tried += [Action("declare", cards) for cards in groups(rules, state.trump, hand, rng)]
            verdicts = [judge(state, action) for action in tried]
            assert {verdict.action for verdict in verdicts if verdict.legal} == set(legal)
            assert all(verdict.rule in topics() and say(verdict) for verdict in verdicts)


def test_a_view_does_not_depend_on_hidden_cards(rules, players, paired, size):
    rng = random.Random(size)
    for deal in deals(rules, players, paired, size):
        shown = set()
        for state in deal.states():
            public = [e for e in state.events if e.kind != "draw" or e.rule == "turn_up"]
            shown.update(card for event in public for card in event.cards)
            seat = rng.randrange(players)
            seen = view(state, seat)
            open_to = state.seating.allies(seat) if rules.partners == "beside" else (seat,)
            others = [c for i in range(players) if i not in open_to for c in state.seats[i].hand]
            hidden = {*state.stock, *others} - shown
            assert set(seen.unseen) == hidden
            assert hidden.isdisjoint(c for part in (*seen.seats, *seen.events) for c in part.cards)
            assert view(seen.layout(rng), seat) == seen._replace(events=())


@pytest.mark.sample(16)
def test_a_written_position_reads_back_the_same(rules, players, paired, size):
    for deal in deals(rules, players, paired, size):
        for state in list(deal.states())[: -1 : max(3, rules.packs * 2 - 1)]:
            table = tomllib.loads(tomli_w.dumps(position_table(state)))
            assert picture(read_position(table).state) == picture(state)


@pytest.mark.sample(16)
def test_a_whole_game_replays_from_its_record(rules, players, paired, size):
    for seed in range(size):
        rng = random.Random(seed)
        game = [play_out(new_deal(rules, rng, seating_for(rules, players, paired)), rng)]
        while not game[-1].end.winners:
            game.append(play_out(next_deal(game[-1].end, rng), rng))
        replay = read_record(tomllib.loads(record_text(game)))
        assert replay.fault is None
        assert [picture(deal.end) for deal in replay.deals] == [picture(deal.end) for deal in game]
        assert replay.deals[-1].end.winners == game[-1].end.winners
