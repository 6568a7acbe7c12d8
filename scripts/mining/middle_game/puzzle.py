"""Turns a proved position into a puzzle, rates it and writes it."""

import hashlib
import math
from dataclasses import replace

from scripts.mining.middle_game.finds import Find, table_of
from scripts.mining.middle_game.proofs import Trial
from tutor.coach.ideas import without_counting
from tutor.engine import Action, State, View, legal_actions, write_action
from tutor.engine.cards import Card
from tutor.formats.positions import Position
from tutor.players.tally import THEIR
from tutor.puzzles.answers import analysis_of, answer_of
from tutor.puzzles.maxims import faults, weigh
from tutor.puzzles.middle_game import argument, flaw
from tutor.puzzles.mining.writer import BASE_RATING, choice_points, entry_text
from tutor.puzzles.model import CARD_PARTS, PlayedOut, Puzzle, read_puzzle

IN_TRICKS = (*CARD_PARTS, "last_trick")


def played_out(action: Action, trial: Trial) -> PlayedOut:
    """A card that is kept only moves its points from one trick to another, so those are netted."""
    parts = trial.parts
    net = {key: parts[key] for key in parts if key.removeprefix(THEIR) not in IN_TRICKS}
    cards = sum(parts.values()) - sum(net.values())
    ending = parts.get("ending", 0) + parts.get(THEIR + "ending", 0)
    net["ending" if 2 * ending > cards else "tricks"] = cards
    part = max(net, key=net.__getitem__)
    after_best, after = (0, 0) if part in IN_TRICKS else trial.chances[part]
    often = round(100 * after_best), round(100 * after)
    size = max(round(net[part]), 0)
    return PlayedOut(action, trial.lead, trial.error, part, size, often)


def theme_of(find: Find, twin: str = "") -> str:
    """Empty if the puzzle would be unfair or dull."""
    return fair_theme(replace(puzzle_of(find, ""), twin=twin))


def fair_theme(puzzle: Puzzle) -> str:
    found = None if flaw(puzzle) else argument(puzzle)
    return found.theme if found else ""


def likely_theme(seen: View, right: list[Action], tempting: Action, twin: str = "") -> str:
    """`theme_of`, supposing that the play-outs bear out the maxims. It saves running them."""
    state, lines = seen.layout(), []
    for action in dict.fromkeys((tempting, *legal_actions(state))):
        if action not in right:
            merits = weigh(seen) if state.phase == "play" else {}
            found = merits and faults(merits[right[0].cards[0]], merits[action.cards[0]])
            part = (found and found[0].part) or "tricks"
            lines.append(PlayedOut(action, 100, 1, part, 100))
    position = Position(state, frozenset({seen.seat}), False)
    return fair_theme(Puzzle("", "play", position, playouts=tuple(lines), twin=twin))


def puzzle_of(find: Find, origin: str) -> Puzzle:
    table = table_of(find.seen)
    digest = hashlib.sha256(repr(table).encode()).hexdigest()
    wrong = sorted(find.wrong, key=lambda each: (each != find.tempting, find.wrong[each].lead))
    trials = (played_out(action, find.wrong[action]) for action in wrong)
    lines = [_written(each, find.seen.layout()) for each in trials]
    name = f"{find.seen.rules.id}-m{digest[:5]}"
    asked = {"id": name, "question": "play", "origin": origin}
    answer = [write_action(find.seen.layout(), action) for action in find.right]
    return read_puzzle(table | asked | {"answer": answer, "playouts": lines})


def puzzle_text(puzzle: Puzzle) -> str:
    keys = {
        "id": puzzle.id,
        "game": puzzle.state.rules.id,
        "question": puzzle.question,
        "themes": [fair_theme(puzzle), *(["twins"] if puzzle.twin else [])],
        "rating": rating_of(puzzle),
        "proof": "coach",
        "answer": list(answer_of(puzzle)),
        "playouts": [_written(each, puzzle.state) for each in puzzle.playouts],
        "twin": puzzle.twin,
        "origin": puzzle.origin,
    }
    return entry_text(puzzle, keys)


def _written(wrong: PlayedOut, state: State) -> str:
    action = write_action(state, wrong.action).removeprefix("play ")
    often = " {}/{}".format(*wrong.often) if any(wrong.often) else ""
    gap = f"{wrong.behind:g}±{wrong.error:g}"
    return f"{action} {gap} {wrong.part} {wrong.size}{often}"


def rating_of(puzzle: Puzzle) -> int:
    """On the scale of `tutor.puzzles.mining.writer.rating_of`. A narrow margin is harder."""
    extra, margin = choice_points(puzzle), analysis_of(puzzle).margin
    if _is_plain(puzzle):
        extra -= 250
    extra += 120 * math.log2(30 / min(margin, 60))
    return round((BASE_RATING["play"] + extra) / 10) * 10


def _is_plain(puzzle: Puzzle) -> bool:
    """Whether a learner who has not counted would think of the right card first.

    That is the cheapest, or with a declaration waiting, the cheapest that is sure to win for it.
    """
    if puzzle.state.phase != "play":
        return False
    at, analysis = without_counting(puzzle.seen), analysis_of(puzzle)

    def wins_to_declare(card: Card) -> bool:
        wins = at.takes(card) if at.seen.trick else not at.beaters(card)
        return wins and bool(at.ready(without=card))

    plays = [each for each in analysis.costs if wins_to_declare(each.cards[0])] or analysis.costs
    return min(plays, key=lambda each: at.expense(each.cards[0])) in analysis.accepted
