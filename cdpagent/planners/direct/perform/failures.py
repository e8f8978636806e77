"""Whether a page answered a press by saying that it had not done it."""

from cdpagent.core.results import Step
from cdpagent.core.view import Text
from cdpagent.language.en import say
from cdpagent.language.en.outcomes import FAILURE, denies
from cdpagent.planners.direct.parts import Control

_LONGEST_NOTICE = 200
_MOST_NEW_TEXTS = 6  # more are new content, which may well tell of someone else's error


def failure_after(control: Control, step: Step) -> str:
    """The page's own words for it, or "". Only a button that acts can fail in this way."""
    element, changes = control.element, step.changes
    submits = "submit" in element.states
    is_search = element.attributes.get("effect") == "get"
    if is_search or not (submits or control.is_verb) or element.role in ("link", "tab"):
        return ""
    new = [one.text for one in changes.appeared if isinstance(one, Text)]
    said = [*changes.alerts, changes.passing or "", *(new if len(new) <= _MOST_NEW_TEXTS else ())]
    # What the user has just posted comes back as new text too.
    typed = {one.value for block in list(element.ancestors())[-1:] for one in block.elements}
    found = " ".join(say.sentence(one.text) for one in changes.notices if one.is_error)
    said += [one.text for one in changes.notices]
    verb = "".join(control.words[:1]) * control.is_verb
    failures = (one for one in said if FAILURE.search(one) or denies(one, verb))
    found = found or next((one for one in failures if one not in typed), "")
    if not found and submits and changes.arrived:
        # A server sends a refused form back, with its fields marked or "Error" in its title.
        is_refused = any("invalid" in one.states and one.value for one in step.view.elements)
        if is_refused or FAILURE.match(changes.arrived):
            texts = (one.text for one in step.view.root.walk() if isinstance(one, Text))
            found = next(filter(FAILURE.search, texts), changes.arrived)
    return say.brief(found, _LONGEST_NOTICE)
