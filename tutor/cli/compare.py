"""`compare`: the differences between two games."""

import argparse
from collections import Counter
from collections.abc import Iterator
from typing import Any

from tutor.app import rule_sets
from tutor.cli import Answer
from tutor.cli.common import note_lines, wrap
from tutor.games import Entry, Evidence, Game, topics
from tutor.reference.comparison import CUSTOM, SIGNS
from tutor.reference.differences import Difference, compare
from tutor.reference.sources import Notes


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", metavar="A", help="a game, such as briscan, or house rules")
    parser.add_argument("second", metavar="B", help="the game to compare with it")


def run(args: argparse.Namespace) -> Answer:
    first, second = (rule_sets.named(name).game for name in (args.first, args.second))
    rows = compare(first, second)
    differences = [row for row in rows if row.change != "same"]
    disputed = [row for row in rows if row.change == "same" and row.variants]
    data = {
        "from": first.id,
        "to": second.id,
        "differences": [_as_json(row) for row in differences],
        "variants_only": [_as_json(row) for row in disputed],
    }
    counts = Counter(row.change for row in differences)
    tally = ", ".join(f"{count} {change} ({SIGNS[change]})" for change, count in counts.items())
    lines = [f"From {first.name} to {second.name}: {tally or 'no differences'}."]
    for game in (first, second):
        if game.caution and differences:
            lines.append(wrap(f"{game.name}: {game.caution}"))
    if differences:
        lines.append("Each difference has the weaker grade of its two sides.")
    notes = Notes()
    for row in rows:
        if row.matters:
            lines += ["", *_as_text(row, first, second, notes)]
    return Answer(data, "\n".join([*lines, *note_lines(notes)]))


def _evidence(evidence: Evidence) -> dict[str, str]:
    return {"source": evidence.source, "grade": evidence.grade, "by": evidence.by}


def _side(entry: Entry) -> dict[str, Any]:
    value = topics()[entry.key].write(entry.value) if entry.present else None
    return {"value": value, "text": entry.text, **_evidence(entry.evidence)}


def _as_json(row: Difference) -> dict[str, Any]:
    return {
        "topic": row.key,
        "title": row.after.title,
        "change": row.change,
        **_evidence(row.evidence),
        "from": _side(row.before),
        "to": _side(row.after),
        "variants": [
            {"game": each.game.id, "change": each.difference.change, **_side(each.entry)}
            for each in row.variants
        ],
    }


def _as_text(row: Difference, first: Game, second: Game, notes: Notes) -> Iterator[str]:
    yield notes.in_plain(f"{SIGNS[row.change]} {row.after.title}", row.evidence)
    sides = [(first, row.before), (second, row.after), *((v.game, v.entry) for v in row.variants)]
    for game, entry in sides:
        yield wrap(notes.in_plain(f"{game.name}: {entry.text}", entry.evidence), "    ", 6)
    if row.custom:
        yield f"    {CUSTOM}"
