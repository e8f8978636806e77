"""The settings page's calls about routines."""

import asyncio
from collections.abc import Callable

from aiohttp import web
from aiohttp.typedefs import Handler

from cdpagent.core.routine import RoutineCall
from cdpagent.daemon.api_server import Body, read_body
from cdpagent.daemon.pages.hosts import Host
from cdpagent.planners.routine.wording import summaries
from cdpagent.storage.routines import Routines


class _Named(Body):
    name: str
    new: str = ""
    values: dict[str, str] = {}  # noqa: RUF012 - pydantic copies it


def routine_calls(host: Host) -> dict[str, Handler]:
    async def listed(_: web.Request) -> web.Response:
        return web.json_response({"routines": await asyncio.to_thread(summaries)})

    async def run(request: web.Request) -> web.Response:
        body = await read_body(request, _Named)
        result = await host.replay(RoutineCall(body.name, body.values))
        return web.json_response(result.as_dict() if result else {})

    def changing(change: Callable[[_Named], str | None]) -> Handler:
        async def answer(request: web.Request) -> web.Response:
            body = await read_body(request, _Named)
            return web.json_response({"name": await asyncio.to_thread(change, body)})

        return answer

    return {
        "routines": listed,
        "routines/run": run,
        "routines/rename": changing(lambda body: Routines().rename(body.name, body.new)),
        "routines/delete": changing(lambda body: Routines().delete(body.name)),
        "routines/restore": changing(lambda body: Routines().restore(body.name)),
    }
