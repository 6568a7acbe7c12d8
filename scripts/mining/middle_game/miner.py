"""Runs the plan, and writes the positions that it proved as files of the bank."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from time import process_time

from scripts.mining.bank import write_by_theme
from scripts.mining.middle_game.finds import Find
from scripts.mining.middle_game.plan import PLAN
from scripts.mining.middle_game.puzzle import fair_theme, puzzle_of, puzzle_text
from scripts.mining.middle_game.quality import Editor
from scripts.mining.middle_game.search import Searcher, read_log
from scripts.training.playouts import PlayOuts
from tutor.engine.cards import SUIT_LETTERS, SUITS
from tutor.players.learned.encoded_rules import encode_rules
from tutor.puzzles.model import Puzzle
from tutor.puzzles.twins import change

FOLDER = "middle-game"

_CARD = re.compile(r"\b(10|[789JQKA])([SHCD])\b")


def in_other_suits(find: Find, turn: int) -> Find:
    """A batch has one trump suit. Any other that the networks play alike will do."""
    rules = find.seen.rules
    own = encode_rules(rules, find.seen.trump)
    alike = [
        each for each in (encode_rules(rules, suit) for suit in SUITS) if each.case == own.case
    ]
    other = alike[turn % len(alike)]
    letters = {
        SUIT_LETTERS[a]: SUIT_LETTERS[b] for a, b in zip(own.suits, other.suits, strict=True)
    }
    text = _CARD.sub(lambda card: card[1] + letters[card[2]], json.dumps(find.as_json()))
    return Find.from_json(json.loads(text))


def puzzles(work: Path, seed: int) -> Iterator[Puzzle]:
    judge = Editor()
    for search in PLAN:
        found = chain.from_iterable(read_log(work / f"{search.name}.jsonl"))
        for turn, (place, _, finds) in enumerate(found):
            origin = f"seed {seed}, {search.name} {place}"
            made = [puzzle_of(in_other_suits(find, turn), origin) for find in finds]
            if len(made) == 1:
                yield from filter(judge.accepts, made)
            elif change(made[0].seen, made[1].seen):
                for one, other in (made, made[::-1]):
                    yield replace(one, twin=other.id)


def run(folder: Path, seed: int, only: Collection[str], limit: int | None) -> int:
    """What has been proved is kept in `folder/work`, so a run that is stopped can be resumed."""
    work, play_outs = folder / "work", PlayOuts()
    work.mkdir(exist_ok=True)
    for search in PLAN:
        if not only or search.name in only:
            batches = min(search.batches, limit or search.batches)
            searcher = Searcher(play_outs, search._replace(batches=batches), seed)
            searcher.run(work / f"{search.name}.jsonl")
            made, wanted = searcher.made.total(), sum(search.wanted.values())
            print(f"{search.name}: {made} of {wanted}, {process_time():.0f} s", flush=True)
    return write(puzzles(work, seed), folder)


def write(found: Iterable[Puzzle], folder: Path) -> int:
    entries = [
        (each.state.rules.id, "twins" if each.twin else fair_theme(each), puzzle_text(each))
        for each in found
    ]
    return write_by_theme(entries, folder, FOLDER)
