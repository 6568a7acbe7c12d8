"""The scoreboard: each side's total, drawn as the family's counters where they serve."""

from rich.style import Style

from tutor.activities.scores import counters
from tutor.activities.scores.sheet import Sheet
from tutor.engine.cards import HEARTS, SPADES, SUIT_SIGNS, Suit
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.canvas import Canvas, Painted
from tutor.ui.widgets.card_art import LARGE, draw_back

_PAPER = "#faf6ea"
_EDGE = Style(color="#a8a08a", bgcolor=_PAPER)
_INKS = {SPADES: "#1c1c22", HEARTS: "#c01c28"}
_PAIR_WIDTH, _PAIR_HEIGHT = 14, 8
_BOLD = Style(bold=True)


class Scoreboard(Painted):
    DEFAULT_CSS = stylesheet("scoreboard")

    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self._sheet = sheet

    def show(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        sheet = self._sheet
        width = canvas.width // len(sheet.sides)
        paint = self._with_counters if counters.suit_the_game(sheet.rules) else self._in_figures
        for side, seat in enumerate(sheet.sides):
            paint(canvas, side * width, width, seat)

    def _heading(self, seat: int) -> str:
        won = seat in self._sheet.standing.state.winners
        return "★ " * won + self._sheet.side_name(seat)

    def _with_counters(self, canvas: Canvas, x: int, width: int, seat: int) -> None:
        score = self._sheet.standing.state.scores[seat]
        hundreds, tens, rest = counters.digits(score)
        canvas.put_centred(x, 0, width, f"{self._heading(seat)}  {score}", _BOLD)
        left = x + width // 2 - _PAIR_WIDTH - 1
        pairs = (
            (HEARTS, hundreds, f"{hundreds * 100}" + (f" {rest:+}" if rest >= 1000 else "")),
            (SPADES, tens, f"{tens * 10}" + (f" {rest:+}" if rest and rest < 1000 else "")),
        )
        for suit, digit, caption in pairs:
            layout = counters.LAYOUTS[digit]
            inset = (_PAIR_WIDTH - LARGE.width - layout[1].x) // 2
            drop = (_PAIR_HEIGHT - LARGE.height - layout[1].y) // 2
            for card in layout:
                _draw_counter(canvas, left + inset + card.x, 1 + drop + card.y, card, suit)
            caption = f"{SUIT_SIGNS[suit]} {caption}"
            canvas.put_centred(left, _PAIR_HEIGHT + 1, _PAIR_WIDTH, caption, None)
            left += _PAIR_WIDTH + 2

    def _in_figures(self, canvas: Canvas, x: int, width: int, seat: int) -> None:
        sheet = self._sheet
        state, _, games_won, _ = sheet.standing
        if target := sheet.rules.target:
            length = min(30, width - 4)
            filled = max(0, min(length, state.scores[seat] * length // target))
            lines = [f"{state.scores[seat]} of {target}", "█" * filled + "░" * (length - filled)]
        else:
            lines = [f"Games won: {games_won[sheet.seating.sides[seat]]}"]
        if any(sheet.rules.chips):
            chips = [state.seats[ally].chips for ally in sheet.seating.allies(seat)]
            lines.append("Chips: " + " and ".join(f"{held:+}" if held else "0" for held in chips))
        canvas.put_centred(x + 1, 1, width - 2, self._heading(seat), _BOLD)
        for row, line in enumerate([*lines, ""], start=3):
            canvas.put_centred(x, row, width, line, None)


def _draw_counter(canvas: Canvas, x: int, y: int, card: counters.Laid, suit: Suit) -> None:
    if not card.face_up:
        draw_back(canvas, x, y, LARGE)
        return
    inner = LARGE.width - 2
    rows = [f"╭{'─' * inner}╮", *[f"│{' ' * inner}│"] * (LARGE.height - 2), f"╰{'─' * inner}╯"]
    for row, text in enumerate(rows):
        canvas.put(x, y + row, text, _EDGE)
    for column, row in counters.PIPS[card.pips]:
        canvas.put(x + column, y + row, SUIT_SIGNS[suit], Style(color=_INKS[suit], bgcolor=_PAPER))
