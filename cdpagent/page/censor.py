"""What must be left out of a snapshot. The agent supplies the rules."""

from typing import Protocol

from cdpagent.core.view import Block


class Censor(Protocol):
    def off_limits(self, url: str) -> str | None:
        """Why the document at this address is not to be opened, read or used, if it is not."""

    def hides_frame(self, url: str, page_url: str) -> bool: ...

    def redact(self, text: str) -> str:
        """The text without secrets."""

    def redact_tree(self, root: Block) -> None:
        """Take the secrets out of these nodes, in place, before anything shortens them."""
