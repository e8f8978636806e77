"""The route by which `cdpagent mcp` works through the daemon, where the user can be asked."""

from dataclasses import asdict
from typing import Any

from aiohttp import web

from cdpagent.agent.guest import Guest
from cdpagent.agent.guest_calls import Answer, parse_call
from cdpagent.agent.runner import Runner
from cdpagent.agent.user import User
from cdpagent.core.errors import CdpAgentError
from cdpagent.core.results import Result
from cdpagent.daemon.api_server import Body, read_body
from cdpagent.daemon.attachment import Attachment
from cdpagent.daemon.conversation import Conversation

_GUESTS_KEPT = 8


class _CallBody(Body):
    session: str
    tool: str
    arguments: dict[str, Any]


class Guests:
    def __init__(self, talk: Conversation, attachment: Attachment) -> None:
        self._talk = talk
        self._attachment = attachment
        self._guests: dict[str, Guest] = {}

    def routes(self) -> list[web.RouteDef]:
        return [web.post("/mcp", self._call)]

    async def _call(self, request: web.Request) -> web.Response:
        body = await read_body(request, _CallBody)
        try:
            answer = await self._answer(body)
        except CdpAgentError as error:
            answer = Answer(str(error), failed=True)
        return web.json_response(asdict(answer))

    async def _answer(self, body: _CallBody) -> Answer:
        call = parse_call(body.tool, body.arguments)
        if problem := await self._attachment.problem():
            raise CdpAgentError(problem)
        guest = self._guests.pop(body.session, None) or Guest()
        self._guests = dict([*self._guests.items(), (body.session, guest)][-_GUESTS_KEPT:])
        answers = []

        async def work(runner: Runner, person: User) -> Result:
            result, answer = await guest.call(runner, call, person)
            answers.append(answer)
            return result

        result = await self._talk.run_work(work)
        return answers[0] if answers else Answer(result.say, failed=True)
