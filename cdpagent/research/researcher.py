"""Searching, reading and crawling sites that the user is not looking at."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from cdpagent.browser.gate import Admit
from cdpagent.core.actions import Research
from cdpagent.core.results import Source
from cdpagent.core.sites import host_of
from cdpagent.page.navigation import web_address
from cdpagent.page.outcome import ActionFailed
from cdpagent.page.pages import Pages
from cdpagent.research.addresses import acts, carries_secret
from cdpagent.research.firecrawl_client import Firecrawl
from cdpagent.research.links import Link, next_pages, plain, search_address, search_results
from cdpagent.research.reader import Document, Unread
from cdpagent.research.tabs import Tabs
from cdpagent.storage.settings import Settings

OVERALL_LIMIT_S = 45.0
READER_LIMIT_S = 5.0
CACHE_S = 300.0
AT_ONCE = 4
RESULTS_READ = 4

_RESULTS_CONSIDERED = 10
_PAGES_CACHED = 32
_CRAWL_STRIDE = 3


@dataclass(frozen=True, slots=True)
class Findings:
    """`failures` has a sentence for each address that could not be read."""

    sources: tuple[Source, ...] = ()
    failures: tuple[str, ...] = ()


class Researcher:
    def __init__(self, settings: Settings, pages: Pages, notify: Callable[[str], None]) -> None:
        self._settings = settings
        self._tabs = Tabs(pages)
        self._firecrawl = Firecrawl(settings.firecrawl_url, notify)
        self._cache: dict[str, tuple[float, asyncio.Task[Document | None]]] = {}

    async def research(self, action: Research, *, admit: Admit, about: str) -> Findings:
        """`action.urls` and the user's search engine are taken as allowed.

        `admit` is asked about every other address before it is requested. `about` is the goal, by
        which a crawl ranks links. A failure of a site or a service is reported, never raised.
        """
        firecrawl = self._firecrawl if self._settings.research == "firecrawl" else None
        inquiry = _Inquiry(action, admit, about, self._tabs, firecrawl)
        return await inquiry.run(self._settings.search_url)

    async def read_elsewhere(self, url: str) -> str | None:
        """The page's Markdown from Firecrawl, if that is the reader, and it has it in time."""
        if self._settings.reader != "firecrawl" or carries_secret(url):
            return None
        url, now = plain(url), time.monotonic()
        if url not in self._cache or now - self._cache[url][0] >= CACHE_S:
            self._cache.pop(url, None)
            self._cache[url] = now, asyncio.create_task(self._firecrawl.scrape(url))
            if len(self._cache) > _PAGES_CACHED:
                self._cache.pop(next(iter(self._cache)))[1].cancel()
        began, fetch = self._cache[url]
        # A slow fetch delays only the first step, and is there for a later one.
        await asyncio.wait([fetch], timeout=max(0, began + READER_LIMIT_S - now))
        document = fetch.result() if fetch.done() and not fetch.cancelled() else None
        # Firecrawl is not signed in, so a site may have sent it to another page.
        return document.source.text if document and _same_page(document.url, url) else None

    async def close(self) -> None:
        fetches = [fetch for _, fetch in self._cache.values()]
        self._cache.clear()
        for fetch in fetches:
            fetch.cancel()
        await asyncio.gather(*fetches, return_exceptions=True)
        await self._tabs.close()


