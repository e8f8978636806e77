"""Makes deeds of what the user does with their own mouse and keyboard. It blocks."""

import json
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from cdpagent.browser.happenings import Happenings
from cdpagent.cdp.connection import Json
from cdpagent.core import actions
from cdpagent.core.actions import Action
from cdpagent.core.results import Changes, Problem, Step
from cdpagent.core.view import AREAS, Element, Text, View
from cdpagent.language.en import routines as words
from cdpagent.page.censor import Censor
from cdpagent.page.changes import read_changes
from cdpagent.page.onlooker import IDS_PER_DOCUMENT, Report
from cdpagent.page.outcome import Reaction
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.session import Trace
from cdpagent.planners.routine.steps import Deed

_UNSEEN = "{{said:0}}"  # a secret's characters are in no step


class Unrecordable(Exception):
    """The message names what the user did."""


@dataclass(slots=True)
class _Gesture:
    """It is kept back until the next one, since more typing and its outcome are still to come."""

    report: Report
    before: View
    element: Element | None
    action: Action | None
    is_top: bool = True
    after: View | None = None
    was: str = ""
    is_guess: bool = False
    clicks: int = 1
    secret: str = field(default="", repr=False)


class Hands:
    """Its methods give each finished deed, with the id of its tab."""

    def __init__(self, censor: Censor, conceal: Callable[[str], None]) -> None:
        """`conceal` is given each secret that was typed, since the page may repeat it."""
        self.missed = False
        """A click brought up new controls, and what it hit has no name to be found again by."""
        self._censor, self._conceal = censor, conceal
        self._last: _Gesture | None = None

    def take(self, report: Report) -> list[tuple[str, Deed]]:
        if self._censor.off_limits(report.url):
            return []
        if not report.payload:
            done, unseen = self.finish(), View(report.url, "", "")
            self._last = _Gesture(report, unseen, None, actions.Navigate(url=report.url))
            return done
        message, last = json.loads(report.payload), self._last
        view = report.view(message, self._censor)
        if last and last.report.tab == report.tab:
            # What has changed by the next gesture, perhaps minutes later, is not this one's doing.
            is_due = message["kind"] == "sight" or last.after is None
            if view and message["top"] and last.is_top and (is_due or _has_left(last, view)):
                last.after = view
            if self._continues(last, report, message):
                return []
        if view is None or message["kind"] == "sight":
            return []
        gesture = _gesture(report, message, view)
        if last and gesture and _is_same_typing(last, gesture):
            return []
        if last and gesture and message.get("isSecond") and isinstance(last.action, actions.Click):
            last.clicks += 1
            return []
        done, self._last = self.finish(), gesture
        if message["kind"] == "copied" and message["text"]:
            copy = Trace(0, 0, message["text"], view)
            done.append((report.tab, Deed("", view, (), [copy])))
        return done

    def _continues(self, last: _Gesture, report: Report, message: Json) -> bool:
        kind, action = message["kind"], last.action
        if kind == "typed" and last.element and last.element.role in roles.FIELDS:
            text = _UNSEEN if message["text"] is None else message["text"]
            last.action = actions.Type(ref=last.element.ref, text=text)
            last.secret = message.get("secret") or ""
        elif kind == "double" and isinstance(action, actions.Click):
            if last.element and last.element.role != "button":  # a button was pressed twice
                last.action, last.clicks = action.model_copy(update={"count": 2}), 1
        elif kind == "dropped" and isinstance(action, actions.Click):
            place = _control(last.before, report, message)
            is_drag = place not in (None, last.element) and not last.is_guess
            if place is not last.element or last.is_guess:  # else the pointer only slipped
                last.action = (
                    actions.Drag(ref=action.ref, to=place.ref) if place and is_drag else None
                )
        return kind in ("typed", "double", "dropped")

    def finish(self) -> list[tuple[str, Deed]]:
        last, self._last = self._last, None
        if last and last.is_guess and last.element is None and last.after:
            self.missed = not {*map(str, last.after.elements)} <= {*map(str, last.before.elements)}
        if last is None or last.action is None:
            return []
        self._conceal(last.secret)
        changes, after = Changes(), last.after or last.before
        if last.after:
            ref = last.element.ref if last.element else None
            changes = read_changes(last.before, after, Happenings(), Reaction(), ref)
            if _document(after) != _document(last.before):
                changes = Changes(arrived=after.title or after.url)
        if last.is_guess and not (changes.arrived or changes.appeared):
            return []
        problem: Problem | None = "no_effect" if changes == Changes() else None
        step = Step(last.action, True, "", after, problem, target=last.element, changes=changes)
        steps = [replace(step, action=one) for one in _as_edit(last)] * last.clicks
        return [(last.report.tab, Deed("", last.before, steps))]


