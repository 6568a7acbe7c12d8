"""The list of score sheets: games in play, and past ones."""

from functools import partial

from tutor.activities.scores import saves
from tutor.activities.scores.saves import PastGame
from tutor.engine import InputError
from tutor.formats.markdown import literal
from tutor.progress import sheets
from tutor.ui.dialogs import OneOf, make_sure
from tutor.ui.menu import MenuScreen, when
from tutor.ui.scores.keeper import KeeperScreen
from tutor.ui.widgets.choices import Choice


class PastGamesScreen(MenuScreen):
    TITLE = "Score keeper"
    HELP = INTRODUCTION = "For a game with real cards. Start a new sheet, or go back to an old one."

    def menu(self) -> list[Choice]:
        past = [
            Choice(game, when(game.updated), detail=game.summary)
            for game in saves.past_games(self.tutor.profile)
        ]
        return [Choice(None, "New game"), *past]

    def chosen(self, game: PastGame | None) -> None:
        if game is None:
            self.tutor.go("scores:new")
        else:
            uses = [Choice("open", "Open"), Choice("delete", "Delete")]
            self.app.push_screen(OneOf(literal(game.summary), uses), partial(self._use, game))

    def _use(self, game: PastGame, use: str | None) -> None:
        if use == "delete":
            question = "Delete this score sheet for good?"
            make_sure(self.app, question, "Delete", "Keep it", partial(self._delete, game))
        elif use == "open":
            try:
                self.app.push_screen(KeeperScreen(game.open(), game.version))
            except InputError as error:
                self.tutor.tell(str(error), error=True)

    def _delete(self, game: PastGame) -> None:
        sheets.delete(self.tutor.profile, game.version)
        self.reload()
