"""Find the browser's DevTools endpoint and connect to it."""

import asyncio
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from http import HTTPStatus
from json import JSONDecodeError
from urllib.parse import urlsplit

import pychrome
import requests
from websockets.exceptions import InvalidStatus, WebSocketException

from cdpagent.cdp.connection import DEFAULT_TIMEOUT, Connection
from cdpagent.cdp.pipe import PipeChannel, RelayAddress, find_relay
from cdpagent.cdp.profiles import (
    PortFile,
    everyday_is_unreadable,
    everyday_port_files,
    own_profile,
    read_port_file,
)
from cdpagent.core.errors import BrowserError
from cdpagent.storage.settings import Settings

PROBE_TIMEOUT = 5.0
APPROVAL_TIMEOUT = 120.0

_START = "start one with `cdpagent launch --private`"
_SWITCH_ON = "turn on chrome://inspect/#remote-debugging"


class Port(Enum):
    """What is behind an address that names no DevTools endpoint."""

    CLOSED = auto()
    # How an everyday Chrome answers: it keeps its endpoint from anyone who has not been approved.
    BLANK = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Endpoint:
    url: str
    needs_approval: bool = False
    relay: RelayAddress | None = None
    """For the private browser, which has no `url`."""


async def connect(settings: Settings, notify: Callable[[str], None] | None = None) -> Connection:
    """Raises BrowserError with what to do. `notify` is told when Chrome is asking for approval."""
    endpoint = await locate(settings)
    if endpoint.relay:
        try:
            return Connection(await PipeChannel.open(endpoint.relay, DEFAULT_TIMEOUT))
        except (OSError, EOFError):
            raise BrowserError(f"The browser does not answer; close it, and {_START}.") from None
    if endpoint.needs_approval and notify is not None:
        notify('Chrome is asking whether to allow remote debugging: choose "Allow" in its window.')
    try:
        return await Connection.open(
            endpoint.url, APPROVAL_TIMEOUT if endpoint.needs_approval else DEFAULT_TIMEOUT
        )
    except (OSError, WebSocketException) as error:
        raise _explain(error, endpoint) from None


async def locate(settings: Settings) -> Endpoint:
    """Raises BrowserError. It never makes Chrome prompt, so it may be polled."""
    return await asyncio.to_thread(_locate, settings)


def probe(url: str) -> Endpoint | Port:
    """Asks an http address for its DevTools endpoint. Blocks."""
    try:
        version = _ask_version(url)
    except JSONDecodeError as error:
        return Port.OTHER if error.doc else Port.BLANK
    except OSError as error:
        return Port.CLOSED if _was_refused(error) else Port.OTHER
    endpoint = version.get("webSocketDebuggerUrl") if isinstance(version, dict) else None
    return Endpoint(endpoint) if isinstance(endpoint, str) else Port.OTHER


def live_endpoint(announced: PortFile | None) -> Endpoint | None:
    """None if the file is stale, even when another browser has taken its port since. Blocks."""
    if announced is None:
        return None
    found = probe(announced.http_url)
    return found if found == Endpoint(announced.websocket_url) else None


def everyday_endpoint(announced: PortFile) -> Endpoint | None:
    found = probe(announced.http_url)
    if found is Port.BLANK:
        return Endpoint(announced.websocket_url, needs_approval=True)
    return found if found == Endpoint(announced.websocket_url) else None


def _locate(settings: Settings) -> Endpoint:
    if settings.cdp:
        return _at_address(settings.cdp)
    if relay := find_relay():
        return Endpoint("", relay=relay)
    if own := live_endpoint(read_port_file(own_profile())):
        return own
    if isinstance(on_port := probe(f"http://127.0.0.1:{settings.port}"), Endpoint):
        return on_port
    announced = everyday_port_files(settings)
    for port_file in announced:
        if everyday := everyday_endpoint(port_file):
            return everyday
    if on_port is Port.BLANK and everyday_is_unreadable(settings):
        return _at_address(f"http://127.0.0.1:{settings.port}")
    if announced:
        raise BrowserError(
            f"The browser that wrote {announced[0].path} no longer listens; "
            f"open it and {_SWITCH_ON}, or {_START}."
        )
    raise BrowserError(f"No browser was found; {_START}, or {_SWITCH_ON} in your own.")


def _at_address(address: str) -> Endpoint:
    parts = urlsplit(address)
    if parts.scheme.startswith("ws"):
        plain_chrome = parts.scheme == "ws" and parts.path.startswith("/devtools/browser")
        found = probe(f"http://{parts.netloc}") if plain_chrome else Port.OTHER
        if found is not Port.CLOSED:
            return Endpoint(address, needs_approval=found is Port.BLANK)
    else:
        found = probe(f"{parts.scheme}://{parts.netloc}{parts.path.split('/json')[0].rstrip('/')}")
    if isinstance(found, Endpoint):
        return found
    if found is Port.BLANK and parts.scheme == "http":
        return Endpoint(f"ws://{parts.netloc}/devtools/browser", needs_approval=True)
    if found is Port.CLOSED:
        raise BrowserError(
            f"No browser is listening at {_place(address)}; start one with `cdpagent launch`."
        )
    raise _not_a_browser(address)


def _explain(error: Exception, endpoint: Endpoint) -> BrowserError:
    status = error.response.status_code if isinstance(error, InvalidStatus) else None
    if endpoint.needs_approval and status == HTTPStatus.FORBIDDEN:
        return BrowserError(
            'Chrome refused the connection; try again and choose "Allow" when it asks.'
        )
    if endpoint.needs_approval and isinstance(error, TimeoutError):
        return BrowserError(
            'Chrome\'s prompt went unanswered; dismiss it, try again and choose "Allow".'
        )
    if status == HTTPStatus.NOT_FOUND and not endpoint.needs_approval:
        return BrowserError(
            "That ws address is out of date, as it changes whenever the browser starts; "
            f"use http://{_place(endpoint.url)}."
        )
    return _not_a_browser(endpoint.url)


def _not_a_browser(address: str) -> BrowserError:
    return BrowserError(
        f"No browser's debugging port answers at {_place(address)}; "
        "check the address, or start one with `cdpagent launch`."
    )


def _place(address: str) -> str:
    """The host and port alone: the rest of an address may hold a password or a token."""
    return urlsplit(address).netloc.rpartition("@")[2]


def _was_refused(error: BaseException | None) -> bool:
    while error is not None and not isinstance(error, ConnectionRefusedError):
        error = error.__cause__ or error.__context__
    return error is not None


def _ask_version(url: str) -> object:
    if not urllib.request.getproxies():
        return pychrome.Browser(url).version(PROBE_TIMEOUT)
    # pychrome cannot be told to refuse a proxy, and a proxy cannot reach this machine's loopback.
    with requests.Session() as direct:
        direct.trust_env = False
        return direct.get(f"{url}/json/version", timeout=PROBE_TIMEOUT).json()
