"""`start`: one question, whose answer leads to the place that suits the learner."""

from tutor.app.activity import Activity
from tutor.app.home import MenuScene
from tutor.app.learner import Learner
from tutor.app.scene import Option, Scene
from tutor.engine import message
from tutor.store import lessons
from tutor.text import say
from tutor.text.markdown import literal

FIRST_LESSON = "lesson:tonight-tricks"
_SCORING = "tonight-scoring"
_ANSWERS = (
    Option(
        FIRST_LESSON,
        "I have never played a trick game",
        "1",
        "Such as whist. If unsure, choose this",
    ),
    Option(f"lesson:{_SCORING}", "I know tricks and trumps", "2", "Straight to the scoring"),
    Option("start:known", "I know Bezique already", "3", "Play, or check your rules"),
    Option("lessons:learn", "Show me the full course", "4", "Every rule, with more practice"),
)
_FOR_A_PLAYER = (
    Option("play", "Play a game", "1", "With a coach at your elbow"),
    Option("crib", "See the crib", "2", "These rules on one page"),
    Option("lesson:tonight-ready", "Test me", "3", "Table situations, dealt afresh"),
    Option("my-rules", "Set my own rules", "4", "The books', or your table's"),
    Option("lessons:play-well", "Learn to play well", "5", "What to keep, and when to win"),
)


class StartHere(Activity):
    def __init__(self, learner: Learner, answer: str = "") -> None:
        self.learner, self._knows = learner, answer == "known"
        self._chose_rules = False

    def draw(self) -> Scene:
        rules = literal(self.learner.rules.label)
        if self._knows:
            text = say(message("lesson.start.known", rules=rules))
            return MenuScene("Start here", text=text, options=_FOR_A_PLAYER)
        other = Option("my-rules", "My table plays other rules", str(len(_ANSWERS) + 1))
        options = (*_ANSWERS, other._replace(detail="Choose now, or later in Settings"))
        text = say(message("lesson.start.ask", rules=rules))
        return MenuScene("Start here", text=text, options=options)

    def choose(self, option: str) -> None:
        if self._knows and option == "play":
            from tutor.app.play.rule_tips import know_the_basics

            know_the_basics(self.learner, _SCORING)
        self._chose_rules = option == "my-rules"
        self.go(option)

    def resume(self) -> None:
        """Once a lesson has been begun, Home offers to continue it, so go back there."""
        if not (self._knows or self._chose_rules) and lessons.load(self.learner.profile).bookmarks:
            self.leave()
