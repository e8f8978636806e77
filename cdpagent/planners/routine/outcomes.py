"""What a step is expected to bring about, and whether it has. Pure."""

import re
from collections.abc import Iterable
from urllib.parse import unquote_plus, urlsplit, urlunsplit

from cdpagent.core import actions
from cdpagent.core.results import Step
from cdpagent.core.routine import Outcome, Place, RoutineStep
from cdpagent.core.sites import host_of, site_of
from cdpagent.core.view import HIDDEN, Block, Element, Text, View
from cdpagent.language.en import routines as wording
from cdpagent.language.en import say
from cdpagent.language.en.normalize import words
from cdpagent.planners.direct import parts, roles
from cdpagent.planners.direct.parts import Control
from cdpagent.planners.direct.perform.failures import failure_after
from cdpagent.planners.routine.notices import LONGEST_NOTICE, is_notice, lasting, shows, tells
from cdpagent.storage.sensitive import is_sensitive

_FEW = 2  # more new texts than this are content, which will be different next time
_PRESSES = (actions.Click, actions.Press, actions.Drag, actions.PointAt)


def place_of(view: View) -> Place:
    return Place(url=without_secrets(view.url), title=view.title)


def without_secrets(url: str) -> str:
    def is_safe(pair: str) -> bool:
        name, _, value = unquote_plus(pair).partition("=")
        is_key = re.search(r"(key|auth|sid|sig|signature|session(id)?)$", name.casefold())
        return not (
            HIDDEN in value or (value and (is_key or is_sensitive(name, value, usual=True)))
        )

    parts = urlsplit(url)
    query, fragment = ("&".join(filter(is_safe, one.split("&"))) for one in parts[3:])
    return urlunsplit((parts.scheme, parts.netloc.rpartition("@")[2], parts.path, query, fragment))


def is_same_site(url: str, other: str) -> bool:
    return site_of(url) == site_of(other) or host_of(url) == host_of(other)


def is_at(place: Place, url: str, title: str, values: Iterable[str] = ()) -> bool:
    """Figures in a path or title, and the run's own `values`, name the record and not the page."""
    if place.url and not is_same_site(place.url, url):
        return False
    own = {word for value in values for word in words(value)}
    is_titled = bool(place.title) and lasting(place.title, own) == lasting(title, own)
    return is_titled or (bool(place.url) and _shape(place.url, own) == _shape(url, own))


def _shape(url: str, own: set[str]) -> list[str]:
    parts = urlsplit(url)
    route = parts.fragment * parts.fragment.startswith(("/", "!"))
    return lasting(unquote_plus(f"{parts.path} {parts.query} {route}"), own)


def is_press(action: actions.Action) -> bool:
    return isinstance(action, _PRESSES) or getattr(action, "submit", False)


def outcome_of(step: Step, before: View, typed: Iterable[str]) -> Outcome:
    """`typed` holds the values that were entered so far, which a notice may repeat."""
    action, changes = step.action, step.changes
    if not is_press(action):
        return Outcome()
    own = {word for value in typed for word in words(value)}
    new = [one for one in changes.appeared if isinstance(one, Text)]
    shown = [one for one in step.view.root.walk() if isinstance(one, Text)]
    notices = [one.text for one in (shown if changes.arrived else new) if is_notice(one)]
    is_plain = len(changes.appeared) <= _FEW
    notices += [*changes.alerts, *(one.text for one in new if is_plain)]
    is_button = step.target is not None and step.target.role == "button"
    notices = [one for one in notices if not re.search(wording.UNDER_WAY, one)]
    told = (one for one in notices if len(one) < LONGEST_NOTICE and lasting(one, own))
    states: list[str] = [
        one for one in ("expanded", "collapsed", "pressed", "selected") if one in changes.gained
    ]
    states += ["unpressed"] * ("pressed" in changes.lost)
    arrival = place_of(step.view)
    if step.view.title == before.title and step.view.url != before.url:
        arrival = Place(url=arrival.url)  # an application may have one title for all its pages
    return Outcome.model_validate(
        {
            "page": arrival if changes.arrived else None,
            "shows": "" if states or (changes.arrived and not is_button) else next(told, ""),
            "heading": _new_heading(step, before, own),
            "state": next(iter(states), "") if not changes.arrived else "",
            "closes": is_button and not step.view.unreadable and not _remains(step),
            "downloads": bool(changes.download),
            "quiet": step.problem == "no_effect",
        }
    )


