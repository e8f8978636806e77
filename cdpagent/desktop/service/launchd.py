"""A launchd agent."""

import os
import plistlib
import time
from pathlib import Path

from cdpagent.desktop.service import base
from cdpagent.desktop.service.base import Launch, Status

_LABEL = "cdpagent"
_END_S = 15


def agent_plist(launch: Launch) -> bytes:
    return plistlib.dumps(
        {
            "Label": _LABEL,
            "ProgramArguments": launch.command,
            # launchd's own PATH lacks Homebrew, and so espeak-ng.
            "EnvironmentVariables": launch.variables | base.carried("PATH"),
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            "ThrottleInterval": 30,
            "LimitLoadToSessionType": "Aqua",
            "ProcessType": "Interactive",
            "AbandonProcessGroup": True,
        }
    )


class Launchd:
    def __init__(self) -> None:
        self._file = Path.home() / "Library" / "LaunchAgents" / f"{_LABEL}.plist"
        self._domain = f"gui/{os.getuid()}"
        self._target = f"{self._domain}/{_LABEL}"

    @property
    def log(self) -> str:
        return str(base.log_file())

    def install(self, launch: Launch) -> str:
        base.write(self._file, agent_plist(launch))
        base.attempt(["launchctl", "enable", self._target])
        return str(self._file)

    def restart(self) -> None:
        self._unload()
        base.demand(
            ["launchctl", "bootstrap", self._domain, str(self._file)],
            "The service could not be started",
        )

    def uninstall(self) -> None:
        self._unload()
        base.remove(self._file)

    def status(self) -> Status:
        if "state = running" in base.attempt(["launchctl", "print", self._target]).stdout:
            return "running"
        return "stopped" if self._file.exists() else "not installed"

    def _unload(self) -> None:
        base.attempt(["launchctl", "bootout", self._target])
        deadline = time.monotonic() + _END_S  # bootout returns before the agent has gone
        while not base.attempt(["launchctl", "print", self._target]).returncode:
            if time.monotonic() > deadline:
                return
            time.sleep(0.2)
