"""Tries a provider for real, for the settings page and `doctor`. Nothing of the user's is sent."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import numpy as np

from cdpagent.audio.pcm import RATE
from cdpagent.core.errors import CdpAgentError, UsageError
from cdpagent.llm.chain import Models
from cdpagent.research.firecrawl_client import check_firecrawl
from cdpagent.speech import models
from cdpagent.speech.hearing import make_recogniser
from cdpagent.speech.stt.base import Take
from cdpagent.speech.voice import make_synthesiser
from cdpagent.storage.settings import Settings

PATIENCE_S = 30.0
_SPEAKING_S = 0.1

_SPEECH = {
    "stt": ("deepgram", "elevenlabs", "groq", "local"),
    "tts": ("elevenlabs", "piper", "espeak"),
}


@dataclass(frozen=True, slots=True)
class Check:
    """`say` is a sentence, with the fix if there is something to fix."""

    name: str
    ok: bool
    say: str


def chosen_providers(settings: Settings) -> list[str]:
    names = [
        *(f"stt:{name}" for name in settings.stt),
        *(f"tts:{name}" for name in settings.tts if settings.output != "text"),
        *(f"llm:{name}" for name in settings.models),
        *(["firecrawl"] if "firecrawl" in (settings.reader, settings.research) else []),
    ]
    return list(dict.fromkeys(names))


async def check_providers(settings: Settings) -> list[Check]:
    """Every chosen provider, at once."""
    checks = (check_provider(settings, name) for name in chosen_providers(settings))
    return list(await asyncio.gather(*checks))


async def check_provider(settings: Settings, name: str) -> Check:
    """`name` is like stt:groq, tts:piper, llm:bedrock:haiku or firecrawl. It need not be chosen."""
    kind, _, which = name.partition(":")
    patience = PATIENCE_S + (settings.llm_timeout_s if kind == "llm" else 0)
    try:
        if kind not in _CHECKS or which not in _SPEECH.get(kind, (which,)):
            raise UsageError(f"{name} is not a provider.")
        async with asyncio.timeout(patience):
            return Check(name, True, f"{await _CHECKS[kind](settings, which)} works.")
    except TimeoutError:
        late = f"No answer came within {patience:.0f} s; check the network and the address."
        return Check(name, False, late)
    except CdpAgentError as error:
        return Check(name, False, str(error))


async def _hear(settings: Settings, which: str) -> str:
    await _need_models(settings.model_copy(update={"stt": (which,), "tts": ()}))
    recogniser = make_recogniser(which, settings)
    try:
        await recogniser.warm_up()
        if which == "local":
            await recogniser.rehearse()
        else:
            # It is still open as the recogniser starts, so it takes the route that speech does.
            silence = Take()
            silence.add(np.zeros(RATE, np.int16))
            asyncio.get_running_loop().call_later(_SPEAKING_S, silence.close)
            await recogniser.transcribe(silence)
    finally:
        await recogniser.aclose()
    return recogniser.name[0].upper() + recogniser.name[1:]


async def _speak(settings: Settings, which: str) -> str:
    await _need_models(settings.model_copy(update={"stt": (), "tts": (which,)}))
    synthesiser = make_synthesiser(which, settings)
    try:
        await synthesiser.warm_up()
        if not [sound async for sound in synthesiser.speak("Test.")]:
            raise CdpAgentError(f"{synthesiser.name} made no sound; try another voice.")
    finally:
        await synthesiser.aclose()
    return synthesiser.name


async def _need_models(only: Settings) -> None:
    only = only.model_copy(update={"whisper_second_model": ""})  # it hears without that one
    if not await asyncio.to_thread(models.is_prepared, only):
        model = only.whisper_model if only.stt else only.piper_voice
        raise CdpAgentError(
            f"{model} is not downloaded yet; check its name, and let `cdpagent run` fetch it."
        )


async def _think(settings: Settings, which: str) -> str:
    kind = which.partition(":")[0]
    if kind not in ("bedrock", "openai"):
        raise UsageError(f"{which} is not a model; use bedrock or openai.")
    server = settings.llm_base_url if kind == "openai" else None
    only = Models(
        settings.model_copy(update={"llm": (which,), "llm_base_url": server}), lambda _: None
    )
    try:
        ((name, problem),) = await only.check()
    finally:
        await only.close()
    if problem:
        raise CdpAgentError(problem)
    return name[0].upper() + name[1:]


async def _fetch(settings: Settings, _: str) -> str:
    if problem := await check_firecrawl(settings):
        raise CdpAgentError(problem)
    return "Firecrawl"


_CHECKS: dict[str, Callable[[Settings, str], Awaitable[str]]] = {
    "stt": _hear,
    "tts": _speak,
    "llm": _think,
    "firecrawl": _fetch,
}
