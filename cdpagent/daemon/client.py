"""Calls the control API. It blocks, and imports little, so that a shortcut acts at once."""

import json
import select
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from typing import Any

from cdpagent.core.errors import CdpAgentError, UsageError
from cdpagent.daemon.instance import Address

Json = dict[str, Any]

MAX_AUDIO_BYTES = 24 * 2**20
_TIMEOUT = 15.0


def call(daemon: Address, route: str, body: Json | None = None) -> Json:
    """A POST if there is a body, else a GET."""
    with _request(daemon, route, body) as connection:
        return _answer(connection)


def run_task(daemon: Address, body: Json, route: str = "/tasks") -> Json:
    """Waits for as long as the daemon shows that it lives. Ctrl-C cancels the task."""
    with _request(daemon, route, body) as connection:
        try:
            while not select.select([connection.sock], [], [], 1)[0]:
                call(daemon, "/status")
        except KeyboardInterrupt:
            call(daemon, "/cancel", {})
        return _answer(connection)


@contextmanager
def _request(daemon: Address, route: str, body: Json | None) -> Iterator[HTTPConnection]:
    headers = {"Authorization": f"Bearer {daemon.token}", "Content-Type": "application/json"}
    try:
        with closing(HTTPConnection("127.0.0.1", daemon.port, timeout=_TIMEOUT)) as connection:
            if body is None:
                connection.request("GET", route, headers=headers)
            else:
                connection.request("POST", route, json.dumps(body).encode(), headers)
            yield connection
    except TimeoutError:
        raise CdpAgentError("cdpagent is not answering; restart it.") from None
    except (OSError, HTTPException, json.JSONDecodeError):
        raise CdpAgentError(
            "cdpagent stopped before it answered; look at the page to see what was done."
        ) from None


def _answer(connection: HTTPConnection) -> Json:
    response = connection.getresponse()
    answer: Json = json.load(response)
    if response.status == HTTPStatus.BAD_REQUEST:
        raise UsageError(answer["error"])
    if response.status != HTTPStatus.OK:
        raise CdpAgentError(answer["error"])
    return answer
