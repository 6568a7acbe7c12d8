"""Reading a page of the reference, on a screen of its own or in a pop-up."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tutor.engine.errors import InputError
from tutor.history.page import Page
from tutor.history.pages import page_for
from tutor.ui.dialogs import Notice
from tutor.ui.explorer.base import GAME_KEYS, AboutGameScreen, play_variant, spelt_for
from tutor.ui.styles import stylesheet
from tutor.ui.widgets.prose import Prose


class Note(Notice):
    """A term, a rule or a source, over whatever screen is showing."""

    AUTO_FOCUS = "Prose"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("slash", "app.go('search')", show=False)]
    DEFAULT_CSS = stylesheet("note")

    def __init__(self, page: Page) -> None:
        super().__init__(page.title, page.text)

    def on_prose_followed(self, event: Prose.Followed) -> None:
        # Pop-ups take each other's place, so that one Esc always leads back to the screen.
        if event.route.startswith("http"):
            return
        event.stop()
        if self.app.screen is self:
            app = self.tutor
            self.dismiss()
            app.call_later(app.go, event.route)


class Reader(Prose):
    """A whole page."""

    def scroll_to_text(self, text: str) -> None:
        """Bring the paragraph that starts with `text` to the top."""
        wanted = "".join(text.split())[:30]
        lines = ["".join(line.plain.split()).lstrip("•") for line in self._lines(self._text_width)]
        for row, line in enumerate(lines):
            if line and "".join(lines[row : row + 3]).startswith(wanted):
                self.scroll_to(y=max(0, row - 1), animate=False)
                return


class PageScreen(AboutGameScreen):
    """An article, the glossary or the like, or the rules page of `rule_set`."""

    AUTO_FOCUS = "Reader"
    HELP = (
        "**↑ ↓** scroll. **← →** move between the links, and **Enter** or a click follows one. "
        "A word in square brackets is [a grade](article:grades), and leads to its source.\n\n"
        f"**n** turns to the next page. {GAME_KEYS} On a rules page, **c** saves a crib sheet "
        "to print."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "next", "Next"),
        Binding("c", "crib", "Crib"),
    ]
    DEFAULT_CSS = stylesheet("page_screen")

    def __init__(self, page: Page, rule_set: str = "", start_at: str = "") -> None:
        super().__init__()
        self.page, self.rule_set, self._start_at = page, rule_set, start_at
        self.title = page.title

    def compose_body(self) -> ComposeResult:
        yield Reader(spelt_for(self, self.page.text))

    def on_mount(self) -> None:
        if self._start_at:
            self.call_after_refresh(
                self.query_one(Reader).scroll_to_text, spelt_for(self, self._start_at)
            )

    def current_game(self) -> str:
        return self.page.game

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "next":
            return bool(self.page.next)
        if action == "crib":
            return bool(self.rule_set)
        return super().check_action(action, parameters)

    def action_visit(self, area: str) -> None:
        if area == "play" and self.rule_set:
            from tutor.activities.reading import game_called

            play_variant(self, game_called(self.tutor.learner, self.rule_set))
        else:
            super().action_visit(area)

    def action_next(self) -> None:
        self.page = page_for(self.page.next)
        if self.rule_set:
            self.rule_set = self.page.game
        self.title = self.page.title
        self.query_one(Reader).update(spelt_for(self, self.page.text))
        self.refresh_bindings()

    def action_crib(self) -> None:
        from tutor.activities.reading import save_crib

        try:
            path = save_crib(self.tutor.learner, self.rule_set)
        except InputError as error:
            self.tutor.tell(str(error), error=True)
        else:
            self.tutor.deliver(path, f"Saved. Open it in a browser to print it: {path}")
