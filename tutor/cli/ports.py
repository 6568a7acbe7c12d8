"""What is said about a port that cannot be used."""

import errno

from tutor.engine.errors import InputError


def check_port(port: int) -> None:
    if not 0 <= port <= 65535:
        raise InputError("--port must be from 0 to 65535")


def port_problem(port: int, error: OSError) -> InputError:
    why = "is not open to this user"
    if error.errno == errno.EADDRINUSE:
        why = "is in use, perhaps by a Bezique Tutor that is already being served"
    advice = "Choose another with --port, or --port 0 for any free one"
    return InputError(f"port {port} {why}. {advice}")
