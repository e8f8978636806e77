"""The models that the user has chosen, tried in order."""

import asyncio
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from cdpagent.core.results import Tokens
from cdpagent.llm.base import ModelError, Prompt, PromptTooLong, Reply, Tool
from cdpagent.llm.bedrock import Bedrock
from cdpagent.llm.openai_chat import OpenAiChat
from cdpagent.llm.provider import Busy, Provider
from cdpagent.storage.settings import Settings

REST_S = 60.0
RETRY_WAITS_S = (0.25, 1.0)
# A model that the prompt still overflows after it has been shrunk twice makes way for the next.
_OVERFLOWS_ALLOWED = 2
_PROBE = Prompt(
    system="This is a test of the connection.",
    tools=(
        Tool(
            "report",
            "Says that the message arrived.",
            {"type": "object", "properties": {"ok": {"type": "boolean"}}, "required": ["ok"]},
        ),
    ),
    stable="",
    fresh="Call the tool report with ok set to true.",
    max_tokens=256,
)


@dataclass(slots=True)
class _Link:
    provider: Provider
    rests_until: float = -math.inf
    told: bool = False
    overflows: int = 0


class Models:
    """A model that has failed goes last for a minute, so that one outage delays one step."""

    def __init__(self, settings: Settings, notify: Callable[[str], None]) -> None:
        self._links = [_Link(_provider(one, settings)) for one in dict.fromkeys(settings.models)]
        self._limit_s = settings.llm_timeout_s
        self._notify = notify

    async def complete(self, prompt: Prompt) -> Reply:
        """Raises PromptTooLong if a shorter prompt may do, and ModelError if every model fails."""
        if not self._links:
            raise ModelError("No language model is chosen; set llm or llm_base_url.")
        now = time.monotonic()
        order = sorted(self._links, key=lambda link: link.rests_until > now)
        problems = []
        for link, successor in zip(order, [*order[1:], None], strict=True):
            try:
                reply = await self._ask(link.provider, prompt)
            except ModelError as error:
                if isinstance(error, PromptTooLong):
                    link.overflows += 1
                    if link.overflows <= _OVERFLOWS_ALLOWED or successor is None:
                        raise
                problems.append(str(error))
                self._rest(link, error, successor)
            else:
                link.rests_until, link.told, link.overflows = -math.inf, False, 0
                return reply
        raise ModelError("; and ".join(one.rstrip(".") for one in dict.fromkeys(problems)) + ".")

    async def check(self) -> list[tuple[str, str | None]]:
        """Each model's name, and its problem if it has one. Nothing of any page is sent."""

        async def problem(provider: Provider) -> tuple[str, str | None]:
            try:
                await self._ask(provider, _PROBE)
            except ModelError as error:
                return provider.name, str(error)
            return provider.name, None

        return list(await asyncio.gather(*(problem(link.provider) for link in self._links)))

    async def close(self) -> None:
        for link in self._links:
            await link.provider.close()

    def _rest(self, link: _Link, error: ModelError, successor: _Link | None) -> None:
        link.rests_until, link.overflows = time.monotonic() + REST_S, 0
        if successor and not link.told:
            link.told = True
            self._notify(f"{error} Using {successor.provider.name} instead.")

    async def _ask(self, provider: Provider, prompt: Prompt) -> Reply:
        try:
            async with asyncio.timeout(self._limit_s):
                return await _persist(provider, prompt, time.monotonic() + self._limit_s)
        except TimeoutError:
            raise ModelError(
                f"{provider.name} did not answer within {self._limit_s} s; "
                "try again, or raise llm_timeout_s."
            ) from None


async def _persist(provider: Provider, prompt: Prompt, deadline: float) -> Reply:
    spent = Tokens()
    waits = iter(RETRY_WAITS_S)
    while True:
        try:
            reply = await provider.attempt(prompt)
        except Busy as busy:
            failure = busy
        else:
            spent += reply.tokens
            if reply.text or reply.calls or reply.broken:
                return replace(reply, tokens=spent)
            failure = Busy(f"{provider.name} sent an empty reply; try again, or use another model.")
        wait_s = max(next(waits, math.inf), failure.wait_s)
        # Half of what is left stays for the reply itself.
        if wait_s > (deadline - time.monotonic()) / 2:
            raise failure
        await asyncio.sleep(wait_s)


def _provider(entry: str, settings: Settings) -> Provider:
    kind, _, model = entry.partition(":")
    if kind == "bedrock":
        return Bedrock(model or "nova-lite", settings.bedrock_region, settings.llm_timeout_s)
    return OpenAiChat(settings.llm_base_url, model or settings.llm_model)
