"""Two tables: one shuffle under two games, trick by trick."""

from math import ceil
from typing import ClassVar

from rich.style import Style
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.timer import Timer

from tutor.app.explorer.two_tables import LATER, PLAY_ON, OpenHand, OpenTable, TwoTablesScene
from tutor.app.scene import Choose
from tutor.engine.cards import SUIT_SIGNS, sign
from tutor.frontends.terminal.debounce import AllowsRepeats
from tutor.frontends.terminal.explorer.base import (
    GAME_KEYS,
    NEXT_TAB,
    TABS_HELP,
    GameNames,
    GamePairScreen,
    Tabs,
    with_notes,
)
from tutor.frontends.terminal.widgets.canvas import BOLD, Canvas, Painted
from tutor.frontends.terminal.widgets.card_art import (
    LARGE,
    SMALL,
    Look,
    draw_back,
    draw_card,
    draw_name,
    draw_space,
)
from tutor.frontends.terminal.widgets.prose import Prose
from tutor.text.markdown import literal

SECONDS_A_TRICK = 0.7
_CARD_STEP = 4
_ON_PAPER = Style(color="#1c1c22", bgcolor="#faf6ea")


class SmallTable(Painted):
    """Half a screen's width: both hands open, the stock, and the trick just played."""

    table: OpenTable | None = None
    hand_size = 0

    def paint(self, canvas: Canvas) -> None:
        if not (table := self.table):
            return
        size, margin = (LARGE, 1) if self.tall else (SMALL, 0)
        south, north = table.hands
        top = self._hand(canvas, north, margin) + 1
        self._hand(canvas, south, top + size.height + 1)
        middle = top + size.height // 2
        suit = "" if table.trump is None else SUIT_SIGNS[table.trump]
        if table.turn_up or table.stock:
            draw_back(canvas, 1, top, size)
            canvas.put_centred(1, middle, size.width, str(table.stock), _ON_PAPER)
        else:
            draw_space(canvas, 1, top, size, Style())
            canvas.put_centred(1, middle, size.width, suit, None)
        if table.turn_up:
            draw_card(canvas, 1 + size.width, top, size, table.turn_up.id, Look(trump=True))
        elif table.stock:
            canvas.put(2 + size.width, middle, suit)
        for turn, card in enumerate(table.trick.cards):
            seat, x = (table.trick.leader + turn) % 2, (2 + turn) * size.width + 4 + turn
            initial = table.hands[seat].name[0]
            look = Look(card.trump, winner=seat == table.trick.winner, scored=initial)
            draw_card(canvas, x, top, size, card.id, look)
        for hand, y in ((north, top), (south, top + size.height - 1)):
            canvas.put(4 * size.width + 8, y, f"{hand.name} {hand.points:>4}", BOLD)
        canvas.extend(canvas.height + margin)

    def _hand(self, canvas: Canvas, hand: OpenHand, y: int) -> int:
        """Returns the line below. Room is kept for a full hand, so that the layout never jumps."""
        left = canvas.put(1, y, f"{hand.name[0]} ")
        across = max(1, (canvas.width - left + 1) // _CARD_STEP)
        for place, card in enumerate(hand.cards):
            row, column = divmod(place, across)
            x = left + column * _CARD_STEP + 3 - len(sign(card.id))
            draw_name(canvas, x, y + row, card.id, Look())
        below = y + ceil(self.hand_size / across)
        canvas.extend(below)
        return below


class TablesScreen(AllowsRepeats, GamePairScreen[TwoTablesScene]):
    AUTO_FOCUS = ""
    HELP = (
        "One shuffle is played under two games by the same computer player, with all hands open. "
        "**Enter** plays on until the games' rules differ; each rule stops play only the "
        "first time. **→** and **←** go one trick at a time, and **s** shuffles again. "
        "**1** and **2**, or a click on a name, change a game.\n\n"
        "The scores include the cards won so far, even where the game counts them only at the "
        f"end. {GAME_KEYS} They use the game on the right. {TABS_HELP}"
    )
    REPEATING_KEYS = ("n",)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose('play-on')", "Play on"),
        Binding("left", "choose('earlier')", "Earlier", key_display="←"),
        Binding("right,n", "choose('later')", "Later", key_display="→"),
        NEXT_TAB,
    ]

    _playing: Timer | None = None

    def compose_body(self) -> ComposeResult:
        yield Tabs(self.scene)
        yield GameNames()
        yield Horizontal(SmallTable(), SmallTable())
        yield Horizontal(Prose(classes="story"), Prose(classes="story"))
        yield Prose(id="note")

    def draw(self, scene: TwoTablesScene) -> None:
        self.query_one(GameNames).show(self.pair)
        widgets, stories = self.query(SmallTable), self.query(".story").results(Prose)
        for table, widget, story in zip(scene.tables, widgets, stories, strict=True):
            widget.table, widget.hand_size = table, scene.hand_size
            widget.repaint()
            story.update(literal(table.story))
        self.query_one("#note", Prose).update(with_notes(scene, scene.prompt))

    def action_choose(self, option: str) -> None:
        """Play on shows each trick in turn, unless it is pressed again or animation is off."""
        animated = option == PLAY_ON.id and not self._playing and self.app.animation_level != "none"
        self._stop_playing()
        if animated:
            self._playing = self.set_interval(SECONDS_A_TRICK, self._play_a_trick)
            self._play_a_trick()
        else:
            self.send(Choose(option))

    def on_screen_suspend(self) -> None:
        self._stop_playing()

    def _play_a_trick(self) -> None:
        if self._playing:
            self.send(Choose(LATER.id))
            if self.scene.at_stop:
                self._stop_playing()

    def _stop_playing(self) -> None:
        if self._playing:
            self._playing.stop()
            self._playing = None