def _has_left(last: _Gesture, view: View) -> bool:
    return last.after is not None and last.after.url != view.url


def _document(view: View) -> int:
    return next((one.ref // IDS_PER_DOCUMENT for one in view.elements), 0)


def _control(view: View, report: Report, message: Json) -> Element | None:
    found = (view.element(report.ref(one)) for one in message.get("ids", ()))
    return next((one for one in found if one and one.role not in AREAS), None)


def _gesture(report: Report, message: Json, view: View) -> _Gesture | None:
    kind, element, text = message["kind"], _control(view, report, message), message.get("text")
    is_guess = kind == "click" and element is None
    if is_guess and (element := _as_control(view, text or "", report.ref(0))):
        view = replace(view, elements=tuple(view.root.elements))
    made = _Gesture(report, view, element, None, message["top"], was=text or "", is_guess=is_guess)
    if kind == "key":
        made.action = actions.Press(keys=message["keys"], ref=element.ref if element else None)
    elif element is None:
        return made if is_guess else None
    elif kind == "click":
        made.action = actions.Click(
            ref=element.ref, button="right" if message.get("right") else "left"
        )
    elif kind == "set":
        made.action, made.was = _setting(element, message), ""
    return made


def _setting(element: Element, message: Json) -> Action:
    if element.role == "file":
        raise Unrecordable(words.A_FILE)
    if roles.is_tickable(element):
        return actions.Check(ref=element.ref, checked=message["checked"])
    if message["text"] is None:
        if "editable" not in element.states:
            raise Unrecordable(words.A_CARD)
        return actions.Type(ref=element.ref, text=_UNSEEN)
    if message["options"]:
        return actions.Select(ref=element.ref, options=message["options"])
    return actions.SetValue(ref=element.ref, value=message["text"])


def _as_control(view: View, text: str, ref: int) -> Element | None:
    """Plain text that a script listens for. It counts if something comes of the click."""
    found = [one for one in view.root.walk() if isinstance(one, Text) and one.text == text]
    if len(found) != 1 or len(text) > 80 or not (parent := found[0].parent):
        return None
    element = Element(ref, "clickable", text, parent=parent)
    parent.children[parent.children.index(found[0])] = element
    return element


def _is_same_typing(last: _Gesture, new: _Gesture) -> bool:
    if not (last.element and new.element and last.element.ref == new.element.ref):
        return False
    return new.action is None and isinstance(last.action, actions.Type | None)


def _as_edit(gesture: _Gesture) -> Iterator[Action]:
    """Of a long text only the change is kept, since the rest will differ next time."""
    action, old, element = gesture.action, gesture.was, gesture.element
    assert action is not None
    if not (isinstance(action, actions.Type) and old and element and "multiline" in element.states):
        yield action
        return
    new = action.text
    if new.startswith(old):
        yield actions.Type(ref=action.ref, text=new[len(old) :], append=True)
        return
    # Whole words, and at least one, to find the place by.
    start = len(re.sub(r"\S+\s*\Z", "", os.path.commonprefix([old, new])))  # noqa: RUF071
    tail = os.path.commonprefix([old[start:][::-1], new[start:][::-1]])[::-1]  # noqa: RUF071
    kept = len(re.sub(r"\A\S+", "", tail))
    span = old[start : len(old) - kept]
    if not (start or kept) or not span:
        yield action
        return
    yield actions.SelectText(ref=action.ref, text=span, occurrence=old.count(span, 0, start) + 1)
    yield actions.Type(ref=action.ref, text=new[start : len(new) - kept], insert=True)
