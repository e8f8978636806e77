"""Providers' keys and the user's site secrets, kept in the system keyring.

Every call blocks, for a few seconds at most: use a thread.
"""

import json
import os
import re
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from cdpagent.core.errors import CdpAgentError, UsageError
from cdpagent.core.sites import site_pattern
from cdpagent.storage.files import saving, write_atomically
from cdpagent.storage.folders import home

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

T = TypeVar("T")

FORMAT_VERSION = 1
PATIENCE_S = 5.0
KEY_NAMES = (
    "DEEPGRAM_API_KEY",
    "ELEVENLABS_API_KEY",
    "GROQ_API_KEY",
    "AWS_BEARER_TOKEN_BEDROCK",
    "CDPAGENT_LLM_API_KEY",
    "FIRECRAWL_API_KEY",
)

_SERVICE = "cdpagent"
_LONGEST_KEY = 8000
_PIECE = 1280  # the most that Windows keeps in one entry; Bedrock's keys are longer
_SYSTEM_KEYRINGS = (
    "macOS.Keyring",
    "Windows.WinVaultKeyring",
    "SecretService.Keyring",
    "kwallet.DBusKeyring",
)
_NO_ANSWER = "The system keyring is not answering; unlock it, then try again."
_NO_KEYRING = "There is no system keyring here; install and unlock one, such as GNOME Keyring."

# While a call hangs on an unlock prompt, further calls would only pile up more prompts.
_overdue: set[threading.Thread] = set()


class KeyringUnavailable(CdpAgentError):
    """There is no keyring, or it is locked or failing."""


class SecretExists(UsageError):
    pass


@dataclass(frozen=True, slots=True)
class SiteSecret:
    name: str
    site: str


def keyring_problem() -> str | None:
    """Why nothing can be kept in the keyring, with the fix. None if it works."""
    try:
        _read("probe")
    except KeyringUnavailable as error:
        return str(error)
    return None


def api_key(name: str) -> str | None:
    """The environment variable `name`, or else the key stored under that name. Never raises."""
    with suppress(KeyringUnavailable):
        return os.environ.get(name, "").strip() or _read_key(name)
    return None


def has_stored_key(name: str) -> bool:
    return _read(name) is not None


def store_api_key(name: str, key: str) -> None:
    key = key.strip()
    if not re.fullmatch(rf"[!-~]{{1,{_LONGEST_KEY}}}", key):
        raise UsageError("That is not a key: a key is one word of plain letters, digits and signs.")
    delete_api_key(name)
    for number, start in reversed(list(enumerate(range(0, len(key), _PIECE)))):
        _write(_piece(name, number), key[start : start + _PIECE])  # the first makes it a key


