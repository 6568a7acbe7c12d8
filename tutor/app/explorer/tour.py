"""The tour: play one trick under the rules before and after each step, then read what changed."""

from dataclasses import dataclass, replace

from tutor.app.explorer.base import (
    LINKS,
    STAGE,
    ExplorerActivity,
    Stage,
    annotated,
    read_number,
    stages,
)
from tutor.app.explorer.same_cards import extra_text, scores_text
from tutor.app.learner import Learner
from tutor.app.scene import CardRow, Option, Scene
from tutor.app.table import shown
from tutor.engine import message
from tutor.engine.cards import Cards, code, sign
from tutor.games import Game, lineage
from tutor.reference.compare_pages import compare_rules, write_games
from tutor.reference.comparison import Comparison, ComparisonCell, ComparisonRow
from tutor.reference.page import blocks
from tutor.reference.same_cards import TrickReport, judge_hand
from tutor.reference.sources import doubt_of
from tutor.reference.tour import TRUMP, Stop, best_replies, gain, load_tour, outcome
from tutor.text import say
from tutor.text.english import capital

_NEXT, _PREVIOUS = Option("next", "Next", "n"), Option("previous", "Previous", "p")
_DEAL, _COMPARE = Option("deal", "Play a deal", "g"), Option("compare", "Compare", "c")


@dataclass(frozen=True, kw_only=True)
class TourScene(Scene):
    kind = "explorer.tour"

    lineage: tuple[Stage, ...]


class Tour(ExplorerActivity):
    def __init__(self, learner: Learner, number: str = "1") -> None:
        super().__init__(learner)
        self._screens = [
            (stop, part)
            for stop in load_tour()
            for part, has in (("trick", stop.led), ("rules", stop.rules), ("story", stop.story))
            if has
        ]
        self._turn_to(read_number(number) - 1)

    def _turn_to(self, index: int) -> None:
        self._index = min(max(index, 0), len(self._screens) - 1)
        self._stop, self._part = self._screens[self._index]
        self._reply: int | None = None

    @property
    def route(self) -> str:
        return f"explorer:tour/{self._index + 1}"

    @property
    def hidden_fields(self) -> dict[str, str | None]:
        return {STAGE: None, "card": None if self._reply is None else code(self._reply)}

    def draw(self) -> Scene:
        stop, steps = self._stop, [each for each in load_tour() if each.rules]
        scene = TourScene(
            stop.title,
            f"Step {steps.index(stop) + 1} of {len(steps)}" if stop.rules else "The tour",
            options=(_DEAL if stop is load_tour()[-1] else _NEXT,),
            tools=(_PREVIOUS,) if self._index else (),
            lineage=stages(stop.games),
        )
        if self._part == "trick":
            return self._with_trick(scene, stop)
        if self._part == "rules":
            return replace(scene, text=stop.change, comparison=_changes(stop))
        if stop.hand and not stop.led:
            rows = (CardRow(shown(stop.hand, TRUMP)),)
            return replace(scene, text=stop.story, rows=rows, comparison=_totals(stop))
        tools = (*scene.tools, LINKS, _COMPARE) if stop.rules else (*scene.tools, LINKS)
        return annotated(replace(scene, text=stop.story, tools=tools))

    def _with_trick(self, scene: TourScene, stop: Stop) -> TourScene:
        played = () if self._reply is None else (self._reply,)
        rows = (
            CardRow(shown(stop.led, TRUMP), ("theirs",)),
            CardRow(shown(stop.hand, TRUMP, played)),
        )
        scene = replace(scene, rows=rows, picking="one")
        if self._reply is None:
            return replace(scene, text=blocks(stop.question, say(message("history.tour.how"))))
        return replace(scene, cursor=self._reply, comparison=_results(stop, self._reply))

    def pick(self, cards: Cards, selected: bool) -> None:
        self._reply = cards[0]

    def fill(self, field: str, value: str) -> None:
        if field == STAGE:
            game = lineage(whole=True)[self.stage_of(value)]
            stops = [stop.games[-1] if stop.led else None for stop, _ in self._screens]
            self._turn_to(stops.index(game) if game in stops else 0)
        else:
            self._reply = next((card for card in self._stop.hand if code(card) == value), None)

    def choose(self, option: str) -> None:
        if option == _DEAL.id:
            games = (Option(f"play:{game.id}", game.name) for game in lineage(whole=True))
            self.offer(_DEAL.label, "", games, self.go)
        elif option == _COMPARE.id:
            self.go(f"compare:{write_games(self._stop.games)}//show=differences")
        elif option in (_NEXT.id, _PREVIOUS.id):
            self._turn_to(self._index + (1 if option == _NEXT.id else -1))
        else:
            super().choose(option)


def _names(stop: Stop) -> tuple[str, ...]:
    return tuple(stage.name for stage in stages(stop.games) if stage.current)


def _results(stop: Stop, reply: int) -> Comparison:
    outcomes = [outcome(stop, game, reply) for game in stop.games]
    rows = (
        ComparisonRow(f"You play {sign(reply)}", tuple(map(_result_cell, outcomes))),
        ComparisonRow("Best for this trick", tuple(_best_cell(stop, game) for game in stop.games)),
    )
    return Comparison("", _names(stop), rows)


def _result_cell(result: TrickReport) -> ComparisonCell:
    if not result.verdict.legal:
        return ComparisonCell((f"Not allowed. {say(result.verdict)}",), present=False)
    won = "history.tour.won.you" if result.reply_wins else "history.tour.won.they"
    lines = [say(message(won, points=result.points))]
    for event in result.extras:
        if event.kind == "score" and event.seat:
            how = "caught" if event.rule == "trick_marriage" else "declared"
            told = message(f"history.tour.{how}", cards=event.cards, points=event.points)
            lines.append(say(told))
        else:
            lines.append(f"{capital(extra_text(event))}.")
    return ComparisonCell((" ".join(lines),), figure=_signed(gain(result)))


def _best_cell(stop: Stop, game: Game) -> ComparisonCell:
    cards, points = best_replies(stop, game)
    return ComparisonCell((f"{' or '.join(map(sign, cards))}, for {_signed(points)}",))


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def _changes(stop: Stop) -> Comparison:
    """Only a guess is marked in a cell. The notes are on the next screen."""
    rows = []
    for row in compare_rules(stop.games, stop.rules, drawn=True).rows:
        cells = tuple(cell._replace(citation=None, variants=()) for cell in row.cells)
        rows.append(ComparisonRow(row.title, cells))
    return Comparison("", _names(stop), tuple(rows))


def _totals(stop: Stop) -> Comparison:
    rows = []
    for name, report in zip(_names(stop), judge_hand(stop.hand, TRUMP, stop.games), strict=True):
        words = scores_text(report, with_cards=False) or "nothing"
        cell = ComparisonCell((words,), doubt=doubt_of(report.evidence), figure=str(report.total))
        rows.append(ComparisonRow(name, (cell,)))
    return Comparison("Game", ("Total",), tuple(rows))
