"""A sitting of practice: which puzzle comes next, and what each result changes."""

import hashlib
import random
from collections.abc import Iterable
from datetime import date

from tutor.activities.puzzles.attempt import Attempt
from tutor.activities.puzzles.solving import themes_of
from tutor.activities.puzzles.supply import Wish, fresh, nearest
from tutor.exercises.puzzles.bank import LEVELS, Listing, graded_path, listings
from tutor.exercises.puzzles.model import Puzzle
from tutor.games import DEFAULT_GAME
from tutor.progress import attempts, schedule
from tutor.progress.attempts import OVERALL, Result
from tutor.progress.profiles import Profile
from tutor.work import Watch, unwatched


class Sitting:
    """These puzzles, in order. Without a profile nothing is kept, as for a teacher's file."""

    farewell = "That was the last of these puzzles."

    def __init__(self, profile: Profile | None, puzzles: Iterable[Puzzle], title: str) -> None:
        self.profile, self.title = profile, title
        self._puzzles = iter(puzzles)

    @property
    def ready(self) -> bool:
        """Whether `next` will be quick."""
        return True

    def stock_up(self, watch: Watch = unwatched) -> None:
        """Do any slow work that `next` would need."""

    def next(self, watch: Watch = unwatched) -> Puzzle | None:
        return next(self._puzzles, None)

    def record(self, attempt: Attempt) -> str:
        """Keep a settled attempt. Returns a few words on the rating, if it has moved."""
        if self.profile is None:
            return ""
        puzzle = attempt.puzzle
        game, known = puzzle.state.rules.id, themes_of(puzzle)
        result = Result(
            puzzle.id, game, puzzle.kind, known, puzzle.rating, not attempt.missed, attempt.hints
        )
        with self.profile.transaction():
            before, after = map(round, attempts.record(self.profile, result))
            schedule.note(self.profile, result)
        return f"Your rating: {after} ({after - before:+})" if after != before else ""


class GradedPath(Sitting):
    """The puzzles of the path that have not been solved, or once all are, the whole of it again."""

    farewell = "That is the end of the path. Any puzzle that you missed waits for your next visit."

    def __init__(self, profile: Profile) -> None:
        super().__init__(profile, (), "The graded path")
        solved = attempts.tried(profile)
        steps = [(stage.title, name) for stage in graded_path() for name in stage.puzzles]
        numbered = [
            (f"Path {i} of {len(steps)}: {title}", name) for i, (title, name) in enumerate(steps, 1)
        ]
        self._steps = iter([step for step in numbered if not solved.get(step[1])] or numbered)

    def next(self, watch: Watch = unwatched) -> Puzzle | None:
        self.title, name = next(self._steps, (self.title, ""))
        return listings()[name].load() if name else None


class Practice(Sitting):
    """Puzzles that fit a wish and the learner's rating, without end.

    With `reviews`, every other puzzle is from a theme that is due. `first` is served before any.
    """

    farewell = "There is no puzzle of that sort."

    def __init__(
        self,
        profile: Profile,
        wish: Wish | None = None,
        *,
        reviews: bool = False,
        first: tuple[str, Puzzle] | None = None,
        seed: int | None = None,
    ) -> None:
        self.wish = wish or Wish()
        super().__init__(profile, (), self.wish.title)
        self._learner, self._reviews, self._first = profile, reviews, first
        self._met = set(attempts.tried(profile))
        self._in_bank = {(each.game, name) for each in listings().values() for name in each.themes}
        self._served: list[str] = []
        self._last_theme = ""
        self._spares: dict[Wish, Listing | None] = {}
        self._rng = random.Random(seed)

    def _wanted(self) -> Wish | None:
        due = self._due() if self._reviews and len(self._served) % 2 == 0 else []
        return due[0] if due else self.wish

    def _due(self) -> list[Wish]:
        wishes = []
        for game, theme in schedule.due(self._learner):
            if (game, theme) in self._in_bank:
                wishes.append(Wish(game, theme=theme))
            else:  # it came from a puzzle of the learner's own, and the bank has none like it
                schedule.forget(self._learner, game, theme)
        return wishes

    def _unmet(self, wish: Wish) -> list[Listing]:
        return [listing for listing in wish.matches() if listing.id not in self._met]

    @property
    def ready(self) -> bool:
        wish = self._wanted()
        return bool(self._first) or not wish or wish in self._spares or bool(self._unmet(wish))

    def stock_up(self, watch: Watch = unwatched) -> None:
        if not self.ready and (wish := self._wanted()):
            self._spares[wish] = fresh(wish, self._met, self._rng.randrange(2, 10**9), watch)

    def next(self, watch: Watch = unwatched) -> Puzzle | None:
        if self._first:
            (self.title, puzzle), self._first = self._first, None
        else:
            self.stock_up(watch)
            wish = self._wanted()
            listing = wish and self._choose(wish)
            if not wish or not listing:
                return None
            self.title = self.wish.title if wish == self.wish else "Review"
            puzzle = listing.load()
        self._met.add(puzzle.id)
        self._served.append(puzzle.id)
        self._last_theme = "".join(puzzle.themes[:1])
        return puzzle

    def _choose(self, wish: Wish) -> Listing | None:
        pool = self._unmet(wish)
        if not pool and (spare := self._spares.pop(wish, None)):
            return spare
        if not pool:
            pool = [
                each for each in wish.matches() if each.id not in self._served
            ] or wish.matches()
        rating = attempts.standings(self._learner)[OVERALL].rating
        return nearest(pool, rating, self._last_theme, self._rng) if pool else None


class Review(Practice):
    """Only the themes that are due, until none is."""

    farewell = "Nothing more is due. A theme comes back some time after you miss it."

    def _wanted(self) -> Wish | None:
        due = self._due()
        return next(
            (wish for wish in due if wish.theme != self._last_theme), due[0] if due else None
        )


def puzzle_of_the_day(day: date | None = None) -> Listing | None:
    """The same for everyone. The bank's Bezique puzzles above the easy level take turns."""
    pool = [each for each in Wish(DEFAULT_GAME).matches() if each.rating not in LEVELS["easy"]]
    pool.sort(key=lambda each: hashlib.sha256(each.id.encode()).digest())
    return pool[(day or date.today()).toordinal() % len(pool)] if pool else None
