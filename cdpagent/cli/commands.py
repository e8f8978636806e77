"""Every command and flag. Each imports its own machinery, so that the quick ones start quickly."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from cdpagent.cli import routines
from cdpagent.cli.output import show
from cdpagent.cli.shortcuts import run_shortcut
from cdpagent.core.errors import UsageError

app = typer.Typer(
    help="Hold a key, speak, and your own Chrome does it.",
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(routines.app, name="routines")

Cdp = Annotated[
    str | None, typer.Option(metavar="URL", help="The browser's http or ws debugging address.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        show(f"cdpagent {version('cdpagent')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


@app.command()
def launch(
    port: Annotated[int | None, typer.Option(help="The debugging port.")] = None,
    browser: Annotated[
        str | None, typer.Option(help="chrome, chromium, edge, brave, or a program's path.")
    ] = None,
    headless: Annotated[bool, typer.Option("--headless", help="Open no window.")] = False,
    private: Annotated[
        bool, typer.Option("--private", help="Open no port: only your account can reach it.")
    ] = False,
) -> None:
    """Start Chrome with a debugging port on loopback, or with --private."""
    from cdpagent.browser.launch import launch
    from cdpagent.storage.settings import load_settings

    if private and port is not None:
        raise UsageError("Give either --private or --port.")
    show(launch(load_settings(port=port, browser=browser), headless=headless, private=private))


@app.command()
def run(
    cdp: Cdp = None,
    no_tray: Annotated[bool, typer.Option("--no-tray", help="Show no tray icon.")] = False,
    service: Annotated[
        bool, typer.Option("--service", help="Read no input, and print nothing that is said.")
    ] = False,
) -> None:
    """Listen for the talk key and for typed commands, until Ctrl-C."""
    with suppress(KeyboardInterrupt):
        from cdpagent.cli.run import run_daemon

        run_daemon(cdp, tray=not no_tray, service=service)


@app.command()
def do(
    text: Annotated[list[str] | None, typer.Argument(metavar="TEXT", help="What to do.")] = None,
    audio: Annotated[
        Path | None,
        typer.Option(metavar="FILE", readable=False, help="A recording of what to do."),
    ] = None,
    cdp: Cdp = None,
    reply: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="Answer the next question.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Consent to what needs a yes.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Decide, and do nothing.")] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Print the readings, evidence and verdict.")
    ] = False,
    as_json: AsJson = False,
) -> int:
    """Do one task on the active tab."""
    from cdpagent.cli.request import Request
    from cdpagent.cli.task import do_task

    goal = " ".join(text or ()).strip()
    if bool(goal) == (audio is not None):
        raise UsageError("Give either the words of a command or --audio FILE.")
    return do_task(Request(goal, audio, tuple(reply or ()), yes, dry_run, explain), cdp, as_json)


@app.command()
def observe(cdp: Cdp = None, as_json: AsJson = False) -> None:
    """Print the active tab as a model would get it."""
    from cdpagent.cli.observe import print_view

    print_view(cdp, as_json)


@app.command()
def mcp(cdp: Cdp = None) -> None:
    """Serve the browser to an MCP client, over standard input and output."""
    with suppress(KeyboardInterrupt):
        from cdpagent.cli.mcp import serve_mcp

        serve_mcp(cdp)


@app.command()
def transcribe(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", readable=False)],
) -> int:
    """Print the words of each audio file, one line a file."""
    from cdpagent.cli.transcribe import print_transcripts

    return print_transcripts(files)


@app.command()
def talk(action: Annotated[str, typer.Argument(metavar="press|release|toggle")]) -> None:
    """Work the talk key from a desktop shortcut or a pedal."""
    if not run_shortcut(["talk", action]):
        raise UsageError(f"talk takes press, release or toggle, not {action!r}.")


@app.command()
def stop() -> None:
    """Cancel what the running daemon is doing or saying."""
    run_shortcut(["stop"])


@app.command()
def settings(
    no_open: Annotated[bool, typer.Option("--no-open", help="Only print the address.")] = False,
) -> None:
    """Open the settings and history pages."""
    from cdpagent.cli.settings_page import open_settings

    open_settings(in_browser=not no_open)


@app.command()
def history(
    limit: Annotated[int, typer.Option(min=1, help="How many of the latest tasks to show.")] = 20,
    as_json: AsJson = False,
    erase: Annotated[bool, typer.Option("--erase", help="Delete the whole history.")] = False,
) -> None:
    """Show the latest tasks, with their steps and outcomes."""
    from cdpagent.cli.history import erase_history, print_history

    if erase and as_json:
        raise UsageError("Give either --erase or --json.")
    if erase:
        erase_history()
    else:
        print_history(limit, as_json)


@app.command()
def doctor() -> int:
    """Check the set-up, and say how to fix what fails."""
    from cdpagent.cli.doctor import print_checkup

    return print_checkup()


@app.command("service")
def manage_service(
    action: Annotated[str, typer.Argument(metavar="install|uninstall|status")],
) -> int | None:
    """Have cdpagent start whenever you log in."""
    from cdpagent.cli import service

    actions: dict[str, Callable[[], int | None]] = {
        "install": service.install,
        "uninstall": service.uninstall,
        "status": service.print_status,
    }
    if action not in actions:
        raise UsageError(f"service takes install, uninstall or status, not {action!r}.")
    return actions[action]()
