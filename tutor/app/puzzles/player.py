"""The activity of solving puzzles one after another, and what each puzzle route opens."""

import zlib
from base64 import urlsafe_b64decode
from collections.abc import Iterable
from dataclasses import dataclass, replace

from tutor.app import rule_sets
from tutor.app.activity import AHEAD, JUDGING, Activity
from tutor.app.learner import Learner
from tutor.app.own_puzzles import own_puzzle, own_puzzles
from tutor.app.play.hint_scene import HintDetail
from tutor.app.play.tools import unseen_page
from tutor.app.puzzles.facts import facts_of, in_words
from tutor.app.puzzles.queues import (
    DueThemes,
    GradedPath,
    Mined,
    Practice,
    PuzzleFilter,
    PuzzleQueue,
    puzzle_of_the_day,
)
from tutor.app.puzzles.twins import COMPARE, Twins, twins_from
from tutor.app.scene import Markdown, Option, Panel, Scene
from tutor.app.tasks import HINT, PUZZLE, SKIP, Attempt, TaskActivity, task_scene
from tutor.engine import InputError, message
from tutor.engine.errors import fold, quoted
from tutor.games import DEFAULT_GAME, load_game
from tutor.puzzles.files import PuzzleText, level_of, listings, read_entry, retired
from tutor.puzzles.middle_game import argument
from tutor.puzzles.model import Puzzle
from tutor.puzzles.own_rules import for_rules
from tutor.puzzles.play_tasks import play_task
from tutor.puzzles.puzzle_task import PuzzleTask, background
from tutor.puzzles.rule_tasks import rule_task
from tutor.puzzles.themes import themes
from tutor.store.profiles import Profile
from tutor.tasks.task import Display
from tutor.text import say
from tutor.text.markdown import literal

DEALING = "dealing"
"""The name of the job that mines a puzzle while the learner waits."""

_NEXT, _ANSWER = Option("next", "Next puzzle", "n"), Option("answer", "Show the answer")
_RETRY, _LEAVE = Option("retry", "Try again", "u"), Option("leave", "Back")
_DETAILS, _UNSEEN = Option("details", "Details", "i"), Option("unseen", "Unseen cards", "c")
_SEND = Option("send", "Send", "t")
_SIGNS = {"good": "✓ ", "bad": "✗ "}
_LONGEST_PUZZLE = 10_000
ENOUGH_PUZZLES = 8
"""A theme with fewer than this in the default game is practised in all the games."""


@dataclass(frozen=True, kw_only=True)
class PuzzleScene(Scene):
    kind = "puzzles.player"

    number: int = 0
    """Counts the puzzles since the activity was opened."""
    about: str = ""
    """The game and the difficulty."""
    feedback: Markdown = ""
    basis: Markdown = ""
    """With `feedback`, the two parts of the scene's prompt."""
    detail: HintDetail | None = None
    """The question, and the combinations that it is about. The scene's text has both in words."""
    hinted: bool = False
    """Whether the next help is the answer itself."""


