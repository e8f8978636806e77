"""What a task's steps and its page show of whether it was done. Pure."""

import re
from collections.abc import Iterator, Sequence

from cdpagent.core import actions
from cdpagent.core.notices import notices_in
from cdpagent.core.results import Step
from cdpagent.core.view import Element, Text, View
from cdpagent.language.en import risk
from cdpagent.language.en.claims import NAMES_A_COMMIT, REFUSAL, UNDER_WAY
from cdpagent.language.en.outcomes import FAILURE
from cdpagent.language.foreign_errors import FOREIGN_ERROR
from cdpagent.planners.account import changing
from cdpagent.safety.labels import after, has, plain, read_control
from cdpagent.safety.links import is_plain_link
from cdpagent.safety.meaning import Sense
from cdpagent.safety.surroundings import fields_of, is_search_box, within

_PRESSES = (actions.Click, actions.PointAt, actions.Press, actions.TypeKeys, actions.Drag)
_SETS = (actions.Type, actions.SetValue, actions.Select, actions.Check, actions.Upload)
_MOVING_KEYS = re.compile(
    r"(shift\+)?(tab|escape|home|end|page.*|arrow.*)|(mod|control|meta)\+[ac]"
)
_FIELDS = ("textbox", "searchbox", "spinbutton", "combobox", "scrollable")
_LONGEST_ERROR = 240
_LONGEST_REPLY = 6  # texts; more are new content, which may tell of someone else's trouble
_CLOCKS = re.compile(r"\d+(:\d\d)+|\d+ ?(s|m|sec|min|second|minute)s?\b")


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
    differs = _timeless(seen.appeared) != _timeless(seen.vanished)
    told = (seen.alerts, seen.download, differs, seen.passing, seen.redrawn)
    return any(told) or seen.arrived is not None or bool((seen.gained | seen.lost) - {"focused"})


def _timeless(leaves: Sequence[Text | Element]) -> list[str]:
    """A clock runs on whatever is pressed."""
    return [_CLOCKS.sub("#", one.text if isinstance(one, Text) else str(one)) for one in leaves]


def may_have_committed(steps: Sequence[Step]) -> bool:
    """Whether something could have been saved or sent, with the last text that was typed."""
    for step in reversed(efforts(steps)):
        action, target, seen = step.action, step.target, step.changes
        if _only_shows(step) or (target and _fills_basket(target)):
            continue
        if seen.notices or seen.alerts or step.answered:
            return True
        if isinstance(action, actions.Type) and not action.submit:
            return bool(seen.appeared or seen.passing) and not _waits_for_button(target)
        if target and is_plain_link(target):
            if read_control(target).sense not in (Sense.LOOKS, Sense.MENTIONS, Sense.UNKNOWN):
                return True
        elif isinstance(action, (*_PRESSES, actions.Type)) or (
            isinstance(action, _SETS) and not _waits_for_button(target)
        ):
            return True
    return False


def _only_shows(step: Step) -> bool:
    """A search, a tab or a disclosure brings up content, and no reply."""
    target = step.target
    if target is None or step.answered:
        return False
    if target.role == "tab" or target.states & {"expanded", "collapsed"} or is_search_box(target):
        return not isinstance(step.action, actions.Select)
    fields = fields_of(target) if "submit" in target.states else []
    return bool(fields) and all(map(is_search_box, fields))


def _fills_basket(button: Element) -> bool:
    return has(risk.BASKETS, after(risk.ADD, plain(button.name)) or "")


def _waits_for_button(field: Element | None) -> bool:
    form = within(field, "form") if field else None
    return form is not None and any("submit" in one.states for one in form.elements)


def is_under_way(step: Step, now: View) -> bool:
    """Whether the page's reply to the step was a "Saving…" that still stands."""
    return any(UNDER_WAY.search(one) and is_on_page(one, now) for one in _replies(step))


def _replies(step: Step) -> list[str]:
    """What the page said to a step that was meant to do something."""
    if _only_opens(step) or _only_shows(step):
        return []
    seen = step.changes
    new = [one for one in seen.appeared if isinstance(one, Text)]
    if seen.arrived is not None and step.target and "submit" in step.target.states:
        new = [one for one in step.view.root.walk() if isinstance(one, Text)]
    words = [one.text for one in new if not within(one, "code", "row", "item")]
    few = words if len(new) <= _LONGEST_REPLY else []
    return [*(one.text for one in seen.notices), *few]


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
    typed = " ".join(getattr(one.action, "text", None) or "" for one in steps)
    for last in [one for one in efforts(steps) if not _only_opens(one)][-1:]:
        has_left = last.view.url != now.url  # which puts nothing right
        standing = (one for one in _replies(last) if has_left or is_on_page(one, now))
        for said in (*last.changes.alerts, last.changes.passing or "", *standing):
            if said not in typed and (_is_error(said) or REFUSAL.search(said)):
                return said
    # A page that was merely opened may speak of errors.
    old = first
    for step in steps:
        old = step.view if _only_opens(step) else old
    known = set(_errors(old))
    # A script may save a form that the browser holds to be incomplete, as it does a draft.
    if any(NAMES_A_COMMIT.search(one) for last in efforts(steps)[-1:] for one in _replies(last)):
        known |= set(_field_errors(now))
    return next((one for one in _errors(now) if one not in known and one not in typed), None)


def _only_opens(step: Step) -> bool:
    target = step.target
    if not isinstance(step.action, (*_PRESSES, *_SETS)):
        return not isinstance(step.action, actions.Wait)
    leads = target is not None and (is_plain_link(target) or is_search_box(target))
    return leads and (step.changes.arrived is not None or isinstance(step.action, actions.Type))


def _errors(view: View) -> Iterator[str]:
    yield from (one.text for one in notices_in(view.root) if one.is_error)
    for node in view.root.walk():
        if isinstance(node, Text) and _is_error(node.text) and not within(node, "code", "row"):
            yield node.text
    yield from _field_errors(view)


def _field_errors(view: View) -> Iterator[str]:
    for field in view.elements:
        if error := field.attributes.get("error"):
            yield f"{field.name}: {error}"


def _is_error(text: str) -> bool:
    return len(text) <= _LONGEST_ERROR and bool(FAILURE.search(text) or FOREIGN_ERROR.search(text))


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
    if cited and failure.problem == "no_effect":  # the effect came late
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
