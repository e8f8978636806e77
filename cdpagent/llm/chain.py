"""The models that the user has chosen, tried in order."""

import asyncio
import math
import re
import time
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace

from cdpagent.core.fallback import Fallback
from cdpagent.core.results import Tokens
from cdpagent.llm.base import ModelError, Prompt, PromptTooLong, Reply, Tool
from cdpagent.llm.bedrock import Bedrock
from cdpagent.llm.openai_chat import OpenAiChat
from cdpagent.llm.provider import Busy, Provider
from cdpagent.storage.settings import Settings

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
)


class Models:
    def __init__(self, settings: Settings, notify: Callable[[str], None]) -> None:
        self._providers = [_provider(one, settings) for one in dict.fromkeys(settings.models)]
        self._fallback = Fallback(self._providers, notify)
        self._overflows: Counter[Provider] = Counter()
        self._limit_s = settings.llm_timeout_s

    async def complete(self, prompt: Prompt) -> Reply:
        """Raises PromptTooLong if a shorter prompt may do, and ModelError if every model fails."""
        if not self._providers:
            raise ModelError("No language model is chosen; set llm or llm_base_url.")
        problems = []
        for provider, successor in self._fallback.order():
            try:
                reply = await self._ask(provider, prompt)
            except ModelError as error:
                if isinstance(error, PromptTooLong):
                    self._overflows[provider] += 1
                    if self._overflows[provider] <= _OVERFLOWS_ALLOWED or successor is None:
                        raise
                problems.append(str(error))
                del self._overflows[provider]
                self._fallback.failed(provider, error, successor)
            else:
                del self._overflows[provider]
                self._fallback.worked(provider)
                return reply
        raise ModelError("; and ".join(one.rstrip(".") for one in dict.fromkeys(problems)) + ".")

    async def check(self) -> list[tuple[str, str | None]]:
        """Each model's name, and its problem if it has one. Nothing of any page is sent."""

        async def problem(provider: Provider) -> tuple[str, str | None]:
            try:
                reply = await self._ask(provider, _PROBE)
            except ModelError as error:
                return provider.name, str(error)
            # Without tools, a model writes its call as JSON.
            written = re.search(r'"report".*"ok"\s*:\s*true', reply.text, re.DOTALL)
            called = any(
                one.name == "report" and isinstance(one.arguments, Mapping) for one in reply.calls
            )
            if reply.broken:
                return (
                    provider.name,
                    f"{provider.name} gave a cut-off, garbled or blocked reply; try another.",
                )
            if not (called or written):
                return (
                    provider.name,
                    f"{provider.name} answered, but would not call a tool; use another model.",
                )
            return provider.name, None

        return list(await asyncio.gather(*map(problem, self._providers)))

    async def close(self) -> None:
        for provider in self._providers:
            await provider.close()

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
