"""Our scripts, running in an isolated world of one document, where the page cannot see them."""

from __future__ import annotations

import asyncio
import json
from dataclasses import dataclass
from importlib import resources
from typing import Any

from cdpagent.browser.tab import ANSWER_LIMIT_S, Tab
from cdpagent.cdp.connection import Json, Session
from cdpagent.cdp.errors import ProtocolError, TargetGone
from cdpagent.core.errors import BrowserError
from cdpagent.core.results import Problem

_LONG_REPLY = 300_000
_PARTS = """
    dom slices kept roles names refs unseen sight blocks tables effects describe text implied walk
    aim press changes watch fields cursor typing keeping scroll
    marks ink labels aids lists carry points losing api
"""


def read_script(name: str) -> str:
    return (resources.files("cdpagent.page") / "js" / f"{name}.js").read_text(encoding="utf-8")


SCRIPTS = "\n".join(map(read_script, _PARTS.split()))
_BUNDLE = f"(() => {{\n{SCRIPTS}\nreturn api;\n}})()"


class DocumentGone(BrowserError):
    """The frame navigated or was removed during a call."""

    def __init__(self) -> None:
        super().__init__("The page kept changing while I was reading it.")


class Refusal(Exception):
    """A script declined to work on an element. `Target.call` words it for the user."""

    def __init__(self, problem: Problem, detail: str) -> None:
        super().__init__(problem, detail)
        self.problem = problem
        self.detail = detail


@dataclass(frozen=True, slots=True)
class Remote:
    """An object in a world, to pass to a call."""

    id: str


class World:
    """Make one with `World.enter`. It lives as long as its document."""

    def __init__(
        self, tab: Tab, session: Session, frame_id: str, context_id: int, api: Remote
    ) -> None:
        self.tab = tab
        self.session = session
        self.frame_id = frame_id
        self.context_id = context_id
        self.alive = True
        self.owner: tuple[World, int] | None = None
        """The world around this frame, and the id of the <iframe> there."""
        self.refs: dict[int, int] = {}
        self.child_frames: dict[int, str] = {}
        self.listening: dict[int, set[int]] = {}
        """The nodes with click listeners, in the document and in each shadow root."""
        self.heard: set[str] = set()
        """The types of event that the page's scripts have listened for."""
        self.document: Remote | None = None
        self._api = api

    @classmethod
    async def enter(cls, tab: Tab, session: Session, frame_id: str) -> World:
        created = await _send(
            tab, session, "Page.createIsolatedWorld", frameId=frame_id, worldName="cdpagent"
        )
        context_id = created["executionContextId"]
        reply = await _send(
            tab, session, "Runtime.evaluate", expression=_BUNDLE, contextId=context_id
        )
        # Calls go to this object, not to the context: context ids repeat between processes.
        return cls(tab, session, frame_id, context_id, Remote(_result(reply)["objectId"]))

    async def send(self, method: str, /, timeout: float = ANSWER_LIMIT_S, **params: Any) -> Json:
        if not self.alive:
            self.tab.check()
            raise DocumentGone
        try:
            return await _send(self.tab, self.session, method, timeout, **params)
        except DocumentGone:
            self.alive = False
            raise

    async def call(self, name: str, *args: object, timeout: float = ANSWER_LIMIT_S) -> Any:
        """The value of a function listed in api.js. Raises Refusal if it declines."""
        reply = await self.send(
            "Runtime.callFunctionOn", timeout, **self._call("value", name, args)
        )
        answer = await parse_json(_result(reply)["value"])
        if "problem" in answer:
            raise Refusal(answer["problem"], answer["detail"])
        return answer["value"]

    def post(self, name: str, *args: object) -> None:
        """Call without waiting, for drawing and for tidying up."""
        if self.alive:
            self.session.post("Runtime.callFunctionOn", **self._call("value", name, args))

    async def object(self, name: str, *args: object, **options: Any) -> Json:
        """The RemoteObject that a function listed in api.js returns."""
        call = self._call("object", name, args)
        return _result(await self.send("Runtime.callFunctionOn", **call, **options))

    async def remote(self, name: str, *args: Any) -> Remote:
        found = await self.object(name, *args)
        if "objectId" not in found:
            raise Refusal("gone", "")
        return Remote(found["objectId"])

    def release(self, remote: Remote) -> None:
        self.session.post("Runtime.releaseObject", objectId=remote.id)

    def _call(self, kind: str, name: str, args: tuple[Any, ...]) -> Json:
        return method_call(self._api.id, kind, name, *args)


async def parse_json(text: str) -> Any:
    if len(text) < _LONG_REPLY:
        return json.loads(text)
    # The parser keeps the interpreter to itself, even in a thread, unless it calls a function.
    return await asyncio.to_thread(json.loads, text, object_hook=lambda one: one)


def method_call(object_id: str, method: str, *args: object) -> Json:
    """The parameters of Runtime.callFunctionOn that call an object's method."""
    return {
        "objectId": object_id,
        "functionDeclaration": f"function (...args) {{ return this.{method}(...args); }}",
        "arguments": [
            {"objectId": arg.id} if isinstance(arg, Remote) else {"value": arg} for arg in args
        ],
        "awaitPromise": True,
    }


_LOST_DOCUMENT = (
    "context",
    "navigated or closed",
    "No frame",
    "Could not find object",
    "collected",
)


async def _send(
    tab: Tab, session: Session, method: str, /, timeout: float = ANSWER_LIMIT_S, **params: Any
) -> Json:
    tab.check()
    try:
        return await session.send(method, timeout, **params)
    except ProtocolError as error:
        if any(words in error.reason for words in _LOST_DOCUMENT):
            raise DocumentGone from None
        raise
    except TargetGone:
        if session is not tab.session and not tab.session.ended and not tab.crashed:
            raise DocumentGone from None
        raise


def _result(reply: Json) -> Json:
    if details := reply.get("exceptionDetails"):
        reason = details.get("exception", {}).get("description", details["text"])
        raise BrowserError(f"I could not read this page ({' '.join(reason.split()[:20])}).")
    result: Json = reply["result"]
    return result
