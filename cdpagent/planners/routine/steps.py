"""Turns what a task did into a routine's steps, without its dead ends and its secrets. Pure."""

import datetime as dt
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cdpagent.core import actions
from cdpagent.core.principal import Principal
from cdpagent.core.results import Step
from cdpagent.core.routine import Place, RoutineStep, Target
from cdpagent.core.view import HIDDEN, Element, View, focused_in
from cdpagent.planners.direct import roles
from cdpagent.planners.direct.session import Trace
from cdpagent.planners.routine import values
from cdpagent.planners.routine.labels import significant
from cdpagent.planners.routine.notices import late_notice
from cdpagent.planners.routine.outcomes import (
    is_press,
    outcome_of,
    place_of,
    refusal,
    without_secrets,
)
from cdpagent.planners.routine.targets import Survey
from cdpagent.safety.classify import Risk, activates, classify
from cdpagent.safety.placeholders import PLACEHOLDER
from cdpagent.safety.secrets import Secrets
from cdpagent.storage.routines import key_of
from cdpagent.storage.sensitive import is_sensitive

_NEVER = (actions.Find, actions.Extract, actions.Research, actions.AnswerDialog)
_LOOKS = (actions.Scroll, actions.ScrollTo, actions.Wait)
_WHOLE = roles.PRESSED | roles.TICKED  # any point of these is as good as another
_FILLS = ("type", "set_value", "select", "check", "enter")


@dataclass(frozen=True, slots=True)
class Deed:
    """A task that has ended, or one thing that the user did by hand. Its views are true."""

    said: str
    first: View
    steps: Sequence[Step]
    traces: Sequence[Trace] = ()
    by_model: bool = False


