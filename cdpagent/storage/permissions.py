"""The controls that the user has said to press without a question, each on one site."""

from pydantic import BaseModel, ConfigDict

from cdpagent.storage.files import saving, write_atomically
from cdpagent.storage.folders import home
from cdpagent.storage.json_file import read_versioned

FORMAT_VERSION = 1


class Permission(BaseModel):
    """Two are equal if they allow the same thing."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    site: str
    control: str
    page: str = ""
    """For a label that could mean anything, such as "OK", the one path on which it holds."""
    model: bool = False
    """Whether it is for a press that a model chose. One for the user's own is not."""


class _File(BaseModel):
    version: int
    allowed: list[Permission]


class Permissions:
    """A JSON file that only its owner can read. Its methods block, and raise CdpAgentError."""

    def __init__(self) -> None:
        self.path = home() / "permissions.json"

    def all(self) -> list[Permission]:
        """Oldest first."""
        file = read_versioned(self.path, _File, FORMAT_VERSION)
        return file.allowed if file else []

    def add(self, permission: Permission) -> None:
        with saving(self.path):
            self._write([*(one for one in self.all() if one != permission), permission])

    def remove(self, permission: Permission) -> None:
        with saving(self.path):
            self._write([one for one in self.all() if one != permission])

    def _write(self, allowed: list[Permission]) -> None:
        content = _File(version=FORMAT_VERSION, allowed=allowed).model_dump_json(indent=2)
        write_atomically(self.path, content.encode() + b"\n")
