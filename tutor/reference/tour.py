"""The tour of the lineage: its stops, and what the engine makes of the trick at each."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tutor.engine import Event, State, apply, legal_actions
from tutor.engine.cards import HEARTS, Cards, Face, codes, face_of
from tutor.engine.notation import read_cards
from tutor.fields import Fields
from tutor.games import Game, fill, game_ids, lineage, load_game, topics
from tutor.reference.content import read_table
from tutor.reference.differences import change_between
from tutor.reference.same_cards import TrickReport, is_extra, trick_report, trick_state

TRUMP = HEARTS
_SIDES = ("before", "after")
_READER = 1
"""The reader's seat. The opponent has led."""


class Stop(NamedTuple):
    """The head of `tour.toml` explains the fields."""

    title: str
    games: tuple[Game, ...]
    led: Cards
    """One card, or none at a stop with no trick."""
    hand: Cards
    stock: bool
    question: str
    rules: tuple[str, ...]
    change: str
    story: str


@cache
def load_tour() -> list[Stop]:
    """Raises `InputError` unless the engine bears out every contrast."""
    return read_table("tour.toml", "stop", _stop)


def outcome(stop: Stop, game: Game, reply: Face) -> TrickReport:
    """What one reply brings in one game. Its extras include the best declarations."""
    state = trick_state(game.rules, stop.led[0], stop.hand, TRUMP, stock=stop.stock)
    report = trick_report(game, state, reply)
    return report._replace(extras=_best_scores(state, reply)) if report.verdict.legal else report


def gain(report: TrickReport) -> int:
    """The reader's points less the opponent's. Chips are not points."""
    return (report.points if report.reply_wins else -report.points) + _net(report.extras)


def best_replies(stop: Stop, game: Game) -> tuple[Cards, int]:
    """The cards that gain most from this one trick, and their gain."""
    reports = {face: outcome(stop, game, face) for face in stop.hand}
    gains = {face: gain(each) for face, each in reports.items() if each.verdict.legal}
    most = max(gains.values())
    return tuple(face for face in gains if gains[face] == most), most


def _best_scores(state: State, reply: Face) -> tuple[Event, ...]:
    """Try every order of declaring, before the reply or after it as the game allows."""
    lines = []
    for action in legal_actions(state):
        if action.kind == "play" and face_of(action.cards[0]) != reply:
            continue
        after = apply(state, action)
        line = tuple(filter(is_extra, after.events))
        if after.trick or (after.phase == "declare" and after.to_move == _READER):
            line += _best_scores(after, reply)
        lines.append(line)
    return max(lines, key=_net)


def _net(events: tuple[Event, ...]) -> int:
    scores = (event for event in events if event.kind == "score")
    return sum(event.points if event.seat == _READER else -event.points for event in scores)


def _stop(fields: Fields) -> Stop:
    fields.only((*_SIDES, "right", "points", *set(Stop._fields) - {"games"}))
    named = [load_game(fields.word(side, game_ids())) for side in _SIDES if side in fields]
    games, texts = tuple(named or lineage(whole=True)), {}
    for key in ("question", "change", "story"):
        with fields.at(key):
            texts[key] = fill(fields.text(key, ""), games[-1].rules)
    with fields.at("hand"):
        led, hand = (read_cards(fields.text(key, "")) for key in ("led", "hand"))
    stop = Stop(
        title=fields.text("title"),
        games=games,
        led=led,
        hand=hand,
        stock=fields.flag("stock", True),
        rules=tuple(fields.texts("rules")),
        **texts,
    )
    if len(games) == 2:
        Fields(dict.fromkeys(stop.rules), (*fields.place, "rules")).only(topics())
        for key, cause in _false_claims(stop, fields.texts("right"), fields.items("points")):
            raise fields.error(key, cause)
    return stop


def _false_claims(stop: Stop, right: list[str], points: list[int]) -> Iterator[tuple[str, str]]:
    """Each key of the stop that the engine contradicts, and why."""
    first, second = (best_replies(stop, game) for game in stop.games)
    if first == second:
        yield "hand", "the best play and its score are the same in both games"
    if (found := [codes(first[0]), codes(second[0])]) != right:
        yield "right", f"the engine finds {found}"
    if [first[1], second[1]] != points:
        yield "points", f"the engine finds {[first[1], second[1]]}"
    for key in stop.rules:
        if change_between(*(game.entries[key] for game in stop.games)) == "same":
            yield "rules", f'"{key}" is the same in both games'
