"""The control API's server, and the checks that every request passes before any route sees it."""

import codecs
import secrets
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, ConfigDict, ValidationError

from cdpagent.core.errors import UsageError
from cdpagent.daemon.client import MAX_AUDIO_BYTES
from cdpagent.daemon.instance import Address

MAX_BODY_BYTES = MAX_AUDIO_BYTES * 4 // 3 + 2**20  # the audio as base64, and the rest


class Body(BaseModel):
    # Strict, so that {"yes": "no"} is an error and never a consent.
    model_config = ConfigDict(extra="forbid", strict=True)


B = TypeVar("B", bound=Body)


async def read_body(request: web.Request, shape: type[B]) -> B:
    try:
        return shape.model_validate_json((await request.read()).removeprefix(codecs.BOM_UTF8))
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or "body"
        raise UsageError(f"The request's {place} is wrong: {fault['msg']}.") from None


def refusal(status: HTTPStatus, sentence: str) -> web.Response:
    return web.json_response({"error": sentence}, status=status)


@asynccontextmanager
async def serve_api(routes: Iterable[web.RouteDef]) -> AsyncIterator[Address]:
    """Each start has a new token."""
    token = secrets.token_urlsafe(32)

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        if (refused := _check(request, token)) is not None:
            return refused
        try:
            return await handler(request)
        except UsageError as error:
            return refusal(HTTPStatus.BAD_REQUEST, str(error))
        except web.HTTPClientError as error:
            return refusal(HTTPStatus(error.status), f"{error.reason}.")

    app = web.Application(middlewares=[guard], client_max_size=MAX_BODY_BYTES)
    app.add_routes(routes)
    async with on_loopback(app) as port:
        yield Address(port, token)


@asynccontextmanager
async def on_loopback(app: web.Application) -> AsyncIterator[int]:
    """Serves on a free port. A caller that hangs up takes its task, or the microphone, with it."""
    runner = web.AppRunner(
        app, access_log=None, handler_cancellation=True, shutdown_timeout=0.2, auto_decompress=False
    )
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


def _check(request: web.Request, token: str) -> web.Response | None:
    port = request.get_extra_info("sockname", ("", 0))[1]
    # A page that points its own name at 127.0.0.1 still sends that name.
    if request.headers.get("Host") not in (f"127.0.0.1:{port}", f"localhost:{port}"):
        return refusal(HTTPStatus.FORBIDDEN, f"Use the address 127.0.0.1:{port}.")
    # Browsers leave Origin off a simple GET, but not Sec-Fetch-Site.
    if "Origin" in request.headers or "Sec-Fetch-Site" in request.headers:
        return refusal(HTTPStatus.FORBIDDEN, "Web pages may not use this API.")
    given = request.headers.get("Authorization", "")
    if not (given.isascii() and secrets.compare_digest(given, f"Bearer {token}")):
        response = refusal(HTTPStatus.UNAUTHORIZED, "Send daemon.json's token as a bearer token.")
        response.headers["WWW-Authenticate"] = "Bearer"
        return response
    if (request.content_length or 0) > MAX_BODY_BYTES:
        return refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "The request is too large.")
    return None
