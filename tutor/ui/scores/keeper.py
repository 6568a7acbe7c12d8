"""Keeping the score of one game. Every change is saved before it is shown."""

from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Digits

from tutor.activities.scores import counters, saves
from tutor.activities.scores import wording as telling
from tutor.activities.scores.offers import Offer, offers, runs
from tutor.activities.scores.sheet import Count, Mark, Sheet
from tutor.engine.fields import as_number
from tutor.formats.markdown import literal
from tutor.progress.revisions import Version
from tutor.ui.dialogs import Notice
from tutor.ui.scores.board import Scoreboard
from tutor.ui.scores.dialogs import AmountDialog, CountDialog, RunDialog
from tutor.ui.scores.pad import Pad
from tutor.ui.screen import TutorScreen
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.prose import Prose

_LINES_SHOWN = 30
_COUNTERS_HELP = """
**The counters.** Each player takes a three and a six of hearts for the hundreds, and of spades
for the tens. Lay them as drawn: the pips left showing are the digit. The family's account names
these cards, but its picture is lost, so the way of laying them is *reconstructed* from Euchre.
"""


class KeeperScreen(TutorScreen[None]):
    TITLE = "Score keeper"
    HELP = (
        "Press a button's key, or click it, to mark that score for that player. The seven of "
        "trumps has one button, whether it is turned up, exchanged, shown or played. When the last "
        "trick has been played, **n** counts the cards won and passes the deal. Everything is "
        "saved as you go: leave at any time, and pick the game from the list to go on."
    )
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "count", "Count the deal"),
        Binding("n", "rematch", "Next game"),
        Binding("u", "undo", "Undo"),
        Binding("equals_sign", "whole_sheet", "Whole sheet", key_display="="),
    ]
    DEFAULT_CSS = stylesheet("keeper_screen")

    def __init__(self, sheet: Sheet, version: Version | None = None) -> None:
        super().__init__(classes=None if counters.suit_the_game(sheet.rules) else "-figures")
        self.sheet, self._version = sheet, version
        self.sub_title = sheet.label
        if counters.suit_the_game(sheet.rules):
            self.title = "Score keeper (layout of counters reconstructed)"

    def help_text(self) -> str:
        return self.HELP + "\n" + _COUNTERS_HELP * counters.suit_the_game(self.sheet.rules)

    def compose_body(self) -> ComposeResult:
        totals = (Digits() for _ in self.sheet.sides)
        yield Horizontal(*totals, id="totals")
        yield Scoreboard(self.sheet)
        yield Prose(id="status")
        yield Pad(offers(self.sheet.rules), self.sheet.names)
        yield Prose(id="log")

    def on_mount(self) -> None:
        if self._version is None:
            self._keep(self.sheet)
        self._show()

    def on_screen_resume(self) -> None:
        # Figures to read across a table. They are made of lines that ASCII lacks.
        self.set_class(bool(self.sheet.rules.target) and not self.tutor.ascii, "-large-totals")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("count", "rematch"):
            return self.sheet.finished == (action == "rematch")
        return True if action != "undo" or self.sheet.lines else None

    def _keep(self, sheet: Sheet) -> None:
        self._version = saves.save(self.tutor.profile, self._version, sheet)
        if self._version.forked:
            self.tutor.tell("This game was also changed in another window. Both sheets are kept.")
        self.sheet = sheet
        self._show()

    def _show(self) -> None:
        sheet = self.sheet
        self.query_one(Scoreboard).show(sheet)
        for total, seat in zip(self.query(Digits), sheet.sides, strict=True):
            total.update(str(sheet.standing.state.scores[seat]))
        status = self.query_one("#status", Prose)
        status.update(literal(telling.status(sheet)))
        status.set_class(sheet.finished, "-won")
        latest = [literal(telling.describe(sheet, line)) for line in sheet.lines[-_LINES_SHOWN:]]
        self.query_one("#log", Prose).update("\\\n".join(reversed(latest)))
        self.refresh_bindings()

    def on_key(self, event: events.Key) -> None:
        if mark := self.query_one(Pad).keys.get(event.character or ""):
            event.stop()
            self._mark(mark)

    def on_pad_pressed(self, event: Pad.Pressed) -> None:
        self._mark(event.mark)

    def _mark(self, mark: Mark) -> None:
        rules, name = self.sheet.rules, self.sheet.names[mark.seat]
        if self.app.screen is not self:
            return
        if self.sheet.finished:
            self.tutor.tell("This game is over. Undo the last score, or start the next game.")
        elif mark.offer.kind == "runs":
            dialog = RunDialog(name, runs(rules, in_trumps=False), runs(rules, in_trumps=True))
            self.app.push_screen(dialog, partial(self._mark_chosen, mark.seat))
        elif mark.offer.kind == "other":
            self.app.push_screen(AmountDialog(name), partial(self._mark_amount, mark.seat))
        else:
            self._keep(self.sheet.add(mark))

    def _mark_chosen(self, seat: int, offer: Offer | None) -> None:
        if offer:
            self._mark(Mark(seat, offer))

    def _mark_amount(self, seat: int, typed: str | None) -> None:
        if points := as_number(typed):
            self._mark(Mark(seat, Offer("other", "Other score", points)))

    def action_count(self) -> None:
        if self.app.screen is self:
            self.app.push_screen(CountDialog(self.sheet), self._counted)

    def _counted(self, count: Count | None) -> None:
        if count:
            self._keep(self.sheet.add(count))

    def action_undo(self) -> None:
        self._keep(self.sheet.undo())

    def action_rematch(self) -> None:
        self._version = None
        self._keep(self.sheet.rematch())

    def action_whole_sheet(self) -> None:
        parts = [f"**{literal(telling.totals(self.sheet))}**"]
        for number, lines in enumerate(telling.by_deal(self.sheet), 1):
            parts.append("\\\n".join([f"**Deal {number}**", *map(literal, lines)]))
        self.app.push_screen(Notice("The whole sheet", "\n\n".join(parts)))
