"""What each game makes of the same cards, or of the same trick, as a table in Markdown."""

from collections import Counter
from collections.abc import Sequence

from tutor.engine import Event, message
from tutor.engine.cards import Cards, Face, Suit, sign, signs
from tutor.formats.markdown import literal, table
from tutor.games import Game
from tutor.history.page import blocks, brief_name
from tutor.history.same_cards import (
    HandReport,
    HandScore,
    TrickReport,
    judge_hand,
    judge_trick,
    left_out,
)
from tutor.history.sources import cite
from tutor.words import say

_ONE_OF_SEVERAL = ("marriage", "runs", "plain_sequence")
"""Combinations whose name does not say which cards make them."""
_MOST_FORGONE = 2
_NOTHING = {
    "never": "no declarations in this game",
    "won-cards": "only cards won in tricks combine",
}
_PERSONS = ("they", "you")


def hand_table(faces: Cards, trump: Suit, games: Sequence[Game] = ()) -> str:
    rows = map(_hand_row, judge_hand(faces, trump, games))
    return table(("Game", "In all", "You could declare"), rows, "lrl")


def _hand_row(report: HandReport) -> tuple[str, ...]:
    game, times = report.game, Counter(map(_score, report.scores))
    scores = ", ".join(each if n == 1 else f"{each} × {n}" for each, n in times.items())
    if names := tuple(dict.fromkeys(score.name for score in report.forgone)):
        case = "few" if len(names) <= _MOST_FORGONE else "many"
        scores += " " + say(message(f"history.forgone.{case}", names=names))
    nothing = _NOTHING.get(game.rules.declare_when, "nothing")
    return brief_name(game), f"**{report.total}**", f"{scores or nothing} {cite(report.evidence)}"


def _score(score: HandScore) -> str:
    name = f"{score.name} ({signs(score.cards)})" if score.rule in _ONE_OF_SEVERAL else score.name
    return f"{name} **{score.points}**" if score.points else name


def trick_table(
    lead: Face, hand: Cards, reply: Face, trump: Suit, *, stock: bool, games: Sequence[Game]
) -> str:
    """Under the table stands one game's reason: a refusal, if any game refuses."""
    reports = judge_trick(lead, hand, reply, trump, stock=stock, games=games)
    rows = list(map(_trick_row, reports))
    for game in games:
        if cards := left_out(game.rules, (lead, *hand)):
            rows.append((brief_name(game), "", say(message("history.trick.missing", cards=cards))))
    parts = [table(("Game", "May play", f"If you play {sign(reply)}"), rows)]
    if strictest := min(reports, key=lambda report: report.verdict.legal, default=None):
        parts.append(f"**{brief_name(strictest.game)}:** {literal(say(strictest.verdict))}")
    return blocks(*parts)


def _trick_row(report: TrickReport) -> tuple[str, ...]:
    outcome = "**✗ not allowed**"
    if report.verdict.legal:
        won = message(f"history.trick.won.{_PERSONS[report.reply_wins]}", points=report.points)
        outcome = "; ".join([say(won), *map(_extra, report.extras)])
    return brief_name(report.game), signs(report.legal), f"{outcome} {cite(report.evidence)}"


def _extra(event: Event) -> str:
    case = "score" if event.kind != "chips" else "collect" if event.points > 0 else "pay"
    code = f"history.trick.{case}.{_PERSONS[event.seat]}"
    return say(message(code, points=abs(event.points), what=event.what))
