"""Reading what an action changed, from the views before and after it."""

from collections import Counter
from dataclasses import replace

from cdpagent.browser.happenings import Happenings
from cdpagent.core.notices import notices_in
from cdpagent.core.results import Changes
from cdpagent.core.view import Block, Element, Text, View
from cdpagent.page.outcome import Reaction

_Leaves = list[tuple[str, Text | Element]]


def read_changes(
    before: View | None, after: View, seen: Happenings, reaction: Reaction, ref: int | None
) -> Changes:
    """`ref` is the element acted on."""
    changes = Changes(tuple(seen.alerts), loading=reaction.unfinished, redrawn=reaction.redrawn)
    changes = replace(changes, picked=reaction.picked)
    if file := seen.download:
        changes = replace(changes, download=file.name, downloaded=file.state == "completed")
    if after.unreadable:
        return changes
    # A form's answer is news even if the last one said the same. A site's standing banner is not.
    pressed = before.element(ref) if before and ref is not None else None
    is_answer = (
        seen.navigated and pressed is not None and pressed.attributes.get("effect") == "post"
    )
    standing = set() if before is None or is_answer else set(notices_in(before.root))
    if not reaction.scrolled or seen.navigated:
        fresh = (one for one in notices_in(after.root) if one not in standing)
        changes = replace(changes, notices=tuple(dict.fromkeys(fresh)))
    if seen.navigated or seen.popup or (before and before.url != after.url):
        return replace(changes, arrived=after.title or after.url, new_tab=bool(seen.popup))
    if before is None or before.unreadable:
        return changes
    was_set = {one.ref: _setting(one) for one in before.elements}
    if any(was_set.get(one.ref, now) != now for one in after.elements for now in [_setting(one)]):
        changes = replace(changes, redrawn=True)
    if reaction.scrolled:
        return changes
    if ref is not None and (was := before.element(ref)) and (now := after.element(ref)):
        changes = replace(changes, gained=now.states - was.states, lost=was.states - now.states)
    old, new = _leaves(before), _leaves(after)
    # A label that a script has written twice over did not pass.
    stands = any(isinstance(one, Element) and one.name == reaction.passing for _, one in new)
    passing = None if stands else reaction.passing
    return replace(changes, appeared=_extra(new, old), vanished=_extra(old, new), passing=passing)


def _setting(element: Element) -> tuple[object, ...]:
    plays = element.role in ("video", "audio")
    return None if plays else element.value, element.states - {"focused", "edited", "covered"}


def _leaves(view: View) -> _Leaves:
    return [
        (node.text if isinstance(node, Text) else str(node), node)
        for node in view.root.walk()
        if not isinstance(node, Block)
    ]


def _extra(leaves: _Leaves, others: _Leaves) -> tuple[Text | Element, ...]:
    """The leaves that `others` lacks. Of several like controls, those with a reference it lacks."""
    spare = Counter(words for words, _ in others)
    kept = {(words, node.ref) for words, node in others if isinstance(node, Element)}
    unmatched = []
    for words, node in leaves:
        if isinstance(node, Element) and (words, node.ref) in kept:
            spare[words] -= 1
        else:
            unmatched.append((words, node))
    extra = []
    for words, node in unmatched:
        spare[words] -= 1
        if spare[words] < 0:
            extra.append(node)
    return tuple(extra)
