"""The size of a snapshot, and the time of a click with its new snapshot, beside two MCP servers.

    python -m benchmarks.mcp_speed ARTICLE --peers FOLDER

The folder's node_modules holds @playwright/mcp and chrome-devtools-mcp. Each server is run over
stdio by the official client, attached to the same browser.
"""

import argparse
import asyncio
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from mcp import Client, StdioServerParameters

from benchmarks.page_speed.__main__ import HERE, PYTHON_DOCS, median_ms, missed, verdict
from benchmarks.questions import browser_on

TIMES_FASTER = 5
# Its label is plainly harmless, or our gate would ask about it.
COUNTER = """<button id="counter" style="position:relative;z-index:99" value="0"
    onclick="tally.textContent = 'Tally ' + ++this.value">Show tally</button><b id="tally"></b>"""
NO_TELEMETRY = {
    "CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS": "1",
    "CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS": "1",
    "CI": "1",
}


@dataclass
class Server:
    """`reference` finds the counter in a snapshot. `click` gives the calls that click and look."""

    command: list
    observe: str
    reference: str
    click: object


def servers(url: str, peers: Path) -> dict[str, Server]:
    programs = peers.resolve() / "node_modules" / ".bin"
    quiet = ["--no-usage-statistics", "--no-performance-crux", "--no-page-id-routing"]
    return {
        "cdpagent": Server(
            [sys.executable, "-m", "cdpagent", "mcp", "--cdp", url],
            "observe",
            r'\[(\d+)\] button "Show tally"',
            lambda ref: ("click", {"ref": int(ref)}),
        ),
        "@playwright/mcp": Server(
            [programs / "playwright-mcp", "--cdp-endpoint", url],
            "browser_snapshot",
            r'button "Show tally".*\[ref=(\w+)\]',
            lambda ref: ("browser_click", {"target": ref}),
        ),
        "chrome-devtools-mcp": Server(
            [programs / "chrome-devtools-mcp", "--browserUrl", url, *quiet],
            "take_snapshot",
            r'uid=(\w+) button "Show tally"',
            lambda ref: ("click", {"uid": ref, "includeSnapshot": True}),
        ),
    }


async def measure(server: Server, tab, rounds: int) -> tuple[int, float]:
    """The characters of a snapshot, and the milliseconds of a click."""
    program, *arguments = map(str, server.command)
    with TemporaryDirectory() as folder:
        started = StdioServerParameters(
            command=program, args=arguments, env=os.environ | NO_TELEMETRY, cwd=folder
        )
        async with Client(started) as client:

            async def call(tool: str, arguments: dict) -> str:
                answer = await client.call_tool(tool, arguments)
                text = "\n".join(part.text for part in answer.content)
                assert not answer.is_error, text
                return text

            latest = first = await call(server.observe, {})

            async def click() -> None:
                nonlocal latest
                latest = await call(*server.click(re.search(server.reference, latest)[1]))
                # One server writes the snapshot that follows a click to a file, for its client.
                if written := re.search(r"\[Snapshot\]\((.+)\)", latest):
                    latest = (Path(folder) / written[1]).read_text()
                assert "Tally " in latest, "the answer holds no new snapshot"

            time = await median_ms(click, rounds)
    assert tab.js("+counter.value") == rounds + 1, "the clicks did not all land"
    return len(first), time


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("article", type=Path, help="the saved Wikipedia article")
    parser.add_argument("--peers", type=Path, required=True)
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    pages = {
        "form": HERE / "form.html",
        "article": options.article,
        "stdtypes": PYTHON_DOCS / "library" / "stdtypes.html",
    }
    with browser_on(PYTHON_DOCS) as (chromium, site):
        for page, file in pages.items():
            html = re.sub("<body[^>]*>", rf"\g<0>{COUNTER}", file.read_text(), count=1)
            url, figures = site.page(html, f"/library/{page}-with-counter.html"), {}
            print(f"{page}, at a load of {os.getloadavg()[0]:.1f}")
            for name, server in servers(chromium.url, options.peers).items():
                tab = chromium.only_new_tab()
                tab.go(url)
                size, time = figures[name] = asyncio.run(measure(server, tab, options.rounds))
                tab.close()
                print(f"  {name}: {size:,} characters, {time:.0f} ms", flush=True)
            our_size, our_time = figures.pop("cdpagent")
            for name, (size, time) in figures.items():
                verdict(f"{page}, times faster than {name}", time / our_time, least=TIMES_FASTER)
                verdict(f"{page}, size beside {name}", our_size / size, most=1)
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
