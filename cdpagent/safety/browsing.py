"""What the gate may see of a task's tab. It can look, and cannot act."""

from typing import Protocol

from cdpagent.core.actions import Action
from cdpagent.core.view import Element, View
from cdpagent.page.page import Page
from cdpagent.safety.bounds import Bounds


class Browsing(Protocol):
    bounds: Bounds
    view: View | None

    @property
    def page(self) -> Page: ...

    async def observe(self, *, whole: bool = False) -> View: ...

    async def peek(self, tab: int) -> View | None:
        """The whole page of another tab, or None if that does not answer at once."""

    def element(self, ref: int | None) -> Element | None:
        """As the latest views have it."""

    def link_followed(self, action: Action) -> str:
        """The address of the link that the action presses, or ""."""
