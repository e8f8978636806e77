"""The checks of `cdpagent doctor`. None changes anything, downloads, or makes Chrome prompt."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable
from dataclasses import dataclass, replace
from typing import Literal

from cdpagent.audio.errors import AudioError
from cdpagent.audio.microphone import Microphone
from cdpagent.audio.speaker import Playback
from cdpagent.audio.threads import in_background
from cdpagent.cdp.discovery import connect, locate
from cdpagent.core.errors import CdpAgentError
from cdpagent.daemon.client import Json, call
from cdpagent.daemon.instance import find_daemon
from cdpagent.daemon.provider_checks import check_providers
from cdpagent.desktop import session
from cdpagent.desktop.global_key import ON_WAYLAND, open_keyboard
from cdpagent.desktop.key_names import key_name
from cdpagent.desktop.tray import NO_HOST, host_problem, open_tray
from cdpagent.speech import models
from cdpagent.storage.profile import Profile
from cdpagent.storage.settings import Settings, home, load_settings, model_cache
from cdpagent.storage.vault import keyring_problem

DEADLINE_S = 20.0
_PROVIDERS_S = 90.0  # each has a deadline of its own
_LISTEN_S = 0.5

Verdict = Literal["ok", "note", "FAIL"]


@dataclass(frozen=True, slots=True)
class Finding:
    """A note is about something that cdpagent works without."""

    verdict: Verdict
    say: str
    name: str = ""


async def check_everything() -> AsyncIterator[Finding]:
    """The checks run together, and come out in a fixed order."""
    try:
        settings = load_settings()
    except CdpAgentError as error:
        yield Finding("FAIL", f"{error} The other checks depend on the settings.", "settings")
        return
    status: Json | None = None

    async def daemon() -> Finding:
        nonlocal status
        if (address := await in_background(find_daemon)) is None:
            return Finding("note", "It is not running; start it with `cdpagent run`.")
        status = await in_background(lambda: call(address, "/status"))
        if status.get("paused"):
            return Finding("note", "Listening is paused; resume it from the tray.")
        return Finding("ok", "It is running.")

    yield await _limited("settings", _home())
    yield await _limited("daemon", daemon())
    checks: list[tuple[str, Awaitable[Finding], Verdict]] = [
        ("profile", _profile(), "FAIL"),
        ("browser", _browser(settings, status), "FAIL"),
        ("microphone", _microphone(settings), "FAIL"),
        ("speaker", _speaker(settings), "FAIL"),
        ("page key", _page_key(settings, status), "FAIL"),
        ("global key", _global_key(settings, status), "FAIL"),
        ("tray", _tray(status), "note"),
        ("keyring", _keyring(), "note"),
        ("models", _models(settings), "FAIL"),
    ]
    for task in [asyncio.create_task(_limited(*check)) for check in checks]:
        yield await task
    # Afterwards, as loading a model would hold up the devices.
    for finding in await _providers(settings):
        yield finding


async def _limited(name: str, check: Awaitable[Finding], failure: Verdict = "FAIL") -> Finding:
    try:
        async with asyncio.timeout(DEADLINE_S):
            return replace(await check, name=name)
    except CdpAgentError as error:
        return Finding(failure, str(error), name)
    except TimeoutError:
        return Finding(failure, f"It gave no answer in {DEADLINE_S:.0f} s; restart it.", name)


async def _home() -> Finding:
    def look() -> Finding:
        folder = next(one for one in (home(), *home().parents) if one.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            return Finding("FAIL", f"{folder} cannot be written; fix that, or set CDPAGENT_HOME.")
        file = home() / "settings.toml"
        return Finding("ok", f"{file} is valid." if file.exists() else "The defaults are in use.")

    return await in_background(look)


async def _profile() -> Finding:
    count = len(await in_background(Profile().details))
    return Finding("ok", f"{count or 'No'} detail{' is' if count == 1 else 's are'} saved.")


async def _browser(settings: Settings, status: Json | None) -> Finding:
    if status and status["attached"]:
        return Finding("ok", "The daemon is attached to it.")
    endpoint = await locate(settings)
    if status:
        fix = (
            'give a command and choose "Allow" in Chrome'
            if endpoint.needs_approval
            else "restart it"
        )
        return Finding("FAIL", f"One is open, but the daemon is not attached to it; {fix}.")
    if endpoint.needs_approval:
        return Finding("ok", 'Your own Chrome is open; choose "Allow" when cdpagent starts.')
    connection = await connect(settings)
    try:
        version = await connection.root.send("Browser.getVersion")
    finally:
        await connection.close()
    return Finding("ok", f"{version['product']} answers.")


async def _microphone(settings: Settings) -> Finding:
    microphone, sound = Microphone(settings.microphone), False
    try:
        async for block in microphone.blocks():
            microphone.close(_LISTEN_S)
            sound = sound or bool(block.any())
    except AudioError as error:
        return _device_failure(error, "choose one with `cdpagent settings`")
    finally:
        microphone.close()
    if not sound:
        return Finding(
            "note", "It gives pure silence; unmute it, and allow this program to use it."
        )
    return Finding("ok", "It gives sound.")


async def _speaker(settings: Settings) -> Finding:
    if settings.output == "text":
        return Finding("ok", "None is needed, as the output is text.")
    try:
        await Playback(settings.speaker).finish()
    except AudioError as error:
        return _device_failure(error, 'choose one with `cdpagent settings`, or set output = "text"')
    return Finding("ok", "It opens.")


def _device_failure(error: AudioError, choice: str) -> Finding:
    missing_library = isinstance(error.__cause__, ImportError)
    return Finding("FAIL", str(error) if missing_library else f"{error} Plug one in, or {choice}.")


async def _page_key(settings: Settings, status: Json | None) -> Finding:
    key = key_name(settings.talk_key)
    if not (status and status["attached"]):
        return Finding("note", f"Pages hear {key} only while the daemon is attached to a browser.")
    if status.get("paused"):
        return Finding("note", f"Pages keep {key} until you resume listening from the tray.")
    return Finding("ok", f"The daemon listens for {key} in the front tab.")


async def _global_key(settings: Settings, status: Json | None) -> Finding:
    if settings.global_key == "none":
        return Finding("ok", "It is turned off in the settings.")
    problem = None
    if status:  # a service may not have this terminal's display or permissions
        problem = status.get("problems", {}).get("global_key")
    else:
        try:
            keyboard = await in_background(
                lambda: open_keyboard(settings.global_key, lambda _: None)
            )
            keyboard.close()
        except session.Unavailable as error:
            problem = str(error)
    if problem is None and not status and session.is_wayland():
        problem = ON_WAYLAND
    if problem is None:
        return Finding("ok", f"The keyboard can be watched for {key_name(settings.global_key)}.")
    if problem == ON_WAYLAND or session.is_wayland() or not session.has_display():
        return Finding("note", problem)
    fix = "Restart cdpagent from this desktop, or" if status else "Or"
    return Finding("FAIL", f'{problem} {fix} set global_key = "none".')


async def _tray(status: Json | None) -> Finding:
    problem = status.get("problems", {}).get("tray") if status else None
    if status is None:
        async with open_tray():
            problem = await host_problem()
    elif problem == NO_HOST and session.has_display():  # one may have started since
        problem = await host_problem()
    return Finding("note", problem) if problem else Finding("ok", "The icon can be shown.")


async def _keyring() -> Finding:
    problem = await in_background(keyring_problem)
    return Finding("note", problem) if problem else Finding("ok", "It can keep keys and secrets.")


async def _models(settings: Settings) -> Finding:
    if "local" not in settings.stt and "piper" not in settings.tts:
        return Finding("ok", "The settings use no on-device model.")
    if await in_background(lambda: models.is_prepared(settings)):
        return Finding("ok", "The on-device models are on this machine.")
    return Finding("FAIL", f"Not all are in {model_cache()}; `cdpagent run` downloads them.")


async def _providers(settings: Settings) -> list[Finding]:
    try:
        async with asyncio.timeout(_PROVIDERS_S):
            checks = await check_providers(settings)
    except TimeoutError:
        return [Finding("FAIL", "They gave no answer; check the network.", "providers")]
    return [Finding("ok" if one.ok else "FAIL", one.say, one.name) for one in checks]
