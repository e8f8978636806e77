"""What the browser reported while one action was under way."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from cdpagent.cdp.connection import Json

# Signing in passes through several pages, and may come by one of them twice.
_SAME_PAGE_LIMIT, _PAGES_LIMIT = 5, 20


@dataclass(slots=True)
class Download:
    guid: str
    name: str
    state: Literal["inProgress", "completed", "canceled"] = "inProgress"


@dataclass(slots=True)
class Happenings:
    input_sent: bool = False
    visits: Counter[str] = field(default_factory=Counter)
    """How often the main frame arrived at each address, less its query."""
    moved_within_page: bool = False
    frame_navigated: bool = False
    load_error: str | None = None
    http_status: int = 200
    download_expected: bool = False
    download: Download | None = None
    file_chooser: Json | None = None
    popup_expected: bool = False
    popup: str | None = None
    alerts: list[str] = field(default_factory=list)

    @property
    def navigated(self) -> bool:
        return bool(self.visits)

    @property
    def looping(self) -> bool:
        most = max(self.visits.values(), default=0)
        return most >= _SAME_PAGE_LIMIT or self.visits.total() >= _PAGES_LIMIT

    def note_download(self, event: Json) -> None:
        self.download = Download(event["guid"], event["suggestedFilename"])

    def note_progress(self, event: Json) -> None:
        if self.download and self.download.guid == event["guid"]:
            self.download.state = event["state"]