class PuzzleActivity(TaskActivity[PuzzleTask]):
    attempt: Attempt[PuzzleTask] | None = None

    def __init__(self, learner: Learner, queue: PuzzleQueue) -> None:
        self.learner, self.queue = learner, queue
        self._number, self._recorded, self._rating = 0, False, ""
        self._twins: Twins | None = None
        self._notice = PuzzleScene(queue.title)
        self._next()

    @property
    def route(self) -> str:
        if self._twins and self._twins.first:
            return f"puzzle:twin/{self._twins.first.task.puzzle.id}"
        return self.queue.route_of(self.attempt.task.puzzle) if self.attempt else ""

    def draw(self) -> PuzzleScene:
        attempt = self.attempt
        if attempt is None:
            return self._notice
        display, puzzle = _display(attempt), attempt.task.puzzle
        title = self._twins.title if self._twins else self.queue.title
        scene = task_scene(PuzzleScene(title), display)
        about = ["Two games" if puzzle.rival else puzzle.state.rules.name]
        about += [level_of(puzzle.rating)] if puzzle.rating else []
        feedback = _SIGNS.get(attempt.tone, "") + attempt.feedback if attempt.feedback else ""
        basis = self._basis(attempt)
        options, tools = _choices(attempt, scene.options)
        text, facts = _question(attempt), facts_of(puzzle)
        if self._twins:
            options, text = self._twins.options(attempt, options), self._twins.text(attempt, text)
        spoken = [literal(in_words(fact)) for fact in facts if _is_fresh(attempt)]
        return replace(
            scene,
            subtitle=", ".join([f"Number {self._number}", *about]),
            text="\\\n".join(filter(None, [text, *spoken])),
            detail=HintDetail(text, (), facts) if puzzle.playouts else None,
            prompt=f"{feedback}\n\n{basis}".strip(),
            tone=attempt.tone,
            options=options,
            tools=tools,
            panels=_line(attempt),
            checks_cards=not options,
            numbered=display.pick == "none" and display.asks,
            number=self._number,
            about=" · ".join(about),
            feedback=feedback,
            basis=basis,
            hinted=attempt.out_of_clues,
        )

    def _basis(self, attempt: Attempt[PuzzleTask]) -> str:
        """How the answer is known, a link to its lesson by maxim or by theme, and the rating."""
        if self.job and self.job.work.id == JUDGING:
            return "Working it out…"
        if attempt.stage != "done" or (self._twins and self._twins.compared):
            return ""
        if found := attempt.task.puzzle.playouts and argument(attempt.task.puzzle):
            link = say(message("puzzle.basis.maxim", maxim=found.maxim, lesson=found.lesson))
        else:
            known = [themes()[name] for name in attempt.task.themes[:1]]
            link = say(*(message("puzzle.lesson", title=t.title, lesson=t.lesson) for t in known))
        return " ".join(filter(None, [literal(attempt.task.basis), link, self._rating]))

    def choose(self, option: str) -> None:
        if self.attempt and self.attempt.display().takes(option):
            self.advance(lambda attempt: attempt.answer(option))
        elif option == _DETAILS.id and self.attempt:
            self.show_page(_DETAILS.label, literal(self.attempt.task.details))
        elif option == _UNSEEN.id and self.attempt:
            seen = self.attempt.task.view
            self.show_page(_UNSEEN.label, unseen_page(seen, seen.seating.titles(seen.seat)))
        elif option == COMPARE and self._twins and self.attempt:
            self.attempt = self._twins.compare(self.attempt)
        elif option == _NEXT.id and self._twins and self.attempt and not self._twins.first:
            self.go_to_twin(self.attempt)
        elif option in (_NEXT.id, SKIP.id):
            self._next()
        elif option == _SEND.id and self.attempt:
            from tutor.app.sending.send import puzzle_route

            self.go(puzzle_route(self.attempt.task.puzzle))
        elif option == _LEAVE.id:
            self.leave()
        elif option in (HINT.id, _ANSWER.id):
            self.advance(Attempt.hint if option == HINT.id else Attempt.reveal)
        else:
            self.advance(Attempt.retry if option == _RETRY.id else Attempt.next_frame, quick=True)

    def go_to_twin(self, first: Attempt[PuzzleTask]) -> None:
        if self._twins:
            self._twins.first = first
            self._begin(self._twins.second)

    def failed(self, error: InputError) -> None:
        self._show_only(say(message("puzzle.unreadable", cause=str(error))), _NEXT)

    def _show_only(self, text: str, *options: Option) -> None:
        """Clear the table, and show one message."""
        self.attempt = None
        self._notice = PuzzleScene(self.queue.title, text=literal(text), options=options)

    def _next(self) -> None:
        self.job = self._twins = None
        if mine := self.queue.mining_job():
            self._show_only(say(message("puzzle.dealing")))
            self.start(DEALING, mine, self._dealt)
            return
        try:
            puzzle = self.queue.next()
        except InputError as error:
            self.failed(error)
            return
        if puzzle is None:
            self._run_out()
            return
        self._twins = twins_from(puzzle) if self.queue.profile else None
        self._begin(puzzle)

    def _run_out(self) -> None:
        onward = _NEXT._replace(label="A puzzle at my level")
        self._show_only(self.queue.end_message, _LEAVE, onward)
        self.queue = Practice(self.learner.profile, reviews=True)

    def _begin(self, puzzle: Puzzle) -> None:
        self._number, self._recorded, self._rating = self._number + 1, False, ""
        attempt = start_puzzle(puzzle)
        self.prepare(attempt.task, then=self._mine_ahead)
        self.attempted(attempt)

    def _dealt(self, mined: Mined) -> None:
        self.queue.keep(mined)
        self._next()

    def attempted(self, attempt: Attempt[PuzzleTask]) -> None:
        self.attempt = attempt
        if attempt.settled and not self._recorded:
            self._recorded, self._rating = True, self.queue.record(attempt)
        self._mine_ahead()

    def _mine_ahead(self) -> None:
        if self.job is None and (mine := self.queue.mining_job()):
            self.start(AHEAD, mine, self.queue.keep)


def start_puzzle(puzzle: Puzzle) -> Attempt[PuzzleTask]:
    """Quick for every puzzle: nothing is searched until it is needed."""
    return Attempt(play_task(puzzle) if puzzle.is_searched else rule_task(puzzle), PUZZLE)


def _display(attempt: Attempt[PuzzleTask]) -> Display:
    """With a note on why the learner may declare, if no trick on the table shows it."""
    display = attempt.display()
    view = display.view
    if view and view.phase == "declare" and not view.passed and not display.last_trick:
        return display._replace(note="You won the trick")
    return display


def _is_fresh(attempt: Attempt[PuzzleTask]) -> bool:
    return attempt.stage == "asking" and not attempt.task.actions


def _question(attempt: Attempt[PuzzleTask]) -> str:
    frame = attempt.shown_frame
    if frame and frame.trick:
        return literal(frame.caption)
    known = literal(background(attempt.task.puzzle)) if _is_fresh(attempt) else ""
    return "\\\n".join(filter(None, [f"**{literal(attempt.task.prompt)}**", known]))


