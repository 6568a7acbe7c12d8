"""`check`: prove lessons, puzzles, records and positions, each by the checker for its kind."""

import argparse
import glob
import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import tomli_w

from tutor.cli import Answer
from tutor.engine import InputError
from tutor.formats.codes.links import is_code
from tutor.formats.files import file_name, read_text
from tutor.formats.parsing import Problem, load_toml, reported_in
from tutor.formats.positions import read_position
from tutor.formats.records import is_record, read_record
from tutor.lessons.check import check_lessons
from tutor.lessons.outline import COURSE_FILE
from tutor.puzzles.check import check_puzzles, check_set_deals
from tutor.reference.check import check_history
from tutor.teacher_files import files_at, kind_of
from tutor.text.english import counted


class Report(NamedTuple):
    lessons: int
    puzzles: int
    records: int
    """Records and bare positions."""
    problems: list[Problem]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", metavar="PATH", nargs="*", help="files or folders (default: the app's own content)"
    )
    parser.add_argument(
        "--deep", action="store_true", help="also run the proofs that need heavy sampling"
    )


def run(args: argparse.Namespace) -> Answer:
    report = _check(args.paths) if args.paths else check_bundled(args.deep)
    counts = {"lessons": report.lessons, "puzzles": report.puzzles, "records": report.records}
    checked = ", ".join(
        counted(count, what.removesuffix("s")) for what, count in counts.items() if count
    )
    verdict = counted(len(report.problems), "problem") if report.problems else "no problems"
    summary = f"Checked {checked}: {verdict}." if checked else f"Found {verdict}."
    problems = [each._asdict() for each in report.problems]
    text = "\n".join([*map(str, report.problems), summary])
    return Answer({**counts, "problems": problems}, text, 1 if problems else 0)


def _expanded(name: str) -> list[str]:
    """Windows shells leave `*.md` for the program to expand."""
    if os.path.lexists(name):
        return [name]
    return sorted(glob.glob(name.replace("[", "[[]"))) or [name]  # noqa: PTH207


def _check(names: list[str]) -> Report:
    """A file is read more than once. Standard input and codes cannot be, so they are copied."""
    with TemporaryDirectory() as folder:
        paths, shown_as = [], {}
        for name in (found for each in names for found in _expanded(each)):
            paths.append(Path(name))
            if name == "-" or is_code(name):
                paths[-1] = Path(folder, f"input-{len(paths)}")
                text = read_text(name) if name == "-" else tomli_w.dumps(load_toml(name).table)
                paths[-1].write_text(text, encoding="utf-8")
                shown_as[str(paths[-1])] = file_name(name) if name == "-" else "the code"
        report = check_paths(paths)
    problems = [each._replace(file=shown_as.get(each.file, each.file)) for each in report.problems]
    return report._replace(problems=problems)


def check_bundled(deep: bool) -> Report:
    lessons, lesson_problems = check_lessons()
    puzzles, puzzle_problems = check_puzzles(deep=deep)
    others = [*check_set_deals(deep), *check_history(deep)]
    return Report(lessons, puzzles, 0, [*lesson_problems, *puzzle_problems, *others])


def check_paths(paths: Sequence[Path]) -> Report:
    """A broken file is a problem, and stops no other. A path with nothing to check is an error."""
    by_kind: dict[str, list[Path]] = {"lesson": [], "puzzles": [], "other": []}
    problems: list[Problem] = []
    for file in dict.fromkeys(file for path in paths for file in _files(path)):
        with reported_in(problems):
            kind = kind_of(file)
            by_kind[kind].append(file)
            if kind == "other":
                _check_record_or_position(file)
    lessons, lesson_problems = check_lessons(by_kind["lesson"])
    puzzles, puzzle_problems = check_puzzles(by_kind["puzzles"])
    problems += [*lesson_problems, *puzzle_problems]
    return Report(lessons, puzzles, len(by_kind["other"]), sorted(problems))


def _files(path: Path) -> list[Path]:
    if not path.exists():
        raise InputError("there is no such file or folder", file=file_name(path))
    if path.name.lower() == COURSE_FILE:  # It says what the lessons beside it may assume.
        path = path.parent
    if not (files := files_at(path)):
        raise InputError("no lesson, puzzle or record was found in it", file=file_name(path))
    return files


def _check_record_or_position(file: Path) -> None:
    document = load_toml(file)
    with document.located():
        if is_record(document.table):
            read_record(document.table).legal_deals()
        else:
            read_position(document.table)
