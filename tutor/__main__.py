"""The `bezique-tutor` command, and `python -m tutor`."""

import errno
import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from tutor.cli import Launch
from tutor.cli import main as commands

_INTERRUPTED = 130
_PIPE_CLOSED = 141
_WRITE_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)

_NO_TERMINAL = f"""\
{commands.PROGRAM}: the app needs a terminal, and this is not one.
  {commands.PROGRAM} --plain       lessons and puzzles, line by line
  {commands.PROGRAM} web --serve   the tutor in a web browser
  {commands.PROGRAM} --help        every command"""


def main(argv: Sequence[str] | None = None) -> int:
    if sys.stderr is None:
        sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    if sys.stdout is None:
        return _cannot_write("standard output is closed")
    try:
        try:
            args = commands.parse(_expand_home(sys.argv[1:] if argv is None else argv))
            outcome = commands.run(args)
        finally:
            sys.stdout.flush()
        return _open_app(outcome, args.ascii) if isinstance(outcome, Launch) else outcome
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _silence(sys.stdout)
        return _PIPE_CLOSED
    except OSError as error:
        if error.errno not in _WRITE_FAULTS:
            raise
        _silence(sys.stdout)
        return _cannot_write(str(error.strerror))


def _expand_home(words: Sequence[str]) -> list[str]:
    """Windows shells leave `~` as it is."""
    return [
        os.path.expanduser(word) if word.startswith(("~/", "~\\")) else word  # noqa: PTH111
        for word in words
    ]


def _silence(stream: TextIO) -> None:
    """Python flushes the stream again as it exits, and would complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _cannot_write(cause: str) -> int:
    try:
        print(f"{commands.PROGRAM}: the output cannot be written: {cause}", file=sys.stderr)
    except OSError:
        _silence(sys.stderr)
    return 2


def _open_app(launch: Launch, ascii_only: bool) -> int:
    in_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    if not in_terminal:
        print(_NO_TERMINAL, file=sys.stderr)
        return 2
    gc.set_threshold(50_000)  # Imports and new screens make many objects, and little garbage.
    from tutor.frontends.terminal.app import run

    return run(launch.route, ascii=ascii_only) or 0


if __name__ == "__main__":
    sys.exit(main())
