"""From the proved positions to the bank's files: which are kept, and how they are written."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from scripts.middle_game.digging import read_log
from scripts.middle_game.editing import Editor
from scripts.middle_game.finds import Find, table_of
from scripts.middle_game.plan import PLAN
from scripts.middle_game.proving import Trial
from scripts.middle_game.reasons import IN_TRICKS, SHARE, role_of
from tutor.authoring.puzzles.writing import played_out_text
from tutor.coach.ideas import CLOSING, LEAD, STOP, TRUMP, WIN_OR_DUCK
from tutor.engine import Action, write_action
from tutor.engine.cards import SUIT_LETTERS, SUITS
from tutor.exercises.puzzles.evidence import PlayedOut
from tutor.exercises.puzzles.model import Puzzle, read_puzzle
from tutor.exercises.puzzles.themes import themes
from tutor.exercises.puzzles.twins import change
from tutor.games import load_game
from tutor.players.learned.variant import variant_of
from tutor.players.tally import THEIR

FOLDER = "middle-game"

_CARD = re.compile(r"\b(10|[789JQKA])([SHCD])\b")


def played_out(action: Action, trial: Trial, race: bool = False, theirs: bool = False) -> PlayedOut:
    """A card that is kept only moves its points from one trick to another, so those are netted.

    With `theirs`, the opponent's declarations together are the most of the gap, so one is named.
    """
    parts = trial.parts
    net = {key: parts[key] for key in parts if key.removeprefix(THEIR) not in IN_TRICKS}
    cards = sum(parts.values()) - sum(net.values())
    ending = parts.get("ending", 0) + parts.get(THEIR + "ending", 0)
    net["ending" if 2 * ending > cards else "tricks"] = cards
    part = max((key for key in net if key.startswith(THEIR) or not theirs), key=net.__getitem__)
    after_best, after = (0, 0) if part in IN_TRICKS else trial.chances[part]
    often = round(100 * after_best), round(100 * after)
    points = round(sum(parts.values())) if race else None
    size = max(round(net[part]), 0)
    return PlayedOut(action, trial.lead, trial.error, part, size, often, points)


def stops_the_unseen(find: Find) -> bool:
    """The cards suggest a stop only where some of the combination is shown. Play-outs see more."""
    parts = find.wrong[find.tempting].parts
    stopped = (key for key in parts if key.startswith(THEIR) and key[len(THEIR) :] not in IN_TRICKS)
    fights = find.idea in (LEAD, TRUMP, WIN_OR_DUCK) and role_of(find.seen, find.right) != "duck"
    most = max(map(parts.get, stopped), default=0) >= SHARE * sum(parts.values())
    return fights and most and find.seen.draws_left <= CLOSING


def puzzle_of(find: Find, origin: str) -> Puzzle:
    table = table_of(find.seen)
    digest = hashlib.sha256(repr(table).encode()).hexdigest()
    wrong = sorted(find.wrong, key=lambda each: (each != find.tempting, find.wrong[each].lead))
    idea = STOP if stops_the_unseen(find) else find.idea
    trials = (
        played_out(a, find.wrong[a], find.race, idea == STOP and a == wrong[0]) for a in wrong
    )
    lines = [each.written(find.seen.layout()) for each in trials]
    name = f"{find.seen.rules.id}-m{digest[:5]}"
    asked = {"id": name, "question": "play", "themes": [idea], "origin": origin}
    answer = [write_action(find.seen.layout(), action) for action in find.right]
    return read_puzzle(table | asked | {"answer": answer, "playouts": lines})


def in_other_suits(find: Find, turn: int) -> Find:
    """A batch has one trump suit. Any other that the networks play alike will do."""
    rules = find.seen.rules
    own = variant_of(rules, find.seen.trump)
    alike = [each for each in (variant_of(rules, suit) for suit in SUITS) if each.case == own.case]
    other = alike[turn % len(alike)]
    letters = {
        SUIT_LETTERS[a]: SUIT_LETTERS[b] for a, b in zip(own.suits, other.suits, strict=True)
    }
    text = _CARD.sub(lambda card: card[1] + letters[card[2]], json.dumps(find.as_json()))
    return Find.from_json(json.loads(text))


def puzzles(work: Path, seed: int) -> Iterator[Puzzle]:
    judge = Editor()
    for dig in PLAN:
        found = chain.from_iterable(read_log(work / f"{dig.name}.jsonl"))
        for turn, (place, _, finds) in enumerate(found):
            origin = f"seed {seed}, {dig.name} {place}"
            made = [puzzle_of(in_other_suits(find, turn), origin) for find in finds]
            if len(made) == 1:
                yield from filter(judge.accepts, made)
            elif change(made[0].seen, made[1].seen):
                for one, other in (made, made[::-1]):
                    yield replace(one, twin=other.id, themes=(*one.themes, "twins"))


def write(work: Path, seed: int, folder: Path) -> None:
    files: dict[tuple[str, str], list[str]] = defaultdict(list)
    for puzzle in puzzles(work, seed):
        files[puzzle.state.rules.id, puzzle.themes[-1]].append(played_out_text(puzzle))
    for (game, theme), entries in files.items():
        path = folder / game / FOLDER / f"{theme}.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        heading = f"# {load_game(game).name}: {themes()[theme].title}\n"
        path.write_text("\n".join([heading, *entries]), encoding="utf-8")
