"""How each routine last ended, and which rows of a file it has done. Everything here blocks."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel

from cdpagent.core.errors import CdpAgentError
from cdpagent.core.results import Status
from cdpagent.storage.files import saving, write_atomically
from cdpagent.storage.folders import home
from cdpagent.storage.json_file import read_versioned

FORMAT_VERSION = 1


class LastRun(BaseModel):
    """It is `in_doubt` if it ended early after a step that may have sent something."""

    at: datetime
    status: Status
    say: str
    in_doubt: bool = False


class Progress(BaseModel):
    """Rows are kept as digests of their values, so they are known again in an edited file."""

    done: list[str] = []
    in_doubt: list[str] = []
    rows: list[str] = []
    """The whole file, as it was last run."""

    @property
    def is_finished(self) -> bool:
        return Counter(self.rows) <= Counter(self.done)


class _File(BaseModel):
    version: int = FORMAT_VERSION
    last: dict[str, LastRun] = {}
    rows: dict[str, dict[str, Progress]] = {}


class Runs:
    """By the key of a routine's name. Apart from its file, which is there to be shared."""

    def __init__(self) -> None:
        self.path = home() / "routine-runs.json"

    def last(self) -> dict[str, LastRun]:
        with suppress(CdpAgentError):  # a damaged file must not hide the routines
            return self._read().last
        return {}

    def note(self, key: str, run: LastRun) -> None:
        with suppress(CdpAgentError), self._changing() as file:  # nor fail one that was done
            file.last[key] = run

    def move(self, key: str, new: str | None) -> None:
        """With no `new` key the last result is forgotten. The rows that were done are not."""
        with suppress(CdpAgentError), self._changing() as file:
            if (last := file.last.pop(key, None)) and new:
                file.last[new] = last
            if new and key in file.rows:
                file.rows[new] = file.rows.pop(key)

    def progress(self, key: str) -> dict[Path, Progress]:
        return {Path(source): one for source, one in self._read().rows.get(key, {}).items()}

    def keep(self, key: str, source: Path, progress: Progress) -> None:
        with self._changing() as file:
            file.rows.setdefault(key, {})[str(source)] = progress

    def _read(self) -> _File:
        return read_versioned(self.path, _File, FORMAT_VERSION) or _File()

    @contextmanager
    def _changing(self) -> Iterator[_File]:
        with saving(self.path):
            yield (file := self._read())
            write_atomically(self.path, file.model_dump_json().encode() + b"\n")
