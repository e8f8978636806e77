"""Firecrawl, hosted or the user's own. Nothing that is not public is ever sent to it."""

import asyncio
import json
import re
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from cdpagent.audio.threads import in_background, unattended
from cdpagent.core.errors import CdpAgentError
from cdpagent.core.fallback import Fallback
from cdpagent.research.addresses import is_public, is_public_text
from cdpagent.research.links import Link, is_web
from cdpagent.research.reader import Document
from cdpagent.storage import vault
from cdpagent.storage.settings import Settings

T = TypeVar("T")

KEY_VARIABLE = "FIRECRAWL_API_KEY"
CALL_LIMIT_S = 15.0
PDF_PAGES = 10  # each costs a credit
CALLS_A_MINUTE = 10  # of the free plan

_FORMATS: list[Any] = ["markdown", "links"]
_TEST_PAGE = "https://example.com/"
_LINK = re.compile(r"\[((?:[^\[\]\\]|\\.){0,300})\]\((https?://[^\s)]+)")
# These are about one page. Any other failure is the service's, and would repeat.
_PAGE_STATUSES = (200, 400, 403, 408, 500)
_PROBLEMS = {
    401: f"Firecrawl needs a valid key in {KEY_VARIABLE}.",
    402: "The Firecrawl account is out of credit; top it up.",
    404: "There is no Firecrawl at that address; check firecrawl_url.",
    429: "Firecrawl is getting too many requests; wait a minute, or use a larger plan.",
}


class _Failure(CdpAgentError):
    """The error's own words are never quoted, because they can echo the key."""

    def __init__(self, error: Exception) -> None:
        self.status: int | None = getattr(error, "status_code", None)
        if self.status:
            problem = _PROBLEMS.get(self.status, "Firecrawl could not answer; try again later.")
        elif isinstance(error, TimeoutError):
            problem = "Firecrawl did not answer in time; try again later."
        else:
            problem = "Firecrawl cannot be reached; check the network and firecrawl_url."
        super().__init__(problem)


class Firecrawl:
    """Each call gives None if it fails, or if what it would send must stay on this machine."""

    name = "Firecrawl"

    def __init__(self, url: str | None, notify: Callable[[str], None]) -> None:
        self._url = url and url.rstrip("/").removesuffix("/v2")
        self._fallback = Fallback([self], notify)
        self._calls: deque[float] = deque(maxlen=CALLS_A_MINUTE)
        self._is_limited = False
        self._loading: asyncio.Future[Any] | None = None

    async def scrape(self, url: str, extract: str | None = None) -> Document | None:
        if not await is_public(url):
            return None
        if extract and await is_public_text(extract):
            formats = [*_FORMATS, {"type": "json", "prompt": extract}]
            # A self-hosted Firecrawl may have no model to extract with.
            if document := await self._call(lambda client: _scrape(client, url, formats)):
                return document
        return await self._call(lambda client: _scrape(client, url, _FORMATS))

    async def search(self, query: str, limit: int) -> list[str] | None:
        if not await is_public_text(query):
            return None

        async def search(client: Any) -> list[str]:
            found = await client.search(query, limit=limit, timeout=_server_limit_ms())
            return [one.url for one in found.web or () if is_web(getattr(one, "url", ""))]

        return await self._call(search)

    async def problem(self) -> str | None:
        """What keeps it from working, found by having it read one page that says nothing."""
        try:
            page = await self._attempt(lambda client: _scrape(client, _TEST_PAGE, _FORMATS))
        except _Failure as failure:
            return str(failure)
        return None if page else "Firecrawl answered, but read nothing of a test page; see its log."

    async def _call(self, call: Callable[[Any], Awaitable[T]]) -> T | None:
        now, calls = time.monotonic(), self._calls
        # A plan's limit is known only once it has been met. What is over it goes to the browser.
        is_over = self._is_limited and len(calls) == CALLS_A_MINUTE and now - calls[0] < 60
        if is_over or self._fallback.rests(self):
            return None
        calls.append(now)
        try:
            result = await self._attempt(call)
        except _Failure as failure:
            self._is_limited |= failure.status == 429
            if failure.status not in _PAGE_STATUSES:
                self._loading = None  # so that a new key is read
                self._fallback.failed(self, failure, "the browser")
            return None
        self._fallback.worked(self)
        return result

    async def _attempt(self, call: Callable[[Any], Awaitable[T]]) -> T:
        loading = self._loading = self._loading or in_background(self._load)
        try:
            client = await asyncio.shield(loading)
            # Cancelled as it connects, the SDK's HTTP client loses the socket. So a call that is no
            # longer wanted is left to end by itself, or at its deadline.
            limited = asyncio.wait_for(call(client), CALL_LIMIT_S)
            return await asyncio.shield(unattended(asyncio.ensure_future(limited)))
        except Exception as error:  # noqa: BLE001 - the SDK lets through whatever a reply causes
            raise _Failure(error) from None

    def _load(self) -> Any:
        from firecrawl import AsyncFirecrawl

        key = (vault.api_key(KEY_VARIABLE) or "").strip()
        return AsyncFirecrawl(api_key=key, api_url=self._url, max_retries=1)


async def check_firecrawl(settings: Settings) -> str | None:
    """A sentence on what is wrong with Firecrawl, or None. It costs one credit."""
    return await Firecrawl(settings.firecrawl_url, lambda _: None).problem()


async def _scrape(client: Any, url: str, formats: list[Any]) -> Document | None:
    page = await client.scrape(
        url,
        formats=formats,
        parsers=[{"type": "pdf", "max_pages": PDF_PAGES}],
        max_age=0,  # a price from four hours ago is a wrong answer
        store_in_cache=False,
        timeout=_server_limit_ms(),
        auto_resume=False,
    )
    facts, text = page.metadata_typed, page.markdown or ""
    if (facts.status_code or 200) >= 400 or not text.strip():
        return None
    links = [Link(address, label) for label, address in _LINK.findall(text)]
    links += [Link(address, aside=True) for address in page.links or ()]
    if page.json:
        text = f"Extracted: {json.dumps(page.json, ensure_ascii=False)}\n\n{text}"
    final = facts.url if is_web(facts.url or "") else url
    return Document(final, facts.title or "", text, tuple(one for one in links if is_web(one.url)))


def _server_limit_ms() -> int:
    """A little short of ours, so that a slow page is not taken for a dead service."""
    return max(1000, int((CALL_LIMIT_S - 2) * 1000))