@dataclass(slots=True)
class Notebook:
    """The steps so far. `redact` hides the secrets that are known."""

    redact: Callable[[str], str]
    start: Place | None = None
    steps: list[RoutineStep] = field(default_factory=list)
    _copied: dict[str, str] = field(
        default_factory=dict
    )  # each value's name, if it can be read again
    _clipboard: str = ""
    _secrets: Secrets = field(default_factory=Secrets)  # those that only their labels gave away
    _unanswered: View | None = None  # as the last step left it, if that was a press with no notice

    def look_again(self, view: View) -> None:
        """A slow server's notice comes after the step has ended."""
        was, self._unanswered = self._unanswered, None
        if was and self.steps and (notice := late_notice(was, view)):
            then = self.steps[-1].then.model_copy(update={"shows": notice, "quiet": False})
            self.steps[-1] = self.steps[-1].model_copy(update={"then": then})

    def take_back(self) -> RoutineStep:
        self._unanswered = None
        return self.steps.pop()

    def add(self, deed: Deed) -> None:
        self.look_again(deed.first)
        befores = [deed.first, *(one.view for one in deed.steps)]
        traces = [*deed.traces, *_read_by_model(deed, befores)]
        skipped = _dead_ends(deed, befores, traces)
        for at in range(len(deed.steps) + 1):
            for trace in (one for one in traces if one.first == at):
                self._add_trace(trace, deed)
                skipped.update(range(trace.first, trace.end))
            if at < len(deed.steps) and at not in skipped:
                self._add_step(deed.steps[at], befores[at], deed)

    def append(self, step: RoutineStep, before: View) -> None:
        """A value that is entered twice running was wrong the first time."""
        self.start, self._unanswered = self.start or place_of(before), None
        adds = step.arguments.get("append") or step.arguments.get("insert")
        if step.do in _FILLS and not adds and self.steps:
            last = self.steps[-1]
            if _is_same_field(last, step) and not last.arguments.get("submit"):
                step = step.model_copy(update={"ask": step.ask or last.ask})
                self.steps.pop()
        self.steps.append(step)

    def kept(self) -> tuple[Place, tuple[RoutineStep, ...]]:
        """Without any secret, also one that became known only later."""
        steps = (
            _as_secret(one) if one.do == "type" and self._hidden(one.value) != one.value else one
            for one in self.steps
        )
        start = Place.model_validate(self._hidden((self.start or Place()).model_dump()))
        return start, tuple(
            RoutineStep.model_validate(self._hidden(one.model_dump())) for one in steps
        )

    def _hidden(self, value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: self._hidden(one, name) for name, one in value.items()}
        if isinstance(value, list | tuple):
            return [self._hidden(one) for one in value]
        if not isinstance(value, str) or key in ("do", "role") or PLACEHOLDER.fullmatch(value):
            return value
        text = self._secrets.redact(self.redact(value))
        return without_secrets(text) if key == "url" else text.replace(HIDDEN, "")

    def _add_trace(self, trace: Trace, deed: Deed) -> None:
        if trace.field:
            step = RoutineStep.model_validate(
                {"do": "enter", "target": _describe(trace.field), "value": trace.value}
            )
            self.append(self._varied(step, deed), trace.view)
            return
        self._clipboard, self._copied[trace.value] = trace.value, ""
        if source := values.source_of(trace.view, trace.value):
            name = " ".join(significant(source.column or source.after)[-3:])[:50]
            taken = {one.name for one in self.steps}
            name = f"{name} {len(self.steps) + 1}" if name in taken else name
            self._copied[trace.value] = name
            self.append(RoutineStep(do="copy", name=name, source=source), trace.view)

    def _add_step(self, step: Step, before: View, deed: Deed) -> None:
        action, element = _as_intended(step, before)
        keys = action.keys if isinstance(action, actions.Press) else ""
        if keys in ("Mod+c", "Mod+x"):
            self._clipboard = ""
        elif keys == "Mod+v" and self._clipboard and (element := element or focused_in(before)):
            # The system's clipboard will hold something else next time.
            action = actions.Type(ref=element.ref, text=self._clipboard, insert=bool(element.value))
        given = action.model_dump(mode="json", exclude_defaults=True, exclude={"kind", "ref"})
        if getattr(action, "ref", None) is not None:
            if element is None:
                return
            given["target"] = _describe(element)
        if isinstance(action, actions.Drag):
            place = before.element(given.pop("to")) or step.view.element(action.to)
            given["onto"] = _describe(place) if place else Target()
        if number := given.pop("tab", None):
            tabs = (one for one in before.tabs if one.id == number)
            given["tab"] = next((Place(url=one.url, title=one.title) for one in tabs), Place())
        typed = [one.value for one in self.steps] + [given.get("text", "")]
        then = outcome_of(replace(step, action=action), before, typed)
        made = RoutineStep.model_validate({"do": action.kind, **given, "then": then})
        is_secret = element is not None and "secret" in element.states
        if made.has_value and made.value and (is_secret or _is_sensitive(made)):
            self._secrets.add("" if PLACEHOLDER.fullmatch(made.value) else made.value)
            made = _as_secret(made)
            if self.steps and _is_same_field(self.steps[-1], made):
                self.steps.pop()  # it was spelled in parts
        self.append(self._varied(made, deed), before)
        is_framed = made.target is not None and bool(made.target.frame)
        if is_press(action) and not (then.shows or then.state or is_framed):
            self._unanswered = step.view

    def _varied(self, step: RoutineStep, deed: Deed) -> RoutineStep:
        if not step.has_value:
            return step
        if name := self._copied.get(step.value.strip()):
            return step.with_value("", paste=name, **({"date": None} if step.do == "type" else {}))
        if name == "" and step.target:  # better asked for than stale
            return step.with_value("", ask=key_of(step.target.label)[:60] or "text")
        day = values.relative_day(step, deed.said, dt.date.today())
        is_date = values.is_dated(step) or re.search(r"\d", step.value)
        # "Type tomorrow" in a note leaves the word, and the field's value shows which it was.
        return (
            step.model_copy(update={"day": day})
            if day and is_date and _took_date(step, deed)
            else step
        )


def _took_date(step: RoutineStep, deed: Deed) -> bool:
    for one in deed.steps:
        if isinstance(one.action, actions.Type) and one.action.text == step.value:
            now = one.view.element(one.action.ref)
            return now is None or bool(re.search(r"\d", now.value or ""))
    return True


def _is_sensitive(step: RoutineStep) -> bool:
    label = step.target.label if step.target and step.do == "type" else ""
    return is_sensitive(label, step.value, usual=True) or "{{said:" in step.value


def _is_same_field(one: RoutineStep, other: RoutineStep) -> bool:
    def key(step: RoutineStep) -> object:
        return step.do, step.target and step.target.model_dump(exclude={"near"})

    return key(one) == key(other)


