"""`web`: the tutor as a web page that runs in the browser."""

import argparse
import io
import sys
import threading
import webbrowser
from contextlib import suppress
from functools import partial
from pathlib import Path

from tutor.cli.answer import Answer
from tutor.cli.ports import check_port, port_problem
from tutor.cli.publishing.packing import Files
from tutor.cli.publishing.site import INDEX, site_files, write_site

DEFAULT_PORT = 8643


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        help="where to write the files (default: bezique-web, or nowhere when serving)",
    )
    parser.add_argument("--serve", action="store_true", help="open the page on this computer")
    parser.add_argument(
        "--lan", action="store_true", help="serve it to the home network, and print a QR code"
    )
    parser.add_argument(
        "--port", type=int, default=DEFAULT_PORT, help="0 takes any free one (default: %(default)s)"
    )
    parser.add_argument(
        "--no-browser", action="store_true", help="only print the address, without opening it"
    )


def run(args: argparse.Namespace) -> Answer:
    check_port(args.port)
    serving = args.serve or args.lan
    files = site_files(partial(print, file=sys.stderr))
    folder = Path(args.folder or "bezique-web") if args.folder or not serving else None
    if folder:
        write_site(folder, files)
    if folder and not serving:
        told = f"Wrote the page to {folder}. Put it on any web host, or try it with --serve."
        return Answer({"folder": str(folder), "open": str(folder / INDEX)}, told)
    return Answer({"folder": folder and str(folder), "open": _serve(files, args)}, "")


def _serve(files: Files, args: argparse.Namespace) -> str:
    from tutor.cli.publishing import hosting

    host = hosting.home_address() if args.lan else hosting.LOOPBACK
    try:
        server = hosting.SiteServer(files, host, args.port)
    except OSError as error:
        raise port_problem(args.port, error) from None
    # With --json, standard output is kept for the one object that ends every command.
    out = sys.stderr if args.json else sys.stdout
    if args.lan:
        print(_qr_code(server.url, args.ascii or "utf" not in str(out.encoding).lower()), file=out)
    who = "any phone on this network" if args.lan else "this computer only"
    print(f"Bezique Tutor is at {server.url} for {who}. Ctrl+C stops it.", file=out, flush=True)
    if not (args.no_browser or args.lan):
        threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
    return server.url


def _qr_code(url: str, ascii_only: bool) -> str:
    import segno

    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=not ascii_only)
    return drawing.getvalue()
