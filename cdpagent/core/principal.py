"""Who chose an action. The safety gate trusts each differently."""

from enum import Enum


class Principal(Enum):
    PERSON = "person"
    SCRIPT = "script"
    MODEL = "model"
    ROUTINE = "routine"
    MCP = "mcp"
