"""What the providers share: their protocol, and coping with what a model does not take."""

import json
import re
from collections.abc import Awaitable, Callable, Mapping, Set
from dataclasses import replace
from typing import Protocol

from cdpagent.llm.base import ModelError, Prompt, PromptTooLong, Reply
from cdpagent.storage import vault

_NO_IMAGE = "(The screenshot could not be sent: this model takes no images. Do not ask for one.)"
_NO_TOOLS = (
    "Reply with one JSON object and nothing else, "
    '{"name": TOOL, "arguments": {...}}, to call one of these tools:'
)
# Some chat templates open the section themselves, and a cut-off reply never closes it.
_THINKING = re.compile(r"<(think(?:ing)?)>.*?(?:</\1>|\Z)", re.DOTALL)
_OPENED_THINKING = re.compile(r"\A.*</think(?:ing)?>", re.DOTALL)
_OVERFLOW = re.compile(
    r"context[ _](size|length|window)|(prompt|input) is too long|too many (input )?tokens(?!,)"
    r"|input tokens exceeded|reduce the length|request too large",
    re.IGNORECASE,
)


class Provider(Protocol):
    name: str

    async def attempt(self, prompt: Prompt) -> Reply:
        """One try. The chain sets the deadline, and tries again after Busy."""

    async def close(self) -> None: ...


class Busy(ModelError):
    """A failure that may be over in a moment."""

    def __init__(self, message: str, wait_s: float = 0.0) -> None:
        super().__init__(message)
        self.wait_s = wait_s


class Rejected(ModelError):
    """The request was refused. `reason` can quote the page or the key, so it is never shown."""

    def __init__(self, message: str, reason: str) -> None:
        super().__init__(message)
        self.reason = reason


class Tolerance:
    """Leaves out the parts of a request that a model refuses.

    `signs` maps each optional part to a pattern of the words in which servers refuse it.
    """

    def __init__(self, signs: Mapping[str, str]) -> None:
        self._signs = signs
        self._refused: frozenset[str] = frozenset()

    async def send(
        self, prompt: Prompt, send: Callable[[Prompt, Set[str]], Awaitable[Reply]]
    ) -> Reply:
        unused = {"image"} if prompt.image is None else set()
        without = set(self._refused)
        while True:
            try:
                reply = await send(_reduced(prompt, without), without)
            except Rejected as rejection:
                part = self._blamed(rejection.reason, without | unused)
                if part is None:
                    raise ModelError(str(rejection)) from None
                without.add(part)
            else:
                # Only now is it known that these parts were the trouble.
                self._refused |= without
                return reply

    def _blamed(self, reason: str, absent: Set[str]) -> str | None:
        for part, sign in self._signs.items():
            if part not in absent and re.search(sign, reason, re.IGNORECASE):
                return part
        return None


def _reduced(prompt: Prompt, without: Set[str]) -> Prompt:
    if "image" in without and prompt.image is not None:
        prompt = replace(prompt, image=None, fresh=joined(_NO_IMAGE, prompt.fresh))
    if "tools" in without and prompt.tools:
        tools = "\n".join(
            f"- {tool.name}: {tool.description} Arguments: "
            + json.dumps(dict(tool.schema), separators=(",", ":"))
            for tool in prompt.tools
        )
        prompt = replace(prompt, tools=(), system=joined(prompt.system, _NO_TOOLS, tools))
    return prompt


def joined(*texts: str) -> str:
    return "\n\n".join(text for text in texts if text.strip())


def without_thinking(text: str) -> str:
    return _OPENED_THINKING.sub("", _THINKING.sub("", text)).strip()


def means_overflow(reason: str) -> bool:
    return bool(_OVERFLOW.search(reason))


def too_long(name: str) -> PromptTooLong:
    return PromptTooLong(
        f"This page is too long for {name}; give the model a larger context, "
        "or lower snapshot_chars and reading_chars."
    )


def read_key(variable: str) -> str | None:
    """Blocks, as the keyring may."""
    key = (vault.api_key(variable) or "").strip()
    if not (key.isascii() and key.isprintable()):
        raise ModelError(f"{variable} holds characters that no key has; enter it again.")
    return key or None
