"""Reading the command line, running one command and printing its answer."""

import argparse
import json
import sys
from collections.abc import Sequence
from importlib import import_module

from tutor import __version__
from tutor.cli import Answer, Launch

PROGRAM = "bezique-tutor"

COMMANDS = {
    "open": "open a lesson, puzzle, record, folder or code in the app",
    "web": "open the tutor in a browser, or write it as a web page for phones",
    "ask": "say whether an action is allowed, or list those that are",
    "solve": "find the best action in a position",
    "replay": "play a record back and give the scores",
    "review": "find where the points went in a record",
    "share": "turn a position, a record, a puzzle or house rules into a code or a link",
    "rules": "print a game's rules, with sources and grades",
    "law": "say what the books rule when something goes wrong at the table",
    "search": "find something in the history, the rules, the glossary or the laws",
    "settle": "work out what a game with a rubicon is worth",
    "compare": "list the differences between two games",
    "check": "prove lessons, puzzles and records",
    "match": "set two computer players against each other",
    "simulate": "measure a game, or the effect of switching a rule",
    "generate": "mine new puzzles from self-play",
    "export": "write the history and crib sheets as web pages",
    "progress": "export or import a learner's progress",
}


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """Only the command that was named is imported, so that starting stays quick."""
    parser = _with_common_flags(
        argparse.ArgumentParser(
            prog=PROGRAM,
            description="Learn Bezique and its ancestors. With no command, opens the app.",
            epilog="Exit status: 0 answered, 1 a fault was found, 2 the input cannot be used.",
        )
    )
    parser.set_defaults(json=False, ascii=False, plain=False)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    named = next((word for word in argv if word in COMMANDS), None)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        if name == named:
            import_module(f"tutor.cli.{name}").configure(_with_common_flags(command))
    return parser.parse_args(argv)


def _with_common_flags(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    flags = {"--json": "print one JSON object", "--ascii": "use only ASCII characters"}
    if parser.prog in (PROGRAM, f"{PROGRAM} open"):
        flags["--plain"] = "use the tutor line by line, for screen readers"
    for flag, meaning in flags.items():
        parser.add_argument(flag, action="store_true", default=argparse.SUPPRESS, help=meaning)
    return parser


def run(args: argparse.Namespace) -> int | Launch:
    """Run the command and print its answer. Returns the exit status, or the app to open."""
    if args.command is None and not args.plain:
        return Launch()
    from tutor.engine.errors import InputError
    from tutor.text.printing import fit

    try:
        answer: Answer | Launch = (
            import_module(f"tutor.cli.{args.command}").run(args) if args.command else Launch()
        )
        if isinstance(answer, Launch) and args.plain:
            if args.json:
                raise InputError("--plain is a conversation, so it cannot be combined with --json")
            from tutor.frontends.plain.conversation import converse

            converse(args.ascii, answer.route or "")
            answer = Answer({}, "")
    except InputError as error:
        print(fit(f"{PROGRAM}: {error}", args.ascii, sys.stderr.encoding), file=sys.stderr)
        if args.json:
            print(json.dumps({"error": str(error), "file": error.file, "line": error.line}))
        return 2
    if isinstance(answer, Launch):
        return answer
    if args.json:
        print(json.dumps(answer.data))
    elif answer.text:
        print(fit(answer.text, args.ascii, sys.stdout.encoding))
    sys.stdout.flush()
    return answer.status
