"""One daemon for each home: the lock that proves it lives, and the file that says where it is."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from cdpagent.core.errors import CdpAgentError
from cdpagent.storage.files import is_locked, write_atomically
from cdpagent.storage.folders import home

FORMAT_VERSION = 1

# A command that looks for the daemon holds the lock for an instant.
_GLANCE_S = 1.0
_STARTING_S = 15.0


@dataclass(frozen=True, slots=True)
class Address:
    port: int
    token: str = field(repr=False)


def _address_file() -> Path:
    return home() / "daemon.json"


def _lock_file() -> Path:
    return home() / "daemon.lock"


@contextmanager
def _home_errors() -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise CdpAgentError(f"cdpagent is already running for {home()}.") from None
    except OSError as error:
        raise CdpAgentError(f"The folder {home()} cannot be used: {error.strerror}.") from None


@contextmanager
def only_instance() -> Iterator[None]:
    # The system frees it when its holder dies, however that happens.
    lock = FileLock(_lock_file(), mode=0o600)
    with _home_errors():
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(timeout=_GLANCE_S)
        _address_file().unlink(missing_ok=True)  # left by a daemon that was killed
    try:
        yield
    finally:
        with suppress(OSError):  # the home has turned read-only; without the lock it means nothing
            _address_file().unlink()
        lock.release()


def publish(address: Address) -> None:
    """Call it inside `only_instance`. The file is whole, and private, from its first moment."""
    content = {
        "version": FORMAT_VERSION,
        "port": address.port,
        "token": address.token,
        "pid": os.getpid(),
    }
    with _home_errors():
        write_atomically(_address_file(), json.dumps(content).encode())


def find_daemon() -> Address | None:
    """Blocks while one is starting. A dead daemon's port may be anyone's: it is never returned."""
    deadline = time.monotonic() + _STARTING_S
    with _home_errors():
        while is_running():
            try:
                return _parse(_address_file().read_bytes())
            except FileNotFoundError:
                if time.monotonic() > deadline:
                    raise CdpAgentError("cdpagent is not answering; restart it.") from None
                time.sleep(0.05)
    return None


def is_running() -> bool:
    return is_locked(_lock_file())


def _parse(raw: bytes) -> Address:
    try:
        content = json.loads(raw)
        if content["version"] == FORMAT_VERSION:
            return Address(int(content["port"]), str(content["token"]))
    except (ValueError, KeyError, TypeError):
        pass
    raise CdpAgentError(f"{_address_file()} is damaged or of another version; restart cdpagent.")
