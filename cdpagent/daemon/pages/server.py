"""Serves the pages, on a port of their own that opens when one is first asked for."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AsyncExitStack
from http import HTTPStatus
from importlib.resources import files
from pathlib import PurePath
from typing import Literal, Self

from aiohttp import web
from aiohttp.typedefs import Handler

from cdpagent.core.errors import CdpAgentError
from cdpagent.core.sites import OWN_PATH
from cdpagent.daemon.api_server import Body, on_loopback, read_body, refusal
from cdpagent.daemon.live_settings import LiveSettings
from cdpagent.daemon.pages import guard
from cdpagent.daemon.pages.editing import Editing
from cdpagent.daemon.pages.hosts import Host, show_in_browser
from cdpagent.daemon.pages.routines import routine_calls
from cdpagent.daemon.pages.trying import Trying

PageName = Literal["settings", "history"]

_MAX_BODY_BYTES = 2**18
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_SHARED = {"style.css": "style.css", "icon.svg": "icon.svg"}
_OWN_FILES = {
    "": "settings.html",
    "history": "history.html",
    **_SHARED,
    **{f"{it}.js": f"{it}.js" for it in ("link", "fields", "lists", "private", "settings")},
    "history.js": "history.js",
    "permissions.js": "permissions.js",
    "routines.js": "routines.js",
}
_PRACTICE_FILES = {"": "practice.html", **_SHARED}


class _Code(Body):
    code: str


class _Opening(Body):
    page: PageName
    show: bool


class Pages:
    """An async context manager."""

    def __init__(self, live: LiveSettings, host: Host, notify: Callable[[str], None]) -> None:
        self._live = live
        self._host = host
        self._notify = notify
        self._codes = guard.Passes(guard.CODE_S)
        self._sessions = guard.Passes(guard.SESSION_S)
        self._servers = AsyncExitStack()
        self._starting = asyncio.Lock()
        self._origin: str | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._servers.aclose()

    async def address(self, page: PageName) -> str:
        """It lets in one tab, within a few minutes."""
        async with self._starting:
            self._origin = self._origin or await self._start()
        return f"{self._origin}{OWN_PATH}{'' if page == 'settings' else page}#{self._codes.issue()}"

    async def open(self, page: PageName) -> None:
        if not await show_in_browser(self._host, await self.address(page)):
            self._notify("No browser could be opened; `cdpagent settings` prints the address.")

    def control_routes(self) -> list[web.RouteDef]:
        """For the control API's server, where `cdpagent settings` finds the daemon."""
        return [
            web.post(f"{OWN_PATH}open", self._open_for_command),
            web.post(f"{OWN_PATH}keys-changed", self._keys_changed),
        ]

    async def _open_for_command(self, request: web.Request) -> web.Response:
        body = await read_body(request, _Opening)
        shown = body.show and await show_in_browser(self._host, await self.address(body.page))
        return web.json_response({"address": await self.address(body.page), "shown": shown})

    async def _keys_changed(self, _: web.Request) -> web.Response:
        self._live.keys_changed()
        return web.json_response({})

    async def _start(self) -> str:
        # An origin of its own: the agent acts there, and must get no nearer to the settings.
        practice = await self._listen(await asyncio.to_thread(_static, "/", _PRACTICE_FILES))
        calls = {
            **Editing(self._live, self._host).calls(),
            **Trying(self._live, self._host, f"{practice}/").calls(),
            **routine_calls(self._host),
        }
        routes = await asyncio.to_thread(_static, OWN_PATH, _OWN_FILES)
        routes.append(web.post(f"{OWN_PATH}api/session", self._sign_in))
        routes += [web.post(f"{OWN_PATH}api/{it}", self._signed_in(calls[it])) for it in calls]
        return await self._listen(routes)

    async def _listen(self, routes: list[web.RouteDef]) -> str:
        app = web.Application(middlewares=[_guard], client_max_size=_MAX_BODY_BYTES)
        app.add_routes(routes)
        app.on_response_prepare.append(_add_headers)
        return f"http://127.0.0.1:{await self._servers.enter_async_context(on_loopback(app))}"

    async def _sign_in(self, request: web.Request) -> web.Response:
        if not self._codes.accept((await read_body(request, _Code)).code, once=True):
            return _expired()
        return web.json_response({"token": self._sessions.issue()})

    def _signed_in(self, handler: Handler) -> Handler:
        async def checked(request: web.Request) -> web.StreamResponse:
            token = request.headers.get("Authorization", "").removeprefix("Bearer ")
            return await handler(request) if self._sessions.accept(token) else _expired()

        return checked


def _expired() -> web.Response:
    return refusal(
        HTTPStatus.UNAUTHORIZED,
        "This address has been used or has expired. Run “cdpagent settings” for a new one.",
    )


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    if (refused := guard.check_source(request)) is not None:
        return refused
    try:
        return await handler(request)
    except CdpAgentError as error:
        return refusal(HTTPStatus.BAD_REQUEST, str(error))
    except web.HTTPClientError as error:
        return refusal(HTTPStatus(error.status), f"{error.reason}.")


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(guard.HEADERS)


def _static(prefix: str, names: Mapping[str, str]) -> list[web.RouteDef]:
    return [web.get(prefix + path, _file(name), allow_head=False) for path, name in names.items()]


def _file(name: str) -> Callable[[web.Request], Awaitable[web.Response]]:
    text = files(__package__).joinpath("static", name).read_text(encoding="utf-8")

    async def send(_: web.Request) -> web.Response:
        return web.Response(text=text, content_type=_TYPES[PurePath(name).suffix])

    return send
