"""What lies to hand during a game: score sheet, last trick, unseen cards, rules, review, export."""

from textual.app import ComposeResult

from tutor.activities.play.saves import Keeper
from tutor.activities.play.session import GameSession
from tutor.ui.dialogs import Notice, OneOf
from tutor.ui.old_table_screen import OldTableScreen
from tutor.ui.play import pages
from tutor.ui.play.board import Board
from tutor.ui.play.files import export_record
from tutor.ui.review.routes import review_session
from tutor.ui.widgets.choices import Choice, Choices
from tutor.ui.widgets.picker import CardPicker


class GameTools(OldTableScreen):
    """The part of the play screen that makes no move. Without a keeper, nothing is saved."""

    def __init__(self, session: GameSession, keeper: Keeper | None = None, title: str = "") -> None:
        super().__init__()
        self.session, self.keeper = session, keeper
        self.title = title or session.state.rules.name
        self.board = Board()

    @property
    def picker(self) -> CardPicker:
        return self.board.table

    @property
    def buttons(self) -> Choices:
        return self.board.buttons

    def compose_body(self) -> ComposeResult:
        yield self.board

    def show_heading(self) -> None:
        session = self.session
        parts = [] if session.one_deal else [f"Deal {len(session.deals)}"]
        if session.state.rules.target and not session.one_deal:
            parts.append(f"game to {session.state.rules.target}")
        parts += [f"computer: {name}" for name in dict.fromkeys(filter(None, session.players))]
        self.sub_title = " · ".join(parts)

    def show_side(self) -> None:
        self.board.show_side(self.session, self.tutor.preferences.unseen)

    def on_resize(self) -> None:  # type: ignore[override]
        self.show_side()

    def on_screen_resume(self) -> None:
        self.show_side()

    def action_more(self) -> None:
        warnings = "off" if self.tutor.preferences.warnings else "on"
        labels = {
            "last": "The last trick",
            "rules": "The rules in force",
            "review": "Review a finished deal",
            "export": "Export the record",
            "warnings": f"Turn blunder warnings {warnings}",
        }
        choices = [Choice(tool, label) for tool, label in labels.items()]
        self.app.push_screen(OneOf("What would you like?", choices, title="More"), self.use_tool)

    def action_tool(self, tool: str) -> None:
        self.use_tool(tool)

    def use_tool(self, tool: str | None) -> None:
        app, session = self.tutor, self.session
        match tool:
            case "sheet":
                app.push_screen(Notice("Score sheet", pages.sheet(session)))
            case "last":
                app.push_screen(Notice("The last trick", pages.last_trick(session)))
            case "rules":
                app.push_screen(Notice(session.state.rules.name, pages.rules_in_force(session)))
            case "unseen":
                app.prefer(unseen=not app.preferences.unseen)
                self.show_side()
            case "warnings":
                app.prefer(warnings=not app.preferences.warnings)
                app.tell(f"Blunder warnings are {'on' if app.preferences.warnings else 'off'}.")
            case "review":
                review_session(app, session)
            case "export":
                export_record(app, session)
