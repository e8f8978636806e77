"""What research needs from a way of reading the web."""

from dataclasses import dataclass

from cdpagent.core.errors import CdpAgentError
from cdpagent.core.results import Source
from cdpagent.research.links import Link

_LONGEST_TEXT = 200_000
_LONGEST_TITLE = 200


class Unread(CdpAgentError):
    """A page could not be read. The message says why, and may follow a colon."""


@dataclass(frozen=True, slots=True)
class Document:
    url: str
    title: str
    text: str
    links: tuple[Link, ...]

    @property
    def source(self) -> Source:
        title = " ".join(self.title.split())[:_LONGEST_TITLE]
        return Source(self.url, title, self.text[:_LONGEST_TEXT])
