"""The wording of what an action changed."""

import re
from collections.abc import Iterable

from cdpagent.core.actions import Check
from cdpagent.core.results import Changes, Step
from cdpagent.core.view import Element, Text

_QUOTED = 200
_TOLD_GAINED = {"checked", "pressed", "selected", "expanded", "collapsed", "disabled", "invalid"}
_TOLD_LOST = {"checked", "pressed", "selected"}


def clipped(text: str, limit: int) -> str:
    """At most `limit` characters, the last an ellipsis if any were dropped."""
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def detail(step: Step) -> str:
    """What was done, and what followed. A Check has told its target's new state itself."""
    sentences = [step.did, *describe(step.changes, states=not isinstance(step.action, Check))]
    if step.ok and step.view.dialog and step.view.unreadable:
        sentences.append(step.view.unreadable)
    return " ".join(sentences)


def describe(changes: Changes, *, states: bool = True) -> list[str]:
    """Sentences to follow the one that says what was done, with or without the target's states."""
    sentences = [f'The page said: "{alert}"' for alert in changes.alerts]
    if changes.downloaded:
        sentences.append(f"The browser has downloaded {changes.download}.")
    elif changes.download:
        sentences.append(f"The browser began to download {changes.download}.")
    if changes.arrived is not None:
        sentences.append(f'Now on "{changes.arrived}"{" in a new tab" * changes.new_tab}.')
    now = sorted(changes.gained & _TOLD_GAINED)
    now += [f"not {state}" for state in sorted(changes.lost & _TOLD_LOST)]
    if states and now:
        sentences.append(f"It is now {' and '.join(now)}.")
    if changes.appeared:
        sentences.append(f"Now showing: {_listed(changes.appeared)}")
    elif changes.passing:
        sentences.append(f"Briefly shown: {changes.passing}")
    elif changes.vanished:
        sentences.append(f"No longer showing: {_listed(changes.vanished)}")
    if changes.loading:
        sentences.append("The page is still loading.")
    return sentences


def _listed(nodes: Iterable[Text | Element]) -> str:
    words = dict.fromkeys(node.text if isinstance(node, Text) else str(node) for node in nodes)
    return clipped("; ".join(words), _QUOTED)


DAY = "{day.day} {day:%B %Y}"
_DONE = "saved|sent|accepted|submitted|updated|added|created|deleted|posted|uploaded|applied"
_IRREGULAR = {"send": "sent", "pay": "paid", "copy": "copied", "apply": "applied"}
_NOT = r"(?:\bnot|\bcannot|n['’]t)"
HAS_BEEN_DONE = re.compile(r"\b((has|have) been|was|were) (successfully )?(?P<verb>\w+ed)\b")
# How a page says that it did not do what was asked.
FAILURE = re.compile(
    r"^(error|failed|failure|invalid|incorrect|wrong|sorry|oops)\b|\berrors? (below|occurred)\b"
    r"|\b(could ?n[o'’]t|unable to|failed to|went wrong|try again|please correct|is required)\b"
    r"|\b(was|were|is|has been) (not (saved|sent|accepted)|declined|denied|invalid|incorrect)\b"
    r"|\b(save|upload|payment|login|sign-in|request|sending|saving|update) (failed|unsuccessful)\b"
    r"|^([a-z]+ ){1,2}failed($|[:.!]| [-–—] )"
    rf"|\b(was|were|has|have|can|could) ?(not|n?['’]t) (be |been )?({_DONE})\b"
    rf"|^(\w+ ){{0,2}}not ({_DONE})(:|!|\. \w| [-–—] | because\b)"
    r"|^(permission|access) denied\b|^(network|server|connection) error\b",
    re.IGNORECASE,
)


def denies(text: str, verb: str) -> bool:
    """Whether it says that this was not done: "Not saved", "Didn't save", "Save failed"."""
    deed = rf"{re.escape(verb)}(?:\w?e?d)?|{re.escape(_IRREGULAR.get(verb, verb))}"
    denial = rf"(?:{_NOT}|^nothing(?: was)?) (?:be |been )?(?:{deed})\b|\b(?:{deed}) failed\b"
    # A short lead leaves out advice: "If you did not send this, ..."
    return bool(verb and re.match(rf"(?!if\b)[^.,]{{0,30}}?(?:{denial})", text, re.IGNORECASE))
