"""The bus as server-sent events. These names and fields are public, so each is spelled out."""

import asyncio
import json
from contextlib import suppress
from typing import Any

from aiohttp import web

from cdpagent.core import events
from cdpagent.core.results import Question

BACKLOG = 1000
_HEARTBEAT_S = 15.0


def question_as_dict(question: Question) -> dict[str, Any]:
    return {
        "text": question.text,
        "options": list(question.options),
        "confirmation": question.confirmation,
        "secret": question.secret,
    }


def _describe(event: events.Event) -> tuple[str, dict[str, Any]]:
    match event:
        case events.StateChanged():
            return "state", {"state": event.state}
        case events.AwakeChanged():
            return "awake", {"awake": event.awake}
        case events.Heard():
            return "heard", {"text": event.text, "final": event.final}
        case events.TaskStarted():
            # Not the goal: it may hold a secret that no step has yet shown to be one.
            return "task_started", {"tab": event.tab}
        case events.StepStarted():
            fields = {"number": event.number, "limit": event.limit, "say": event.say}
            return "step_started", {**fields, "tab": event.tab}
        case events.StepFinished():
            fields = {"number": event.number, "step": event.step.as_dict()}
            return "step_finished", {**fields, "tab": event.tab}
        case events.Asked():
            return "asked", question_as_dict(event.question)
        case events.TaskFinished():
            return "task_finished", event.result.as_dict()
        case events.RecordingChanged():
            return "recording", {"on": event.on}
        case events.Notice():
            return "notice", {"text": event.text}


async def stream_events(request: web.Request, bus: events.EventBus) -> web.StreamResponse:
    """Runs until the reader leaves. One that falls too far behind is cut off, and so knows it."""
    backlog: asyncio.Queue[bytes] = asyncio.Queue(BACKLOG)

    def enqueue(event: events.Event) -> None:
        name, data = _describe(event)
        try:
            backlog.put_nowait(f"event: {name}\ndata: {json.dumps(data)}\n\n".encode())
        except asyncio.QueueFull:
            if request.transport is not None:
                request.transport.abort()

    response = web.StreamResponse(
        headers={"Content-Type": "text/event-stream", "Cache-Control": "no-store"}
    )
    unsubscribe = bus.subscribe(enqueue)
    try:
        with suppress(ConnectionError):
            await response.prepare(request)
            while True:
                message = b":\n\n"
                with suppress(TimeoutError):
                    async with asyncio.timeout(_HEARTBEAT_S):
                        message = await backlog.get()
                await response.write(message)
    finally:
        unsubscribe()
    return response
