"""What `cdpagent do` was asked for."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Request:
    text: str
    audio: Path | None
    replies: tuple[str, ...]
    yes: bool
    dry_run: bool = False
    explain: bool = False
