"""The two ways to the browser: through the daemon, or by a connection of the server's own."""

import asyncio
import secrets
import time
from collections.abc import Mapping
from contextlib import AsyncExitStack
from typing import Any

import aiohttp

from cdpagent.agent.guest import Guest
from cdpagent.agent.guest_calls import Answer, parse_call
from cdpagent.agent.runner import Runner, open_runner
from cdpagent.core.errors import CdpAgentError
from cdpagent.core.events import EventBus
from cdpagent.daemon.history_recorder import Recorder
from cdpagent.daemon.instance import Address, find_daemon
from cdpagent.storage.settings import Settings, load_settings

_CALL_LIMIT_S = 900
_SETTINGS_S = 1.0


class Route:
    """Chosen at the first call that gets through, and then kept: it holds what was read where."""

    def __init__(self, cdp: str | None, bus: EventBus) -> None:
        self._cdp = cdp
        self._bus = bus
        self._turn = asyncio.Lock()
        self._guest = Guest()
        self._session = secrets.token_hex(16)
        self._http: aiohttp.ClientSession | None = None
        self._runner: Runner | None = None
        self._attachment = AsyncExitStack()
        self._settings: Settings | None = None
        self._read_at = 0.0

    async def call(self, tool: str, arguments: Mapping[str, Any]) -> Answer:
        """Calls made at once take turns."""
        async with self._turn:
            try:
                call = parse_call(tool, arguments)
                if self._cdp is None and self._runner is None:
                    if daemon := await asyncio.to_thread(find_daemon):
                        return await self._through(daemon, tool, arguments)
                    if self._http:
                        raise CdpAgentError("cdpagent has stopped; start it with `cdpagent run`.")
                return (await self._guest.call(await self._attach(), call, None))[1]
            except CdpAgentError as error:
                return Answer(str(error), failed=True)

    async def aclose(self) -> None:
        await self._attachment.aclose()
        if self._http:
            await self._http.close()

    async def _through(self, daemon: Address, tool: str, arguments: Mapping[str, Any]) -> Answer:
        """Hanging up, as a cancelled call does, cancels the task."""
        self._http = self._http or aiohttp.ClientSession(
            timeout=aiohttp.ClientTimeout(_CALL_LIMIT_S)
        )
        try:
            async with self._http.post(
                f"http://127.0.0.1:{daemon.port}/mcp",
                json={"session": self._session, "tool": tool, "arguments": arguments},
                headers={"Authorization": f"Bearer {daemon.token}"},
            ) as response:
                body = await response.json()
        except (aiohttp.ClientError, TimeoutError):
            raise CdpAgentError(
                "cdpagent stopped before it answered; observe to see what was done."
            ) from None
        if "error" in body:
            raise CdpAgentError(f"The daemon refused the call; restart it. {body['error']}")
        return Answer(**body)

    async def _attach(self) -> Runner:
        """The settings are read again and again, so that a site that is denied is so at once."""
        before = settings = self._settings
        if settings is None or time.monotonic() > self._read_at + _SETTINGS_S:
            settings = self._settings = await asyncio.to_thread(load_settings, cdp=self._cdp)
            self._read_at = time.monotonic()
        if self._runner is None or self._runner.browser.connection.closed.is_set():
            await self._attachment.aclose()
            self._runner = await self._attachment.enter_async_context(
                open_runner(settings, self._bus)
            )
            self._attachment.enter_context(Recorder(self._bus, self._keeps_history))
        elif settings != before:
            self._runner.apply(settings)
        return self._runner

    def _keeps_history(self) -> bool:
        return self._settings is not None and self._settings.keep_history
