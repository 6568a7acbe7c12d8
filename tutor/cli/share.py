"""`share`: a position, a record, a puzzle or house rules as a code, and as a link."""

import argparse

from tutor.app import rule_sets
from tutor.cli import Answer
from tutor.engine import InputError
from tutor.fields import Fields
from tutor.formats.codes import parcel as parcels
from tutor.formats.codes.links import checked_site, is_code, link_to
from tutor.formats.codes.parcel import Parcel
from tutor.formats.parsing import load_toml
from tutor.formats.records import is_record, replay_document
from tutor.puzzles.model import read_puzzle


def configure(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument(
        "file", metavar="FILE", nargs="?", help="a position, a record, one puzzle, or a code"
    )
    what.add_argument("--rules", help="a set of house rules, in place of a file")
    parser.add_argument("--site", metavar="URL", help="also make a link to this copy of the page")
    parser.add_argument("--note", help="a line for the receiver")


def run(args: argparse.Namespace) -> Answer:
    site = checked_site(args.site) if args.site is not None else None
    if args.rules is not None:
        parcel = parcels.of_rules(rule_sets.named(args.rules).game)
    else:
        parcel = parcels.read_parcel(args.file) if is_code(args.file) else _from_file(args.file)
    code = (parcel if args.note is None else parcel.with_note(args.note)).code()
    link = site and link_to(site, code)
    return Answer({"code": code, "link": link}, link or code)


def _from_file(file: str) -> Parcel:
    document = load_toml(file)
    with document.located():
        fields = Fields(document.table)
        if "puzzle" in fields:
            if len(fields.items("puzzle")) != 1:
                raise InputError("a code holds one puzzle. Put that one in a file of its own")
            fields = fields.tables("puzzle")[0]
        if "question" in fields:
            read_puzzle(fields.values)
        if not is_record(fields.values):
            return parcels.of_table(fields.values)
    return parcels.of_deals(replay_document(document).legal_deals())
