"""`cdpagent history`: the latest tasks."""

import json

from cdpagent.cli.output import complain, show
from cdpagent.storage.history import Entry, Store

_OUTCOMES = {
    "needs_reply": "no answer",
    "unfinished": "unfinished: cut short, or still running",
}


def print_history(limit: int, as_json: bool) -> None:
    store = Store()
    entries, unreadable = store.read(limit)
    entries.reverse()  # the newest ends up nearest the prompt
    if unreadable:
        complain(f"Left out {unreadable} in {store.folder}: damaged, or of another version.")
    if as_json:
        show(json.dumps({"tasks": [entry.model_dump(mode="json") for entry in entries]}))
    elif entries:
        show("\n\n".join(map(_describe, entries)))
    else:
        show("The history is empty.")


def erase_history() -> None:
    count = Store().erase()
    show(f"Erased {count} {'task' if count == 1 else 'tasks'}.")


def _describe(entry: Entry) -> str:
    lines = [f"{entry.started.astimezone():%Y-%m-%d %H:%M:%S}  {entry.heard}".rstrip()]
    for number, step in enumerate(entry.steps, 1):
        failure = "" if step.ok else f"failed: {(step.problem or 'unknown').replace('_', ' ')}"
        facts = ", ".join(filter(None, (step.site, _seconds(step.seconds), failure)))
        lines.append(f"  {number}. {step.say or step.action}" + (f" ({facts})" if facts else ""))
    tokens = entry.tokens
    used = f"{tokens.input} tokens in, {tokens.output} out" if tokens.input + tokens.output else ""
    outcome = _OUTCOMES.get(entry.status, entry.status)
    facts = ", ".join(filter(None, (outcome, entry.site, _seconds(entry.seconds), used)))
    return "\n".join([*lines, f"  [{facts}] {entry.reason}".rstrip()])


def _seconds(seconds: float | None) -> str:
    return "" if seconds is None else f"{seconds:.2f} s"