def _as_secret(step: RoutineStep) -> RoutineStep:
    if PLACEHOLDER.fullmatch(step.value) and "secret:" in step.value:
        return step
    label = re.sub(r"[^\w ]", "", step.target.label if step.target else "").strip().casefold()
    whole = {"append": False, "insert": False, "date": None} if step.do == "type" else {}
    return step.with_value(f"{{{{secret:{label[:50] or 'secret'}}}}}", ask="", **whole)


def _as_intended(step: Step, before: View) -> tuple[actions.Action, Element | None]:
    """What the action was for, so that it does not depend on a place, a state or the focus."""
    action, element = step.action, step.target
    if isinstance(action, actions.Press) and not action.ref:
        focused = focused_in(before)
        if focused and (roles.takes_text(focused) or activates(action)):
            return action.model_copy(update={"ref": focused.ref}), focused
    if element is None:
        return action, None
    if isinstance(action, actions.PointAt) and not action.path and element.role in _WHOLE:
        action = actions.Click(ref=element.ref, button=action.button, count=action.count)
    # Some menus give every entry a box's role, and close before they could show a tick.
    is_box = roles.is_tickable(element) and "menu" not in element.role
    if is_box and action == actions.Click(ref=element.ref):
        is_on = element.role == "radio" or not roles.is_on(element)
        action = actions.Check(ref=element.ref, checked=is_on)
    is_blank = not element.value and not element.states & {"multiline", "filled"}
    if isinstance(action, actions.Type) and is_blank:
        action = action.model_copy(update={"append": False, "insert": False})
    return action, element


def _describe(element: Element) -> Target:
    """In the snapshot that it came from, which its ancestors lead back to."""
    root = [*element.ancestors()][-1]
    survey = Survey(View("", "", "", tuple(root.elements), root))
    return survey.describe(next(one for one in survey.controls if one.element is element))


def _read_by_model(deed: Deed, befores: list[View]) -> Iterator[Trace]:
    """What a model typed, and the user did not say, it may have read on the way."""
    for at, step in enumerate(deed.steps if deed.by_model else ()):
        text = step.action.text if isinstance(step.action, actions.Type) and step.ok else ""
        if len(text) > 1 and text.casefold() not in deed.said.casefold():
            seen = (n for n in range(at, -1, -1) if values.source_of(befores[n], text))
            if (found := next(seen, None)) is not None:
                yield Trace(found, found, text, befores[found])


def _dead_ends(deed: Deed, befores: list[View], traces: list[Trace]) -> set[int]:
    """What failed or only looked, and each harmless round that came back to where it began."""
    steps, dead = deed.steps, set()
    for at, step in enumerate(steps):
        is_quiet = step.problem == "no_effect" and not deed.by_model and at == len(steps) - 1
        is_aim = step is steps[-1] and not deed.by_model and not getattr(step.action, "ref", None)
        is_look = isinstance(step.action, _LOOKS) and not is_aim
        is_idle = isinstance(step.action, actions.Wait) and not step.action.text
        has_failed = not (step.ok or is_quiet) or refusal(step, befores[at])
        if has_failed or is_look or is_idle or isinstance(step.action, _NEVER):
            dead.add(at)
    states, start = [_state(one) for one in befores], 0
    while start < len(steps):
        end = start
        for at in range(start, len(steps)):
            if not (at in dead or _is_harmless(steps[at], befores[at])):
                break
            if at > start and any(one.first == at for one in traces):
                break
            went = any(states[n] != states[start] for n in range(start, at + 1))
            if went and states[at + 1] == states[start] and at + 1 < len(steps):
                end = at + 1
        dead.update(range(start, end))
        start = max(end, start + 1)
    return dead


def _is_harmless(step: Step, before: View) -> bool:
    if step.changes.download or isinstance(step.action, actions.Press | actions.Media):
        return getattr(step.action, "keys", "") == "Escape"
    searches = step.target is not None and roles.is_search_box(step.target)
    return searches or classify(step.action, before, Principal.PERSON).risk is Risk.HARMLESS


def _state(view: View) -> object:
    fields = [one for one in view.elements if not roles.is_search_box(one)]
    lasting = {"checked", "pressed", "expanded", "selected"}
    return view.url, len(view.tabs), [(str(it), it.value, it.states & lasting) for it in fields]
