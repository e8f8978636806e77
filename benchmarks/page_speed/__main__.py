"""How fast pages are observed and clicked, as ratios to two peers and to a bare walk."""

import argparse
import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Awaitable, Callable
from math import inf
from pathlib import Path
from statistics import median

import cdpagent
from benchmarks.page_speed import burdens
from cdpagent.cdp.discovery import connect
from cdpagent.storage.settings import load_settings
from tests.chromium import Chromium, Judge
from tests.python_docs import python_docs_folder
from tests.site import Site

HERE = Path(__file__).parent
PYTHON_DOCS = python_docs_folder()
BARE_WALK = (HERE / "bare_walk.js").read_text()
# Both agents click the same control on every page, and the page counts the clicks.
COUNTER = """<button id="counter" style="position:relative;z-index:99" value="0"
    onclick="this.textContent = 'Clicks: ' + ++this.value">Clicks: 0</button>"""
PEER_SETTINGS = {
    "ANONYMIZED_TELEMETRY": "false",
    "BROWSER_USE_CLOUD_SYNC": "false",
    "BROWSER_USE_VERSION_CHECK": "false",
    "BROWSER_USE_DISABLE_EXTENSIONS": "1",
    "BROWSER_USE_LOGGING_LEVEL": "result",
    "AWS_EC2_METADATA_DISABLED": "true",
}
ROUNDS, PEER_ROUNDS = 21, 3
TIMES_FASTER = {"form": 20, "article": 35, "stdtypes": 50}
SMALL_CHANGE = "counter.after(Object.assign(document.createElement('b'), { textContent: '.' }))"

missed: list[str] = []


def verdict(name: str, ratio: float, *, least: float = 0, most: float = inf) -> None:
    target = f"at least {least:g}" if least else f"at most {most:g}" if most < inf else "no target"
    met = least <= ratio <= most
    print(f"  {name}: {ratio:.2f} ({target}){'' if met else '  MISSED'}")
    if not met:
        missed.append(name)


async def median_ms(work: Callable[[], Awaitable[object]], rounds: int = ROUNDS) -> float:
    """The first round is a warm-up, here and for the peer."""
    times = []
    for _ in range(rounds + 1):
        began = time.perf_counter()
        await work()
        times.append(time.perf_counter() - began)
    return median(times[1:]) * 1000


async def time_ours(chromium: Chromium, tab: Judge) -> dict[str, float]:
    connection = await connect(load_settings(cdp=chromium.url))
    session = await connection.attach(tab.id)

    async def bare_walk() -> object:
        reply = await session.send("Runtime.evaluate", expression=BARE_WALK)
        return json.loads(reply["result"]["value"])

    times = {"bare": await median_ms(bare_walk)}
    await connection.close()
    async with cdpagent.attach(chromium.url) as agent:
        began = time.perf_counter()
        view = await agent.observe()
        times["first"] = (time.perf_counter() - began) * 1000
        click = cdpagent.Click(ref=next(e.ref for e in view.elements if "Clicks" in e.name))
        times["observe"] = await median_ms(agent.observe)
        times["click"] = await median_ms(lambda: agent.act(click))
        again = []
        for _ in range(ROUNDS):
            tab.js(SMALL_CHANGE)
            began = time.perf_counter()
            await agent.observe()
            again.append(time.perf_counter() - began)
        times["again"] = median(again) * 1000
    assert tab.js("+counter.value") == ROUNDS + 1, "our clicks did not all land"
    return times


def time_peer(python: Path, chromium: Chromium, tab: Judge, folder: Path) -> dict[str, float]:
    tab.js("counter.value = 0")
    output = subprocess.check_output(
        [python, HERE / "peer.py", chromium.url, "counter", str(PEER_ROUNDS)],
        env=os.environ | PEER_SETTINGS | {"BROWSER_USE_CONFIG_DIR": str(folder / "peer")},
        timeout=900,
    )
    assert tab.js("+counter.value") == PEER_ROUNDS + 1, "the peer's clicks did not all land"
    return {name: median(all_) * 1000 for name, all_ in json.loads(output.splitlines()[-1]).items()}


def time_agent_browser(program: Path, chromium: Chromium, tab: Judge, folder: Path) -> float:
    """Its click and its snapshot, each a call of its native client, as an agent makes them."""
    tab.js("counter.value = 0")
    own = {"HOME": str(folder), "AGENT_BROWSER_SOCKET_DIR": str(folder)}
    env = os.environ | own | {"AGENT_BROWSER_IDLE_TIMEOUT_MS": "30000"}

    def run(*words: str) -> None:
        subprocess.run([program, *words], env=env, check=True, capture_output=True, timeout=120)

    run("connect", chromium.url.rpartition(":")[2])
    times = []
    try:
        for _ in range(1 + (ROUNDS if tab.js("document.all.length") < 1000 else PEER_ROUNDS)):
            began = time.perf_counter()
            run("click", "#counter")
            run("snapshot")
            times.append(time.perf_counter() - began)
        assert tab.js("+counter.value") == len(times), "agent-browser's clicks did not all land"
    finally:
        run("close")
    return median(times[1:]) * 1000


