"""What must be left out of a snapshot, and what must not leave the process. The agent decides."""

from collections.abc import Iterable
from typing import Protocol

from cdpagent.core.findings import Finding
from cdpagent.core.view import Element, View


class Censor(Protocol):
    @property
    def for_model(self) -> bool:
        """Whether a model is choosing the actions. It may not probe the page for a secret."""

    def off_limits(self, url: str) -> str | None:
        """Why the document at this address is not to be opened, read or used, if it is not."""

    def hides_frame(self, url: str, page_url: str) -> bool: ...

    def note_fields(self, elements: Iterable[Element]) -> None:
        """Learn the names of secret fields, whose values a form may put into an address."""

    def note_read(self, view: View) -> None:
        """An action has searched or read this view, and may hand on any part of it."""

    def worded(self, finding: Finding) -> str:
        """The finding as a sentence, to stand in a view."""

    def redact(self, text: str) -> str:
        """The text without secrets."""

    async def masked(self, view: View) -> View:
        """The view without secrets. The one given is left as it is."""