class _Inquiry:
    """One Research action."""

    def __init__(
        self, action: Research, admit: Admit, about: str, tabs: Tabs, firecrawl: Firecrawl | None
    ) -> None:
        self._action = action
        self._admit = admit
        self._about = " ".join(filter(None, (about, action.query, action.extract)))
        self._tabs = tabs
        self._firecrawl = firecrawl
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._outcomes: dict[str, Source | str] = {}
        """For each address that was taken up, in order: its page, or why there is none."""

    async def run(self, search_url: str) -> Findings:
        query = (self._action.query or "").strip()
        starts = self._starts()
        # The pages to crawl are shared out among the addresses.
        share, extra = divmod(self._action.crawl, len(starts) or 1)
        work = [self._crawl(url, share + (n < extra)) for n, url in enumerate(starts)]
        if query:
            work.append(self._search(query, search_address(search_url, query)))
        with suppress(TimeoutError):
            async with asyncio.timeout(OVERALL_LIMIT_S), asyncio.TaskGroup() as group:
                for one in work:
                    group.create_task(one)
        outcomes = self._outcomes.values()
        sources = {one.url: one for one in outcomes if isinstance(one, Source)}
        failures = tuple(one for one in outcomes if isinstance(one, str))
        if not outcomes:
            failures = ("Research needs a query or an address.",)
        return Findings(tuple(sources.values()), failures)

    def _starts(self) -> list[str]:
        starts = []
        for text in self._action.urls:
            try:
                url = web_address(text)
            except ActionFailed as failure:
                self._outcomes[text] = str(failure)
            else:
                if self._take_up(url):
                    starts.append(url)
        return starts

    def _take_up(self, url: str) -> bool:
        """False if it has been already. Until more is known, it has run out of time."""
        if plain(url) in self._outcomes:
            return False
        self._fail(url, "it took too long to answer.")
        return True

    def _fail(self, url: str, why: str) -> None:
        path = "" if carries_secret(url) else urlsplit(url).path.rstrip("/")[:80]
        self._outcomes[plain(url)] = f"Could not read {host_of(url)}{path}: {why}"

    async def _choose(self, urls: list[str], count: int) -> list[str]:
        chosen: list[str] = []
        for url in urls:
            if len(chosen) == count:
                break
            if plain(url) not in self._outcomes and await self._admit(url) and self._take_up(url):
                chosen.append(url)
        return chosen

    async def _read_all(self, urls: list[str], *, anonymous: bool = False) -> list[Document]:
        async with asyncio.TaskGroup() as group:
            reads = [group.create_task(self._read(url, anonymous=anonymous)) for url in urls]
        return [document for read in reads if (document := read.result())]

    async def _read(self, url: str, *, anonymous: bool = False) -> Document | None:
        try:
            async with self._slots:
                document = await self._scrape(url) or await self._tabs.read(
                    url, self._may_lead_to, anonymous=anonymous
                )
            if not document.text.strip():
                raise Unread("it shows no text.")
        except Unread as error:
            self._fail(url, str(error))
            return None
        self._outcomes[plain(url)] = document.source
        self._outcomes.setdefault(plain(document.url), document.source)
        return document

    async def _scrape(self, url: str) -> Document | None:
        if self._firecrawl is None:
            return None
        document = await self._firecrawl.scrape(url, self._action.extract)
        # Firecrawl follows redirects by itself, so they can be judged only afterwards.
        if document and document.url != url and not await self._admit(document.url):
            where = host_of(document.url)
            raise Unread(f"it leads on to an address at {where} that I may not open.")
        return document

    async def _may_lead_to(self, url: str) -> bool:
        return not acts(url.partition("?")[0]) and await self._admit(url)

    async def _crawl(self, start: str, more: int) -> None:
        first = await self._read(start)
        if first is None:
            return
        links: list[Link] = list(first.links)
        while more:
            ranked = await asyncio.to_thread(next_pages, first.url, links, self._about)
            chosen = await self._choose(ranked, min(more, _CRAWL_STRIDE))
            if not chosen:
                return
            more -= len(chosen)
            # Nobody chose these links, and any of them may act for whoever is signed in.
            for document in await self._read_all(chosen, anonymous=True):
                links += document.links

    async def _search(self, query: str, address: str) -> None:
        self._take_up(address)
        results = self._firecrawl and await self._firecrawl.search(query, _RESULTS_CONSIDERED)
        listing = None
        if results:
            results = [url for url in results if not acts(url)]
        else:
            try:
                async with self._slots:
                    listing = await self._tabs.read(address, self._may_lead_to)
            except Unread as error:
                self._fail(address, str(error))
                return
            results = await asyncio.to_thread(search_results, listing.url, listing.links, query)
        chosen = await self._choose(results[:_RESULTS_CONSIDERED], RESULTS_READ)
        if not chosen:
            self._outcomes[plain(address)] = "The search gave no result that I may open."
            return
        del self._outcomes[plain(address)]
        if not await self._read_all(chosen) and listing:
            self._outcomes[plain(address)] = listing.source  # its excerpts are better than nothing


def _same_page(one: str, other: str) -> bool:
    return urlsplit(one).path.rstrip("/") == urlsplit(other).path.rstrip("/") and (
        host_of(one).removeprefix("www.") == host_of(other).removeprefix("www.")
    )
