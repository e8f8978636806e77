"""`cdpagent mcp`. Standard output belongs to the protocol."""

from cdpagent.cli.interrupt import run_interruptibly
from cdpagent.cli.output import complain
from cdpagent.core.events import EventBus, Notice
from cdpagent.mcp.server import serve
from cdpagent.storage.settings import load_settings


def serve_mcp(cdp: str | None) -> None:
    load_settings(cdp=cdp)  # so that a wrong address or setting is told at once
    bus = EventBus()
    bus.subscribe(lambda event: complain(event.text) if isinstance(event, Notice) else None)
    run_interruptibly(serve(cdp, bus), forced_status=0)