def _headings(view: View) -> list[str]:
    blocks = (one for one in view.root.walk() if isinstance(one, Block))
    return [one.text for one in blocks if one.kind == "heading"]


def _new_heading(step: Step, before: View, own: set[str]) -> str:
    posts = step.target is not None and step.target.attributes.get("effect") == "post"
    new = (one for one in _headings(step.view) if one not in _headings(before))
    first = next(new, "") if posts and step.changes.arrived else ""
    return first if len(first) < LONGEST_NOTICE and lasting(first, own) else ""


def _remains(step: Step, view: View | None = None) -> bool:
    """Whether the pressed control, or on a new page its like, is still there."""
    target, view = step.target, view or step.view
    if target is None or view.element(target.ref):
        return True
    is_new_page = bool(step.changes.arrived)
    return is_new_page and any(str(one) == str(target) for one in view.elements)


def refusal(step: Step, before: View) -> str:
    """The page's words, if it answered a press by saying that it had not done it."""
    if step.target is None or not isinstance(step.action, actions.Click):
        return ""
    if complaint := failure_after(Control(step.target, step.target.name, parts.Place()), step):
        return say.sentence(wording.PAGE_SAYS.format(text=complaint))
    marked = {str(one) for one in before.elements if "invalid" in one.states}
    # A form that was sent is often emptied, and its required fields are then marked.
    faults = (one for one in step.view.elements if "invalid" in one.states and one.value)
    field = next((one for one in faults if str(one) not in marked), None)
    is_sent = "submit" in step.target.states
    return wording.REFUSED.format(name=field.name) if field and is_sent else ""


def content(view: View) -> set[str]:
    leaves = (one for one in view.root.walk() if not isinstance(one, Block))
    return {view.url, *(one.text if isinstance(one, Text) else str(one) for one in leaves)}


def has_state(element: Element, state: str) -> bool:
    return "pressed" not in element.states if state == "unpressed" else state in element.states


def is_already_so(step: RoutineStep, control: Control) -> bool:
    element, state = control.element, step.then.state
    if step.do == "check":
        is_so = roles.is_on(element) == step.arguments.get("checked", True)
        return is_so and "mixed" not in element.states
    is_toggle = step.do == "click" and step.arguments.get("count", 1) == 1
    return is_toggle and bool(state) and has_state(element, state)


def shortfall(then: Outcome, step: Step, before: View, now: View, values: list[str]) -> str:
    """What is not as it was when the step was recorded, as a sentence, or "". `now` is whole."""
    if then.page and not is_at(then.page, now.url, now.title, values):
        return wording.OTHER_PAGE.format(
            now=now.title or now.url, then=then.page.title or then.page.url
        )
    if then.shows and not shows(then.shows, step, before, now, values):
        return wording.NOT_SHOWN.format(text=then.shows)
    if then.heading and not (then.shows or _is_headed(then, now, values)):
        return wording.NOT_SHOWN.format(text=then.heading)
    target = now.element(step.target.ref) if step.target else None
    is_short = (
        (then.state and target and not has_state(target, then.state))
        or (then.downloads and not step.changes.download)
        or (
            then.closes
            and not then.shows
            and _remains(step, now)
            and not _is_elsewhere(before, now)
        )
        or (then.page and not step.changes.arrived and before.url == now.url)
    )
    return wording.NOT_FOLLOWED if is_short else ""


def _is_headed(then: Outcome, now: View, values: list[str]) -> bool:
    own = {word for value in values for word in words(value)}
    is_titled = then.page is not None and is_at(Place(title=then.page.title), "", now.title, values)
    return is_titled or any(tells(then.heading, one, own) for one in _headings(now))


def _is_elsewhere(before: View, now: View) -> bool:
    return before.url != now.url and before.title != now.title
