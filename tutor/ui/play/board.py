"""The play screen's layout: the table, the text beneath it, and what is asked of the player."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll

from tutor.activities.play.session import GameSession
from tutor.activities.scene import Picking
from tutor.activities.table import table_scene
from tutor.analysis.offers import offers, playable_cards
from tutor.engine.cards import Cards
from tutor.ui.play import pages
from tutor.ui.styles import stylesheet
from tutor.ui.themes import ROOMY
from tutor.ui.widgets.choices import Choice, Choices
from tutor.ui.widgets.prose import Prose
from tutor.ui.widgets.table import CardTable

_SECOND_PANEL = 20
"""Columns that a screen needs, beyond being roomy, to show both panels."""


class Board(Vertical):
    """Shows a session. It decides nothing: the screen says what to show."""

    SCOPED_CSS = False
    DEFAULT_CSS = stylesheet("board")

    def __init__(self) -> None:
        super().__init__()
        self.table = CardTable()
        self.news, self.word = Prose(id="news"), Prose(id="word")
        self.unseen, self.sheet = Prose(id="unseen"), Prose(id="sheet")
        self.buttons = Choices(id="buttons")
        self.talk = VerticalScroll(self.news, self.word, self.buttons, id="talk", can_focus=False)

    def compose(self) -> ComposeResult:
        yield self.table
        with Horizontal(id="below"):
            yield self.talk
            yield self.unseen
            yield self.sheet

    def show_table(self, session: GameSession, *, picking: bool, marked: Cards = ()) -> None:
        state = session.state
        pick: Picking = "none"
        if picking:
            pick = "many" if state.phase == "declare" else "either" if offers(state) else "one"
        self.remove_class("-counting")
        self.table.show(
            table_scene(
                session.view,
                playable=playable_cards(state) if picking else None,
                marked=marked,
                last_trick=session.last_trick,
                names=session.names,
                covered=session.covered,
            ),
            pick,
        )
        self.news.update(pages.news(session))
        self.news.display = bool(self.news.markdown)

    def show_count(self, session: GameSession) -> None:
        self.add_class("-counting")
        self.news.update(pages.count(session))
        self.news.display, self.sheet.display = True, False

    def show_side(self, session: GameSession, unseen: bool) -> None:
        """The panel of unseen cards if it is wanted, and the score sheet if there is room."""
        self.unseen.display = unseen and not session.covered and not session.state.over
        self.unseen.update(pages.unseen(session) if self.unseen.display else "")
        needed = ROOMY + (_SECOND_PANEL if unseen else 0)
        self.sheet.display = self.app.size.width >= needed and not self.has_class("-counting")
        self.sheet.update(pages.running_sheet(session) if self.sheet.display else "")

    def say(self, text: str, tone: str = "", buttons: Iterable[Choice] | None = None) -> None:
        """Put a prompt, a hint or a warning under the news. `tone` is a class of `Prose`."""
        self.word.update(text)
        self.word.set_classes(tone)
        self.word.display = bool(text)
        if buttons is not None:
            self.buttons.set_choices(buttons)
        self.talk.scroll_end(animate=False)  # if all cannot fit, the oldest news gives way
