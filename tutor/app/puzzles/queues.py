"""Queues of puzzles. Each decides which puzzle comes next, and records the results.

A puzzle is an unseen one from the bank, or else one newly mined from self-play.
"""

import hashlib
import random
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import date
from typing import NamedTuple, TypeAlias

from tutor.app import rule_sets
from tutor.app.puzzles.variety import Variety, least_familiar, variety_of
from tutor.app.tasks import Attempt
from tutor.coach.explain.best_lines import is_big
from tutor.engine import InputError, Rules, ask, message
from tutor.engine.cards import suit_of
from tutor.engine.errors import quoted
from tutor.games import DEFAULT_GAME, load_game
from tutor.puzzles.files import Listing, PuzzleText, graded_path, level_of, list_entry, listings
from tutor.puzzles.model import Puzzle
from tutor.puzzles.own_rules import for_rules, has_place
from tutor.puzzles.puzzle_task import PuzzleTask
from tutor.puzzles.themes import KINDS, themes
from tutor.store import attempts, marks, schedule
from tutor.store.attempts import OVERALL, Result
from tutor.store.profiles import Profile
from tutor.text import say
from tutor.work import OnProgress, ignore_progress

SPREAD = 120
"""How far from the learner's rating a puzzle typically falls."""
SAME_THEME = 250
"""The penalty, in rating points, for each of the last puzzles that had the same theme."""
LAST_THEMES = 8
KINDS_IN_TURN = ("declare", "play", "declare", "play", "play")
NEWCOMER = 8
"""Until so many have been tried, every puzzle is a yes or no, or an ending."""
PROVED_TURN = 4
"""Of every ten, this one is a proved puzzle of play. The middle game would crowd them out."""
SHORT_ENDING = 4
"""The most cards in an ending of Next puzzle. One sentence cannot explain a longer one."""
MOST_DEALS = 120
"""How many deals are searched for a new puzzle before an old one is repeated."""
REMEMBERED = 200
"""How many attempts back a learner may remember a puzzle."""
WEAK_SPOTS = 3
TRAPS = "traps"


class PuzzleFilter(NamedTuple):
    """What to practise. An empty field means any."""

    game: str = DEFAULT_GAME
    kind: str = ""
    theme: str = ""
    level: str = ""

    def fits(self, listing: Listing) -> bool:
        return (
            self.game in ("", listing.game)
            and self.kind in ("", listing.kind)
            and self.theme in ("", *listing.themes)
            and (not self.level or self.level == level_of(listing.rating))
        )

    def matches(self) -> list[Listing]:
        return [listing for listing in listings().values() if self.fits(listing)]

    @property
    def title(self) -> str:
        if self.theme:
            return themes()[self.theme].title
        return next((title for kind, title in KINDS.items() if kind == self.kind), "Puzzles")


def nearest_first(
    pool: list[Listing], rating: float, recent: list[str], rng: random.Random
) -> list[Listing]:
    """By distance from the rating, with a penalty for the `recent` themes."""
    aim = rng.gauss(rating, SPREAD)

    def distance(each: Listing) -> float:
        repeats = sum(theme in each.themes[:1] for theme in recent)
        return abs(each.rating - aim) + SAME_THEME * repeats + rng.random() * 60

    return sorted(pool, key=distance)


def weak_spot(profile: Profile, met: Collection[str], rng: random.Random) -> PuzzleFilter | None:
    """One of the ideas that lose most in the learner's games, drawn in proportion to its cost.

    An idea with no puzzle left to meet is passed over.
    """
    lost = marks.by_idea(marks.unaided(profile)[-marks.RECENT :])
    unmet = (each for each in PuzzleFilter().matches() if each.id not in met) if lost else ()
    stocked = {theme for each in unmet for theme in each.themes}
    worst = [idea for idea in lost if idea in stocked][:WEAK_SPOTS]
    weights = [lost[idea] for idea in worst]
    return PuzzleFilter(theme=rng.choices(worst, weights)[0]) if worst else None


