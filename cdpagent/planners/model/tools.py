"""The replies a model can give, and the tools that offer them, derived from their types."""

from typing import Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

from cdpagent.core import actions
from cdpagent.core.results import Utterance
from cdpagent.llm.base import Tool


class _Move(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Answer(_Move):
    """End the task by answering the user's question."""

    kind: Literal["answer"] = "answer"


class Finish(_Move):
    """End the task, when the page shows that what the user asked for has been done."""

    kind: Literal["done"] = "done"


class GiveUp(_Move):
    """End the task by saying why it cannot be done."""

    kind: Literal["give_up"] = "give_up"


class Clarify(_Move):
    """Ask the user for one missing thing. Set secret for a password, code or card number."""

    kind: Literal["clarify"] = "clarify"
    secret: bool = False


class Offer(_Move):
    """Ask the user to choose among a few short options."""

    kind: Literal["offer"] = "offer"
    options: tuple[str, ...] = Field(min_length=2, max_length=9)


class Suggest(_Move):
    """Suggest something other than what was asked, as a yes-or-no question."""

    kind: Literal["suggest"] = "suggest"


class Read(_Move):
    """Get the whole page's text with its links, or of a long page the parts `about` something."""

    kind: Literal["read"] = "read"
    about: str = ""


class Look(_Move):
    """Get a screenshot of what is in view."""

    kind: Literal["look"] = "look"


Ending = Answer | Finish | GiveUp
Asking = Clarify | Offer | Suggest
Move = actions.Action | Ending | Asking | Read | Look

# The user answers dialogs, and Read does Extract's work within the prompt's budget.
_ACTIONS = [
    one
    for one in get_args(get_args(actions.Action)[0])
    if one not in (actions.AnswerDialog, actions.Extract)
]
MOVES: dict[str, type[BaseModel]] = {
    one.model_fields["kind"].default: one
    for one in (*_ACTIONS, Read, Look, *get_args(Ending), *get_args(Asking))
}
_KEPT_KEYWORDS = ("type", "enum", "items", "minimum", "maximum")


def tools(*, sight: bool) -> tuple[Tool, ...]:
    return tuple(_tool(name, move) for name, move in MOVES.items() if sight or move is not Look)


def _tool(name: str, move: type[BaseModel]) -> Tool:
    schema = move.model_json_schema()
    properties = {key: _plain(one) for key, one in schema["properties"].items() if key != "kind"}
    properties["say"] = {"type": "string"}
    if not issubclass(move, Ending):
        properties["note"] = {"type": "string"}
    properties["utterance"] = {"type": "string", "enum": list(get_args(Utterance))}
    required = [*schema.get("required", ()), "say"]
    return Tool(
        name,
        " ".join((move.__doc__ or "").split()),
        {"type": "object", "properties": properties, "required": required},
    )


def _plain(schema: dict[str, Any]) -> dict[str, Any]:
    """Only what every provider reads. A field that may be null is simply left out by the model."""
    schema = {**schema, **schema.get("anyOf", [{}])[0]}
    if "enum" in schema and schema["type"] == "integer":
        schema = {"type": "integer", "minimum": schema["enum"][0], "maximum": schema["enum"][-1]}
    return {key: schema[key] for key in _KEPT_KEYWORDS if key in schema}
