"""What if's simulation. It runs as a chain of short jobs, and its charts sharpen after each."""

import time
from copy import copy
from dataclasses import dataclass
from typing import NamedTuple

from tutor.app.activity import CANCEL
from tutor.app.charts import Bar, BarChart, BarRow
from tutor.app.explorer.base import PLAY, ExplorerActivity
from tutor.app.explorer.what_if import editor_for
from tutor.app.learner import Learner
from tutor.app.scene import Option, Scene
from tutor.games import game_ids, load_game
from tutor.reference.content import find_what_if, what_ifs
from tutor.reference.page import SWITCHED, blocks, game_in_route
from tutor.reference.simulate import Finding, ShuffleResult, Simulation, method
from tutor.reference.switches import RuleDraft
from tutor.text.markdown import literal, table
from tutor.work import OnProgress

JOB_SECONDS = 0.25
"""The most that a job lasts. A browser that cannot pause a job takes no tap until it ends."""
_FEWEST_TO_JUDGE = 30
_CANCEL, _RESUME = Option(CANCEL, "Cancel", "c"), Option("resume", "Go on", "n")
_EDIT = Option("edit", "Edit switches", "e")
_SERIES = ("As it is", "Switched")
_COMBINATIONS = "Combinations made in 100 deals"


class Measurement(NamedTuple):
    title: str
    chart: BarChart
    verdict: str = ""
    """What the switches changed."""
    clear: bool = False
    """Whether that change is more than luck would explain."""


@dataclass(frozen=True, kw_only=True)
class SimulationScene(Scene):
    """`text` has the same figures as a table, for `--plain`."""

    kind = "explorer.simulation"

    switched: str
    """The switches in brief."""
    done: int
    deals: int
    status: str
    measurements: tuple[Measurement, ...]
    method: str


class Simulator(ExplorerActivity):
    def __init__(self, learner: Learner, name: str, *, from_editor: bool = False) -> None:
        """`name` is a ready-made question, or a game as `name_in_route` writes it."""
        super().__init__(learner)
        self._name, self._from_editor, self._paused = name, from_editor, False
        subject = name if name in game_ids() else f"--what-if {name}"
        self._command = "" if name.startswith(SWITCHED) else f"Or: bezique-tutor simulate {subject}"
        if name.startswith(SWITCHED) or name in game_ids():
            game = game_in_route(name)
            self._title = f"What if: {load_game(game.id).name}"
        else:
            game, self._title = find_what_if(name), what_ifs()[name].question
        self.simulation = Simulation(game)
        self._run()

    @property
    def route(self) -> str:
        return f"explorer:what-if/{self._name}"

    def _run(self) -> None:
        # The jobs deal into their own copy, so a cancelled one that is still running does no harm.
        private = copy(self.simulation)
        private.outcomes = list(self.simulation.outcomes)
        moves = private.moves()

        def deal(on_progress: OnProgress) -> list[tuple[ShuffleResult, ...]]:
            until, first = time.monotonic() + JOB_SECONDS, not private.outcomes
            for _ in moves:
                on_progress(0)
                if time.monotonic() > until or (first and private.outcomes):
                    break
            return list(private.outcomes)

        def dealt(outcomes: list[tuple[ShuffleResult, ...]]) -> None:
            self.simulation.outcomes = outcomes
            if not self.simulation.finished:
                self.start("dealing", deal, dealt)

        self.start("dealing", deal, dealt)

    def draw(self) -> Scene:
        simulation, game = self.simulation, self.simulation.game
        done, entries = len(simulation.outcomes), [game.entries[key] for key in game.switched]
        brief = "; ".join(f"{each.title.lower()} → {each.or_else('no')}" for each in entries)
        switched = f"Switched: {brief}." if entries else "No rule is switched."
        status, options = f"{done} of {simulation.deals} deals", [PLAY, _EDIT]
        if self.job:
            options.insert(0, _CANCEL)
        elif simulation.finished:
            status = f"Finished: {status}"
        else:
            status, options = f"Cancelled at {status}", [_RESUME, *options]
        headlines = simulation.headlines() if done else []
        combinations = simulation.combinations() if done else []
        measurements = [_headline(finding, done) for finding in headlines]
        if combinations:
            measurements.append(Measurement(_COMBINATIONS, _combinations_chart(combinations)))
        about = " ".join([*(each.text for each in entries), method(), self._command]).strip()
        tables = _table("Figure", headlines, done), _table(_COMBINATIONS, combinations, done)
        return SimulationScene(
            self._title,
            # Nobody reads the table while the figures are still changing.
            text=""
            if self.job
            else blocks(literal(switched), f"{status}.", *tables, literal(about)),
            options=tuple(options),
            switched=switched,
            done=done,
            deals=simulation.deals,
            status=status,
            measurements=tuple(measurements),
            method=about,
        )

    def choose(self, option: str) -> None:
        self._paused, self.job = bool(self.job) and option == PLAY.id, None
        if option == _RESUME.id:
            self._run()
        elif option == PLAY.id:
            self.play(self.simulation.game)
        elif option == _EDIT.id:
            self.leave()
            if not self._from_editor:
                self.go(editor_for(RuleDraft.of(self.simulation.game)))

    def resume(self) -> None:
        if self._paused:
            self._paused = False
            self._run()


def _bars(finding: Finding) -> list[Bar]:
    """The usual game's bar, and then the switched game's if there is one."""
    return [
        Bar(each.value, each.text(finding.measure.unit), each.margin, each is finding.variant)
        for each in (finding.usual, finding.variant)
        if each
    ]


def _verdict(finding: Finding, deals: int) -> tuple[str, bool]:
    if not finding.change:
        return "", False
    change = finding.change.text(sign="+")
    if deals < _FEWEST_TO_JUDGE:
        return f"{change}, too soon to say", False
    return (change, True) if finding.clear else (f"{change}, no clear change", False)


def _headline(finding: Finding, deals: int) -> Measurement:
    rows = tuple(BarRow(name, (bar,)) for name, bar in zip(_SERIES, _bars(finding), strict=False))
    chart = BarChart(rows, most=100 if finding.measure.unit == "%" else None)
    return Measurement(finding.measure.title, chart, *_verdict(finding, deals))


def _combinations_chart(findings: list[Finding]) -> BarChart:
    rows = tuple(BarRow(each.measure.title, tuple(_bars(each))) for each in findings)
    return BarChart(rows, headings=_SERIES[: len(rows[0].bars)])


def _table(heading: str, findings: list[Finding], deals: int) -> str:
    if not findings:
        return ""
    columns = (*_SERIES, "Change") if findings[0].change else _SERIES[:1]
    rows = [
        [each.measure.title, *(bar.figure for bar in _bars(each)), _verdict(each, deals)[0]]
        for each in findings
    ]
    return table((heading, *columns), (row[: len(columns) + 1] for row in rows))
