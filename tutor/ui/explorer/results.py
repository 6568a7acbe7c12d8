"""A simulation as it runs: a progress bar, and charts that sharpen."""

import time
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import ProgressBar, Static

from tutor.formats.markdown import literal
from tutor.games import Game, load_game
from tutor.history.simulate import HEADLINES, Finding, ShuffleResult, Simulation, method
from tutor.ui.explorer.base import MUTED, play_variant, spelt_for
from tutor.ui.explorer.charts import Bar, Chart
from tutor.ui.screen import TutorScreen
from tutor.ui.styles import stylesheet
from tutor.ui.thinking import cancelled
from tutor.ui.widgets.prose import Prose

FIRST_BATCH, LATER_BATCHES = 0.1, 0.6
"""Seconds of dealing between one drawing and the next. They never change the final figures."""
FEWEST_TO_JUDGE = 30


class ResultsScreen(TutorScreen[None]):
    AUTO_FOCUS = "VerticalScroll"
    HELP = (
        "The game is dealt as it is (▒) and with your switches (█), from the same shuffles. The "
        "dot is the figure, and the whiskers ├─●─┤ show how far the luck of the deals may have "
        "moved it. They close in as more deals are played. Scroll down for the combinations.\n\n"
        f"{method()} Single deals are measured, so a rule about winning the whole game changes "
        "little here.\n\n**c** cancels the run and keeps what it has found. **g** plays this "
        "variant, and **e** edits its switches. `bezique-tutor simulate` gives the same figures."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "cancel", "Cancel"),
        Binding("n", "resume", "Go on"),
        Binding("g", "play", "Play it"),
        Binding("e", "edit", "Edit switches"),
        Binding("pagedown", "more", "More", key_display="PgDn", priority=True),
    ]
    DEFAULT_CSS = stylesheet("results_screen")

    def __init__(self, game: Game, question: str = "") -> None:
        super().__init__()
        self.simulation = Simulation(game)
        self._was_running = False
        self.title = question or f"What if: {load_game(game.id).name}"

    def compose_body(self) -> ComposeResult:
        game, bars = self.simulation.game, len(self.simulation.games)
        switched = [game.entries[key] for key in game.switched]
        brief = "; ".join(f"{each.title.lower()} → {each.or_else('no')}" for each in switched)
        yield Prose(f"**Switched:** {literal(brief)}." if switched else "No rule is switched.")
        with Horizontal():
            yield ProgressBar(self.simulation.deals, show_eta=False, show_percentage=False)
            yield Static(id="count")
        with VerticalScroll():
            with Grid():
                with Vertical():
                    for measure in HEADLINES:
                        yield Static(Content.styled(measure.title, "bold"), id=measure.key)
                        yield Chart(bars)
                if frequencies := self.simulation.frequencies():
                    with Vertical():
                        yield Static(Content.styled("Combinations made in 100 deals", "bold"))
                        yield Chart(bars * len(frequencies))
            rules = " ".join(each.text for each in switched)
            told = f"{rules}\n\n{spelt_for(self, method())}".lstrip()
            yield Static(Content.styled(told, MUTED), id="method")

    def on_mount(self) -> None:
        self.action_resume()

    def on_screen_suspend(self) -> None:
        self._was_running = self.thinker.busy
        self.action_cancel()

    def on_screen_resume(self) -> None:
        if self._was_running:
            self.action_resume()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "cancel":
            return self.thinker.busy
        return action != "resume" or not (self.thinker.busy or self.simulation.finished)

    def action_resume(self) -> None:
        simulation, start = self.simulation, len(self.simulation.outcomes)

        def deal_for_a_while() -> list[tuple[ShuffleResult, ...]]:
            until, batch = time.monotonic() + (LATER_BATCHES if start else FIRST_BATCH), []
            for index in range(start, simulation.deals):
                batch.append(simulation.play(index))
                if cancelled() or (index and time.monotonic() > until):
                    break
            return batch

        if not simulation.finished:
            self.think(deal_for_a_while, self._dealt)
        self._show_progress()

    def action_more(self) -> None:
        self.query_one(VerticalScroll).scroll_page_down(animate=False)

    def action_cancel(self) -> None:
        self.stop_thinking()
        self._show_progress()

    def action_play(self) -> None:
        play_variant(self, self.simulation.game)

    def action_edit(self) -> None:
        from tutor.ui.explorer.what_if import SwitchScreen

        if isinstance(self.app.screen_stack[-2], SwitchScreen):
            self.dismiss()
        else:
            self.app.switch_screen(SwitchScreen(self.simulation.game))

    def _dealt(self, batch: list[tuple[ShuffleResult, ...]]) -> None:
        self.simulation.outcomes += batch
        charts = list(self.query(Chart))
        for finding, chart in zip(self.simulation.headlines(), charts, strict=False):
            self.query_one(f"#{finding.measure.key}", Static).update(self._headline(finding))
            most = 100 if finding.measure.unit == "%" else None
            chart.show(self._bars(finding, "As it is", "Switched"), most)
        if findings := self.simulation.combinations():
            charts[-1].show([bar for f in findings for bar in self._bars(f, f.measure.title, "")])
        self.action_resume()

    def _show_progress(self) -> None:
        done, running = len(self.simulation.outcomes), self.thinker.busy
        state = "" if running else "Finished: " if self.simulation.finished else "Cancelled at "
        for bar in self.query(ProgressBar):
            bar.update(progress=done)
            self.query_one("#count", Static).update(
                f"{state}{done} of {self.simulation.deals} deals"
            )
        self.refresh_bindings()

    def _headline(self, finding: Finding) -> Content:
        title = Content.styled(f"{finding.measure.title}  ", "bold")
        if not finding.change:
            return title
        change = spelt_for(self, finding.change.text(sign="+"))
        if len(self.simulation.outcomes) < FEWEST_TO_JUDGE:
            return title + Content.styled(f"{change}, too soon to say", MUTED)
        if not finding.clear:
            return title + Content.styled(f"{change}, no clear change", MUTED)
        arrow = "↑" if finding.change.value > 0 else "↓"
        return title + Content.styled(f"{arrow} {change}", "bold $text-accent")

    def _bars(self, finding: Finding, usual: str, switched: str) -> list[Bar]:
        pairs = ((usual, finding.usual), (switched, finding.variant))
        texts = ((name, each, each.text(finding.measure.unit)) for name, each in pairs if each)
        return [
            Bar(f"{name} {spelt_for(self, text):>11}", estimate, bool(place))
            for place, (name, estimate, text) in enumerate(texts)
        ]
