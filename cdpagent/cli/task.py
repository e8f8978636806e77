"""`cdpagent do`: one task, through the daemon if there is one."""

import base64
import json
from typing import Any

from cdpagent.cli.output import complain, show
from cdpagent.cli.request import Request
from cdpagent.core.errors import CdpAgentError
from cdpagent.daemon.client import MAX_AUDIO_BYTES, run_task
from cdpagent.daemon.instance import find_daemon

EXIT_STATUS = {"done": 0, "failed": 1, "cancelled": 1, "needs_reply": 3}


def do_task(request: Request, cdp: str | None, as_json: bool) -> int:
    """Returns the exit status."""
    if cdp is None and (daemon := find_daemon()):
        result = run_task(daemon, _as_body(request))
    else:
        from cdpagent.cli.task_alone import run_alone

        result = run_alone(request, cdp)
    if as_json:
        show(json.dumps(result))
    else:
        if explanation := result.get("explanation"):
            for line in explanation.splitlines():
                show(line)
        for number, step in enumerate(result["steps"], 1):
            if step["ok"]:
                complain(f"{number}. {step['say'] or step['detail']}")
        show(result["say"])
    return EXIT_STATUS[result["status"]]


def _as_body(request: Request) -> dict[str, Any]:
    body: dict[str, Any] = {"replies": request.replies, "yes": request.yes}
    body |= {"dry_run": request.dry_run, "explain": request.explain}
    if request.audio is None:
        return {**body, "text": request.text}
    try:
        with request.audio.open("rb") as file:
            audio = file.read(MAX_AUDIO_BYTES + 1)
    except OSError as error:
        raise CdpAgentError(
            f"Cannot read {request.audio}: {str(error.strerror).lower()}."
        ) from None
    if len(audio) > MAX_AUDIO_BYTES:
        raise CdpAgentError(f"{request.audio} is over the limit of {MAX_AUDIO_BYTES >> 20} MB.")
    return {**body, "audio": base64.b64encode(audio).decode()}
