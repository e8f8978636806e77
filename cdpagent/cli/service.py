"""`cdpagent service`."""

import os
import time

from cdpagent.cli.models import fetch_models
from cdpagent.cli.output import complain, show
from cdpagent.core.errors import CdpAgentError
from cdpagent.daemon.instance import find_daemon
from cdpagent.desktop.service import service_manager
from cdpagent.desktop.service.base import Manager, this_launch
from cdpagent.storage.folders import home
from cdpagent.storage.settings import load_settings
from cdpagent.storage.vault import KEY_NAMES

_START_S = 30.0
_SPAWN_S = 3.0


def install() -> None:
    # What would trouble the service is better met here than in its log.
    for problem in fetch_models(load_settings()):
        complain(problem)
    manager = service_manager()
    runs_by_hand = manager.status() != "running" and find_daemon() is not None
    place = manager.install(this_launch())
    show(f"Installed {place}, which starts cdpagent for {home()} when you log in.")
    if names := _left_behind():
        complain(
            f"The service does not get {', '.join(names)} from this terminal; "
            "save what it needs with `cdpagent settings`."
        )
    if runs_by_hand:
        show("Another cdpagent is running; quit it and install again to start the service now.")
        return
    manager.restart()
    _wait_for_start(manager)
    show(f"It is running. Its log: {manager.log}")


def uninstall() -> None:
    manager = service_manager()
    if manager.status() == "not installed":
        show("The service is not installed.")
        return
    manager.uninstall()
    show("The service is stopped and removed. Settings and history are kept.")


def print_status() -> int:
    """Returns the exit status, which is 0 only while the service runs."""
    manager = service_manager()
    match manager.status():
        case "running":
            show(f"The service is running. Its log: {manager.log}")
            return 0
        case "stopped":
            show(
                "The service is installed but not running; `cdpagent service install` starts it. "
                f"Its log: {manager.log}"
            )
        case "not installed":
            show("The service is not installed.")
    return 1


def _wait_for_start(manager: Manager) -> None:
    began = time.monotonic()
    while find_daemon() is None:
        waited = time.monotonic() - began
        if waited > _START_S or (waited > _SPAWN_S and manager.status() != "running"):
            raise CdpAgentError(f"The service did not start; see its log: {manager.log}")
        time.sleep(0.2)


def _left_behind() -> list[str]:
    return sorted(
        name
        for name, value in os.environ.items()
        if value
        and name != "CDPAGENT_HOME"
        and (
            name.startswith("CDPAGENT_") or name in (*KEY_NAMES, "AWS_PROFILE", "AWS_ACCESS_KEY_ID")
        )
    )
