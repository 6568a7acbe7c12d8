"""The sums of a puzzle in which the game is at stake, and not only the points."""

from tutor.coach.explain.middle_game.situation import situation_of
from tutor.coach.phrases import action_message
from tutor.engine import Message, View, message
from tutor.engine.shapes import Shape, shapes
from tutor.exercises.puzzles.model import Puzzle
from tutor.players.tally import THEIR, totals


def _totals(seen: View) -> tuple[int, int]:
    each = totals(seen)
    return each[seen.seat], each[situation_of(seen).opponents[0]]


def lead(seen: View, change: int = 0) -> Message:
    """How the learner stands, or would after a change: `20 behind`."""
    own, theirs = _totals(seen)
    gap = own - theirs + change
    how = "ahead" if gap > 0 else "behind" if gap else "level"
    return message(f"middle.lead.{how}", gap=abs(gap))


def deciding(puzzle: Puzzle) -> tuple[Shape, int] | None:
    """The declaration that the answer makes or stops, and what it does to the learner's lead.

    None unless it would change who is ahead: only then can the answer be found by a sum.
    """
    seen, part = puzzle.seen, puzzle.playouts[0].part
    every = shapes(seen.rules, seen.trump).values()
    shape = next((each for each in every if each.rule == part.removeprefix(THEIR)), None)
    if not shape or seen.rules.game_end != "after-deal":
        return None
    own, theirs = _totals(seen)
    change = -shape.points if part.startswith(THEIR) else shape.points
    return (shape, change) if (own - theirs) * (own - theirs + change) <= 0 else None


def stance(puzzle: Puzzle) -> Message:
    """Why the action that makes the most points is wrong."""
    seen, greedy = puzzle.seen, puzzle.playouts[0]
    rival = action_message(puzzle.state, greedy.action, "doing")
    slots: dict[str, object] = {"rival": rival, "points": -(greedy.points or 0)}
    if not (found := deciding(puzzle)):
        return message("middle.game.other", **slots)
    shape, change = found
    slots |= {"now": lead(seen), "then": lead(seen, change), "shape": shape}
    side = "own" if change > 0 else "their"
    return message(f"middle.game.{side}", opponent=situation_of(seen).opponent, **slots)


def standing(puzzle: Puzzle) -> Message | None:
    """Where the game is at stake, the question must say so."""
    if not (puzzle.playouts and puzzle.playouts[0].for_the_game):
        return None
    seen, (own, theirs) = puzzle.seen, _totals(puzzle.seen)
    when = "at_the_end" if seen.rules.game_end == "after-deal" else "at_once"
    slots = {"own": own, "theirs": theirs, "target": seen.rules.target}
    return message(f"middle.standing.{when}", opponent=situation_of(seen).opponent, **slots)
