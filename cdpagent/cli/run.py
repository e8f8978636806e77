"""`cdpagent run`: the daemon, with the terminal as one more way in and out."""

from cdpagent.cli.event_log import EventLog
from cdpagent.cli.interrupt import run_interruptibly
from cdpagent.cli.models import fetch_models
from cdpagent.cli.typing_in import take_typed_commands
from cdpagent.config import load_settings
from cdpagent.daemon.instance import only_instance
from cdpagent.daemon.wiring import serve
from cdpagent.events import EventBus


def run_daemon(cdp: str | None) -> None:
    settings = load_settings(cdp=cdp)
    fetch_models(settings, strict=False)
    bus = EventBus()
    with only_instance(), EventLog(bus):
        run_interruptibly(
            serve(
                settings,
                bus,
                lambda parts: take_typed_commands(parts.talk, parts.attachment, bus),
                flags={"cdp": cdp},
            ),
            forced_status=0,
        )
