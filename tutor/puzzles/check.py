"""Checking puzzle files, the bundled bank and the set deals."""

from collections.abc import Iterable
from math import hypot
from pathlib import Path

from tutor.analysis.dominance import dominates
from tutor.analysis.offers import combination, declarations
from tutor.coach.advice import MISTAKE, ranking
from tutor.engine import Action, InputError, ask, legal_actions, view, write_action
from tutor.engine.cards import face_of
from tutor.formats.files import file_name
from tutor.formats.parsing import Problem, reported_in
from tutor.players.appraisal import TEACHING, appraise, is_free, uses_networks
from tutor.players.sampling import rng_for
from tutor.puzzles import rulings
from tutor.puzzles.answers import (
    CHOICES,
    analyse,
    analysis_of,
    answer_of,
    check_question,
    proof_of,
    rests_on_coach,
    too_wide,
)
from tutor.puzzles.files import (
    PATH_FILE,
    bank_files,
    bank_folder,
    graded_path,
    listings,
    read_puzzles,
)
from tutor.puzzles.middle_game import flaw
from tutor.puzzles.mining.writer import fingerprint
from tutor.puzzles.model import LEAST_ERRORS, NOTHING, Puzzle
from tutor.puzzles.set_deals import FILE, LEARNER, SetDeal, plan_of, set_deals, tricks_between
from tutor.puzzles.twins import change
from tutor.text import say
from tutor.text.english import listed

SAMPLE = 40
"""A deep check plays out again one in so many of the bank's puzzles that rest on play-outs."""
LAYOUTS = 600
ROUGH_ENDING = 2
"""The points by which the ending network, used here, may stray from a search."""


def check_puzzles(
    files: Iterable[Path] | None = None, deep: bool = False
) -> tuple[int, list[Problem]]:
    """The number of puzzles and their faults. With no files, the bank and its path are checked.

    The bank's play-outs are slow to repeat, so that is done for a sample, and only if `deep`.
    """
    bundled, count = files is None, 0
    problems: list[Problem] = []
    positions: dict[str, str] = {}
    for puzzle, document in read_puzzles(bank_files() if files is None else files, problems):
        count += 1
        with reported_in(problems), document.located():
            prove(puzzle)
            if puzzle.playouts and (not bundled or (deep and count % SAMPLE == 0)):
                replay(puzzle)
            if bundled:
                _check_unique(puzzle, positions)
                _check_fair(puzzle)
    if bundled:
        with reported_in(problems):
            _check_path()
    return count, problems


def _check_path() -> None:
    for name in (name for stage in graded_path() for name in stage.puzzles):
        if name not in listings():
            cause = f'there is no puzzle "{name}" in the bank'
            raise InputError(cause, file=file_name(bank_folder() / PATH_FILE))


def _check_fair(puzzle: Puzzle) -> None:
    if rests_on_coach(puzzle) and (cause := flaw(puzzle) if puzzle.playouts else "no play-outs"):
        raise InputError(f"this is not for the bank: {cause}", ("playouts",))


def _check_unique(puzzle: Puzzle, positions: dict[str, str]) -> None:
    first = positions.setdefault(fingerprint(puzzle), puzzle.id)
    if puzzle.twin:
        twin = listings()[puzzle.twin].load() if puzzle.twin in listings() else None
        if not (twin and twin.twin == puzzle.id and change(puzzle.seen, twin.seen)):
            raise InputError(f'"{puzzle.twin}" is not its twin', ("twin",))
    if first not in (puzzle.id, puzzle.twin):
        raise InputError(f'this is the same as "{first}", apart from the suits')


def prove(puzzle: Puzzle) -> None:
    """Raise `InputError` unless the puzzle is sound and all that it states is true."""
    check_question(puzzle)
    question, state = puzzle.question, puzzle.state
    stated = _stated_actions(puzzle)
    if rests_on_coach(puzzle) and puzzle.proof not in ("", "coach"):
        wide = too_wide(puzzle.seen)
        why = "there are too many ways to play" if wide else "too many cards are hidden"
        cause = f'{why} for a proof. Write proof = "coach", or leave it out'
        raise InputError(cause, ("proof",))
    if puzzle.proof not in ("", proof_of(puzzle)):
        raise InputError(f'the proof is "{proof_of(puzzle)}", not "{puzzle.proof}"', ("proof",))
    if (question == "play" and not analysis_of(puzzle).wrong) or (
        question == "first" and len(rulings.best_firsts(state)) == len(rulings.orders(state))
    ):
        raise InputError("no choice is clearly worse than another, so there is nothing to find")
    _check_dominance(puzzle)
    searched = puzzle.is_searched and not puzzle.playouts
    for key, other in puzzle.position.doubts if searched else ():
        accepted = analyse(puzzle.position._replace(state=other).seen()).accepted
        if set(accepted) != set(analysis_of(puzzle).accepted):
            raise InputError(f'the answer turns on a bonus, and so on "{key}", which is not given')
    if puzzle.answer and not _agrees(puzzle, stated):
        right = listed((f'"{each}"' for each in answer_of(puzzle)), "and")
        raise InputError(f"the stated answer is wrong: the engine finds {right}", ("answer",))


