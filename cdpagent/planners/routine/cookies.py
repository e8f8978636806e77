"""The way past a cookie notice that stands between a routine and its target."""

from cdpagent.core.view import Element
from cdpagent.language.en import routines, values
from cdpagent.language.phrase import Phrase
from cdpagent.language.template import fits
from cdpagent.planners.direct import roles
from cdpagent.planners.routine.targets import Survey

_MOST_IN_NOTICE = 11


def cookie_answer(survey: Survey) -> tuple[Element | None, bool]:
    """The button that refuses, else closes, else accepts; and whether that is the user's choice."""
    notice = [
        one
        for one in survey.view.elements
        if one.role in roles.PRESSED and not one.states & {"covered", "submit"}
        if "cover" not in one.attributes and _is_in_notice(one)
    ]
    is_only_way = sum(one.role == "button" for one in notice) == 1
    for labels in (values.REFUSING_COOKIES, routines.PUTS_AWAY, routines.TAKES_COOKIES):
        for button in notice:
            if fits(labels, Phrase.of(button.name[:80], said=False)):
                return button, labels == routines.TAKES_COOKIES and not is_only_way
    return None, False


def is_all_dialog(survey: Survey) -> bool:
    """Whether the page may be holding its content back until a notice is answered."""
    return all(
        "covered" in it.element.states or it.place.region("dialog") for it in survey.controls
    )


def _is_in_notice(button: Element) -> bool:
    """The nearest text around it must speak of cookies, and not some other part of the page."""
    for block in button.ancestors():
        elements, text = block.elements, f"{block.name} {block.text}".strip()
        if len(elements) > _MOST_IN_NOTICE or block.kind in ("page", "main"):
            break
        if values.COOKIES.removesuffix("s") in text.casefold():
            return True
    return False
