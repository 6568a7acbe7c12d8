"""Where the learner is in a round."""

from tutor.app.today.plan import parts_of
from tutor.engine import message
from tutor.lessons.outline import outlines
from tutor.lessons.skills import skills
from tutor.store import rounds
from tutor.store.profiles import Profile
from tutor.store.rounds import Round
from tutor.text import say
from tutor.text.markdown import literal

ROUTE = "today"


class Place:
    """The part of a round that has just been opened. It saves how far the learner gets."""

    def __init__(self, profile: Profile, round_: Round) -> None:
        self._profile, self.round, self.skill = profile, round_, skills()[round_.skill]
        self.item, start, self._end = next(p for p in parts_of(round_) if p.end > round_.done)
        self.size, self.left = self._end - start, self._end - round_.done
        """How many items the part has, and how many were left when it was opened."""
        self.seed = round(round_.started) + round_.done
        """So that a part which is left and opened again has the same cards."""
        self.title = say(message(f"today.title.{self.item}", title=self.skill.title))

    @property
    def maxim(self) -> str:
        """The idea in a sentence or two of Markdown."""
        return literal(outlines()[self.skill.id].summary)

    def reach(self, items: int) -> None:
        """So many have been done since it was opened."""
        done = min(self.round.done + items, self._end)
        rounds.save(self._profile, self.round._replace(done=done))

    def finish(self) -> None:
        self.reach(self.left)
