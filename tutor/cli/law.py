"""`law`: what the books rule when something goes wrong at the table."""

import argparse
from collections.abc import Iterator
from typing import Any

from tutor.cli import Answer
from tutor.cli.common import note_lines, wrap
from tutor.engine import InputError, message
from tutor.engine.errors import quoted
from tutor.games import Evidence
from tutor.reference.laws import OURS, Law, Remedy, laws_for, load_laws
from tutor.reference.sources import Notes
from tutor.text import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words", metavar="WORDS", nargs="*", help="what happened, such as: misdeal, or: drew two"
    )


def run(args: argparse.Namespace) -> Answer:
    described = " ".join(args.words)
    laws = laws_for(described) if described.strip() else list(load_laws().values())
    if not laws:
        raise InputError(say(message("law.none_fits", words=quoted(described))))
    notes = Notes()
    rulings = "\n\n".join("\n".join(_lines(law, notes)) for law in laws)
    text = "\n".join([rulings, *note_lines(notes)])
    return Answer({"laws": [_law_data(law) for law in laws]}, text)


def _law_data(law: Law) -> dict[str, Any]:
    return {
        "id": law.id,
        "mishap": law.mishap,
        **_remedy_data(law.remedy),
        "others": [_remedy_data(each) for each in law.others],
        "friendly": {"ruling": law.friendly, "source": OURS.source, "grade": OURS.grade},
    }


def _remedy_data(remedy: Remedy) -> dict[str, Any]:
    return {
        "ruling": remedy.text,
        "source": remedy.evidence.source,
        "citation": remedy.book,
        "grade": remedy.evidence.grade,
        "fine": remedy.fine,
    }


def _lines(law: Law, notes: Notes) -> Iterator[str]:
    def paragraph(text: str, evidence: Evidence, indent: str) -> str:
        return wrap(notes.in_plain(text, evidence), indent, len(indent))

    yield law.mishap.upper()
    yield paragraph(f"{law.remedy.book}. {law.remedy.text}", law.remedy.evidence, "  ")
    yield paragraph(say(message("law.friendly", remedy=law.friendly)).replace("*", ""), OURS, "  ")
    if law.others:
        yield f"  {say(message('law.others'))}"
    for other in law.others:
        yield paragraph(f"{other.book}. {other.text}", other.evidence, "    - ")