def mine_one(
    wanted: PuzzleFilter,
    met: Collection[str],
    seed: int,
    on_progress: OnProgress = ignore_progress,
    own: Rules | None = None,
) -> Listing | None:
    """A newly mined puzzle, held to the same tests as the bank. None if none turns up soon.

    Bezique is played by the learner's `own` rules, if they are given.
    """
    from tutor.puzzles.mining.candidates import sources_for
    from tutor.puzzles.mining.miner import mine

    def deals() -> Iterator[int]:
        for deal in range(MOST_DEALS):
            on_progress(deal / MOST_DEALS)
            yield deal

    examples = wanted.matches()
    game = wanted.game or (random.Random(seed).choice(examples).game if examples else DEFAULT_GAME)
    if not (sources := sources_for(wanted.kind, wanted.theme)):
        return None
    rules = own if own and game == DEFAULT_GAME else load_game(game).rules
    shuffled = random.Random(seed).sample(sources, len(sources))
    finds = mine(rules, seed, shuffled, deals(), lambda _, idea: wanted.theme in ("", *idea.themes))
    for find in finds:
        listing = list_entry(PuzzleText(find.text()))
        if listing and wanted._replace(game=rules.id).fits(listing) and listing.id not in met:
            return listing
    return None


Mined: TypeAlias = tuple[PuzzleFilter, Listing | None]
"""A filter, and the new puzzle that was mined for it, if one was found."""


class PuzzleQueue:
    """These puzzles, in order. Without a profile nothing is kept, as for a teacher's file."""

    end_message = "That was the last of these puzzles."

    def __init__(self, profile: Profile | None, puzzles: Iterable[Puzzle], title: str) -> None:
        self.profile, self.title = profile, title
        self.rules = (rule_sets.own(profile).game if profile else load_game()).rules
        """The learner's own."""
        self._puzzles = iter(puzzles)
        self._in_reserve: dict[PuzzleFilter, Listing | None] = {}

    def mining_job(self) -> Callable[[OnProgress], Mined] | None:
        """The slow work that `next` would need, if any. It may run anywhere; `keep` its result."""
        return None

    def keep(self, mined: Mined) -> None:
        self._in_reserve[mined[0]] = mined[1]

    def next(self) -> Puzzle | None:
        return next(self._puzzles, None)

    def route_of(self, puzzle: Puzzle) -> str:
        """The route that reopens a puzzle of this queue. A teacher's file has none."""
        return f"puzzle:{puzzle.id}" if self.profile else ""

    def record(self, attempt: Attempt[PuzzleTask]) -> str:
        """Keep a settled attempt. Returns a few words on the rating, if it has moved."""
        if self.profile is None:
            return ""
        puzzle = attempt.task.puzzle
        game = DEFAULT_GAME if puzzle.state.rules == self.rules else puzzle.state.rules.id
        known = attempt.task.themes
        result = Result(
            puzzle.id, game, puzzle.kind, known, puzzle.rating, not attempt.missed, attempt.hints
        )
        with self.profile.transaction():
            before, after = map(round, attempts.record(self.profile, result))
            schedule.note(self.profile, result)
        code = "puzzle.rating_after_hint" if result.solved and result.hints else "puzzle.rating"
        moved = message(code, rating=after, change=after - before)
        return say(moved) if after != before else ""


class GradedPath(PuzzleQueue):
    """The puzzles of the path that have not been solved, or once all are, the whole of it again."""

    end_message = (
        "That is the end of the path. Any puzzle that you missed waits for your next visit."
    )

    def __init__(self, profile: Profile, first: str = "") -> None:
        """With `first`, it begins at that puzzle, solved or not."""
        super().__init__(profile, (), "The graded path")
        solved = attempts.tried(profile)
        steps = [(stage.title, name) for stage in graded_path() for name in stage.puzzles]
        numbered = [
            (f"Path {i} of {len(steps)}: {title}", name) for i, (title, name) in enumerate(steps, 1)
        ]
        start = next((at for at, (_, name) in enumerate(steps) if name == first), 0)
        left = [step for step in numbered[start:] if step[1] == first or not solved.get(step[1])]
        self._steps = iter(left or numbered)

    def route_of(self, puzzle: Puzzle) -> str:
        return f"puzzles:path/{puzzle.id}"

    def next(self) -> Puzzle | None:
        self.title, name = next(self._steps, (self.title, ""))
        if name and name not in listings():
            raise InputError(f"There is no puzzle called {quoted(name)}.")
        return (for_rules(listings()[name], self.rules) or self.next()) if name else None


