"""Choosing puzzles by game, kind, theme and difficulty."""

from tutor.app import rule_sets
from tutor.app.activity import Activity
from tutor.app.learner import Learner
from tutor.app.puzzles.player import PuzzleActivity
from tutor.app.puzzles.queues import Practice, PuzzleFilter
from tutor.app.scene import Field, Option, Scene
from tutor.games import load_game
from tutor.puzzles.files import LEVELS, listings
from tutor.puzzles.themes import KINDS, themes
from tutor.text.markdown import literal

_ANY = Option("", "Any")


class ChoosePuzzlesScene(Scene):
    kind = "puzzles.choose"


class ChoosePuzzles(Activity):
    """Each field offers only what the fields above it leave."""

    fields_in_address = PuzzleFilter._fields

    def __init__(self, learner: Learner) -> None:
        self.learner, self.wanted = learner, PuzzleFilter()
        stocked = {each.game for each in listings().values()}
        games = (game.option for game in rule_sets.games() if game.key in stocked)
        self._games = (*games, _ANY._replace(group="All of them"))

    def draw(self) -> Scene:
        wanted = self.wanted
        kinds = (Option("", "Both"), *(Option(*kind) for kind in KINDS.items()))
        caution = load_game(wanted.game).caution if wanted.game else ""
        return ChoosePuzzlesScene(
            "Choose puzzles",
            prompt=f"Puzzles in the bank: {len(wanted.matches())}.\n\n{literal(caution)}".strip(),
            fields=(
                Field("game", "Game", wanted.game, self._games),
                Field("kind", "Kind", wanted.kind, kinds),
                Field("theme", "Theme", wanted.theme, self._themes()),
                Field("level", "Difficulty", wanted.level, self._levels()),
            ),
            options=(Option("start", "Start"),),
        )

    def _themes(self) -> tuple[Option, ...]:
        listed = PuzzleFilter(self.wanted.game, self.wanted.kind).matches()
        held = {name for each in listed for name in each.themes}
        return (_ANY, *(Option(name, t.title) for name, t in themes().items() if name in held))

    def _levels(self) -> tuple[Option, ...]:
        held = (name for name in LEVELS if self.wanted._replace(level=name).matches())
        return (Option("", "Follow my rating"), *(Option(name, name.title()) for name in held))

    def fill(self, field: str, value: str) -> None:
        self.wanted = self.wanted._replace(**{field: value})
        if all(option.id != self.wanted.theme for option in self._themes()):
            self.wanted = self.wanted._replace(theme="")
        if all(option.id != self.wanted.level for option in self._levels()):
            self.wanted = self.wanted._replace(level="")

    def choose(self, option: str) -> None:
        self.open(PuzzleActivity(self.learner, Practice(self.learner.profile, self.wanted)))
