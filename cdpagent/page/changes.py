"""Putting into words what an action changed."""

from collections import Counter

from cdpagent.browser.tab import Happenings
from cdpagent.core.view import Block, Element, Text, View
from cdpagent.page.outcome import Reaction

_QUOTED = 200
_TOLD_STATES = {"checked", "pressed", "selected", "expanded", "collapsed", "disabled", "invalid"}


def _words(view: View) -> list[str]:
    return [
        node.text if isinstance(node, Text) else str(node)
        for node in view.root.walk()
        if not isinstance(node, Block)
    ]


def _missing_from(other: list[str], words: list[str]) -> str:
    extra = Counter(words) - Counter(other)
    text = "; ".join(extra)
    return text if len(text) <= _QUOTED else f"{text[:_QUOTED]}…"


def _state_change(before: Element | None, after: Element | None) -> list[str]:
    if before is None or after is None:
        return []
    gained = (after.states - before.states) & _TOLD_STATES
    lost = (before.states - after.states) & {"checked", "pressed", "selected"}
    words = [*sorted(gained), *(f"not {state}" for state in sorted(lost))]
    return [f"It is now {' and '.join(words)}."] if words else []


def describe_changes(
    before: View | None, after: View, seen: Happenings, reaction: Reaction, ref: int | None
) -> list[str]:
    """Sentences to follow the one that says what was done. `ref` is the element acted on."""
    sentences = [f'The page said: "{alert}"' for alert in seen.alerts]
    if seen.download:
        sentences.append(f"The browser began to download {seen.download}.")
    if after.unreadable:
        sentences += [after.unreadable] if after.dialog else []
    elif seen.navigated or seen.popup or (before and before.url != after.url):
        sentences.append(
            f'Now on "{after.title or after.url}"' + " in a new tab" * bool(seen.popup) + "."
        )
    elif before is not None and not before.unreadable and not reaction.scrolled:
        if ref is not None:
            sentences += _state_change(before.element(ref), after.element(ref))
        old, new = _words(before), _words(after)
        if appeared := _missing_from(old, new):
            sentences.append(f"Now showing: {appeared}")
        elif reaction.passing:
            sentences.append(f"Briefly shown: {reaction.passing}")
        elif vanished := _missing_from(new, old):
            sentences.append(f"No longer showing: {vanished}")
    if reaction.unfinished:
        sentences.append("The page is still loading.")
    return sentences
