"""Hold a key, speak, and your own Chrome does it. What is exported here is all that is public."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cdpagent.agent.api import Agent, attach
    from cdpagent.core.actions import (
        AnswerDialog,
        Back,
        Check,
        Click,
        CloseTab,
        Drag,
        Extract,
        Find,
        Forward,
        Hover,
        Media,
        Navigate,
        OpenTab,
        PointAt,
        Press,
        Reload,
        Scroll,
        ScrollTo,
        Select,
        SelectText,
        SetValue,
        SwitchTab,
        Type,
        TypeKeys,
        Upload,
        Wait,
        Zoom,
    )
    from cdpagent.core.errors import BrowserError, CdpAgentError, UsageError
    from cdpagent.core.results import Result, Step
    from cdpagent.core.view import Element, View

__all__ = [
    "Agent",
    "AnswerDialog",
    "Back",
    "BrowserError",
    "CdpAgentError",
    "Check",
    "Click",
    "CloseTab",
    "Drag",
    "Element",
    "Extract",
    "Find",
    "Forward",
    "Hover",
    "Media",
    "Navigate",
    "OpenTab",
    "PointAt",
    "Press",
    "Reload",
    "Result",
    "Scroll",
    "ScrollTo",
    "Select",
    "SelectText",
    "SetValue",
    "Step",
    "SwitchTab",
    "Type",
    "TypeKeys",
    "Upload",
    "UsageError",
    "View",
    "Wait",
    "Zoom",
    "attach",
]

_SOURCES = ("core.errors", "core.view", "core.actions", "core.results", "agent.api")


def __getattr__(name: str) -> object:
    # Lazy, because `cdpagent talk` must start at once and every command imports this file.
    if name in __all__:
        for source in _SOURCES:
            module = import_module(f"cdpagent.{source}")
            if hasattr(module, name):
                return getattr(module, name)
    raise AttributeError(f"module 'cdpagent' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
