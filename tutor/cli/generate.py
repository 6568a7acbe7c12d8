"""`generate`: mine new puzzles from self-play."""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from tutor.app import rule_sets, user_files
from tutor.cli import Answer
from tutor.cli.common import progress_bar, require_range
from tutor.engine import InputError
from tutor.engine.errors import fold, look_up
from tutor.formats.files import file_name
from tutor.formats.parsing import parse_toml
from tutor.games import DEFAULT_GAME
from tutor.puzzles.idea_themes import PuzzleIdea
from tutor.puzzles.mining.candidates import PuzzleSource, sources_for
from tutor.puzzles.mining.miner import Find, mine
from tutor.puzzles.themes import KINDS, themes

MOST_PUZZLES, MOST_DEALS = 10_000, 1_000_000
DEALS_A_PUZZLE = 100


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    minable = (name for name, theme in themes().items() if not theme.bank_only)
    add("--game", default=DEFAULT_GAME, help=f"a game or house rules (default: {DEFAULT_GAME})")
    add("--kind", type=fold, choices=list(KINDS), default="", help="only one kind of puzzle")
    add("--theme", default="", help=f"only one theme: {', '.join(minable)}")
    add("--count", type=int, default=10, metavar="N", help="how many puzzles (default: 10)")
    add("--seed", type=int, default=0, metavar="S", help="the same seed gives the same puzzles")
    add(
        "--deals",
        type=int,
        metavar="N",
        help=f"give up after N deals (default: {DEALS_A_PUZZLE} a puzzle)",
    )
    add("--coach", action="store_true", help="mine the coach's choices, in place of proved puzzles")
    add("-o", "--output", type=Path, metavar="FILE", help="write a new file, and print a summary")


def run(args: argparse.Namespace) -> Answer:
    game, theme = rule_sets.named(args.game).game, fold(args.theme)
    deals = args.count * DEALS_A_PUZZLE if args.deals is None else args.deals
    _check(args, theme, deals)
    made = Counter[str]()
    finds: list[Find] = []

    def wanted(variety: str, idea: PuzzleIdea) -> bool:
        return theme in idea.themes if theme else made[variety] <= args.count // 10

    with progress_bar("Mining") as on_progress:

        def each_deal() -> Iterator[int]:
            for deal in range(deals):
                on_progress(max(deal / deals, len(finds) / args.count))
                yield deal

        sources: list[PuzzleSource] = ["early"] if args.coach else sources_for(args.kind, theme)
        found = mine(game.rules, args.seed, sources, each_deal(), wanted)
        for find in islice((f for f in found if args.kind in ("", f.puzzle.kind)), args.count):
            finds.append(find)
            made[find.variety] += 1
    text = "\n".join(find.text(explained=True) for find in finds)
    summary = f"Puzzles of {game.name} from seed {args.seed}: {len(finds)}."
    if len(finds) < args.count:
        summary += f" No more turned up in {deals} deals: try a larger --deals, or another game."
    data = {"count": len(finds), "puzzles": parse_toml(text).table.get("puzzle", [])}
    if args.output is None or not finds:
        return Answer(data, f"# {summary}\n\n{text}".rstrip())
    user_files.create(args.output, f"# {summary}\n\n{text}")
    return Answer(data, f"{summary} They are in {file_name(args.output)}.")


def _check(args: argparse.Namespace, theme: str, deals: int) -> None:
    if theme:
        found = look_up(themes(), theme, "there is no theme called")
        if found.bank_only:
            raise InputError(f'puzzles on "{theme}" take long play-outs, and are only in the bank')
        if args.kind not in ("", found.kind):
            raise InputError(f'the theme "{theme}" is of the kind "{found.kind}"')
    require_range("--count", args.count, MOST_PUZZLES)
    require_range("--deals", deals, MOST_DEALS)
    if args.output and args.output.exists():
        raise InputError("this file exists already. Name a new one", file=file_name(args.output))
    if args.output and not args.output.parent.is_dir():
        raise InputError("there is no such folder", file=file_name(args.output.parent))
