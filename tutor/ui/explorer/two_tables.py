"""Two tables: one shuffle under two games, trick by trick."""

import random
from typing import ClassVar

from rich.style import Style
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from tutor.engine.cards import SUIT_SIGNS, is_red, sign, suit_of
from tutor.games import Game
from tutor.history.table_pages import OpenTable, note, open_table
from tutor.history.two_tables import NAMES, BothRounds, play_both
from tutor.ui.explorer.base import GAME_KEYS
from tutor.ui.explorer.heads import TwoGameScreen
from tutor.ui.gestures import Repeating
from tutor.ui.styles import stylesheet
from tutor.ui.themes import FOUR_COLOURS, TALL
from tutor.ui.widgets.canvas import Canvas, Painted
from tutor.ui.widgets.card_art import LARGE, SMALL, Look, draw_back, draw_card, draw_space
from tutor.ui.widgets.prose import Prose

SECONDS_A_TRICK = 0.7
_RED, _BLACK = Style(color="#c01c28", bgcolor="#faf6ea"), Style(color="#1c1c22", bgcolor="#faf6ea")


class SmallTable(Painted):
    """Half a screen's width: both hands open, the stock, and the trick just played."""

    DEFAULT_CSS = stylesheet("small_table")

    played: OpenTable | None = None

    def paint(self, canvas: Canvas) -> None:
        if not self.played:
            return
        state, tall = self.played, self.app.size.height >= TALL
        size, four = LARGE if tall else SMALL, FOUR_COLOURS in self.app.current_theme.variables
        top = 2 + tall
        self._hand(canvas, state, 1, int(tall))
        self._hand(canvas, state, 0, top + size.height + 1)
        if state.turn_up is None:
            draw_space(canvas, 1, top, size, Style())
            suit = "" if state.trump is None else SUIT_SIGNS[state.trump]
            canvas.put_centred(1, top + size.height // 2, size.width, suit, None)
        else:
            draw_back(canvas, 1, top, size)
            canvas.put_centred(1, top + size.height // 2, size.width, str(state.stock), _BLACK)
            draw_card(canvas, 1 + size.width, top, size, state.turn_up, Look(trump=True), four)
        x = 2 * size.width + 4
        for seat, card in state.trick:
            look = Look(
                suit_of(card) == state.trump, winner=seat == state.winner, scored=NAMES[seat][0]
            )
            draw_card(canvas, x, top, size, card, look, four)
            x += size.width + 1
        for seat, points in enumerate(state.points):
            y = top + (size.height - 1) * (seat == 0)
            canvas.put(4 * size.width + 8, y, f"{NAMES[seat]} {points:>4}", Style(bold=True))
        canvas.extend(canvas.height + tall)

    def _hand(self, canvas: Canvas, state: OpenTable, seat: int, y: int) -> None:
        x = canvas.put(1, y, f"{NAMES[seat][0]} ")
        for card in state.hands[seat]:
            x = canvas.put(x, y, f"{sign(card):>3}", _RED if is_red(card) else _BLACK) + 1


class TablesScreen(Repeating, TwoGameScreen):
    TITLE = "Two tables"
    AUTO_FOCUS = ""
    HELP = (
        "One shuffle is played under two games by the same computer player, with all hands open. "
        "**Enter** plays on until a rule makes the tables part; each rule stops play only the "
        "first time. **→** and **←** go one trick at a time, and **s** shuffles again. "
        "**1** and **2**, or a click on a name, change a game.\n\n"
        "The scores include the cards won so far, even where the game counts them only at the "
        f"end. {GAME_KEYS} They use the game on the right."
    )
    REPEATING_KEYS = ("n",)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "play_on", "Play on"),
        Binding("left", "step(-1)", "Earlier", key_display="←"),
        Binding("right,n", "step(1)", "Later", key_display="→"),
        Binding("s", "shuffle", "Shuffle"),
    ]
    DEFAULT_CSS = stylesheet("tables_screen")

    def __init__(self, first: Game, second: Game, seed: int = 1) -> None:
        super().__init__(first, second)
        self.seed, self.number, self._playing = seed, 0, False
        self.steps: list[BothRounds] = []

    def compose_body(self) -> ComposeResult:
        yield self.heads
        yield Horizontal(SmallTable(), SmallTable())
        yield Horizontal(Prose(classes="told"), Prose(classes="told"))
        yield Prose(id="note")

    def on_mount(self) -> None:
        self._clock = self.set_interval(SECONDS_A_TRICK, self._tick, pause=True)
        self.show_games()

    def show_games(self) -> None:
        self.steps = play_both(*self.games, self.seed)
        self._set_running(False)
        self._show(0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "play_on" or (action == "step" and parameters == (1,)):
            return self.number + 1 < len(self.steps) or None
        if action == "step":
            return self.number > 0 or None
        return super().check_action(action, parameters)

    def action_step(self, step: int) -> None:
        self._set_running(False)
        self._show(self.number + step)

    def action_shuffle(self) -> None:
        self.seed = random.randrange(2, 100_000)
        self.show_games()

    def action_play_on(self) -> None:
        """A second press, or having animation off, goes straight to the next stop."""
        if self._playing or self.app.animation_level == "none":
            later = range(self.number + 1, len(self.steps))
            self.action_step(next(n for n in later if self._stops_at(n)) - self.number)
        else:
            self._set_running(True)
            self._tick()

    def on_screen_suspend(self) -> None:
        self._set_running(False)

    def _set_running(self, running: bool) -> None:
        self._playing = running
        (self._clock.reset if running else self._clock.pause)()

    def _stops_at(self, number: int) -> bool:
        step = self.steps[number]
        return bool(step.partings or step.split) or number == len(self.steps) - 1

    def _tick(self) -> None:
        if self._playing:
            if self._stops_at(self.number + 1):
                self._set_running(False)
            self._show(self.number + 1)

    def _show(self, number: int) -> None:
        self.number = number
        place = f"trick {number} of {len(self.steps) - 1}" if number else "the deal"
        self.sub_title = f"Shuffle {self.seed}, {place}"
        tables, told = self.query(SmallTable), self.query(".told").results(Prose)
        for side, (table, prose) in enumerate(zip(tables, told, strict=True)):
            table.played = open_table(self.steps[: number + 1], side)
            table.repaint()
            prose.update(table.played.story)
        self.query_one("#note", Prose).update(note(self.games, self.steps, number))
        self.refresh_bindings()
