"""A routine: steps whose targets are kept by what they mean, to be found again at each replay."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, TypeAdapter, model_validator

from cdpagent.core.actions import Action

MOST_STEPS = 200
_ACTION: TypeAdapter[Action] = TypeAdapter(Action)
_VALUES = {"type": "text", "enter": "value", "set_value": "value", "select": "options"}
_AIMED = {*_VALUES, "click", "hover", "check", "drag", "upload", "select_text"}
_UNAIMED = "press point_at scroll scroll_to navigate back forward reload open_tab switch_tab"
_KINDS = sorted({*_AIMED, *_UNAIMED.split(), "close_tab", "zoom", "media", "wait", "copy"})
_Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=60)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)


class Target(_Part):
    """A control. `twins` says that others had its label, so that all else must fit exactly.

    Its row's first text stood `under` a column, or "heading".
    `near` holds its neighbours' labels. `after`,
    `link`, `field`, `by_role` and `nth` (its place, and of how many) are there only if nothing
    else told it from its twins.
    """

    role: str = ""
    label: str = ""
    row: tuple[str, ...] = ()
    under: str = ""
    column: str = ""
    group: str = ""
    area: str = ""
    frame: str = ""
    near: tuple[str, ...] = ()
    twins: bool = False
    after: str = ""
    link: str = ""
    field: str = ""
    by_role: bool = False
    nth: tuple[int, int] | None = None


class Source(_Part):
    """Where a page states a value: `after` a label and `until` other words, or in a cell."""

    after: str = ""
    until: str = ""
    row: str = ""
    column: str = ""


class Place(_Part):
    """A page. It is known again by either its path or its title."""

    url: str = ""
    title: str = ""


class Outcome(_Part):
    """What followed a step. If it was `quiet` nothing did; if it `closes`, its control went.

    A form's answer has the same address whatever it says, so its `heading` is kept too.
    """

    page: Place | None = None
    shows: str = ""
    heading: str = ""
    state: Literal["", "expanded", "collapsed", "pressed", "unpressed", "selected"] = ""
    closes: bool = False
    downloads: bool = False
    quiet: bool = False


class RoutineStep(_Part):
    """`do` is an action's kind, and the fields that are not named here are its arguments.

    Two more kinds exist. "copy" reads a value off the page, under a `name` that a later step can
    `paste`. "enter" puts a value into a calendar or a counter that takes no typing. A value is
    replaced by the parameter that the step will `ask` for, or by the date of a `day`.
    """

    model_config = ConfigDict(extra="allow")

    do: str
    target: Target | None = None
    onto: Target | None = None
    tab: Place | None = None
    source: Source | None = None
    name: _Name = ""
    ask: _Name = ""
    day: str = ""
    paste: _Name = ""
    then: Outcome = Outcome()

    @model_validator(mode="before")
    @classmethod
    def _as_text(cls, given: Any) -> Any:
        """Whoever edits the file writes `text = 40` and `options = "Paid"`."""
        if isinstance(given, dict) and (key := _VALUES.get(str(given.get("do")))) in given:
            value = given[key]
            if not isinstance(value, list | tuple | dict | bool):
                return {**given, key: [str(value)] if key == "options" else str(value)}
        return given

    @model_validator(mode="after")
    def _check(self) -> Self:
        needs = {"drag": "onto", "switch_tab": "tab", "copy": "name"}.get(self.do)
        if self.do not in _KINDS:
            raise ValueError(f"do is {self.do!r}, and must be one of {', '.join(_KINDS)}")
        if self.target is None and (self.do in _AIMED or (self.do == "copy" and not self.source)):
            needs = "target"
        if needs and not getattr(self, needs):
            raise ValueError(f"a {self.do} step needs {needs}")
        if (self.ask or self.day or self.paste) and self.do not in _VALUES:
            raise ValueError(f"a {self.do} step has no value to replace")
        if self.arguments.keys() & {"ref", "to", "kind"}:
            raise ValueError("name a control with target, and the action with do")
        if self.do != "copy":
            (self if self.value or self.do not in _VALUES else self._with_any_value()).action()
        return self

    def _with_any_value(self) -> Self:
        return self.with_value("") if self.ask or self.day or self.paste else self

    @property
    def arguments(self) -> dict[str, Any]:
        return self.model_extra or {}

    @property
    def has_value(self) -> bool:
        return self.do in _VALUES

    @property
    def value(self) -> str:
        value = self.arguments.get(_VALUES.get(self.do, ""), "")
        return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)

    def with_value(self, value: str, **others: object) -> Self:
        key = _VALUES[self.do]
        return self.model_copy(update={key: [value] if key == "options" else value, **others})

    def action(self, ref: int = 0, other: int = 0) -> Action:
        """`other` is the reference of `onto`, or the number of `tab`."""
        named = {"ref": ref} if self.target else {}
        named |= {"to": other} if self.onto else {"tab": other} if self.tab else {}
        kind = "set_value" if self.do == "enter" else self.do
        return _ACTION.validate_python({**self.arguments, **named, "kind": kind})


class Routine(_Part):
    """`wait` is how many seconds a step waits for its target, and for its outcome."""

    start: Place = Place()
    wait: float = Field(default=10, gt=0, le=600)
    step: tuple[RoutineStep, ...] = Field(min_length=1, max_length=MOST_STEPS)

    @model_validator(mode="before")
    @classmethod
    def _with_bare_address(cls, given: Any) -> Any:
        is_bare = isinstance(given, dict) and isinstance(given.get("start"), str)
        return {**given, "start": {"url": given["start"]}} if is_bare else given

    @property
    def parameters(self) -> list[str]:
        return list(dict.fromkeys(one.ask for one in self.step if one.ask))


@dataclass(frozen=True, slots=True)
class RoutineCall:
    """A program's request for a replay. Its values are taken as they stand."""

    name: str
    values: Mapping[str, str] = field(default_factory=dict)

    @property
    def goal(self) -> str:
        return f"run the routine {self.name}"
