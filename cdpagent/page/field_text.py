"""A field's text, selection and frame, also where no view lists it."""

from contextlib import suppress
from dataclasses import dataclass

from cdpagent.core.errors import BrowserError
from cdpagent.page.outcome import ActionFailed
from cdpagent.page.page import Page
from cdpagent.page.world import Refusal


@dataclass(frozen=True, slots=True)
class FieldText:
    """A secret field's is empty. A `partial` one holds more than could be read."""

    origin: str
    name: str = ""
    text: str = ""
    selected: str = ""
    partial: bool = False
    takes_keys: bool = True
    """False for a secret field, and for a control that a key would work."""


async def field_text(page: Page, ref: int | None) -> FieldText | None:
    """Of the element or, with no reference, of what has the focus. None if that is not there."""
    with suppress(ActionFailed, BrowserError, Refusal):
        if ref is not None:
            return FieldText(**await page.target(ref).call("fieldText"))
        world = await page.main_world()
        while (found := await world.call("fieldText", None)) is None:
            world = await page.child_world(world, await world.call("focusedFrame"))
        return FieldText(**found)
    return None