def delete_api_key(name: str) -> None:
    _known(name)
    for number in range(_LONGEST_KEY // _PIECE + 1):
        _delete(_piece(name, number))


def site_secrets() -> list[SiteSecret]:
    """Names and sites only, from an index in the home. The keyring is not touched."""
    path = _index()
    try:
        content = json.loads(path.read_bytes())
        if content["version"] == FORMAT_VERSION:
            return [_secret(one["name"], one["site"]) for one in content["secrets"]]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise CdpAgentError(f"{path} cannot be read: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError, AttributeError, UsageError):
        pass
    raise CdpAgentError(
        f"{path} is damaged or of another version; delete it and add your secrets again."
    )


def secret_value(secret: SiteSecret) -> str | None:
    """None if the keyring has no such secret. Raises CdpAgentError if it cannot be reached."""
    return _read(_entry(secret))


def store_secret(name: str, site: str, value: str, *, replace: bool = False) -> SiteSecret:
    """Names are kept in lower case. Raises SecretExists rather than replace one unasked."""
    secret = _secret(name, site)
    if not value or len(value) > 1000 or re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", value):
        raise UsageError("A secret is one line of 1 to 1,000 characters.")
    with saving(_index()):
        known = site_secrets()
        if secret in known and not replace:
            raise SecretExists(f"{secret.site} already has a secret called “{secret.name}”.")
        _write(_entry(secret), value)
        if secret not in known:
            try:
                _write_index([*known, secret])
            except OSError:
                _delete(_entry(secret))  # unlisted, it could never be deleted
                raise
    return secret


def delete_secret(secret: SiteSecret) -> None:
    with saving(_index()):
        known = site_secrets()
        _delete(_entry(secret))
        if secret in known:
            _write_index([one for one in known if one != secret])


def _known(name: str) -> str:
    if name not in KEY_NAMES:
        raise UsageError(f"{name} is not a key that cdpagent uses.")
    return name


def _piece(name: str, number: int) -> str:
    return f"{name}/{number}" if number else name


def _read_key(name: str) -> str | None:
    pieces = [_read(name) or ""]
    while len(pieces[-1]) == _PIECE:
        pieces.append(_read(_piece(name, len(pieces))) or "")
    return "".join(pieces) or None


def _secret(name: str, site: str) -> SiteSecret:
    name = " ".join(name.lower().split())
    if not re.fullmatch(r"[\w -]{1,40}", name):
        raise UsageError("Name a secret with up to 40 letters, digits, spaces, - and _.")
    try:
        return SiteSecret(name, site_pattern(site))
    except ValueError:
        raise UsageError("Name the secret's site, such as example.com.") from None


def _entry(secret: SiteSecret) -> str:
    """The site is part of the name, so that no edit of the index can move a secret to another."""
    return f"secret/{secret.site}/{secret.name}"


def _index() -> Path:
    return home() / "secrets.json"


def _write_index(secrets: list[SiteSecret]) -> None:
    content = {"version": FORMAT_VERSION, "secrets": [asdict(one) for one in secrets]}
    write_atomically(_index(), json.dumps(content, indent=2).encode() + b"\n")


def _read(entry: str) -> str | None:
    return _in_time(lambda keyring: keyring.get_password(_SERVICE, entry))


def _write(entry: str, value: str) -> None:
    _in_time(lambda keyring: keyring.set_password(_SERVICE, entry, value))


def _delete(entry: str) -> None:
    if _read(entry) is not None:
        _in_time(lambda keyring: keyring.delete_password(_SERVICE, entry))


def _in_time(call: Callable[["KeyringBackend"], T]) -> T:
    """Keyrings take no deadline, so the call runs on a thread that can be left behind."""
    if any(thread.is_alive() for thread in tuple(_overdue)):
        raise KeyringUnavailable(_NO_ANSWER)
    _overdue.clear()
    from keyring.errors import KeyringLocked  # slow to import, so before the clock starts

    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(call(_system_keyring()))
        except Exception as error:  # noqa: BLE001 - each backend has errors of its own
            outcome.set_exception(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(PATIENCE_S)
    if not outcome.done():
        _overdue.add(thread)
        raise KeyringUnavailable(_NO_ANSWER)
    failure = outcome.exception()
    if isinstance(failure, KeyringLocked):
        raise KeyringUnavailable("The system keyring is locked; unlock it, then try again.")
    if failure and not isinstance(failure, KeyringUnavailable):
        kind = type(failure).__name__  # its message could quote the value
        raise KeyringUnavailable(f"The system keyring failed ({kind}); check that it is unlocked.")
    return outcome.result()


def _system_keyring() -> "KeyringBackend":
    """Looked for at every call: a service can start before the desktop's keyring does."""
    from keyring import core

    try:
        chosen = core.load_env() or core.load_config()
    except (RuntimeError, ImportError, AttributeError, ValueError):
        raise KeyringUnavailable(_NO_KEYRING) from None
    if chosen is None or type(chosen).__name__ == "ChainerBackend":  # a chain may end in a file
        for name in _SYSTEM_KEYRINGS:
            with suppress(RuntimeError):
                return core.load_keyring(f"keyring.backends.{name}")
    elif chosen.priority >= 1 and not type(chosen).__module__.startswith("keyrings.alt"):
        return chosen  # those ranked lower keep nothing, or keep it in a file
    raise KeyringUnavailable(_NO_KEYRING)