def compare(
    chromium: Chromium, url: str, name: str, peers: argparse.Namespace, folder: Path
) -> None:
    tab = chromium.only_new_tab()
    tab.go(url)
    elements = tab.js("document.querySelectorAll('*').length")
    ours = asyncio.run(time_ours(chromium, tab))
    print(f"{name}, {elements:,} elements")
    print("  ours, ms:", ", ".join(f"{key} {value:.1f}" for key, value in ours.items()))
    # The targets for observing are set for large pages. A small one is mostly round trips.
    large = elements > 1000
    verdict(
        f"{name}: observe / bare walk", ours["observe"] / ours["bare"], most=3 if large else inf
    )
    verdict(f"{name}: again / first", ours["again"] / ours["first"], most=0.2 if large else inf)
    if peers.agent_browser is not None:
        other = time_agent_browser(peers.agent_browser, chromium, tab, folder)
        print(f"  agent-browser, ms: click {other:.0f}")
        verdict(f"{name}: click, times agent-browser's speed", other / ours["click"], least=1)
    if peers.peer is not None:
        theirs = time_peer(peers.peer, chromium, tab, folder)
        print("  browser-use, ms:", ", ".join(f"{k} {value:.0f}" for k, value in theirs.items()))
        faster = theirs["click"] / ours["click"]
        verdict(f"{name}: click, times faster", faster, least=TIMES_FASTER[name])
        least = 20 if large else 0
        verdict(f"{name}: observe, times faster", theirs["observe"] / ours["observe"], least=least)
    tab.close()


async def cost_of_cards(chromium: Chromium, site: Site, cards: int) -> dict[str, float]:
    card = "<div class=card><h3>Item {0}</h3><p>${0}.50</p><a href=#{0}>More</a><button>Add</button></div>"  # noqa: E501
    tab = chromium.only_new_tab()
    tab.go(site.page("".join(map(card.format, range(1000, 1000 + cards)))))

    def page_heap() -> float:
        tab.call("HeapProfiler.collectGarbage")
        usage = tab.call("Runtime.getHeapUsage")
        return float(usage["usedSize"] + usage.get("embedderHeapUsedSize", 0))

    before = page_heap()
    async with cdpagent.attach(chromium.url) as agent:
        cost = {}
        for name, work, rounds in (
            ("observe", agent.observe, ROUNDS),
            ("find", lambda: agent.act(cdpagent.Find(text="Item 1077")), 7),
        ):
            cost[f"{name} ms"] = await median_ms(work, rounds)
            tracemalloc.start()
            await work()
            our_peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            cost[f"{name} KB"] = (our_peak + page_heap() - before) / 1000
    tab.close()
    return cost


def scaling(chromium: Chromium, site: Site) -> None:
    small, large = (asyncio.run(cost_of_cards(chromium, site, cards)) for cards in (400, 4000))
    print("2,000 and 20,000 elements")
    for name in small:
        print(f"  {name}: {small[name]:,.0f} and {large[name]:,.0f}")
        verdict(f"{name}, ten times the elements", large[name] / small[name], most=10)


def many_tabs(chromium: Chromium, site: Site) -> None:
    async def attach_and_observe() -> None:
        async with cdpagent.attach(chromium.url) as agent:
            await agent.observe()

    tab = chromium.only_new_tab()
    url = site.page((HERE / "form.html").read_text())
    tab.go(url)
    times = []
    for more in (1, 48):
        for _ in range(more):
            tab.call("Target.createTarget", url=url, background=True)
        time.sleep(more / 4)  # their loading is not what is measured
        times.append(asyncio.run(median_ms(attach_and_observe, 9)))
    print(f"Attach and observe with 2 and 50 tabs, ms: {times[0]:.0f} and {times[1]:.0f}")
    verdict("50 tabs / 2 tabs", times[1] / times[0], most=1.5)
    tab.close()


def holding(chromium: Chromium, site: Site) -> None:
    print("The longest hold on a table of 8,000 rows")
    for words, held in asyncio.run(burdens.longest_holds(chromium, site)).items():
        verdict(f"“{words}”, ms", held, most=200)


def reading(chromium: Chromium, site: Site) -> None:
    words, zeros = (asyncio.run(burdens.reading_ms(chromium, site, one)) for one in (None, "0,"))
    print(f"Reading 50,000 characters of words and of “0,0,0,”, ms: {words:.0f} and {zeros:.0f}")
    verdict("zeros / words", zeros / words, most=2)


def analytics(chromium: Chromium, site: Site) -> None:
    plain, held = (
        asyncio.run(burdens.click_ms(chromium, site, hanging=one)) for one in (False, True)
    )
    print(f"A click without and with a request that never ends, ms: {plain:.0f} and {held:.0f}")
    verdict("ms more", held - plain, most=100)


OTHERS = {one.__name__: one for one in (scaling, holding, reading, analytics)} | {"tabs": many_tabs}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("article", type=Path, help="the saved Wikipedia article")
    parser.add_argument("--peer", type=Path, help="a Python that has browser-use")
    parser.add_argument("--only", nargs="+", choices=[*TIMES_FASTER, *OTHERS])
    parser.add_argument("--agent-browser", type=Path, help="agent-browser's native program")
    arguments = parser.parse_args()
    pages = {
        "form": HERE / "form.html",
        "article": arguments.article,
        "stdtypes": PYTHON_DOCS / "library" / "stdtypes.html",
    }
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        Chromium(Path(folder)) as chromium,
        Site(PYTHON_DOCS) as site,
    ):
        for name in arguments.only or (*pages, *OTHERS):
            if name in pages:
                html = re.sub("<body[^>]*>", rf"\g<0>{COUNTER}", pages[name].read_text(), count=1)
                url = site.page(html, f"/library/{name}-with-counter.html")
                compare(chromium, url, name, arguments, Path(folder))
            else:
                OTHERS[name](chromium, site)
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
