"""What a step costs through the private browser's relay, as a ratio to a debugging port.

One browser has both, and the two take turns on one page, so other load falls on them alike.
"""

import asyncio
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from statistics import median

import cdpagent
from benchmarks.page_speed.__main__ import missed, verdict
from cdpagent.cdp.pipe import find_relay
from cdpagent.cdp.profiles import own_profile, read_port_file
from tests.chromium import FLAGS, executable, until
from tests.site import Site

ROUNDS = 100
COUNTER = """<button value=0 onclick="shown.innerText = 'Clicks: ' + ++this.value">Count</button>
<p id=shown>Clicks: 0</p>"""
ROW = "<tr><td>Order {0}<td><a href='#{0}'>Open</a><td><input aria-label='Note {0}'>"


async def in_turns(works: list[Callable[[], Awaitable[object]]]) -> list[float]:
    """The median milliseconds of each. Which goes first alternates."""
    times: list[list[float]] = [[] for _ in works]
    for number in range(ROUNDS):
        for side in (number % 2, 1 - number % 2):
            began = time.perf_counter()
            await works[side]()
            times[side].append(time.perf_counter() - began)
    return [median(one) * 1000 for one in times]


async def compare(name: str, url: str, port_url: str) -> None:
    async with cdpagent.attach() as piped, cdpagent.attach(port_url) as ported:
        await piped.act(cdpagent.Navigate(url=url))
        clicks = []
        for agent in (piped, ported):
            ref = next(one.ref for one in (await agent.observe()).elements if one.name == "Count")
            clicks.append(lambda agent=agent, ref=ref: agent.act(cdpagent.Click(ref=ref)))
        for kind, works in (("observe", [piped.observe, ported.observe]), ("step", clicks)):
            pipe_ms, port_ms = await in_turns(works)
            print(f"{name}, {kind}: {pipe_ms:.1f} ms through the relay, {port_ms:.1f} ms by port")
            most = 1.05 if kind == "step" else float("inf")
            verdict(f"{name}, {kind}: relay / port", pipe_ms / port_ms, most=most)
        assert f"Clicks: {2 * ROUNDS}" in (await piped.observe()).text, "not every click landed"


def main() -> int:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, Site(Path(home)) as site:
        os.environ["CDPAGENT_HOME"] = home
        flags = ["--headless", "--remote-debugging-pipe", "--remote-debugging-port=0", *FLAGS]
        flags += [f"--user-data-dir={own_profile()}", *["--no-sandbox"] * (os.geteuid() == 0)]
        relay = [sys.executable, "-m", "cdpagent.browser.relay", own_profile(), "about:blank"]
        process = subprocess.Popen(
            [*relay, executable(), *flags], stderr=subprocess.DEVNULL, start_new_session=True
        )
        try:
            until(find_relay, 60)
            port_url = until(lambda: read_port_file(own_profile()), 60).http_url
            for name, rows in (("small page", 5), ("large page", 1000)):
                page = site.page(f"{COUNTER}<table>{''.join(map(ROW.format, range(rows)))}</table>")
                asyncio.run(compare(name, page, port_url))
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
