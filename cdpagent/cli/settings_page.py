"""`cdpagent settings`: the daemon's page, or one served from here if there is no daemon."""

from contextlib import suppress

from cdpagent.cli.output import complain, show
from cdpagent.core.sites import OWN_PATH
from cdpagent.daemon.client import call
from cdpagent.daemon.instance import find_daemon


def open_settings(*, in_browser: bool) -> None:
    if daemon := find_daemon():
        answer = call(daemon, f"{OWN_PATH}open", {"page": "settings", "show": in_browser})
        _announce(answer["address"], shown=answer["shown"])
    else:
        with suppress(KeyboardInterrupt):
            _serve_alone(in_browser)


def _announce(address: str, *, shown: bool) -> None:
    lead = (
        "The settings are open in your browser. This address opens them" if shown else "Open this"
    )
    complain(f"{lead} once, within five minutes:")
    show(address)


def _serve_alone(in_browser: bool) -> None:
    from cdpagent.cli.interrupt import run_interruptibly
    from cdpagent.core.events import EventBus
    from cdpagent.daemon.history_recorder import Recorder
    from cdpagent.daemon.live_settings import LiveSettings
    from cdpagent.daemon.pages.hosts import Alone, show_in_browser
    from cdpagent.daemon.pages.server import Pages
    from cdpagent.storage.settings import load_settings

    live, bus = LiveSettings(load_settings()), EventBus()
    host = Alone(live, bus)

    async def serve() -> None:
        async with Pages(live, host, complain) as pages:
            shown = in_browser and await show_in_browser(host, await pages.address("settings"))
            _announce(await pages.address("settings"), shown=shown)
            complain("cdpagent is not running, so this command serves the page until Ctrl-C.")
            await live.watch(complain)

    with Recorder(bus, lambda: live.current.keep_history):
        run_interruptibly(serve(), forced_status=0)
