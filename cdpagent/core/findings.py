"""What the page layer found when it acted, as values that `language` puts into words."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "redirect_loop",  # subject: the site
    "view_unchanged",
    "download_failed",  # subject: the file
    "preview_closed",
    "preview_stuck",
]


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Kind
    subject: str = ""
    value: str = ""
