"""What every task has: something to show, and a judgement on each answer."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple, TypeAlias

from tutor.engine import Event, View
from tutor.engine.cards import Cards, Suit, face_of

Answer: TypeAlias = Cards | str
"""The cards picked, or the label of the option chosen."""

Result: TypeAlias = Literal["right", "wrong", "onward", "unclear"]
"""`onward` is a good move that does not yet end the task. `unclear` is not held against anyone."""


class Scene(NamedTuple):
    """What the learner sees: a whole table, or else up to two bare rows of cards."""

    view: View | None = None
    trick_events: tuple[Event, ...] = ()
    """The events of the last finished trick, which the table keeps in sight."""
    shown: Cards = ()
    """A row that is only looked at, above `cards`."""
    shown_labels: tuple[str, ...] = ()
    cards: Cards = ()
    labels: tuple[str, ...] = ()
    trump: Suit | None = None
    marked: Cards = ()
    pick: Literal["none", "one", "many", "either", "order"] = "none"
    """How cards are picked from the viewer's hand, or from `cards`."""
    options: tuple[str, ...] = ()

    @property
    def hand(self) -> Cards:
        return self.view.hand if self.view else self.cards


class Outcome(NamedTuple):
    result: Result
    text: str
    """Why, in Markdown."""
    task: "Task"
    """The task as it now stands. A wrong answer leaves it as it was."""
    rules: frozenset[str] = frozenset()
    """The keys of the rules that the engine used to judge."""


def remark_key(answer: Answer) -> Answer:
    """An answer as an author names it, where order and copies do not matter."""
    return answer if isinstance(answer, str) else tuple(sorted(map(face_of, answer)))


@dataclass(frozen=True, kw_only=True)
class Task:
    """A step's task at one moment. This base is the one that only shows something."""

    graded: ClassVar[bool] = False
    """Whether an answer can be wrong."""

    backdrop: Scene = field(default_factory=Scene)
    hint: str = ""
    remarks: Mapping[Answer, str] = field(default_factory=dict)
    """The author's own reasons against some wrong answers."""

    def scene(self) -> Scene:
        return self.backdrop

    def answers(self) -> list[Answer]:
        """The answers worth trying now, right and wrong. None if nothing is asked."""
        scene = self.scene()
        singles = [(card,) for card in scene.hand] if scene.pick in ("one", "either") else []
        return [*singles, *scene.options]

    def judge(self, answer: Answer) -> Outcome:
        raise NotImplementedError

    def solution(self) -> Answer | None:
        """A good answer now, if there is one."""
        good = ("right", "onward")
        return next((each for each in self.answers() if self.judge(each).result in good), None)

    def usual_hint(self) -> str:
        """The hint to give when the author wrote none."""
        return ""

    def wrong(self, answer: Answer, reason: str, rules: Iterable[str] = ()) -> Outcome:
        text = self.remarks.get(remark_key(answer), reason)
        return Outcome("wrong", text, self, frozenset(rules))
