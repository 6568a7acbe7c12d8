"""Setting up a position: the referee's table with no question, and more to do with the cards."""

import random
from dataclasses import replace
from functools import partial

from tutor.app.learner import Learner
from tutor.app.referee.enquiry import Enquiry
from tutor.app.referee.referee import COACH, PUZZLE, Referee
from tutor.app.referee.set_up import dealt_out
from tutor.app.scene import Option, Scene
from tutor.engine import message
from tutor.formats.positions import Position
from tutor.text import say
from tutor.work import OnProgress

_PLAY_ON = Option("play-on", "Play on")
_SEND = Option("send", "Send")


class PositionEditor(Referee):
    def __init__(self, learner: Learner, rules: str = "") -> None:
        super().__init__(learner, rules)
        self._given = Enquiry("position", moment="lead")

    @property
    def route(self) -> str:
        return f"set-up:{self._rule_set.key}"

    def draw(self) -> Scene:
        scene = super().draw()
        return replace(
            scene,
            title="Set up a position",
            fields=scene.fields[1:],
            options=(_PLAY_ON,),
            tools=(COACH, PUZZLE, _SEND),
        )

    def _use(self, position: Position, option: str) -> None:
        if option == _PLAY_ON.id:
            from tutor.app.play.new_game import game_from

            self.open(game_from(self._learner, dealt_out(position, random.Random())))
        elif option == _SEND.id:
            from tutor.app.sending.send import position_route

            self.go(position_route(position))
        elif option == PUZZLE.id:
            self.start("coach", partial(_has_a_wrong_move, position), partial(self._pose, position))
        else:
            super()._use(position, option)

    def _pose(self, position: Position, worth_asking: bool) -> None:
        if worth_asking:
            self._keep(position, "")
        else:
            self.tell(say(message("referee.puzzle.level")))


def _has_a_wrong_move(position: Position, on_progress: OnProgress) -> bool:
    from tutor.puzzles.answers import analysis_of
    from tutor.puzzles.mining.writer import pose

    return bool(analysis_of(pose(position.state, "play"), on_progress).wrong)
