"""What an MCP client may ask for, as typed values. Each is a tool, described by its docstring."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from cdpagent.core.actions import Action
from cdpagent.core.errors import UsageError
from cdpagent.planners.model.series import LONGEST_SERIES
from cdpagent.planners.model.tools import ACTIONS, Read


class _Call(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Do(_Call):
    """Carry out a command in plain English on the tab in front, such as "search for kettles"."""

    kind: Literal["do"] = "do"
    text: str = Field(pattern=r"\S", max_length=100_000)


class Observe(_Call):
    """Get a snapshot of the tab in front. A control looks like [12] button "Add": 12 is its ref."""

    kind: Literal["observe"] = "observe"


class Screenshot(_Call):
    """Get a picture of the tab in front, with each control's ref on it."""

    kind: Literal["screenshot"] = "screenshot"


class Act(_Call):
    """Take several actions in order, such as filling a form and sending it.

    Each has the name of its tool as `kind`, beside that tool's arguments. The list stops at a
    failure, a new page, a dialog or a control that has changed.
    """

    kind: Literal["act"] = "act"
    actions: tuple[Action, ...] = Field(min_length=1, max_length=LONGEST_SERIES)

    @field_validator("actions")
    @classmethod
    def _offered(cls, actions: tuple[Action, ...]) -> tuple[Action, ...]:
        if other := next((one.kind for one in actions if one.kind not in ACTIONS), None):
            raise ValueError(f"{other} is not one of the tools")
        return actions


class ListRoutines(_Call):
    """List the user's recorded routines, each with the values that it takes."""

    kind: Literal["list_routines"] = "list_routines"


class RunRoutine(_Call):
    """Replay one of the user's routines. `values` holds a NAME=VALUE for each that it takes."""

    kind: Literal["run_routine"] = "run_routine"
    name: str
    values: tuple[Annotated[str, Field(pattern="=")], ...] = ()


CALLS: dict[str, type[BaseModel]] = {
    "do": Do,
    "observe": Observe,
    "read": Read,
    "screenshot": Screenshot,
    "act": Act,
    "list_routines": ListRoutines,
    "run_routine": RunRoutine,
    **ACTIONS,
}


@dataclass(frozen=True, slots=True)
class Answer:
    """`image` is a JPEG in base64."""

    text: str
    failed: bool = False
    image: str | None = None


def parse_call(tool: str, arguments: Mapping[str, Any]) -> BaseModel:
    """Raises UsageError. An action alone becomes a list of one."""
    if tool not in CALLS:
        raise UsageError(f"There is no tool called {tool[:60]}.")
    try:
        call = CALLS[tool].model_validate(arguments)
        return Act.model_validate({"actions": [call]}) if tool in ACTIONS else call
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))[:60]
        raise UsageError(f"The argument {place} is wrong: {fault['msg']}.") from None
