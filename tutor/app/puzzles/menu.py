"""The Puzzles menu, and its pages: choosing puzzles, and the learner's strengths by theme."""

from typing import NamedTuple

from tutor.app import counting, rule_sets
from tutor.app.activity import AHEAD, Activity
from tutor.app.learner import Learner
from tutor.app.puzzles.player import PuzzleActivity
from tutor.app.puzzles.queues import Practice, PuzzleFilter, puzzle_of_the_day
from tutor.app.review import trend
from tutor.app.scene import Field, Option, Scene
from tutor.app.set_deals import listing
from tutor.games import load_game
from tutor.lessons.outline import outlines
from tutor.puzzles.files import LEVELS, Listing, graded_path, listings
from tutor.puzzles.themes import KINDS, Theme, themes
from tutor.store import attempts, schedule
from tutor.store.attempts import OVERALL, Standing
from tutor.store.profiles import Profile
from tutor.text.markdown import literal

_ANY = Option("", "Any")
_PAGES = (
    Option("choose", "Choose your own", detail="By game, kind, theme or difficulty"),
    Option("strengths", "Strengths", detail="And weak spots, each with its lesson"),
)
STRONG, WEAK = 0.75, 0.6
"""The shares solved from which a theme is a strength, and below which it is a weak spot."""
ENOUGH_TRIES = 3


class PracticeScene(Scene):
    kind = "puzzles.menu"


class PracticeMenu(Activity):
    def __init__(self, learner: Learner) -> None:
        self.learner, self._daily = learner, ""
        # This indexes the bank, which the menu need not wait for.
        self.start(AHEAD, lambda _: puzzle_of_the_day(), self._found)

    def _found(self, daily: Listing | None) -> None:
        self._daily = daily.id if daily else ""

    def draw(self) -> Scene:
        return PracticeScene(
            "Puzzles",
            text="Two kinds of puzzle: **can you declare?** and **what should you play?** Each "
            "answer comes with its reason, and so does each wrong card.",
            prompt=literal(headline(self.learner.profile)),
            options=(*_queues(self.learner.profile, self._daily), *_PAGES, *self._other_practice()),
        )

    def _other_practice(self) -> tuple[Option, ...]:
        """The id of each is its route."""
        profile = self.learner.profile
        return (
            Option("puzzles:twins", "Twins", "t", "One thing changes, and so does the answer"),
            Option("set-deals", "Set deals", "s", listing.in_brief(profile)),
            Option("counting", "Counting", "c", counting.in_brief(profile)),
            Option("review:trend", "How you play", "y", trend.in_brief(profile)),
        )

    def choose(self, option: str) -> None:
        elsewhere = any(option == each.id for each in self._other_practice())
        self.go(option if elsewhere else f"puzzles:{option}")


def _queues(profile: Profile, daily: str) -> list[Option]:
    """Each id is a name that `player.queue_for` takes."""
    tried, own = attempts.tried(profile), attempts.kept_puzzles(profile)
    path = [name for stage in graded_path() for name in stage.puzzles]
    due = schedule.due_count(profile)
    waiting = sum(not tried.get(name) for name in own)
    done = sum(tried.get(name, False) for name in path)
    walked = f"From easy to hard: {done} of {len(path)} solved"
    today = "Solved" if tried.get(daily) else "The same one for everyone"
    review = f"Themes due: {due}" if due else "Missed themes come back here; none is due"
    mine = f"To solve: {waiting} of {len(own)}" if own else "Your blunders, once a deal is reviewed"
    return [
        Option("next", "Next puzzle", detail="Bezique, at about your level"),
        Option("path", "The graded path", detail=walked),
        Option("daily", "Puzzle of the day", detail=today),
        Option("due", "Review", detail=review),
        Option("mine", "From your games", detail=mine),
    ]


class ChoosePuzzlesScene(Scene):
    kind = "puzzles.choose"


