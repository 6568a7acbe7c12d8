"""`--plain`: the app line by line, with cards in words, for screen readers."""

from contextlib import closing, suppress

from tutor.activities.home import Home
from tutor.activities.learner import Learner
from tutor.plain.conversation import COMMANDS, Conversation, GoHome, visit
from tutor.plain.talk import Leave, Talk

_IN_LESSONS = "A lesson also takes hint, skip and previous."


def converse(ascii_only: bool, route: str = "") -> None:
    """Talk until the learner quits. With a `route`, go there instead of to the first screen."""
    talk = Talk(ascii_only)
    with closing(Learner()) as learner, suppress(Leave):
        learner.on_notice(talk.line)
        talk.line(f"Bezique Tutor, line by line, for {learner.name}. {COMMANDS} {_IN_LESSONS}")
        if learner.first_route:
            visit(talk, learner, learner.first_route)
        if route:
            visit(talk, learner, route)
        else:
            _from_home(talk, learner)


def _from_home(talk: Talk, learner: Learner) -> None:
    while True:
        with suppress(GoHome):
            Conversation(talk, learner, Home(learner)).hold()
            return
