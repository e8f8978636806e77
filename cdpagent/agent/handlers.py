"""Which function performs each action, and what the executor must know of it.

A new action on a page is a class in `core/actions.py`, a function in `page/`, a line in `IN_PAGE`
and, unless it is harmless, a case in `safety/classify.py`.
"""

from collections.abc import Awaitable, Callable
from typing import Any

from cdpagent.core import actions
from cdpagent.core.actions import Action
from cdpagent.page import (
    controls,
    dragging,
    dropdowns,
    keyboard,
    navigation,
    pointer,
    points,
    reading,
    viewing,
)
from cdpagent.page.outcome import Outcome
from cdpagent.page.page import Page

_Handler = Callable[[Page, Any], Awaitable[Outcome]]

IN_PAGE: dict[type, _Handler] = {
    actions.Click: pointer.click,
    actions.Hover: pointer.hover,
    actions.Drag: dragging.drag,
    actions.PointAt: points.point_at,
    actions.Type: controls.type_into,
    actions.SelectText: keyboard.select_text,
    actions.TypeKeys: keyboard.type_keys,
    actions.Press: keyboard.press_keys,
    actions.Select: dropdowns.select,
    actions.Check: controls.check,
    actions.SetValue: controls.set_value,
    actions.Upload: controls.upload,
    actions.Scroll: viewing.scroll,
    actions.ScrollTo: viewing.scroll_to,
    actions.Zoom: viewing.zoom,
    actions.Media: viewing.media,
    actions.Find: reading.find,
    actions.Extract: reading.extract,
    actions.Wait: reading.wait,
}
ON_TAB: dict[type, _Handler] = {
    actions.Navigate: navigation.navigate,
    actions.Back: navigation.travel,
    actions.Forward: navigation.travel,
    actions.Reload: navigation.reload,
    actions.AnswerDialog: navigation.answer_dialog,
}
# Their own words say all there is to say.
SELF_DESCRIBED = (
    actions.SelectText,
    actions.Scroll,
    actions.ScrollTo,
    actions.Zoom,
    actions.Find,
    actions.Extract,
    actions.Research,
)
HARMLESS_TWICE = (*SELF_DESCRIBED, actions.Hover, actions.Wait)


def needs_page(action: Action) -> bool:
    """Whether the page's scripts must be running for it."""
    return type(action) in IN_PAGE


def closes_print_preview(action: Action) -> bool:
    is_escape = isinstance(action, actions.Press) and action.keys == "Escape"
    return is_escape or isinstance(action, actions.AnswerDialog) or action == actions.CloseTab()
