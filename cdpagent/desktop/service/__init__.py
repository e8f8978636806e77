"""Starts the daemon when the user logs in, through the system's own service manager."""

import sys
from collections.abc import Callable

from cdpagent.desktop.service.base import Manager
from cdpagent.desktop.service.launchd import Launchd
from cdpagent.desktop.service.systemd import Systemd
from cdpagent.desktop.service.windows import TaskScheduler


def service_manager() -> Manager:
    managers: dict[str, Callable[[], Manager]] = {"darwin": Launchd, "win32": TaskScheduler}
    return managers.get(sys.platform, Systemd)()
