"""`--plain`: the app line by line, with cards in words, for screen readers."""

from contextlib import closing, suppress

from tutor.activities.learner import Learner
from tutor.activities.overview import ways_to_learn
from tutor.plain.conversation import COMMANDS, visit
from tutor.plain.talk import Leave, Talk

_AREAS = (
    ("puzzles", "Puzzles"),
    ("play", "Play a game"),
    ("referee", "Referee"),
    ("scores", "Score keeper"),
    ("explorer", "History"),
    ("house-rules", "House rules"),
    ("profiles", "Profiles"),
)
_IN_LESSONS = "A lesson also takes hint, skip and previous."


def converse(ascii_only: bool, route: str = "") -> None:
    """Talk until the learner quits. With a `route`, go there instead of to the main menu."""
    talk = Talk(ascii_only)
    with closing(Learner()) as learner, suppress(Leave):
        learner.on_notice(talk.line)
        talk.line(f"Bezique Tutor, line by line, for {learner.name}. {COMMANDS} {_IN_LESSONS}")
        if route:
            visit(talk, learner, route)
        else:
            _main_menu(talk, learner)


def _main_menu(talk: Talk, learner: Learner) -> None:
    while True:
        talk.say()
        routes, labels = zip(*ways_to_learn(learner), *_AREAS, strict=True)
        visit(talk, learner, routes[talk.menu("Main menu", labels)])
