"""The command line."""

import io
import json
import signal
import sys
from typing import NoReturn


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # pages hold more than some terminals can show
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status = _dispatch()
    except KeyboardInterrupt:
        status = _end("cancelled", "Cancelled.", 1)
    sys.exit(status)


def _dispatch() -> int:
    import typer

    from cdpagent.cli.commands import app
    from cdpagent.errors import CdpAgentError

    try:
        # Parsed and invoked by hand, as Typer would answer Ctrl-C and mistakes in its own way.
        command = typer.main.get_command(app)
        with command.make_context("cdpagent", sys.argv[1:] or ["--help"]) as context:
            status = command.invoke(context)
        sys.stdout.flush()
    except typer.Exit as ending:
        return ending.exit_code
    except typer.TyperException as error:
        return _end("failed", " ".join(error.format_message().split()), error.exit_code)
    except CdpAgentError as error:
        return _end("failed", str(error), error.exit_status)
    except BrokenPipeError:
        sys.stdout = io.StringIO()  # or Python would try the pipe once more as it exits
        return 1
    return int(status or 0)


def _end(status: str, sentence: str, exit_status: int) -> int:
    from cdpagent.cli.output import complain

    if sys.argv[1:2] == ["do"] and "--json" in sys.argv:
        print(json.dumps({"status": status, "say": sentence, "questions": [], "steps": []}))
    complain(sentence)
    return exit_status
