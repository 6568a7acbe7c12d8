"""`open PATH`: a teacher's lesson, puzzle, record or folder, in the app or with `--plain`."""

import argparse
from pathlib import Path

from tutor.cli import Answer, Launch
from tutor.formats.codes.envelope import find
from tutor.formats.codes.links import SCHEME, is_code
from tutor.formats.codes.parcel import read_parcel
from tutor.teacher_files import read_shelf


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path", metavar="PATH", help="a lesson, puzzle or record, a folder, or a code"
    )


def run(args: argparse.Namespace) -> Answer | Launch:
    if is_code(args.path):
        return _open_code(args.path, args.json)
    path = Path(args.path).expanduser()
    shelf = read_shelf(path)
    if args.json:
        found = {
            "lessons": [lesson.id for lesson in shelf.lessons],
            "puzzles": [puzzle.id for puzzle in shelf.puzzles],
            "records": list(map(str, shelf.records)),
            "problems": [problem._asdict() for problem in shelf.problems],
        }
        return Answer(found, "")
    return Launch(f"file:{path}")


def _open_code(text: str, only_list: bool) -> Answer | Launch:
    parcel = read_parcel(text)
    if only_list:
        return Answer({"kind": parcel.kind, "game": parcel.game.id, "note": parcel.note}, "")
    return Launch(f"{SCHEME}:{find(text)}")
