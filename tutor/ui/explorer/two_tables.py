"""Two tables: one shuffle under two games, trick by trick."""

from typing import ClassVar

from rich.style import Style
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from tutor.activities.comparing.two_tables import TwoTables
from tutor.activities.scene import Choose, Command, Fill
from tutor.engine.cards import SUIT_SIGNS, is_red, sign, suit_of
from tutor.games import Game, load_game
from tutor.history.table_pages import OpenTable, note, open_table, stops_at
from tutor.history.two_tables import NAMES
from tutor.ui.explorer.base import GAME_KEYS
from tutor.ui.explorer.heads import TwoGameScreen
from tutor.ui.gestures import Repeating
from tutor.ui.styles import stylesheet
from tutor.ui.themes import FOUR_COLOURS, TALL
from tutor.ui.widgets.canvas import Canvas, Painted
from tutor.ui.widgets.card_art import LARGE, SMALL, Look, draw_back, draw_card, draw_space
from tutor.ui.widgets.prose import Prose

SECONDS_A_TRICK = 0.7
_CARD_STEP = 4
_RED, _BLACK = Style(color="#c01c28", bgcolor="#faf6ea"), Style(color="#1c1c22", bgcolor="#faf6ea")


class SmallTable(Painted):
    """Half a screen's width: both hands open, the stock, and the trick just played."""

    DEFAULT_CSS = stylesheet("small_table")

    played: OpenTable | None = None
    full_hand = 0

    def paint(self, canvas: Canvas) -> None:
        if not self.played:
            return
        state, tall = self.played, self.app.size.height >= TALL
        size, four = LARGE if tall else SMALL, FOUR_COLOURS in self.app.current_theme.variables
        top = self._hand(canvas, state, 1, int(tall)) + 1
        self._hand(canvas, state, 0, top + size.height + 1)
        if state.turn_up is None and not state.stock:
            draw_space(canvas, 1, top, size, Style())
            suit = "" if state.trump is None else SUIT_SIGNS[state.trump]
            canvas.put_centred(1, top + size.height // 2, size.width, suit, None)
        else:
            draw_back(canvas, 1, top, size)
            canvas.put_centred(1, top + size.height // 2, size.width, str(state.stock), _BLACK)
        if state.turn_up is not None:
            draw_card(canvas, 1 + size.width, top, size, state.turn_up, Look(trump=True), four)
        elif state.stock and state.trump is not None:
            canvas.put(2 + size.width, top + size.height // 2, SUIT_SIGNS[state.trump])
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

    def _hand(self, canvas: Canvas, state: OpenTable, seat: int, y: int) -> int:
        """Gives the line below. A full hand's lines are kept, so that nothing jumps."""
        left = canvas.put(1, y, f"{NAMES[seat][0]} ")
        across = max(1, (canvas.width - left + 1) // _CARD_STEP)
        for place, card in enumerate(state.hands[seat]):
            row, column = divmod(place, across)
            style = _RED if is_red(card) else _BLACK
            canvas.put(left + column * _CARD_STEP, y + row, f"{sign(card):>3}", style)
        below = y - (-self.full_hand // across)
        canvas.extend(below)
        return below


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
        Binding("enter", "choose('play-on')", "Play on"),
        Binding("left", "choose('earlier')", "Earlier", key_display="←"),
        Binding("right,n", "choose('later')", "Later", key_display="→"),
        Binding("s", "choose('shuffle')", "Shuffle"),
    ]
    DEFAULT_CSS = stylesheet("tables_screen")

    def __init__(self, written: str) -> None:
        self.activity = TwoTables(written)
        super().__init__(self.activity.games)
        self.scene, self._playing = self.activity.scene(), False

    def compose_body(self) -> ComposeResult:
        yield self.heads
        yield Horizontal(SmallTable(), SmallTable())
        yield Horizontal(Prose(classes="told"), Prose(classes="told"))
        yield Prose(id="note")

    def on_mount(self) -> None:
        self._clock = self.set_interval(SECONDS_A_TRICK, self._tick, pause=True)
        self._show()

    def games_for(self, side: int) -> list[Game]:
        return [load_game(option.id) for option in self.scene.fields[side].options]

    def change(self, side: int, game: Game) -> None:
        self._send(Fill(self.scene.fields[side].id, game.id))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "choose":
            return any(option.id in parameters for option in self.scene.options) or None
        return super().check_action(action, parameters)

    def action_choose(self, option: str) -> None:
        """Playing on shows each trick, unless it is pressed again or animation is off."""
        animated = option == "play-on" and not self._playing and self.app.animation_level != "none"
        self._set_running(animated)
        if animated:
            self._tick()
        else:
            self._send(Choose(option))

    def on_screen_suspend(self) -> None:
        self._set_running(False)

    def _set_running(self, running: bool) -> None:
        self._playing = running
        (self._clock.reset if running else self._clock.pause)()

    def _tick(self) -> None:
        if self._playing:
            if stops_at(self.activity.steps, self.activity.number + 1):
                self._set_running(False)
            self._send(Choose("later"))

    def _send(self, command: Command) -> None:
        self.scene = self.activity.send(command)
        self._show()

    def _show(self) -> None:
        games, steps, number = self.activity.games, self.activity.steps, self.activity.number
        self.sub_title = self.scene.subtitle
        self.heads.show(games)
        tables, told = self.query(SmallTable), self.query(".told").results(Prose)
        for side, (table, prose) in enumerate(zip(tables, told, strict=True)):
            table.played = open_table(steps[: number + 1], side)
            table.full_hand = max(game.rules.hand for game in games)
            table.repaint()
            prose.update(table.played.story)
        self.query_one("#note", Prose).update(note(games, steps, number))
        self.refresh_bindings()
