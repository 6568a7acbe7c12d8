"""What the learner can do in a puzzle. Each step returns a new attempt.

Where `is_searched`, a step may take a second, and a screen should take it in a thread.
"""

from dataclasses import replace

from tutor.activities.puzzles import playing, ruling
from tutor.activities.puzzles.attempt import Attempt, Reply
from tutor.exercises.puzzles.answers import is_searched
from tutor.exercises.puzzles.ideas import idea_of
from tutor.exercises.puzzles.model import Puzzle
from tutor.exercises.puzzles.themes import themes

HINTS = 2
"""After this many hints on one decision, only the answer is left."""

_ANY_PLAY = "Take each card in turn: who wins the trick, and what can the winner do next?"
_ANY_RULING = "Check three things: the cards, the moment, and what the cards have scored before."


def start(puzzle: Puzzle) -> Attempt:
    """Quick for every puzzle: nothing is searched until it is needed."""
    return playing.start(puzzle) if is_searched(puzzle) else ruling.start(puzzle)


def answer(attempt: Attempt, reply: Reply) -> Attempt:
    """A reply that is not on offer changes nothing."""
    if isinstance(reply, str):
        on_offer = reply in (option.value for option in attempt.options)
    else:
        on_offer = attempt.pick != "none" and bool(reply) and set(reply) <= set(attempt.view.hand)
    if not on_offer:
        return attempt
    return (playing.answer if is_searched(attempt.puzzle) else ruling.answer)(attempt, reply)


def retry(attempt: Attempt) -> Attempt:
    """Take back a refuted move."""
    return playing.retry(attempt) if attempt.stage == "refuted" else attempt


def hint(attempt: Attempt) -> Attempt:
    """First where to look, then something closer, then the answer."""
    if attempt.stage == "done":
        return attempt
    attempt, searched = retry(attempt), is_searched(attempt.puzzle)
    if attempt.hint_stage >= HINTS:
        return reveal(attempt)
    attempt = replace(attempt, hint_stage=attempt.hint_stage + 1, hints=attempt.hints + 1)
    if attempt.hint_stage > 1:
        return (playing.closer_hint if searched else ruling.closer_hint)(attempt)
    known = themes_of(attempt.puzzle)
    if known and not (searched and attempt.actions):
        return attempt.told(themes()[known[0]].hint)
    return attempt.told(_ANY_PLAY if searched else _ANY_RULING)


def reveal(attempt: Attempt) -> Attempt:
    if attempt.stage == "done":
        return attempt
    return (playing.reveal if is_searched(attempt.puzzle) else ruling.reveal)(retry(attempt))


def themes_of(puzzle: Puzzle) -> tuple[str, ...]:
    """Those that the file states, or else the computed ones."""
    found = None if puzzle.themes else idea_of(puzzle)
    return found.themes if found else puzzle.themes
