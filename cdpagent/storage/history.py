"""The history on disk. Everything here blocks.

Each task is a file of its own. So writers need no lock, and neither a damaged file nor a full disk
touches any other task.
"""

import secrets
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, AwareDatetime, BaseModel, ValidationError

from cdpagent.core.errors import CdpAgentError
from cdpagent.core.results import Tokens
from cdpagent.core.text import printable
from cdpagent.storage.files import write_atomically
from cdpagent.storage.folders import home

MOST_TASKS = 1000
MOST_BYTES = 5_000_000

_Text = Annotated[str, AfterValidator(printable)]


class StepEntry(BaseModel):
    action: str
    say: _Text
    ok: bool
    problem: str | None
    site: str
    seconds: float | None


class Entry(BaseModel):
    """A task is "unfinished" from its start until it ends, and so for ever after a crash."""

    version: Literal[1] = 1
    started: AwareDatetime
    status: Literal["done", "failed", "needs_reply", "cancelled", "unfinished"]
    heard: _Text = ""
    site: str = ""
    reason: _Text = ""
    seconds: float | None = None
    steps: list[StepEntry] = []
    tokens: Tokens = Tokens()


class Store:
    def __init__(self) -> None:
        self.folder = home() / "history"

    def new_name(self, started: datetime) -> str:
        return f"{started.astimezone(UTC):%Y%m%dT%H%M%S-%f}-{secrets.token_hex(4)}.json"

    def write(self, name: str, entry: Entry) -> None:
        """Raises OSError. The oldest tasks make way, but only once the new one is stored."""
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder.mkdir(mode=0o700, exist_ok=True)
        write_atomically(self.folder / name, entry.model_dump_json().encode() + b"\n")
        if entry.status != "unfinished":
            self._trim(keep=name)

    def remove(self, name: str) -> None:
        (self.folder / name).unlink(missing_ok=True)

    def read(self, limit: int) -> tuple[list[Entry], int]:
        """The latest tasks, newest first, and how many files among them could not be read."""
        entries: list[Entry] = []
        unreadable = 0
        for file in self._files():
            if len(entries) == limit:
                break
            try:
                entries.append(Entry.model_validate_json(file.read_bytes()))
            except FileNotFoundError:
                continue  # another process has just trimmed it
            except (OSError, ValidationError):
                unreadable += 1
        return entries, unreadable

    def erase(self) -> int:
        """Returns how many tasks there were. Drafts that a crash left behind go too."""
        files = self._files()
        try:
            for file in (*files, *self.folder.glob(".*.new")):
                file.unlink(missing_ok=True)
        except OSError as error:
            raise CdpAgentError(f"{self.folder} cannot be emptied: {error.strerror}.") from None
        return len(files)

    def _files(self) -> list[Path]:
        try:
            return sorted(filter(_is_task, self.folder.iterdir()), reverse=True)
        except FileNotFoundError:
            return []
        except OSError as error:
            raise CdpAgentError(f"{self.folder} cannot be read: {error.strerror}.") from None

    def _trim(self, *, keep: str) -> None:
        size = 0
        # The new task counts first even if the clock has been set back.
        for count, file in enumerate(sorted(self._files(), key=lambda it: it.name != keep), 1):
            with suppress(FileNotFoundError):
                size += file.stat().st_size
                if count > MOST_TASKS or (size > MOST_BYTES and count > 1):
                    file.unlink()


def _is_task(file: Path) -> bool:
    return file.match("[0-9]*T*-*-*.json")
