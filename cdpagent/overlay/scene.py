"""What the bubble shows. All of it is drawn as plain text."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class StepLine:
    number: int
    limit: int
    text: str
    status: Literal["running", "done", "failed"] = "running"


@dataclass(frozen=True, slots=True)
class Prompt:
    """A question. A click on an option is reported with its `number`."""

    number: int
    text: str
    options: tuple[str, ...] = ()
    confirmation: bool = False
    secret: bool = False


@dataclass(frozen=True, slots=True)
class Scene:
    """`mood` picks the colour and the mark beside `title`. `active` means it can be stopped.

    A `badge` has only its title. It shows a mode for as long as that lasts.
    """

    mood: Literal["listening", "busy", "asking", "done", "failed", "quiet"]
    title: str
    active: bool = False
    microphone_open: bool = False
    heard: str = ""
    heard_final: bool = True
    steps: tuple[StepLine, ...] = ()
    prompt: Prompt | None = None
    summary: str = ""
    note: str = ""
    badge: bool = False
