"""Checks, before it is saved, that what a setting names exists.

Reading the file checks only a value's form: a folder may be on a disk that is plugged in later.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import aclosing

from cdpagent.audio.threads import in_background
from cdpagent.browser.launch_paths import find_browser
from cdpagent.core.errors import CdpAgentError, UsageError
from cdpagent.llm.bedrock_models import SHORT_NAMES
from cdpagent.speech import models
from cdpagent.speech.errors import UnknownName
from cdpagent.speech.voice import make_synthesiser
from cdpagent.storage.folders import user_path
from cdpagent.storage.settings import Settings

PATIENCE_S = 10.0

_REGION = r"[a-z]{2,4}(-[a-z]+)?-(central|(north|south)?(east|west)|north|south)-\d+"


async def vet(name: str, before: Settings, after: Settings) -> str | None:
    """Raises UsageError for a wrong value. Returns why it could not be checked, if it could not."""
    value = getattr(after, name)
    if name not in _CHECKS or value in (Settings.model_fields[name].default, getattr(before, name)):
        return None
    if name == "llm":  # an old mistake must not stop other changes to the list
        after = after.model_copy(update={"llm": tuple(set(after.llm) - set(before.llm))})
    try:
        async with asyncio.timeout(PATIENCE_S):
            await _CHECKS[name](after)
    except (UsageError, UnknownName) as error:
        raise UsageError(str(error)) from None
    except CdpAgentError as error:
        return str(error)
    except TimeoutError:
        return "No answer came in time."
    except OSError as error:
        raise UsageError(f"That cannot be read: {error.strerror}.") from None
    return None


def _blocking(check: Callable[[Settings], object]) -> Callable[[Settings], Awaitable[object]]:
    return lambda settings: in_background(lambda: check(settings))


def _folder(settings: Settings) -> None:
    if not user_path(folder := settings.browser_data_dir or "").is_dir():
        raise UsageError(f"There is no folder {folder}.")


def _region(settings: Settings) -> None:
    if not re.fullmatch(_REGION, region := settings.bedrock_region or ""):
        raise UsageError(f"{region} is not an AWS region; use a name such as us-east-1.")


def _bedrock_models(settings: Settings) -> None:
    for kind, _, model in (one.partition(":") for one in settings.llm):
        is_id = "." in model.rstrip("0123456789.") or model.startswith("arn:")
        if kind == "bedrock" and model and not is_id and model.lower() not in SHORT_NAMES:
            raise UsageError(f"{model} is not a model; use {', '.join(SHORT_NAMES)} or a whole id.")


async def _elevenlabs_voice(settings: Settings) -> None:
    if "elevenlabs" not in settings.tts:
        raise CdpAgentError("ElevenLabs is asked only once it is among the voices.")
    async with aclosing(make_synthesiser("elevenlabs", settings)) as voice:
        await voice.warm_up()


def _second_model(settings: Settings) -> None:
    if settings.whisper_second_model:
        models.check_whisper(settings.whisper_second_model)


_CHECKS: dict[str, Callable[[Settings], Awaitable[object]]] = {
    "piper_voice": _blocking(lambda settings: models.check_piper(settings.piper_voice)),
    "whisper_model": _blocking(lambda settings: models.check_whisper(settings.whisper_model)),
    "whisper_second_model": _blocking(_second_model),
    "elevenlabs_voice": _elevenlabs_voice,
    "browser": _blocking(lambda settings: find_browser(settings.browser)),
    "browser_data_dir": _blocking(_folder),
    "bedrock_region": _blocking(_region),
    "llm": _blocking(_bedrock_models),
}
