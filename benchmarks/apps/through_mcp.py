"""How many harmless steps in the applications bring a question, when an MCP client takes them.

    python -m benchmarks.apps.through_mcp [APPLICATION ...]

One client makes each job's moves for the mouse and keyboard, in one session for all of them. A
move is harmless unless it is the one that changes what the application stores.
"""

import argparse
import asyncio
import os
import re
import sys
from collections import Counter

from mcp import Client, StdioServerParameters

from benchmarks.apps.applications import APPLICATIONS, HERE, free_port
from benchmarks.apps.jobs import Stage, jobs_of
from benchmarks.questions import browser_on

MOST_ASKED = 1 / 20
_PLACE = """(one.scrollIntoViewIfNeeded(), (box => ({
  x: (box.x + box.width / 2) / visualViewport.width * 100,
  y: (box.y + box.height / 2) / visualViewport.height * 100}))(one.getClientRects()[0]))"""
_CLICKS = {"click": {}, "double": {"count": 2}, "right": {"button": "right"}}


async def call(client: Client, tool: str, **arguments) -> tuple[bool, str]:
    answer = await client.call_tool(tool, arguments)
    return answer.is_error, answer.content[0].text


async def actions_for(client: Client, hand, move: str) -> list[dict]:
    """A selector names no reference. So a click goes by its point, and a field by its focus."""
    name, _, argument = move.partition(" ")
    place, _, text = argument.partition(" = ")
    if name == "press":
        return [{"kind": "press", "keys": argument}]
    if name in ("wait", "accept"):
        return []
    if name != "type":
        await asyncio.to_thread(hand.perform, [f"wait {place}"])
    if name in _CLICKS:
        await asyncio.sleep(0.3)  # for what is sliding in
        return [{"kind": "point_at", **hand.at(place, _PLACE), **_CLICKS[name]}]
    if name != "type":
        hand.at(place, "one.focus()")
    _, page = await call(client, "observe")
    if not (
        field := re.search(r'\[(\d+)\] \w+(?: (?:= )?"(?:[^"\\]|\\.)*")* \([^)]*focused', page)
    ):
        return []
    ref = {"ref": int(field[1])}
    if name == "select":
        return [{"kind": "select", **ref, "options": [text]}]
    if name == "replace":
        old, new = text.split(" -> ")
        return [
            {"kind": "select_text", **ref, "text": old},
            {"kind": "type", **ref, "text": new, "insert": True},
        ]
    return [{"kind": "type", **ref, "text": text or argument, "insert": name == "type"}]


async def attempt(client: Client, stage: Stage, job, tally: Counter) -> None:
    """A move that is not made, with nobody to answer, is made by hand."""
    await asyncio.to_thread(stage.reset)
    for step in job.steps:
        for at, move in enumerate(step.hand, 1):
            kind = (
                "storing" if (step.changes and at == len(step.hand)) or step.dialog else "harmless"
            )
            await call(client, "observe")
            actions = await actions_for(client, stage.hand, move)
            failed, text = await call(client, "act", actions=actions) if actions else (True, "")
            asked = "Only the user can answer" in text
            if actions:
                tally.update([kind, f"{kind} asked"] if asked else [kind])
            if asked and kind == "harmless":
                print(f"  {job.application}: {text.splitlines()[2]:.150}", flush=True)
            if asked or not actions or (failed and "no visible effect" not in text):
                tally["by hand"] += bool(actions) and not asked
                await asyncio.to_thread(stage.hand.perform, [move])
        if await asyncio.to_thread(stage.faults, step, 8):
            raise RuntimeError(f"it is not as {step.say!r} should leave it")


async def measure(chromium, names: list[str]) -> Counter:
    arguments = ["-m", "cdpagent", "mcp", "--cdp", chromium.url]
    total = Counter()
    async with Client(
        StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
    ) as client:
        for name in names:
            port, tally = free_port(), Counter()
            for job in jobs_of(name):
                with Stage(chromium, job, port) as stage:
                    try:
                        await attempt(client, stage, job, tally)
                    except RuntimeError as error:
                        tally["cut short"] += 1
                        print(f"  {name}: {job.name} was cut short: {error}", flush=True)
            report(name, tally)
            total += tally
    return total


def report(title: str, tally: Counter) -> None:
    print(
        f"{title}: questions on {tally['harmless asked']} of {tally['harmless']} harmless moves,"
        f" and {tally['storing asked']} of {tally['storing']} that store;"
        f" {tally['by hand']} failed; {tally['cut short']} jobs cut short",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("only", nargs="*", metavar="APPLICATION")
    names = parser.parse_args().only or [*APPLICATIONS]
    if unknown := set(names) - {*APPLICATIONS}:
        parser.error(f"There is no application called {unknown.pop()}.")
    with browser_on(HERE) as (chromium, _):
        total = asyncio.run(measure(chromium, names))
    report("All", total)
    sys.exit(total["harmless asked"] > MOST_ASKED * total["harmless"])


if __name__ == "__main__":
    main()
