"""`cdpagent observe`."""

import json

from cdpagent.cli.output import complain, show
from cdpagent.daemon.client import Json, call
from cdpagent.daemon.instance import find_daemon


def print_view(cdp: str | None, as_json: bool) -> None:
    # The daemon's connection spares the user another of Chrome's prompts.
    daemon = find_daemon() if cdp is None else None
    view = call(daemon, "/view") if daemon else _observe_alone(cdp)
    show(json.dumps(view) if as_json else view["text"])


def _observe_alone(cdp: str | None) -> Json:
    from cdpagent.agent.runner import open_runner
    from cdpagent.cli.interrupt import run_interruptibly
    from cdpagent.core.events import EventBus, Notice
    from cdpagent.daemon.api import view_as_dict
    from cdpagent.storage.settings import load_settings

    settings = load_settings(cdp=cdp)

    async def observe() -> Json:
        bus = EventBus()
        bus.subscribe(lambda event: complain(event.text) if isinstance(event, Notice) else None)
        async with open_runner(settings, bus) as runner:
            return view_as_dict(await runner.observe())

    return run_interruptibly(observe())
