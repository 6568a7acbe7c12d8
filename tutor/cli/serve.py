"""`serve`: the whole app in a browser on this computer."""

import argparse
import sys
import threading
import webbrowser

from tutor.cli.answer import Answer
from tutor.cli.ports import check_port, port_problem
from tutor.engine.errors import InputError

DEFAULT_PORT = 8642


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, default=DEFAULT_PORT, help="0 takes any free one (default: %(default)s)"
    )
    parser.add_argument(
        "--tabs", type=int, default=4, help="how many may be open at once (default: %(default)s)"
    )
    parser.add_argument(
        "--no-browser", action="store_true", help="only print the address, without opening it"
    )


def run(args: argparse.Namespace) -> Answer:
    from tutor.cli.serving.server import APP_COMMAND, TutorServer, listen

    check_port(args.port)
    if args.tabs < 1:
        raise InputError("--tabs must be at least 1")
    try:
        listener = listen(args.port)
    except OSError as error:
        raise port_problem(args.port, error) from None
    with listener:
        command = (*APP_COMMAND, "--ascii") if args.ascii else APP_COMMAND
        server = TutorServer(listener.getsockname()[1], args.tabs, command)
        url = server.public_url
        told = f"Bezique Tutor is at {url} for this computer only. Ctrl+C stops it."
        # With --json, standard output is kept for the one object that ends every command.
        print(told, file=sys.stderr if args.json else sys.stdout, flush=True)
        if not args.no_browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        server.run(listener)
    return Answer({"url": url}, "")
