"""What the service managers have in common. Everything here blocks."""

import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from cdpagent.core.errors import CdpAgentError
from cdpagent.storage.files import write_atomically
from cdpagent.storage.folders import home

DESCRIPTION = "cdpagent: hold a key, speak, and your own Chrome does it"
RUN_ARGUMENTS = ("run", "--service")

_PATIENCE_S = 30

Status = Literal["not installed", "stopped", "running"]


@dataclass(frozen=True, slots=True)
class Launch:
    """`variables` say where things are. Any program may read them, so they hold no key."""

    python: str
    variables: dict[str, str]

    @property
    def command(self) -> list[str]:
        # -P, or a checkout called cdpagent in the working folder would be taken for the package.
        return [self.python, "-P", "-m", "cdpagent", *RUN_ARGUMENTS]


class Manager(Protocol):
    """Its methods raise CdpAgentError."""

    @property
    def log(self) -> str:
        """Where to read what the service printed."""

    def install(self, launch: Launch) -> str:
        """Replaces any earlier one. Returns where it is kept."""

    def restart(self) -> None: ...
    def uninstall(self) -> None: ...
    def status(self) -> Status: ...


def this_launch() -> Launch:
    variables = {"CDPAGENT_HOME": str(home()), **carried("XDG_CACHE_HOME")}
    # Not resolved: a virtual environment's Python is a link, and must be called by that name.
    launch = Launch(sys.executable, variables)
    for path in (launch.python, *variables.values()):
        if any(character < " " or "\ud800" <= character <= "\udfff" for character in path):
            raise CdpAgentError(f"A service cannot use the path {path!r}; rename that folder.")
    return launch


def carried(*names: str) -> dict[str, str]:
    return {name: os.environ[name] for name in names if os.environ.get(name)}


def log_file() -> Path:
    """For the systems that keep no journal."""
    return home() / "service.log"


def attempt(command: Sequence[str]) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PATIENCE_S,
        )
    except OSError as error:
        return subprocess.CompletedProcess(command, 1, "", f"{error.strerror}")
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess(command, 1, "", "it did not answer")


def demand(command: Sequence[str], consequence: str) -> None:
    if (ended := attempt(command)).returncode:
        reason = " ".join((ended.stderr or ended.stdout).split()).rstrip(".")
        raise CdpAgentError(f"{consequence} ({command[0]}: {reason or 'it failed'}).")


def write(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content)
    except OSError as error:
        raise CdpAgentError(f"{path} cannot be written: {error.strerror}.") from None


def remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise CdpAgentError(f"{path} cannot be removed: {error.strerror}.") from None
