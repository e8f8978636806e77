"""A systemd user unit."""

import os
from pathlib import Path

from cdpagent.core.errors import CdpAgentError, UsageError
from cdpagent.desktop.service import base
from cdpagent.desktop.service.base import Launch, Status

_UNIT = "cdpagent.service"
_SESSION = "graphical-session.target"
_SYSTEMCTL = ("systemctl", "--user")


def unit_text(launch: Launch, *, with_session: bool) -> str:
    """`with_session`: the desktop tells systemd of its start, its end and its display."""
    command = launch.command
    if set(launch.python) & set("\"'\\"):  # which systemd refuses in a program's own path
        command = ["/bin/sh", "-c", 'exec "$0" "$@"', *command]
    command[0] = f":{command[0]}"  # the colon makes every $ an ordinary character
    variables = launch.variables | ({} if with_session else base.carried("DISPLAY", "XAUTHORITY"))
    lines = [
        "# Written by `cdpagent service install`. Change it with `systemctl --user edit cdpagent`.",
        "[Unit]",
        f"Description={base.DESCRIPTION}",
        *([f"After={_SESSION}", f"PartOf={_SESSION}"] if with_session else []),
        "StartLimitIntervalSec=300",
        "StartLimitBurst=5",
        "",
        "[Service]",
        f"ExecStart={' '.join(map(_quoted, command))}",
        *(f"Environment={_quoted(f'{name}={value}')}" for name, value in variables.items()),
        "SyslogIdentifier=cdpagent",
        "Restart=on-failure",
        "RestartSec=10",
        "# A wrong setting, or another cdpagent: trying again would not help.",
        f"RestartPreventExitStatus={UsageError.exit_status}",
        "# A browser that it opened for the settings page is the user's to close.",
        "KillMode=process",
        "TimeoutStopSec=15",
        "",
        "[Install]",
        f"WantedBy={_SESSION if with_session else 'default.target'}",
    ]
    return "\n".join(lines) + "\n"


def _quoted(word: str) -> str:
    escaped = word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%")
    return f'"{escaped}"'


class Systemd:
    log = "journalctl --user -u cdpagent"

    def __init__(self) -> None:
        config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
        self._file = config / "systemd" / "user" / _UNIT

    def install(self, launch: Launch) -> str:
        base.write(self._file, unit_text(launch, with_session=_is_active(_SESSION)).encode())
        base.demand(
            [*_SYSTEMCTL, "daemon-reload"],
            f"{self._file} is written but not enabled; run this again from your desktop, "
            "or add `cdpagent run` to its start-up programs",
        )
        base.demand([*_SYSTEMCTL, "reenable", _UNIT], "The service could not be enabled")
        return str(self._file)

    def restart(self) -> None:
        base.attempt([*_SYSTEMCTL, "reset-failed", _UNIT])
        base.demand([*_SYSTEMCTL, "restart", _UNIT], "The service could not be started")

    def uninstall(self) -> None:
        if base.attempt([*_SYSTEMCTL, "stop", _UNIT]).returncode and _is_active(_UNIT):
            raise CdpAgentError(f"The service could not be stopped; see {self.log}.")
        # By hand, so that it works with no systemd to ask.
        for link in self._file.parent.glob(f"*.wants/{_UNIT}"):
            base.remove(link)
        base.remove(self._file)
        base.attempt([*_SYSTEMCTL, "daemon-reload"])
        base.attempt([*_SYSTEMCTL, "reset-failed", _UNIT])

    def status(self) -> Status:
        if _is_active(_UNIT):
            return "running"
        return "stopped" if self._file.exists() else "not installed"


def _is_active(unit: str) -> bool:
    return base.attempt([*_SYSTEMCTL, "is-active", "--quiet", unit]).returncode == 0