class ChoosePuzzles(Activity):
    """Each field offers only what the fields above it leave."""

    fields_in_address = PuzzleFilter._fields

    def __init__(self, learner: Learner) -> None:
        self.learner, self.wanted = learner, PuzzleFilter()
        stocked = {each.game for each in listings().values()}
        self._games = [game.option for game in rule_sets.games() if game.key in stocked]

    def draw(self) -> Scene:
        wanted = self.wanted
        kinds = (Option("", "Both"), *(Option(*kind) for kind in KINDS.items()))
        caution = load_game(wanted.game).caution if wanted.game else ""
        return ChoosePuzzlesScene(
            "Choose puzzles",
            prompt=f"Puzzles in the bank: {len(wanted.matches())}.\n\n{literal(caution)}".strip(),
            fields=(
                Field(
                    "game", "Game", wanted.game, (*self._games, _ANY._replace(group="All of them"))
                ),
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


class ThemeReport(NamedTuple):
    """How the learner does on one theme."""

    theme: Theme
    standing: Standing

    @property
    def share(self) -> float:
        """The share solved, drawn towards a half while there are few attempts."""
        return (self.standing.solved + 1) / (self.standing.tried + 2)

    @property
    def verdict(self) -> str:
        tried, solved = self.standing.tried, self.standing.solved
        if solved < WEAK * tried:
            return "Weak spots"
        if tried >= ENOUGH_TRIES and solved >= STRONG * tried:
            return "Strengths"
        return "Coming along" if tried else "Not tried yet"


VERDICTS = ("Weak spots", "Strengths", "Coming along", "Not tried yet")


def headline(profile: Profile) -> str:
    overall = attempts.standings(profile)[OVERALL]
    if not overall.tried:
        return f"Your rating starts at {overall.rating:.0f}, and moves with each new puzzle."
    return f"Your rating is {overall.rating:.0f}. Solved: {overall.solved} of {overall.tried}."


def reports(profile: Profile) -> dict[str, list[ThemeReport]]:
    """The themes under each verdict that has any: the weakest first, but strengths best first."""
    standings = attempts.standings(profile)
    known = {name for each in listings().values() for name in each.themes} | standings.keys()
    found = [
        ThemeReport(theme, standings.get(name, Standing()))
        for name, theme in themes().items()
        if name in known
    ]
    found.sort(key=lambda report: -report.share if report.verdict == "Strengths" else report.share)
    groups = {verdict: [each for each in found if each.verdict == verdict] for verdict in VERDICTS}
    return {verdict: group for verdict, group in groups.items() if group}


class StrengthsScene(Scene):
    kind = "puzzles.strengths"


class Strengths(Activity):
    def __init__(self, learner: Learner) -> None:
        self.learner = learner

    def draw(self) -> Scene:
        opening, groups = literal(headline(self.learner.profile)), reports(self.learner.profile)
        parts = (f"## {title}\n\n{_table(group)}" for title, group in groups.items())
        text = "\n\n".join([opening, *parts])
        return StrengthsScene(
            "Strengths and weak spots", text=text, options=(Option("leave", "Back"),)
        )

    def choose(self, option: str) -> None:
        self.leave()


def _table(group: list[ThemeReport]) -> str:
    if not group[0].standing.tried:
        links = [f"[{theme.title}](puzzles:{theme.id})" for theme, _ in group]
        pairs = [" | ".join(links[at : at + 2]) for at in range(0, len(links), 2)]
        return "\n".join(["| | |", "|---|---|", *(f"| {pair} |" for pair in pairs)])
    rows = ["| Practise | Solved | Lesson |", "|---|---|---|"]
    for theme, standing in group:
        solved = f"{standing.solved} of {standing.tried}"
        lesson = f"[{literal(outlines()[theme.lesson].title)}](lesson:{theme.lesson})"
        rows.append(f"| [{theme.title}](puzzles:{theme.id}) | {solved} | {lesson} |")
    return "\n".join(rows)
