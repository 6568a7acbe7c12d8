"""`check`: prove lessons, puzzles, records and positions."""

import argparse
import glob
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w

from tutor.check import Report, check_bundled, check_paths
from tutor.cli import Answer
from tutor.formats.codes.links import is_code
from tutor.formats.files import file_name, read_text
from tutor.formats.parsing import load_toml
from tutor.text.english import counted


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
