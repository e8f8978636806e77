"""The replies a model can give, and the tools that offer them, derived from their types."""

from collections.abc import Mapping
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
    evidence: str = ""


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
    """Get the page's text, of a long page the parts `about` something, or a field's whole text."""

    kind: Literal["read"] = "read"
    about: str = ""
    ref: int | None = None


class Look(_Move):
    """Get a screenshot of what is in view."""

    kind: Literal["look"] = "look"


Ending = Answer | Finish | GiveUp
Asking = Clarify | Offer | Suggest
Move = actions.Action | Ending | Asking | Read | Look

# The user answers dialogs, and Read does Extract's work within the prompt's budget.
ACTIONS: dict[str, type[BaseModel]] = {
    one.model_fields["kind"].default: one
    for one in get_args(get_args(actions.Action)[0])
    if one not in (actions.AnswerDialog, actions.Extract)
}
_ENDINGS, _QUESTIONS = (
    {one.model_fields["kind"].default: one for one in get_args(kinds)} for kinds in (Ending, Asking)
)
MOVES: dict[str, type[BaseModel]] = {
    **ACTIONS,
    "read": Read,
    "look": Look,
    **_ENDINGS,
    **_QUESTIONS,
}
# Every call pays for the tools, so an action is explained only where its name leaves doubt.
_HINTS = {
    "type": "replaces the field's text; insert replaces only the selection",
    "select_text": "in a field",
    "type_keys": "at the focus, as in a terminal",
    "press": "such as Control+a",
    "select": "in any dropdown",
    "set_value": "a slider, ISO date or colour",
    "point_at": "in percent of ref or the viewport; drags along a path of [x,y]",
    "find": "in the whole page",
    "research": "reads other sites; crawl is how many links to follow",
    "read": "the page's text, or a field's",
    "look": "a screenshot",
}
_RARELY_NEEDED = {("type", "date")}
_TEXT = {"type": "string"}


def tools(*, sight: bool) -> tuple[Tool, ...]:
    """One tool for each way to reply. Its `kind` names the move."""
    steps = {name: MOVES[name] for name in (*ACTIONS, "read", *["look"] * sight)}
    common = {"say": _TEXT, "utterance": {**_TEXT, "enum": list(get_args(Utterance))}}

    def choice(moves: Mapping[str, type[BaseModel]]) -> dict[str, Any]:
        return _object(moves, {"kind": {**_TEXT, "enum": [*moves]}, **common}, "kind", "say")

    listed, series = as_series(steps)
    return (
        Tool(
            "act",
            listed,
            _object({}, {"actions": series, **common, "note": _TEXT}, "actions", "say"),
        ),
        Tool(
            "ask",
            "clarify: ask for one missing thing. offer: let the user pick among options. "
            "suggest: propose something else, for a yes or no.",
            choice(_QUESTIONS),
        ),
        Tool(
            "end",
            "answer a question, give_up, or say done. done needs evidence, which is checked: "
            "a few words quoted from the page that show the result, or a step, as: step 3",
            choice(_ENDINGS),
        ),
    )


def as_series(moves: Mapping[str, type[BaseModel]]) -> tuple[str, dict[str, Any]]:
    """The description and the schema of a list of these moves."""
    listed = "\n".join(_signature(name, move) for name, move in moves.items())
    return (
        f"Take actions in order. The kinds, with their arguments (? is optional):\n{listed}",
        {"type": "array", "items": _object(moves, {"kind": _TEXT}, "kind")},
    )


def _arguments(name: str, move: type[BaseModel]) -> dict[str, dict[str, Any]]:
    """A field that may be null is simply left out by the model."""
    return {
        key: {**one, **one.get("anyOf", [{}])[0]}
        for key, one in move.model_json_schema()["properties"].items()
        if key != "kind" and (name, key) not in _RARELY_NEEDED
    }


def _signature(name: str, move: type[BaseModel]) -> str:
    written = [
        key
        + "?" * (not move.model_fields[key].is_required())
        + f"={'|'.join(map(str, one.get('enum', ())))}" * ("enum" in one)
        for key, one in _arguments(name, move).items()
    ]
    return f"{name}({' '.join(written)}) {_HINTS.get(name, '')}".strip()


def _object(
    moves: Mapping[str, type[BaseModel]], own: Mapping[str, Any], *required: str
) -> dict[str, Any]:
    """With the arguments of all these moves side by side, which every provider can read."""
    arguments = {
        key: _plain(one)
        for name, move in moves.items()
        for key, one in _arguments(name, move).items()
    }
    return {"type": "object", "properties": {**own, **arguments}, "required": [*required]}


def _plain(schema: Mapping[str, Any]) -> dict[str, Any]:
    items = schema.get("items") or next(iter(schema.get("prefixItems", ())), None)
    return {"type": schema["type"], **({"items": _plain(items)} if items else {})}