def _choices(
    attempt: Attempt[PuzzleTask], answers: tuple[Option, ...]
) -> tuple[tuple[Option, ...], tuple[Option, ...]]:
    """The options and the tools."""
    step: tuple[Option, ...] = ()
    if len(attempt.frames) > 1:
        label = "Next trick" if attempt.frames[attempt.frame].trick else "Watch the play"
        last = attempt.frame + 1 == len(attempt.frames)
        step = (Option("step", "From the start" if last else label),)
    more = (_DETAILS,) if attempt.task.details and attempt.feedback else ()
    if attempt.stage == "done":
        return (_NEXT,), (*step, *more, _SEND)
    if attempt.stage == "refuted":
        return (*step, _RETRY, _ANSWER), (HINT, *more, SKIP)
    unseen = (_UNSEEN,) if attempt.task.puzzle.playouts else ()
    return answers, (HINT, *more, *unseen, _ANSWER._replace(label="Answer"), SKIP)


def _line(attempt: Attempt[PuzzleTask]) -> tuple[Panel, ...]:
    captions = [literal(frame.caption) for frame in attempt.frames if frame.trick]
    return (Panel("line", "Line", "\n\n".join(captions)),) if captions else ()


def open_puzzles(learner: Learner, puzzles: Iterable[Puzzle], title: str) -> Activity:
    """Exactly these puzzles, in order. They leave the learner's rating alone."""
    return PuzzleActivity(learner, PuzzleQueue(None, puzzles, title))


def queue_for(profile: Profile, name: str) -> PuzzleQueue:
    """The queue for a menu option, a theme or a game. Raises `InputError` if there is none."""
    if name == "path":
        return GradedPath(profile)
    if name == "due":
        return DueThemes(profile)
    if name == "mine":
        own = PuzzleQueue(profile, own_puzzles(profile), "From your games")
        own.end_message = "No more of your own. Play a deal and review it: blunders become puzzles."
        return own
    daily = puzzle_of_the_day() if name == "daily" else None
    if puzzle := daily and for_rules(daily, rule_sets.own(profile).game.rules):
        return Practice(profile, reviews=True, first=("Puzzle of the day", puzzle))
    if name in ("next", "daily"):
        return Practice(profile, reviews=True)
    if name in themes():
        usual, anywhere = PuzzleFilter(DEFAULT_GAME, theme=name), PuzzleFilter(game="", theme=name)
        if not anywhere.matches():
            return Practice(profile, reviews=True)
        return Practice(profile, usual if len(usual.matches()) >= ENOUGH_PUZZLES else anywhere)
    return Practice(profile, PuzzleFilter(load_game(name).id))


def starting_with(profile: Profile, name: str) -> PuzzleQueue:
    """One puzzle by its id, and then more of the same game.

    One that has no place under the learner's rules is set under those that it names.
    """
    listing, own = listings().get(fold(name)), rule_sets.own(profile).game.rules
    puzzle = (for_rules(listing, own) or listing.load()) if listing else own_puzzle(profile, name)
    if puzzle is None:
        raise InputError(f"There is no puzzle called {quoted(name)}.")
    title = "Puzzles" if listing else "From your games"
    game = listing.game if listing else puzzle.state.rules.id
    return Practice(profile, PuzzleFilter(game), first=(title, puzzle))


def open_practice(learner: Learner, name: str) -> PuzzleActivity:
    return PuzzleActivity(learner, queue_for(learner.profile, name))


def open_puzzle(learner: Learner, name: str) -> PuzzleActivity:
    if fold(name) not in retired():
        return PuzzleActivity(learner, starting_with(learner.profile, name))
    activity = PuzzleActivity(learner, Practice(learner.profile, _like_retired(fold(name))))
    activity.tell(say(message("puzzle.retired")))
    return activity


def _like_retired(name: str) -> PuzzleFilter:
    """The game and theme of a puzzle that has left the bank, or its game if that has none left."""
    game, theme = retired()[name]
    wanted = PuzzleFilter(game, theme=theme)
    return wanted if wanted.matches() else PuzzleFilter(game)


def open_path_at(learner: Learner, name: str) -> PuzzleActivity:
    return PuzzleActivity(learner, GradedPath(learner.profile, name))


def open_second_twin(learner: Learner, first: str) -> PuzzleActivity:
    activity = open_puzzle(learner, first)
    if activity.attempt and fold(first) in listings() and activity.attempt.task.puzzle.twin:
        activity.go_to_twin(activity.attempt.reveal())
    return activity


def open_mined(learner: Learner, packed: str) -> PuzzleActivity:
    """A puzzle that is not in the bank. Its whole text is in the route."""
    try:
        text = zlib.decompressobj().decompress(urlsafe_b64decode(packed), _LONGEST_PUZZLE).decode()
    except (ValueError, zlib.error):
        raise InputError("The puzzle in this link is damaged.") from None
    puzzle, _ = read_entry(PuzzleText(text, "this link"))
    wanted = PuzzleFilter(puzzle.state.rules.id)
    practice = Practice(learner.profile, wanted, first=("Puzzles", puzzle))
    practice.mined[puzzle.id] = text
    return PuzzleActivity(learner, practice)
