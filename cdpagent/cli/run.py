"""`cdpagent run`: the daemon, with the terminal and the desktop as more ways in and out."""

import asyncio
import signal
from contextlib import ExitStack

from cdpagent.cli.event_log import EventLog, describe
from cdpagent.cli.interrupt import run_interruptibly
from cdpagent.cli.models import fetch_models
from cdpagent.cli.service_log import describe_discreetly, open_service_log
from cdpagent.cli.typing_in import take_typed_commands
from cdpagent.core.errors import CdpAgentError, UsageError
from cdpagent.core.events import EventBus
from cdpagent.daemon.instance import only_instance
from cdpagent.daemon.wiring import Parts, serve
from cdpagent.desktop.desktop import Desktop
from cdpagent.desktop.session import NATIVE
from cdpagent.storage.settings import load_settings


class _NoUseRestarting(CdpAgentError):
    # Only systemd can be told which failures to leave be. The others restart after any.
    exit_status = 0 if NATIVE else UsageError.exit_status


def run_daemon(cdp: str | None, *, tray: bool, service: bool) -> None:
    if service:
        open_service_log()
    bus = EventBus()

    async def front_end(parts: Parts) -> None:
        desktop = Desktop(parts, bus, lambda: signal.raise_signal(signal.SIGINT))
        async with asyncio.TaskGroup() as group:
            group.create_task(desktop.keep(tray=tray))
            if not service:
                await take_typed_commands(parts.talk, parts.attachment, bus)

    with ExitStack() as stack:
        try:
            settings = load_settings(cdp=cdp)
            # A service may start before the network. What is missing is tried again when needed.
            fetch_models(settings, insist=not service)
            stack.enter_context(only_instance())
        except CdpAgentError as error:
            if service:
                raise _NoUseRestarting(str(error)) from None
            raise
        stack.enter_context(EventLog(bus, describe_discreetly if service else describe))
        run_interruptibly(serve(settings, bus, front_end, flags={"cdp": cdp}), forced_status=0)
