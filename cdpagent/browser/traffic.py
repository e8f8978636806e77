"""The requests that a tab is waiting on, apart from its streams and long polls."""

import time
from collections.abc import Callable, Container
from dataclasses import dataclass

from cdpagent.cdp.connection import Json, Session
from cdpagent.core.sites import site_of

_CONTENT_TYPES = {"Document", "Fetch", "Script", "Stylesheet", "XHR"}
# A reply that has begun and is still open after this long is a stream.
_BODY_LIMIT_S = 1.0
# A request that follows the end of its twin this closely is the next round of a poll.
_POLL_GAP_S = 0.1
_PROMPT_S = 0.05
_REPLIES_KEPT = 200


@dataclass(slots=True)
class _Request:
    endpoint: str
    began: float
    polling: bool
    url: str
    method: str
    foreign: bool
    answered: float | None = None


def _is_foreign(event: Json) -> bool:
    """Whether another site's script reports back to another site, as analytics do."""
    frames = event.get("initiator", {}).get("stack", {}).get("callFrames", ())
    script = next((one["url"] for one in frames if one["url"].startswith("http")), None)
    if script is None or event["request"]["method"] != "POST":
        return False
    return site_of(event["documentURL"]) not in (site_of(script), site_of(event["request"]["url"]))


class Traffic:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._open: dict[str, _Request] = {}
        self._last_round: dict[str, float] = {}
        self._since = time.monotonic()
        self._input_at = 0.0
        self.prompted = False
        """Whether a request since `mark` followed input closely enough to be its doing."""
        self.replies: list[float] = []
        """When requests since `mark` were answered or ended, by the wall clock."""
        self.started = 0
        """How many requests began since `mark`."""

    def follow(self, session: Session) -> None:
        session.on("Network.requestWillBeSent", self._on_request)
        session.on("Network.responseReceived", self._on_response)
        session.on("Network.loadingFinished", self._on_end)
        session.on("Network.loadingFailed", self._on_end)

    def mark(self) -> None:
        """Only requests that begin from now on are waited for."""
        self._since = time.monotonic()
        self._last_round.clear()
        self.prompted = False
        self.replies = []
        self.started = 0

    def note_input(self) -> None:
        self._input_at = time.time()

    def forget(self) -> None:
        """A page that is left does not report the end of all its requests."""
        self._open.clear()

    def pending(self, unheard: Container[str] | None = None) -> bool:
        """Given the addresses that no script waits for, only the page's own work counts."""
        return any(
            unheard is None or not (request.foreign or request.url in unheard)
            for request in self._awaited()
        )

    @property
    def is_fetching(self) -> bool:
        """Whether content is on its way, as against a report being sent."""
        return any(request.method == "GET" for request in self._awaited())

    def _awaited(self) -> list[_Request]:
        now = time.monotonic()
        return [
            request
            for request in self._open.values()
            if request.began >= self._since
            and not request.polling
            and (request.answered is None or now - request.answered < _BODY_LIMIT_S)
        ]

    def _on_request(self, event: Json) -> None:
        url = event["request"]["url"]
        if event.get("type") not in _CONTENT_TYPES or not url.startswith("http"):
            return
        now = time.monotonic()
        endpoint = url.partition("?")[0]
        polling = now - self._last_round.get(endpoint, 0) < _POLL_GAP_S or any(
            other.endpoint == endpoint and other.began < self._since and other.answered is None
            for other in self._open.values()
        )
        self._open[event["requestId"]] = _Request(
            endpoint, now, polling, url, event["request"]["method"], _is_foreign(event)
        )
        self.started += not polling
        # The page's clock says when it asked, however late the event reaches us.
        self.prompted |= not polling and event["wallTime"] - self._input_at < _PROMPT_S
        self._on_change()

    def _on_response(self, event: Json) -> None:
        if request := self._open.get(event["requestId"]):
            request.answered = time.monotonic()
            self._note_reply(request)
            request.polling |= event["response"]["mimeType"] == "text/event-stream"
            self._on_change()

    def _on_end(self, event: Json) -> None:
        if request := self._open.pop(event["requestId"], None):
            if request.polling or request.began < self._since:
                self._last_round[request.endpoint] = time.monotonic()
            self._note_reply(request)
            self._on_change()

    def _note_reply(self, request: _Request) -> None:
        if request.began >= self._since and not request.polling:
            self.replies = [*self.replies[-_REPLIES_KEPT:], time.time()]
