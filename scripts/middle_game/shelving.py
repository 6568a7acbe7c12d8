"""From the proved positions to the bank's files: which are kept, and how they are written."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from scripts.middle_game.digging import read_log
from scripts.middle_game.editing import Editor
from scripts.middle_game.finds import Find
from scripts.middle_game.plan import PLAN
from scripts.middle_game.setting import puzzle_of
from tutor.authoring.puzzles.writing import played_out_text
from tutor.engine.cards import SUIT_LETTERS, SUITS
from tutor.exercises.puzzles.model import Puzzle
from tutor.exercises.puzzles.themes import themes
from tutor.exercises.puzzles.twins import change
from tutor.games import load_game
from tutor.players.learned.variant import variant_of

FOLDER = "middle-game"

_CARD = re.compile(r"\b(10|[789JQKA])([SHCD])\b")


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
