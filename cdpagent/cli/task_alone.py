"""A task with no daemon: attach, do it, let go."""

from pathlib import Path
from typing import Any

from cdpagent.agent.runner import open_runner
from cdpagent.agent.user import ScriptedUser
from cdpagent.cli.interrupt import run_interruptibly
from cdpagent.cli.output import complain
from cdpagent.cli.request import Request
from cdpagent.core.errors import CdpAgentError
from cdpagent.core.events import Event, EventBus, Notice, TaskFinished
from cdpagent.core.results import Result
from cdpagent.daemon.history_recorder import Recorder
from cdpagent.storage.settings import load_settings


def run_alone(request: Request, cdp: str | None) -> dict[str, Any]:
    command = request.audio or request.text
    settings = load_settings(cdp=cdp)
    if isinstance(command, Path):
        from cdpagent.cli.transcribe import transcribe_one

        heard = transcribe_one(settings, command)
        if not (goal := heard.text):
            raise CdpAgentError(f"I heard no speech in {command}.")
    else:
        goal, heard = command, None

    spoken = isinstance(command, Path)
    finished: list[Result] = []

    def listen(event: Event) -> None:
        if isinstance(event, Notice):
            complain(event.text)
        elif isinstance(event, TaskFinished):
            finished.append(event.result)

    async def work() -> Result:
        bus = EventBus()
        bus.subscribe(listen)
        with Recorder(bus, lambda: settings.keep_history):
            async with open_runner(settings, bus) as runner:
                user = ScriptedUser(request.replies, request.yes, heard, dry_run=request.dry_run)
                return await runner.run(goal, user, spoken=spoken)

    try:
        return run_interruptibly(work()).as_dict(explain=request.explain)
    except KeyboardInterrupt:
        if not finished:
            raise
        return finished[-1].as_dict()  # it holds the steps that were done
