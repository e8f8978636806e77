"""The routes of the control API."""

import asyncio
import base64
from http import HTTPStatus
from typing import Annotated, Any, Literal

from aiohttp import web
from pydantic import Field, StringConstraints

from cdpagent.agent.user import ScriptedUser
from cdpagent.core.errors import BrowserError, CdpAgentError, UsageError
from cdpagent.core.events import EventBus
from cdpagent.core.results import Result
from cdpagent.core.transcript import Transcript
from cdpagent.core.view import View
from cdpagent.daemon.api_server import Body, read_body, refusal
from cdpagent.daemon.attachment import Attachment
from cdpagent.daemon.conversation import Busy, Conversation
from cdpagent.daemon.event_stream import question_as_dict, stream_events
from cdpagent.planners.routine.commands import checked_call
from cdpagent.planners.routine.wording import summaries

API_VERSION = 1
NO_SPEECH = "I heard no speech in the audio."

Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100_000)]


class _TaskBody(Body):
    text: Words | None = None
    audio: str | None = None
    replies: tuple[str, ...] = ()
    yes: bool = False
    dry_run: bool = False
    explain: bool = False


class _RoutineBody(Body):
    name: Words
    values: dict[str, str | int | float] = Field(default_factory=dict)
    replies: tuple[str, ...] = ()
    yes: bool = False


class _ReplyBody(Body):
    text: Words


class _TalkBody(Body):
    action: Literal["press", "release", "toggle"]


def view_as_dict(view: View) -> dict[str, Any]:
    """Raises BrowserError for a page that could not be read."""
    if view.unreadable:
        raise BrowserError(view.unreadable)
    elements = [
        {
            "ref": element.ref,
            "role": element.role,
            "name": element.name,
            "value": element.value,
            "states": sorted(element.states),
        }
        for element in view.elements
    ]
    return {"url": view.url, "title": view.title, "text": view.text, "elements": elements}


class ControlApi:
    def __init__(self, talk: Conversation, attachment: Attachment, bus: EventBus) -> None:
        self._talk = talk
        self._attachment = attachment
        self._bus = bus
        self.problems: dict[str, str] = {}  # of parts that the daemon runs on without
        # Tasks still being transcribed or waiting for the browser, which `talk` knows nothing of.
        self._preparing: set[asyncio.Task[tuple[str, Transcript | None]]] = set()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/status", self._status),
            web.get("/events", self._events, allow_head=False),
            web.get("/view", self._view),
            web.post("/tasks", self._task),
            web.get("/routines", self._routines),
            web.post("/routines/run", self._routine),
            web.post("/reply", self._reply),
            web.post("/cancel", self._cancel),
            web.post("/talk", self._key),
        ]

    def stop(self) -> None:
        for goal in self._preparing:
            goal.cancel()
        self._talk.stop()

    async def _status(self, _: web.Request) -> web.Response:
        question = self._talk.question
        return web.json_response(
            {
                "version": API_VERSION,
                "state": self._talk.state,
                "paused": self._talk.paused,
                "awake": self._talk.awake,
                "attached": self._attachment.attached.is_set(),
                "problems": self.problems,
                "question": question_as_dict(question) if question else None,
            }
        )

    async def _events(self, request: web.Request) -> web.StreamResponse:
        return await stream_events(request, self._bus)

    async def _view(self, _: web.Request) -> web.Response:
        try:
            if self._attachment.runner is None:
                raise BrowserError("The daemon has no browser; `cdpagent doctor` says why.")
            if self._talk.state == "executing":
                raise Busy
            return web.json_response(view_as_dict(await self._attachment.runner.observe()))
        except CdpAgentError as error:
            return refusal(HTTPStatus.CONFLICT, str(error))

    async def _task(self, request: web.Request) -> web.Response:
        body = await read_body(request, _TaskBody)
        if (body.text is None) == (body.audio is None):
            raise UsageError("Give either text or audio.")
        try:
            result = await self._run(body)
        except UsageError:
            raise
        except Busy as error:
            return refusal(HTTPStatus.CONFLICT, str(error))
        except CdpAgentError as error:
            result = Result("failed", str(error))
        return web.json_response(result.as_dict(explain=body.explain))

    async def _routines(self, _: web.Request) -> web.Response:
        return web.json_response({"routines": await asyncio.to_thread(summaries)})

    async def _routine(self, request: web.Request) -> web.Response:
        body = await read_body(request, _RoutineBody)
        call = await asyncio.to_thread(checked_call, body.name, body.values)
        if problem := await self._attachment.problem():
            return web.json_response(Result("failed", problem).as_dict())
        try:
            user = ScriptedUser(body.replies, body.yes)
            result = await self._talk.run(call.goal, user, routine=call)
        except Busy as error:
            return refusal(HTTPStatus.CONFLICT, str(error))
        return web.json_response(result.as_dict())

    async def _run(self, body: _TaskBody) -> Result:
        goal = asyncio.create_task(self._prepare(body))
        self._preparing.add(goal)
        try:
            await asyncio.wait([goal])
        finally:
            self._preparing.discard(goal)
            goal.cancel()
        if goal.cancelled():
            return Result("cancelled", "Cancelled.")
        text, heard = goal.result()
        user = ScriptedUser(body.replies, body.yes, heard, dry_run=body.dry_run)
        return await self._talk.run(text, user, spoken=heard is not None)

    async def _prepare(self, body: _TaskBody) -> tuple[str, Transcript | None]:
        heard = None if body.text else await self._transcribe(body.audio or "")
        goal = heard.text if heard else body.text
        if not goal:
            raise CdpAgentError(NO_SPEECH)
        if problem := await self._attachment.problem():
            raise CdpAgentError(problem)
        return goal, heard

    async def _transcribe(self, encoded: str) -> Transcript:
        try:
            # Strictly, or the URL-safe alphabet would be dropped and the rest heard as noise.
            audio = base64.b64decode("".join(encoded.split()), validate=True)
        except ValueError:
            raise UsageError("The request's audio is not base64.") from None
        return await self._talk.transcribe_file(audio)

    async def _reply(self, request: web.Request) -> web.Response:
        body = await read_body(request, _ReplyBody)
        if self._talk.question is None:
            return refusal(HTTPStatus.CONFLICT, "No question is waiting for a reply.")
        self._talk.submit(body.text)
        return web.json_response({})

    async def _cancel(self, _: web.Request) -> web.Response:
        self.stop()
        return web.json_response({})

    async def _key(self, request: web.Request) -> web.Response:
        action = (await read_body(request, _TalkBody)).action
        if action == "release":
            self._talk.release()
        elif self._talk.paused:
            return refusal(HTTPStatus.CONFLICT, "Listening is paused; resume it from the tray.")
        else:
            self._attachment.want()
            (self._talk.press if action == "press" else self._talk.toggle)()
        return web.json_response({})
