"""`rules`: a game's rules, each with its source and grade."""

import argparse
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from tutor.app import rule_sets
from tutor.cli import Answer
from tutor.cli.common import note_lines, wrap
from tutor.games import DEFAULT_GAME, Entry, Evidence, Game, game_ids, topics
from tutor.games.wording import group_title
from tutor.reference.sources import Notes, load_sources


def configure(parser: argparse.ArgumentParser) -> None:
    names = ", ".join(game_ids()) + ", or a set of house rules"
    parser.add_argument("game", metavar="GAME", nargs="?", default=DEFAULT_GAME, help=names)
    parser.add_argument(
        "--all", action="store_true", help="also list the family's rules that this game lacks"
    )


def run(args: argparse.Namespace) -> Answer:
    game = rule_sets.named(args.game).game
    # A missing rule is worth a line when its absence needs explaining or can be switched.
    switchable = {switch.key for switch in game.switches}
    entries = [
        entry
        for entry in game.entries.values()
        if args.all or entry.present or entry.details or entry.key in switchable
    ]
    data = {
        "game": game.id,
        "name": game.name,
        "caution": game.caution,
        "rules": [_entry_data(entry) for entry in entries],
        "switches": [
            {"topic": key, "value": topics()[key].write(value), **_evidence_data(evidence)}
            for key, value, evidence in game.switches
        ],
    }
    return Answer(data, "\n".join(_lines(game, entries)))


def _evidence_data(evidence: Evidence) -> dict[str, str]:
    return {**evidence._asdict(), "citation": load_sources()[evidence.source].short}


def _entry_data(entry: Entry) -> dict[str, Any]:
    return {
        "topic": entry.key,
        "title": entry.title,
        "value": topics()[entry.key].write(entry.value),
        "present": entry.present,
        "text": entry.text,
        **_evidence_data(entry.evidence),
        "details": [{"text": text, **_evidence_data(why)} for text, why in entry.details],
    }


def _lines(game: Game, entries: list[Entry]) -> Iterator[str]:
    notes = Notes()

    def paragraph(text: str, evidence: Evidence, indent: str) -> str:
        return wrap(notes.in_plain(text, evidence), indent, 6)

    yield game.name
    yield wrap(f"{game.summary} {game.caution}")
    for group, members in groupby(entries, lambda entry: entry.group):
        yield f"\n{group_title(game.rules, group).upper()}"
        for entry in members:
            yield paragraph(f"{entry.title}. {entry.text}", entry.evidence, "  ")
            yield from (paragraph(text, why, "    - ") for text, why in entry.details)
    if game.switches:
        yield "\nHOUSE RULES, for the [options] table of a file"
    for key, value, evidence in game.switches:
        yield paragraph(f"{key} = {_as_toml(topics()[key].write(value))}", evidence, "  ")
    yield from note_lines(notes)


def _as_toml(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {each}' for key, each in value.items())} }}"
    return f'"{value}"' if isinstance(value, str) else str(value).lower()
