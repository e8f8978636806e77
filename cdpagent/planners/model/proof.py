"""What a task's steps and its page show of whether it was done. Pure."""

import re
from collections.abc import Iterator, Sequence

from cdpagent.core import actions
from cdpagent.core.results import Step
from cdpagent.core.view import Element, Text, View
from cdpagent.language.en.outcomes import FAILURE
from cdpagent.planners.account import changing
from cdpagent.safety.links import is_plain_link
from cdpagent.safety.surroundings import is_search_box, within

_PRESSES = (actions.Click, actions.PointAt, actions.Press, actions.TypeKeys, actions.Drag)
_SETS = (actions.Type, actions.SetValue, actions.Select, actions.Check, actions.Upload)
_MOVING_KEYS = re.compile(
    r"(shift\+)?(tab|escape|home|end|page.*|arrow.*)|(mod|control|meta)\+[ac]"
)
_FIELDS = ("textbox", "searchbox", "spinbutton", "combobox", "scrollable")
_LONGEST_ERROR = 240


def efforts(steps: Sequence[Step]) -> list[Step]:
    """The steps that were meant to change something, other than the focus or the cursor."""
    return [one for one in changing(steps) if shows_change(one) or not _only_moves_focus(one)]


def shows_change(step: Step) -> bool:
    """A value is read back, and a page is seen to load. A press may have merely landed."""
    if not step.ok:
        return False
    if not (isinstance(step.action, _PRESSES) or getattr(step.action, "submit", False)):
        return True
    seen = step.changes
    told = (seen.alerts, seen.download, seen.appeared, seen.vanished, seen.passing, seen.redrawn)
    return any(told) or seen.arrived is not None or bool((seen.gained | seen.lost) - {"focused"})


def _only_moves_focus(step: Step) -> bool:
    action = step.action
    if isinstance(action, actions.Press):
        return _MOVING_KEYS.fullmatch(action.keys.lower()) is not None
    clicks = isinstance(action, actions.Click | actions.PointAt)
    return clicks and step.target is not None and step.target.role in _FIELDS


def is_on_page(quote: str, view: View) -> bool:
    wanted = _plain(quote)
    return bool(wanted.strip()) and any(
        wanted in _plain(one) for one in (view.text, view.root.text)
    )


def bears_out(quote: str, first: View, steps: Sequence[Step], now: View) -> bool:
    """Whether the quote, or the step that it names, shows something that the steps brought about.

    What stood on the page before a press that showed nothing cannot speak for that press.
    """
    doubtful = [at for at, one in enumerate(steps) if efforts([one]) and not shows_change(one)]
    since = doubtful[-1] + 1 if doubtful else 0
    if numbered := re.fullmatch(r"\W*step\W*(\d{1,4})\W*", quote, re.IGNORECASE):
        cited = steps[since : int(numbered[1])][-1:] if int(numbered[1]) <= len(steps) else []
        return bool(efforts(cited))
    wanted = _plain(quote)
    if len(wanted.strip()) > 3 and any(
        wanted in _plain(one.detail) for one in efforts(steps[since:])
    ):
        return True
    before = [steps[since - 2].view if since > 1 else first] if since else [first]
    before += [one.view for one in steps[since:-1]]
    return is_on_page(quote, now) and not all(is_on_page(quote, one) for one in before)


def new_error(first: View, steps: Sequence[Step], now: View) -> str | None:
    """An error that came with the steps and still stands, or that the last of them flashed."""
    last = efforts(steps)[-1:]
    flashed = [text for one in last for text in (*one.changes.alerts, one.changes.passing or "")]
    if error := next(filter(_is_error, flashed), None):
        return error
    # A page that was merely opened may speak of errors.
    old = first
    for step in steps:
        old = step.view if _only_opens(step) else old
    typed = " ".join(getattr(one.action, "text", None) or "" for one in steps)
    known = set(_errors(old))
    return next((one for one in _errors(now) if one not in known and one not in typed), None)


def _only_opens(step: Step) -> bool:
    target = step.target
    if not isinstance(step.action, (*_PRESSES, *_SETS)):
        return not isinstance(step.action, actions.Wait)
    leads = target is not None and (is_plain_link(target) or is_search_box(target))
    return leads and (step.changes.arrived is not None or isinstance(step.action, actions.Type))


def _errors(view: View) -> Iterator[str]:
    for node in view.root.walk():
        if isinstance(node, Text) and _is_error(node.text) and not within(node, "code", "row"):
            yield node.text
        elif isinstance(node, Element) and (error := node.attributes.get("error")):
            yield f"{node.name}: {error}"


def _is_error(text: str) -> bool:
    return len(text) <= _LONGEST_ERROR and FAILURE.search(text) is not None


def open_failure(steps: Sequence[Step], *, cited: bool) -> Step | None:
    """The last failure that was not overcome. `cited` evidence speaks for the result as a whole."""
    waited_in_vain = [
        one for one in steps[-1:] if isinstance(one.action, actions.Wait) and not one.ok
    ]
    later: list[Step] = []
    for step in reversed([*efforts(steps), *waited_in_vain]):
        if step.ok:
            later.append(step)
        elif not _is_overcome(step, later, cited):
            return step
    return None


def _is_overcome(failure: Step, later: Sequence[Step], cited: bool) -> bool:
    def aim(step: Step) -> str:
        return str(step.target or step.action.kind)

    if any(aim(one) == aim(failure) for one in later):
        return True
    if not any(map(shows_change, later)):
        return False
    if isinstance(failure.action, _SETS) and failure.target and failure.problem != "gone":
        # A form can be saved without one of its values, so this one must have come to stand.
        was = failure.view.element(failure.target.ref) or failure.target
        fields = (one.view.element(was.ref) for one in later)
        changed = any(one and _setting(one) != _setting(was) for one in fields)
        return changed or failure.problem == "unsuitable"
    return cited or failure.problem in ("gone", "no_effect", "not_found", "unsuitable", "hidden")


def _setting(field: Element) -> tuple[object, ...]:
    return field.value, field.states & {"checked", "selected", "filled"}


def _plain(text: str) -> str:
    """Its words between spaces, without references and punctuation."""
    words = re.findall(r"[^\W_]+", re.sub(r"\[\d+\]|\bfocused\b|\\[nt]", " ", text).casefold())
    return f" {' '.join(words)} "
