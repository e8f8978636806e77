"""Reading through Firecrawl or background tabs, within the same bounds as the page in front."""

import asyncio

from cdpagent.browser.gate import Admit
from cdpagent.core.actions import Research
from cdpagent.core.sites import host_of
from cdpagent.page import reading
from cdpagent.page.outcome import ActionFailed, Outcome
from cdpagent.page.page import Page
from cdpagent.research.researcher import Researcher
from cdpagent.safety.bounds import Bounds

_PUBLIC_COPY = "(A public copy, as a visitor who is not signed in sees the page.)\n\n"


async def research(
    researcher: Researcher, bounds: Bounds, action: Research, admit: Admit | None, goal: str
) -> Outcome:
    findings = await researcher.research(action, admit=bounds.within(admit), about=goal)
    if not findings.sources:
        raise ActionFailed("not_found", " ".join(findings.failures))
    count = len(findings.sources)
    hosts = ", ".join(dict.fromkeys(host_of(source.url) for source in findings.sources))
    did = f"Read {count} page{'s' * (count > 1)} on {hosts}."
    return Outcome(" ".join([did, *findings.failures]), sources=findings.sources)


async def read_page(researcher: Researcher, bounds: Bounds, page: Page) -> str:
    """The Markdown from the chosen reader. The live page is read meanwhile, to fall back on."""
    url = page.url
    if bounds.off_limits(url) or bounds.redact(url) != url:
        return await reading.read(page)
    fetching = asyncio.create_task(researcher.read_elsewhere(url))
    try:
        live = await reading.read(page)
        fetched = await fetching
    finally:
        fetching.cancel()
    return _PUBLIC_COPY + fetched if fetched else live
