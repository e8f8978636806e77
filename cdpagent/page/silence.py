"""Keeps a tab silent for a while, so that a microphone does not take its sound for the user's.

The protocol cannot mute a tab, so each of its players is muted: media elements, in the document
or not, Web Audio and speech synthesis, in every frame.
"""

import asyncio
import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from cdpagent.cdp.connection import Connection, Json, Session
from cdpagent.core.errors import BrowserError
from cdpagent.page.world import read_script

_DEADLINE_S = 3.0
_RESTORE_S = 0.5
_RENEW_S = 0.25
_NOTICED_WITHIN_S = 1.5  # Chrome reports new players in batches
_NEW_PLAYER = ("Media.playerCreated", "Media.playersCreated", "WebAudio.contextCreated")
_SCRIPT = read_script("silence")


async def keep_silent(connection: Connection, tab: str, on_sound: Callable[[float], None]) -> None:
    """Runs until it is cancelled or the tab goes, and then restores the sound.

    `on_sound` is called whenever a sound has just been silenced, with the earliest
    `time.monotonic` at which it may have begun.
    """
    with suppress(BrowserError):
        session = await connection.attach(tab, _DEADLINE_S)
        try:
            await _Target(session, on_sound).run()
        finally:
            session.connection.root.post("Target.detachFromTarget", sessionId=session.id)


class _Target:
    """The frames of a tab that share one process."""

    def __init__(self, session: Session, on_sound: Callable[[float], None]) -> None:
        self._session = session
        self._on_sound = on_sound
        self._silencers: dict[str, str] = {}  # the script's object, by the document's loader
        self._new_players = asyncio.Event()
        self._children: list[asyncio.Task[None]] = []

    async def run(self) -> None:
        session = self._session
        for event in _NEW_PLAYER:
            session.on(event, lambda _: self._new_players.set())
        stop_following = session.on("Target.attachedToTarget", self._frame_attached)
        try:
            with suppress(BrowserError):
                await self._send("Media.enable")
                await self._send("WebAudio.enable")
                await self._send(
                    "Target.setAutoAttach",
                    autoAttach=True,
                    waitForDebuggerOnStart=False,
                    flatten=True,
                    filter=[{"type": "iframe"}],
                )
            late = False
            while not session.ended:
                with suppress(BrowserError):  # it is busy, or between two documents
                    await self._sweep(late)
                    late = True
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._new_players.wait(), _RENEW_S)
        finally:
            stop_following()
            for child in self._children:
                child.cancel()
            restoring = [self._call(one, "restore", timeout=_RESTORE_S) for one in self._scripts]
            await asyncio.gather(*restoring, *self._children, return_exceptions=True)

    @property
    def _scripts(self) -> list[str]:
        return list(self._silencers.values())

    def _frame_attached(self, event: Json) -> None:
        frame = _Target(self._session.connection.session(event["sessionId"]), self._on_sound)
        self._children.append(asyncio.create_task(frame.run(), name="silence"))

    async def _sweep(self, late: bool) -> None:
        search = self._new_players.is_set()
        self._new_players.clear()
        tree = (await self._send("Page.getFrameTree"))["frameTree"]
        for frame in _frames(tree):
            top = frame is tree["frame"]
            with suppress(BrowserError):
                script = await self._script_in(frame, top)
                if search or not top:  # Chrome announces the players of the top frame only
                    await self._call(script, "search")
                await self._renew(script, late)
                if search:
                    await self._search_heap(script)
                    await self._renew(script, late)

    async def _renew(self, script: str, late: bool) -> None:
        if await self._call(script, "renew", {"value": late}):
            self._on_sound(time.monotonic() - _NOTICED_WITHIN_S if late else -math.inf)

    async def _script_in(self, frame: Json, top: bool) -> str:
        if (loader := frame["loaderId"]) not in self._silencers:
            if top:
                document = (await self._send("Runtime.evaluate", expression="document"))["result"]
            else:
                owner = await self._send("DOM.getFrameOwner", frameId=frame["id"])
                node = await self._send("DOM.describeNode", backendNodeId=owner["backendNodeId"])
                inner = node["node"].get("contentDocument", {}).get("backendNodeId", 0)
                document = (await self._send("DOM.resolveNode", backendNodeId=inner))["object"]
            self._silencers[loader] = await self._object(document["objectId"], _SCRIPT)
        return self._silencers[loader]

    async def _search_heap(self, script: str) -> None:
        for kind in ("HTMLMediaElement", "AudioContext"):
            prototype = await self._object(script, f"() => {kind}.prototype")
            found = await self._send("Runtime.queryObjects", prototypeObjectId=prototype)
            await self._call(script, "add", {"objectId": found["objects"]["objectId"]})

    async def _object(self, beside: str, function: str) -> str:
        reply = await self._send(
            "Runtime.callFunctionOn", objectId=beside, functionDeclaration=function, silent=True
        )
        if "exceptionDetails" in reply or "objectId" not in reply["result"]:
            raise BrowserError("The page's sound cannot be reached.")
        return str(reply["result"]["objectId"])

    async def _call(
        self, script: str, method: str, *arguments: Json, timeout: float = _DEADLINE_S
    ) -> bool:
        reply = await self._session.send(
            "Runtime.callFunctionOn",
            timeout,
            objectId=script,
            functionDeclaration=f"function (...given) {{ return this.{method}(...given) }}",
            arguments=arguments,
            silent=True,
        )
        return reply["result"].get("value") is True

    async def _send(self, method: str, **params: Any) -> Json:
        return await self._session.send(method, _DEADLINE_S, **params)


def _frames(tree: Json) -> Iterator[Json]:
    yield tree["frame"]
    for child in tree.get("childFrames", ()):
        yield from _frames(child)
