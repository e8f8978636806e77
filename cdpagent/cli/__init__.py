"""The command line."""

import io
import json
import signal
import sys
from typing import NoReturn

from cdpagent.cli.output import complain
from cdpagent.core.errors import CdpAgentError, UsageError


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # pages hold more than some terminals can show
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status = _dispatch(sys.argv[1:])
    except CdpAgentError as error:
        status = _end("failed", str(error), error.exit_status)
    except BrokenPipeError:
        sys.stdout = io.StringIO()  # or Python would try the pipe once more as it exits
        status = 1
    except KeyboardInterrupt:
        status = _end("cancelled", "Cancelled.", 1)
    sys.exit(status)


def _dispatch(arguments: list[str]) -> int:
    from cdpagent.cli.shortcuts import run_shortcut

    if run_shortcut(arguments):
        return 0

    import typer

    from cdpagent.cli.commands import app

    try:
        # Parsed and invoked by hand, as Typer would answer Ctrl-C and mistakes in its own way.
        command = typer.main.get_command(app)
        with command.make_context("cdpagent", arguments or ["--help"]) as context:
            return int(command.invoke(context) or 0)
    except typer.Exit as ending:
        return ending.exit_code
    except typer.TyperException as error:
        raise UsageError(" ".join(error.format_message().split())) from None


def _end(status: str, sentence: str, exit_status: int) -> int:
    if sys.argv[1:2] in (["do"], ["routines"]) and "--json" in sys.argv:
        print(json.dumps({"status": status, "say": sentence, "questions": [], "steps": []}))
    complain(sentence)
    return exit_status
