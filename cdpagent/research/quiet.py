"""Keeping a background tab from reaching the user: no dialog, popup, download or sound."""

import asyncio
from contextlib import suppress

from cdpagent.browser.tab import Tab
from cdpagent.cdp.connection import Connection, Json, Session
from cdpagent.core.errors import BrowserError

# The browser enforces these, so a page cannot undo them. The sandbox also stops its forms.
_RULES = {
    "Content-Security-Policy": "sandbox allow-scripts allow-same-origin; "
    "frame-src 'self'; media-src 'none'; object-src 'none'",
    "Permissions-Policy": "autoplay=(), camera=(), microphone=(), geolocation=()",
    "X-Content-Type-Options": "nosniff",
}
_READABLE = ("text/html", "application/xhtml+xml", "text/plain", "application/json")
_REDIRECTS = (301, 302, 303, 307, 308)
_LARGEST_PAGE = 20_000_000


class Quiet:
    """Lasts until the tab closes. `problem` is why a document was kept out, if one was."""

    def __init__(self, tab: Tab) -> None:
        self.problem: str | None = None
        self._tab = tab
        self._holding: set[asyncio.Task[None]] = set()

    async def start(self, connection: Connection) -> None:
        # A session has one set of Fetch patterns, and the tab's own serves the gate.
        session = await connection.attach(self._tab.id)

        def on_paused(event: Json) -> None:
            task = asyncio.create_task(self._pass(session, event))
            self._holding.add(task)
            task.add_done_callback(self._holding.discard)

        session.on("Fetch.requestPaused", on_paused)
        await session.send(
            "Fetch.enable", patterns=[{"resourceType": "Document", "requestStage": "Response"}]
        )
        await self._tab.attach()
        # What a service worker answers would pass neither the gate nor this.
        await self._tab.session.send("Network.setBypassServiceWorker", bypass=True)

    async def _pass(self, session: Session, event: Json) -> None:
        request, status = event["requestId"], event.get("responseStatusCode")
        given = event.get("responseHeaders", [])
        headers = {one["name"].lower(): one["value"].lower() for one in given}
        if status is None or (status in _REDIRECTS and "location" in headers):
            session.post("Fetch.continueRequest", requestId=request)
            return
        if problem := _problem(status, headers):
            if event["frameId"] == self._tab.frame_id:
                self.problem = problem
        else:
            rules = _RULES if "content-type" in headers else {**_RULES, "Content-Type": "text/html"}
            # The browser ignores a policy that is added to a reply, but obeys one in a new reply.
            with suppress(BrowserError):
                body = await session.send("Fetch.getResponseBody", requestId=request)
                await session.send(
                    "Fetch.fulfillRequest",
                    requestId=request,
                    responseCode=status,
                    responseHeaders=given + [{"name": k, "value": v} for k, v in rules.items()],
                    body=body["body"],
                )
                return
        session.post("Fetch.failRequest", requestId=request, errorReason="Aborted")


def _problem(status: int, headers: dict[str, str]) -> str | None:
    if status >= 400:
        return f"it answered with error {status}."
    is_page = headers.get("content-type", "text/html").startswith(_READABLE)
    if not is_page or not headers.get("content-disposition", "inline").startswith("inline"):
        return "it is a file, not a page."
    size = headers.get("content-length", "")
    return "it is too large." if size.isdecimal() and int(size) > _LARGEST_PAGE else None
