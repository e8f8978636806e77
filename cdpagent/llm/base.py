"""What a language model is given, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from cdpagent.core.errors import CdpAgentError
from cdpagent.core.results import Tokens


@dataclass(frozen=True, slots=True)
class Tool:
    """`schema` is a JSON Schema with only `type`, `properties` and `required` at its root."""

    name: str
    description: str
    schema: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Prompt:
    """One call, sent as one user turn: `stable`, then the JPEG `image`, then `fresh`.

    The system text and the tools never change, and `stable` seldom does within a task, so a
    provider can cache up to the end of each.
    """

    system: str
    tools: tuple[Tool, ...]
    stable: str
    fresh: str
    image: bytes | None = field(default=None, repr=False)
    max_tokens: int = 1024


@dataclass(frozen=True, slots=True)
class ToolCall:
    """`arguments` is left as text where the model wrote something that is no JSON object."""

    name: str
    arguments: Mapping[str, Any] | str


@dataclass(frozen=True, slots=True)
class Reply:
    """`text` is free of the model's thinking, and may be empty.

    A reply that is `broken` was cut off or garbled, and nothing in it may be acted on.
    `caches` is whether the provider reported reading or writing a prompt cache.
    """

    text: str = ""
    calls: tuple[ToolCall, ...] = ()
    tokens: Tokens = field(default_factory=Tokens)
    broken: bool = False
    caches: bool = False


class ModelError(CdpAgentError):
    """A provider failed. The message tells the user what to do about it."""


class PromptTooLong(ModelError):
    """The prompt does not fit the model's context. A shorter one may."""


class Model(Protocol):
    async def complete(self, prompt: Prompt) -> Reply:
        """Raises ModelError, at the latest at its deadline. Cancelling it returns at once."""
