"""Several actions that were chosen from one view. Each is a step of its own."""

from collections.abc import Sequence

from cdpagent.core.results import Step
from cdpagent.core.view import Element, View
from cdpagent.language.en.outcomes import FAILURE

LONGEST_SERIES = 20


def changed_target(action: object, seen: View, now: View) -> str | None:
    """Why the action no longer means what it meant in the view that it was chosen from."""
    for ref in (getattr(action, name, None) for name in ("ref", "to")):
        was, element = (view.element(ref or 0) for view in (seen, now))
        if was and element and _wording(was) != _wording(element):
            return f"[{ref}] has changed since you saw it"
    return None


def interruption(step: Step, seen: View, following: Sequence[object]) -> str | None:
    """Why the actions that follow this step are not to be taken."""
    changes = step.changes
    if not following:
        return None
    if not step.ok:
        return "a step failed"
    if changes.arrived is not None or step.view.url != seen.url or _tab(step.view) != _tab(seen):
        return "another page came"
    if changes.alerts or step.view.dialog or step.answered or _dialogs(step.view) - _dialogs(seen):
        return "a dialog opened"
    if any(FAILURE.search(getattr(one, "text", "")) for one in changes.appeared):
        return "the page reported an error"
    return changed_target(following[0], seen, step.view)


def _wording(element: Element) -> tuple[str, str]:
    """A count in a label, as of a basket, changes with no change of meaning."""
    name = "" if "editable" in element.states else element.name
    return element.role, "".join(one for one in name if not one.isdigit())


def _tab(view: View) -> int | None:
    return next((tab.id for tab in view.tabs if tab.current), None)


def _dialogs(view: View) -> set[int]:
    """The controls that stand in dialogs."""
    return {
        one.ref for one in view.elements if any(block.kind == "dialog" for block in one.ancestors())
    }
