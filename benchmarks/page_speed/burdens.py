"""What a page can make costly: its size, its text, and a request that never ends."""

import random
import string
import time
from statistics import median

import cdpagent
from tests.chromium import Chromium
from tests.site import Site

ROW = "<tr><td><a href=#{0}>Order {0}</a><td>Ann Lee<td>${0}.50<td><button>Note</button>"
TABLE = f"""<input aria-label=Filter><p id=log></p>
<table onclick="log.textContent = event.timeStamp">
{"".join(map(ROW.format, range(8000)))}</table>"""
COMMANDS = (
    "type tea in filter",
    "click note for order 7000",
    "scroll up",
    "read this page",
    "find order 4000 on this page",
)
# The page's own clock: the longest gap between the ticks of a fast timer.
STALLS = """longest = 0; last = performance.now();
setInterval(() => {
  longest = Math.max(longest, performance.now() - last);
  last = performance.now();
}, 4)"""
BUTTON = """<button onclick="this.textContent = ++this.value; {}">0</button>"""


async def longest_holds(chromium: Chromium, site: Site) -> dict[str, float]:
    """For each command, the longest stretch in ms for which the tab ran none of its own timers."""
    tab = chromium.only_new_tab()
    tab.go(site.page(TABLE))
    tab.js("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 1000)))")
    tab.js(STALLS)
    holds = {}
    async with cdpagent.attach(chromium.url) as agent:
        for words in COMMANDS:
            result = await agent.do(words, yes=True)
            assert result.status == "done", f"{words}: {result.say}"
            holds[words] = tab.js("[longest, longest = 0][0]")
    tab.close()
    return holds


async def reading_ms(chromium: Chromium, site: Site, text: str | None) -> float:
    """Of 50,000 characters of this text over and over, or else of random words."""
    letters = random.Random(1).choices(string.ascii_lowercase + " " * 5, k=50_000)
    tab, times = chromium.only_new_tab(), []
    async with cdpagent.attach(chromium.url) as agent:
        for turn in range(5):  # a little longer each time, so that nothing is remembered
            body = ((text or "") * 50_000)[:50_000] or "".join(letters)
            tab.go(site.page(f"<p>{body}{body[: turn * 2]}"))
            began = time.perf_counter()
            assert (await agent.do("read this page")).status == "done"
            times.append(time.perf_counter() - began)
    tab.close()
    return median(times) * 1000


async def click_ms(chromium: Chromium, site: Site, *, hanging: bool) -> float:
    """Each round is the first click on a fresh page."""
    tab, times = chromium.only_new_tab(), []
    report = "fetch('/collect?delay=600', { method: 'POST' }).catch(() => {})" * hanging
    async with cdpagent.attach(chromium.url) as agent:
        for _ in range(5):
            tab.go(site.page(BUTTON.format(report)))
            click = cdpagent.Click(ref=(await agent.observe()).elements[0].ref)
            began = time.perf_counter()
            assert (await agent.act(click)).ok
            times.append(time.perf_counter() - began)
    tab.close()
    return median(times) * 1000
