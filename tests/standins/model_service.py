"""What the stand-ins for language models share."""

import re
from dataclasses import dataclass, field

from tests.standins.threaded import ThreadedService

TOOL_NAME = re.compile(r"[a-zA-Z0-9_-]{1,64}")


@dataclass
class Request:
    system: str
    text: str
    image: bytes | None = field(repr=False)
    tools: list[str]
    raw: dict = field(repr=False)
    model: str | None = None


class ModelService(ThreadedService):
    """`brain(request)` returns prose, or a tool's name and its arguments.

    Its own faults are "throttle", "expired", "cut_off", "garbled" and "empty".
    `context` is the most tokens it reads. `refuses` names the parts of a request it does not take.
    """

    def __init__(self, brain, *, caching=False, context=300_000, refuses=()):
        super().__init__()
        self.brain = brain
        self.caching = caching
        self.context = context
        self.refuses = set(refuses)
        self.requests = []

    def think(self, request, fault):
        """The reply's text, and its tool call or None."""
        if fault == "empty":
            return "", None
        thought = self.brain(request)
        return (thought, None) if isinstance(thought, str) else ("", thought)


def tokens(text):
    return (len(text) + 3) // 4
