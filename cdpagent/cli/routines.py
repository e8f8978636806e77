"""`cdpagent routines`: its commands and flags. Each imports its own machinery."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from cdpagent.cli.output import complain, show
from cdpagent.core.errors import UsageError

app = typer.Typer(help="List, run and manage recorded routines.", rich_markup_mode=None)

Name = Annotated[list[str], typer.Argument(metavar="NAME")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


@app.command("list")
def list_routines(as_json: AsJson = False) -> None:
    """Print each routine, with its last result."""
    from cdpagent.planners.routine.wording import summaries

    found = summaries()
    if as_json:
        show(json.dumps({"routines": found}))
        return
    for one in found:
        complain(one["problem"]) if one["problem"] else show(_heading(one))
    if not found:
        show("There are no routines. Say “start recording” to make one.")


@app.command("show")
def show_routine(name: Name, as_json: AsJson = False) -> None:
    """Print a routine's steps."""
    from cdpagent.planners.routine.wording import summaries

    [one] = summaries(" ".join(name))
    if one["problem"]:
        raise UsageError(one["problem"])
    steps = [f"  {number}. {step}" for number, step in enumerate(one["steps"], 1)]
    lines = [_heading(one), f"File: {one['file']}", f"Starts at: {one['start']}", *steps]
    show(json.dumps(one) if as_json else "\n".join(lines))


@app.command()
def run(
    name: Name,
    given: Annotated[
        list[str] | None, typer.Option("--with", metavar="NAME=VALUE", help="Set a parameter.")
    ] = None,
    each: Annotated[
        Path | None, typer.Option(metavar="FILE", readable=False, help="Run for each CSV row.")
    ] = None,
    encoding: Annotated[str, typer.Option(help="That of the CSV file.")] = "utf-8",
    restart: Annotated[bool, typer.Option("--restart", help="Do finished rows again.")] = False,
    doubtful: Annotated[
        str | None, typer.Option(metavar="skip|retry", help="For a row that may have been sent.")
    ] = None,
    cdp: Annotated[str | None, typer.Option(metavar="URL", help="The browser's address.")] = None,
    reply: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="Answer the next question.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Consent to what needs a yes.")] = False,
    as_json: AsJson = False,
) -> int:
    """Replay a routine, with no model."""
    from cdpagent.cli import replaying

    if wrong := next((one for one in given or () if not one.partition("=")[1]), None):
        raise UsageError(f"--with takes NAME=VALUE, and “{wrong[:20]}” has no equals sign.")
    if doubtful not in (None, "skip", "retry") or (not each and (restart or doubtful)):
        raise UsageError("--restart and --doubtful skip|retry go with --each.")
    values = dict(one.split("=", 1) for one in given or ())
    runs = replaying.Once(" ".join(name), values)
    if each:
        runs = replaying.EachRow(" ".join(name), values, each, encoding, restart, doubtful)
    return replaying.replay(runs, cdp, tuple(reply or ()), yes, as_json)


@app.command()
def rename(name: str, new: str, as_json: AsJson = False) -> None:
    """Give a routine another name."""
    from cdpagent.storage.routines import Routines

    new = Routines().rename(name, new)
    show(json.dumps({"name": new}) if as_json else f"Renamed {name} to {new}.")


@app.command()
def delete(name: Name, as_json: AsJson = False) -> None:
    """Delete a routine. It can be restored."""
    from cdpagent.storage.routines import Routines

    Routines().delete(whole := " ".join(name))
    undo = f"To have it back: cdpagent routines restore {whole}"
    show(json.dumps({"name": whole}) if as_json else f"Deleted {whole}. {undo}")


@app.command()
def restore(name: Name, as_json: AsJson = False) -> None:
    """Bring back a deleted routine."""
    from cdpagent.storage.routines import Routines

    Routines().restore(whole := " ".join(name))
    show(json.dumps({"name": whole}) if as_json else f"Restored {whole}.")


def _heading(one: dict[str, Any]) -> str:
    facts = [f"{len(one['steps'])} step{'s' * (len(one['steps']) > 1)}"]
    facts += [f"asks for {', '.join(one['parameters'])}"] * bool(one["parameters"])
    if last := one["last"]:
        facts.append(f"last run {last['at'][:16].replace('T', ' ')}: {last['status']}")
    return f"{one['name']} ({'; '.join(facts)})"
