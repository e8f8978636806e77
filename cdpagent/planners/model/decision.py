"""From a model's reply, in whatever form, to one typed move."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, cast, get_args

from pydantic import ValidationError

from cdpagent.core.results import Utterance
from cdpagent.llm.base import Reply
from cdpagent.planners.model.prose import json_in
from cdpagent.planners.model.series import LONGEST_SERIES
from cdpagent.planners.model.tools import MOVES, Asking, Ending, Look, Move, Read

_Call = tuple[str, Mapping[str, Any]]

_TOOLS = ("act", "ask", "end")
_NAME_FIELDS = ("name", "tool", "action", "kind", "type", "function")
_ARGUMENT_FIELDS = ("arguments", "args", "parameters", "params", "input")
_LIST_FIELDS = ("actions", "tool_calls", "steps")
_WORD_FIELDS = ("say", "question", "suggestion", "answer", "summary", "message", "reason")
_COMMENT_FIELDS = {"note", "utterance", "thought", "thinking", "reasoning", "id", *_WORD_FIELDS}
# A reply that holds several kinds is taken for the first here: asking comes before acting, and
# acting before any claim that the task is over.
_ASKING_FIELDS = {
    "options": "offer",
    "suggestion": "suggest",
    "suggest": "suggest",
    "question": "clarify",
    "clarify": "clarify",
}
_ENDING_FIELDS = ("give_up", "answer", "done")
_ALIASES = {"extract": "read", "screenshot": "look"}
_SAY_LIMIT = 4000


class Malformed(Exception):
    """The message tells the model what to do differently."""


@dataclass(frozen=True, slots=True)
class Decision:
    move: Move
    say: str = ""
    note: str = ""
    utterance: Utterance | None = None
    then: tuple[Move, ...] = ()
    """The further actions of a list."""


def decide(reply: Reply) -> Decision:
    """A list of actions ends before anything else: a question or an ending needs their result."""
    if reply.broken:
        raise Malformed("It was cut off or garbled. Call one tool, briefly.")
    calls = [
        one for call in reply.calls for one in _unpacked(call.name, _as_fields(call.arguments))
    ]
    if not calls:
        calls = next(filter(None, map(_calls_in, json_in(reply.text))), [])
    if not calls:
        raise Malformed("It called no tool. Call one; to tell the user something, end with answer.")
    if len(calls) > LONGEST_SERIES:
        raise Malformed(f"It listed more than {LONGEST_SERIES} actions.")
    first = _decision(*calls[0], reply.text * bool(reply.calls))
    moves = [first.move]
    for name, fields in calls[1:]:
        if isinstance(moves[-1], Ending | Asking | Read | Look):
            break
        if issubclass(MOVES.get(_tool_name(name), object), Ending | Asking):
            break
        moves.append(_decision(name, fields).move)
    return replace(first, then=tuple(moves[1:]))


def _unpacked(tool: str, fields: Mapping[str, Any]) -> list[_Call]:
    """The moves in a call. A model may also call a move by its own name."""
    if _tool_name(tool) not in _TOOLS:
        return [(tool, fields)]
    listed = fields.get("actions", [fields])
    listed = next(json_in(listed), None) if isinstance(listed, str) else listed
    words = {key: one for key, one in fields.items() if key in _COMMENT_FIELDS}
    named = [
        _named(one, 1) if isinstance(one, dict) else None
        for one in (listed if isinstance(listed, list) else [listed])
    ]
    if not named or not all(named):
        raise Malformed(f"Each move needs a kind, which is one of: {', '.join(MOVES)}.")
    return [(one[0], {**words, **one[1]}) for one in named if one]


def _calls_in(value: object) -> list[_Call]:
    """For a model that writes its calls as text."""
    if isinstance(value, dict):
        tool = next((one for key in _NAME_FIELDS if (one := value.get(key)) in _TOOLS), None)
        if tool:
            nested = next((value[key] for key in _ARGUMENT_FIELDS if key in value), value)
            return _unpacked(tool, _as_fields(nested))
    if (first := _classify(value)) is None:
        return []
    lists = [value.get(key) for key in _LIST_FIELDS] if isinstance(value, dict) else [value]
    rest = next((one[1:] for one in lists if isinstance(one, list)), [])
    return [first, *cast(Iterable[_Call], takewhile(bool, (_classify(one, 1) for one in rest)))]


def _as_fields(arguments: object) -> Mapping[str, Any]:
    if isinstance(arguments, str):
        arguments = next(json_in(arguments), None) if arguments.strip() else {}
    if not isinstance(arguments, Mapping):
        raise Malformed("Its arguments were not a JSON object.")
    return arguments


def _classify(value: object, depth: int = 0) -> tuple[str, Mapping[str, Any]] | None:
    if isinstance(value, list) and value and depth < 4:
        return _classify(value[0], depth + 1)
    if not isinstance(value, dict) or depth >= 4:
        return None
    named = _named(value, depth)
    words = {key: one for key, one in value.items() if key in _COMMENT_FIELDS}
    for field, name in _ASKING_FIELDS.items():
        own = named and named[0] in (name, "offer", "select" if field == "options" else name)
        if value.get(field) and not own and not isinstance(value[field], dict):
            asked = {"say": value[field]} if isinstance(value[field], str) else {}
            kept = {key: value[key] for key in MOVES[name].model_fields if key in value}
            return name, {**words, **asked, **kept, "kind": name}
    if named:
        return named[0], {**words, **named[1]}
    for name in _ENDING_FIELDS:
        if value.get(name) is True or (isinstance(value.get(name), str) and value[name].strip()):
            return name, {**words, **({} if value[name] is True else {"say": value[name]})}
    return None


def _named(value: dict[str, Any], depth: int) -> tuple[str, Mapping[str, Any]] | None:
    """A call that names its tool, flat or nested."""
    for field in (*_NAME_FIELDS, *_LIST_FIELDS):
        inner = value.get(field)
        if isinstance(inner, str) and _tool_name(inner) in MOVES:
            nested = next((value[key] for key in _ARGUMENT_FIELDS if key in value), None)
            flat = {key: one for key, one in value.items() if key not in (*_NAME_FIELDS, "done")}
            return _tool_name(inner), flat if nested is None else _as_fields(nested)
        if found := _classify(inner, depth + 1):
            return found
    return next(((key, one) for key, one in value.items() if key in MOVES and _is_call(one)), None)


def _is_call(value: object) -> bool:
    return isinstance(value, dict) and bool(value)


def _tool_name(written: str) -> str:
    name = re.sub(r"[ -]", "_", written.strip().lower())
    return _ALIASES.get(name, name)


def _decision(name: str, fields: Mapping[str, Any], text: str = "") -> Decision:
    if (name := _tool_name(name)) not in MOVES:
        raise Malformed(f"There is no such move. The kinds are: {', '.join(MOVES)}.")
    shape = MOVES[name]
    words = [fields[key] for key in _WORD_FIELDS if key in fields]
    arguments = {
        key: _tidied(key, one)
        for key, one in fields.items()
        if key not in _COMMENT_FIELDS and key != "kind" and one is not None
    }
    if issubclass(shape, Ending | Asking):
        words += [arguments.pop("text", None), text]
        # These share a tool, and so its arguments.
        arguments = {key: one for key, one in arguments.items() if key in shape.model_fields}
    try:
        move = cast(Move, shape.model_validate(arguments))
    except ValidationError as error:
        faults = (f"{str(one['loc'][0])[:40]}: {one['msg']}" for one in error.errors()[:3])
        raise Malformed(f"Its arguments for {name} were wrong ({'; '.join(faults)}).") from None
    say = next(filter(None, map(_as_text, words)), "")
    if not say and isinstance(move, Ending | Asking):
        raise Malformed(f"{name} needs `say`: the words for the user.")
    label = _tool_name(_as_text(fields.get("utterance")))
    utterance = cast(Utterance, label) if label in get_args(Utterance) else None
    return Decision(move, say, _as_text(fields.get("note")), utterance)


def _tidied(key: str, value: object) -> object:
    """Slips whose meaning is plain. A truth value is never taken for a reference."""
    if key in ("ref", "to", "tab"):
        return str(value).strip("[] ") if isinstance(value, str | bool) else value
    if key in ("options", "urls", "paths") and isinstance(value, str):
        return [value]
    if key in ("text", "value", "evidence") and type(value) in (int, float):
        return str(value)
    return value


def _as_text(value: object) -> str:
    text = value if isinstance(value, str) else ""
    return " ".join(text.encode(errors="replace").decode().split())[:_SAY_LIMIT]