def _check_dominance(puzzle: Puzzle) -> None:
    """Play-outs can waste a good card later on, and so list one that is as good as the answer."""
    accepted = analysis_of(puzzle).accepted if puzzle.playouts else []
    for wrong in puzzle.playouts:
        if wrong.action in accepted:
            written = write_action(puzzle.state, wrong.action)
            cause = (
                f'"{written}" is as strong and as valuable as an answer, and breaks no more. '
                "Make it an answer too"
            )
            raise InputError(cause, ("playouts",))


def _stated_actions(puzzle: Puzzle) -> list[Action]:
    if puzzle.question not in CHOICES or puzzle.answer == (NOTHING,):
        return []
    actions = []
    for written in puzzle.answer:
        verdict = ask(puzzle.state, written)
        if verdict.action is None:
            raise InputError(f'"{written}" is not allowed. {say(verdict)}', ("answer",))
        actions.append(verdict.action)
    return actions


def _agrees(puzzle: Puzzle, stated: list[Action]) -> bool:
    """A list of equally good choices may leave some out. A list of everything may not."""
    state = puzzle.state
    if puzzle.question in ("find", "first"):
        if any(action.kind != "declare" for action in stated):
            return False
        named = {combination(state, action) for action in stated}
        if puzzle.question == "first":
            return named <= {combination(state, a) for a in rulings.best_firsts(state)}
        return named == {combination(state, a) for a in declarations(state)}
    if puzzle.question == "most":
        return set(stated) <= set(rulings.richest(state))
    if puzzle.question == "legal":
        faces = {face_of(card) for action in stated for card in action.cards}
        return faces == rulings.legal_faces(state) and all(a.kind == "play" for a in stated)
    if puzzle.question == "play":
        return set(stated) <= set(analysis_of(puzzle).accepted)
    return puzzle.answer == answer_of(puzzle)


def replay(puzzle: Puzzle) -> None:
    """Raise `InputError` if the first wrong action's gap in points is not as the file says."""
    import numpy as np  # slow to load

    from tutor.players.learned.encoding import score_choices
    from tutor.players.learned.evaluation import play_on, redeal
    from tutor.players.learned.network import shipped

    seen, state, wrong = puzzle.seen, puzzle.state, puzzle.playouts[0]
    if not uses_networks(seen) or any(is_free(state, action) for action in legal_actions(state)):
        cause = "the coach cannot play this position out. Leave this key out"
        raise InputError(cause, ("playouts",))
    actions, weights = [*analysis_of(puzzle).accepted, wrong.action], shipped()
    first = score_choices(weights, seen, actions, rng_for(seen))
    layouts = redeal(weights, first.table, LAYOUTS, np.random.default_rng(0))
    leads = play_on(weights, layouts, first.choices, seen.draws_left).leads
    gaps = min(leads[:-1] - leads[-1], key=np.mean)
    stated = wrong.behind if wrong.points is None else wrong.points
    error = gaps.std() / LAYOUTS**0.5
    doubt = hypot(error, error if wrong.for_the_game else wrong.error)
    if abs(gaps.mean() - stated) > LEAST_ERRORS * doubt + ROUGH_ENDING:
        found = f"the first of these trails by {gaps.mean():.0f}, not {stated:.0f}"
        raise InputError(f"played out again, {found}", ("playouts",))


# Set deals


def check_set_deals(deep: bool = False) -> list[Problem]:
    """With `deep`, the coach also judges each decision before the stock runs out."""
    problems: list[Problem] = []
    with reported_in(problems):
        for entry in set_deals().values():
            with reported_in(problems):
                if fault := fault_in(entry.load(), deep):
                    raise InputError(f'set deal "{entry.id}": {fault}', file=file_name(FILE))
    return problems


def fault_in(deal: SetDeal, deep: bool) -> str | None:
    for line in (deal.line, deal.astray):
        if not deal.is_over(line.end) or tricks_between(deal.start, line.end) != deal.tricks:
            return f"a line of play does not last {deal.tricks} tricks"
    states = list(deal.line.states())
    if len(deal.keys) < 2 or any(states[key.at].to_move != LEARNER for key in deal.keys):
        return "a plan takes at least two of the learner's decisions"
    if deal.keys[0].at or deal.keys[0].tempting != deal.astray.actions[0]:
        return "it must begin with a key move, which the other line misses"
    if any(dominates(view(states[k.at]), k.tempting, deal.line.actions[k.at]) for k in deal.keys):
        return "a tempting card is as strong and as valuable as the key move, and breaks no more"
    if plan_of(deal) is None:
        return "the cards do not bear out the plan"
    return _misjudged(deal, deep)


def _misjudged(deal: SetDeal, deep: bool) -> str | None:
    """Whether the line would fail a learner, or a tempting move would pass."""
    keys = {key.at: key for key in deal.keys}
    for at, (state, action) in enumerate(zip(deal.line.states(), deal.line.actions, strict=False)):
        choice = state.to_move == LEARNER and len(legal_actions(state)) > 1
        if not choice or not (deep or state.stock_gone):
            continue
        costs, _ = ranking(view(state), appraise(view(state), TEACHING))
        if costs[action] >= MISTAKE:
            return f"the coach calls action {at + 1} of the line a mistake"
        if key := keys.get(at):
            cost = costs[key.tempting]
            if cost < MISTAKE or (state.stock_gone and cost != key.margin):
                return f"the tempting move at action {at + 1} loses {cost:.0f}, not {key.margin}"
    return None
