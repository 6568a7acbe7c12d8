"""The game screen made straight from a session."""

from textual._context import active_app

from tutor.activities.play.game import GameActivity
from tutor.activities.play.saves import Keeper
from tutor.activities.play.session import GameSession
from tutor.ui.play.game import GameScreen


class PlayScreen(GameScreen):
    def __init__(self, session: GameSession, keeper: Keeper | None = None) -> None:
        self.game = GameActivity(active_app.get().learner, session, keeper)  # type: ignore[attr-defined]
        super().__init__(self.game, self.game.scene())

    @property
    def session(self) -> GameSession:
        return self.game.session

    @property
    def keeper(self) -> Keeper | None:
        return self.game.keeper
