"""`cdpagent observe`."""

import json
from typing import Any

from cdpagent.agent.runner import open_runner
from cdpagent.cli.interrupt import run_interruptibly
from cdpagent.cli.output import complain, show
from cdpagent.config import load_settings
from cdpagent.errors import BrowserError
from cdpagent.events import EventBus, Notice
from cdpagent.view import View


def print_view(cdp: str | None, as_json: bool) -> None:
    settings = load_settings(cdp=cdp)

    async def observe() -> View:
        bus = EventBus()
        bus.subscribe(lambda event: complain(event.text) if isinstance(event, Notice) else None)
        async with open_runner(settings, bus) as runner:
            return await runner.observe()

    view = run_interruptibly(observe())
    if view.unreadable:
        raise BrowserError(view.unreadable)
    if as_json:
        show(json.dumps(_as_dict(view)))
    else:
        show(view.text)


def _as_dict(view: View) -> dict[str, Any]:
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