class Practice(PuzzleQueue):
    """Puzzles that fit a filter and the learner's rating, without end.

    With `reviews` it is Next puzzle: the two kinds take turns, every other puzzle is from a theme
    that is due, and every other is on an idea that loses points in the learner's games. `first` is
    served before any.
    """

    end_message = "There is no puzzle of that sort."

    def __init__(
        self,
        profile: Profile,
        wanted: PuzzleFilter | None = None,
        *,
        reviews: bool = False,
        first: tuple[str, Puzzle] | None = None,
        seed: int | None = None,
    ) -> None:
        self.wanted = wanted or PuzzleFilter()
        super().__init__(profile, (), self.wanted.title)
        self._profile, self._reviews, self._first = profile, reviews, first
        self._seen = set(attempts.tried(profile))
        self._served: list[str] = []
        self.mined: dict[str, str] = {}
        """The text of each puzzle served that is not in the bank, by id."""
        self._recent: list[tuple[str, Variety]] = []
        """The theme and the variety of each puzzle chosen."""
        self._rng = random.Random(seed)
        self._weak = weak_spot(profile, self._seen, self._rng) if reviews else None

    def route_of(self, puzzle: Puzzle) -> str:
        if text := self.mined.get(puzzle.id):
            return f"puzzle:new/{urlsafe_b64encode(zlib.compress(text.encode())).decode()}"
        return super().route_of(puzzle)

    def _next_filter(self) -> PuzzleFilter | None:
        due = self._due() if self._reviews and len(self._served) % 2 == 0 else []
        return due[0] if due else self._weak or self._usual()

    def _usual(self) -> PuzzleFilter:
        if not self._reviews:
            return self.wanted
        kind = KINDS_IN_TURN[len(self._seen) % len(KINDS_IN_TURN)]
        return self.wanted._replace(kind=kind, theme=TRAPS if kind == "declare" else "")

    def _due(self) -> list[PuzzleFilter]:
        filters = []
        stocked = {(each.game, theme) for each in listings().values() for theme in each.themes}
        for game, theme in schedule.due(self._profile):
            if (game, theme) in stocked:
                filters.append(PuzzleFilter(game, theme=theme))
            else:  # It came from the learner's own puzzle or a retired one, and none is like it.
                schedule.forget(self._profile, game, theme)
        return filters

    def _unseen(self, wanted: PuzzleFilter) -> list[Listing]:
        """Empty if the learner's rules leave out all that there are."""
        unseen = [listing for listing in wanted.matches() if listing.id not in self._seen]
        return unseen if any(self._for_my_rules(unseen)) else []

    def _for_my_rules(self, listed: Iterable[Listing]) -> Iterator[Listing]:
        return (each for each in listed if has_place(each, self.rules))

    def mining_job(self) -> Callable[[OnProgress], Mined] | None:
        wanted = self._next_filter()
        if self._first or not wanted or wanted in self._in_reserve or self._unseen(wanted):
            return None
        seen, seed = frozenset(self._seen), self._rng.randrange(2, 10**9)
        return lambda on_progress: (wanted, mine_one(wanted, seen, seed, on_progress, self.rules))

    def next(self) -> Puzzle | None:
        if self._first:
            (self.title, puzzle), self._first = self._first, None
        else:
            if mine := self.mining_job():
                self.keep(mine(ignore_progress))
            wanted = self._next_filter()
            listing = wanted and self._choose(wanted)
            if not wanted or not listing:
                return None
            self.title = self.wanted.title if wanted == self._usual() else "Review"
            if wanted is self._weak:
                self.title = "Where you lose most"
            mined = listing.id in self.mined
            puzzle = (None if mined else for_rules(listing, self.rules)) or listing.load()
            self._recent.append(("".join(listing.themes[:1]), variety_of(listing)))
        self._seen.update(filter(None, (puzzle.id, puzzle.twin)))
        self._served.append(puzzle.id)
        # Due themes take the even turns. Weak spots take the odd ones, or the even if none is due.
        turn = self._reviews and len(self._served) % 2 == (1 if self._due() else 0)
        self._weak = weak_spot(self._profile, self._seen, self._rng) if turn else None
        return puzzle

    def _choose(self, wanted: PuzzleFilter) -> Listing | None:
        pool = self._unseen(wanted)
        if not pool and (mined := self._in_reserve.pop(wanted, None)):
            self.mined[mined.id] = mined.entry.text
            return mined
        if not pool:
            pool = self._longest_ago(wanted)
        single = _without_twins(pool)
        pool = single if any(self._for_my_rules(single)) else pool
        rating = attempts.standings(self._profile)[OVERALL].rating
        themes_met = [theme for theme, _ in self._recent[-LAST_THEMES:]]
        near = nearest_first(pool, rating, themes_met, self._rng)
        suited = self._for_my_rules(near)
        if self._reviews and wanted == self._usual():
            suited = filter(self._suits, suited)
        varieties = [variety for _, variety in self._recent]
        chosen = least_familiar(suited, varieties)
        return chosen or least_familiar(self._for_my_rules(near), varieties)

    def _longest_ago(self, wanted: PuzzleFilter) -> list[Listing]:
        """When all have been seen: those that have had longest to be forgotten."""
        tried = (each.puzzle for each in attempts.latest(self._profile, wanted.game, REMEMBERED))
        last_met = {name: turn for turn, name in enumerate([*tried, *self._served], start=1)}
        usable = list(self._for_my_rules(wanted.matches()))
        matches = _without_twins(usable) or usable
        oldest = min((last_met.get(each.id, 0) for each in matches), default=0)
        return [each for each in matches if last_met.get(each.id, 0) == oldest]

    def _suits(self, listing: Listing) -> bool:
        """Next puzzle leaves drills and long endings to other queues, and starts gently."""
        on_the_path = any(listing.id in stage.puzzles for stage in graded_path())
        if on_the_path or listing.themes[0] in ("legal-cards", "scores", "four-tens"):
            return False
        if 'proof = "exact"' in listing.entry.text:
            ending = listing.load()
            cards = [ask(ending.state, written).cards[0] for written in ending.answer]
            one_idea = len({(suit_of(card), is_big(card)) for card in cards}) == 1
            return len(ending.seen.hand) <= SHORT_ENDING and one_idea
        if listing.kind == "play" and len(self._seen) % 10 == PROVED_TURN:
            return len(self._seen) >= NEWCOMER and 'proof = "coach"' not in listing.entry.text
        return len(self._seen) >= NEWCOMER or 'question = "may"' in listing.entry.text


class DueThemes(Practice):
    """Only the themes that are due, until none is."""

    end_message = "Nothing more is due. A theme comes back some time after you miss it."

    def _next_filter(self) -> PuzzleFilter | None:
        due = self._due()
        different = [each for each in due if each.theme not in dict(self._recent[-1:])]
        return next(iter(different or due), None)


def _without_twins(pool: Iterable[Listing]) -> list[Listing]:
    return [each for each in pool if "twins" not in each.themes]


def puzzle_of_the_day(day: date | None = None) -> Listing | None:
    """The same for everyone. The bank's single Bezique puzzles above the easy level take turns."""
    single = _without_twins(PuzzleFilter(DEFAULT_GAME).matches())
    pool = [each for each in single if level_of(each.rating) != "easy"]
    pool.sort(key=lambda each: hashlib.sha256(each.id.encode()).digest())
    return pool[(day or date.today()).toordinal() % len(pool)] if pool else None
