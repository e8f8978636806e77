"""The controls that the user has said to press without a question, each on one site."""

from pydantic import BaseModel, ConfigDict, ValidationError

from cdpagent.core.errors import UsageError
from cdpagent.storage.files import saving, write_atomically
from cdpagent.storage.folders import home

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


class _Version(BaseModel):
    version: int


class _File(_Version):
    allowed: list[Permission]


class Permissions:
    """A JSON file that only its owner can read. Its methods block, and raise CdpAgentError."""

    def __init__(self) -> None:
        self.path = home() / "permissions.json"

    def all(self) -> list[Permission]:
        """Oldest first."""
        try:
            content = self.path.read_bytes()
            if _Version.model_validate_json(content).version != FORMAT_VERSION:
                raise UsageError(f"{self.path} is from another version of cdpagent; upgrade.")
            return _File.model_validate_json(content).allowed
        except FileNotFoundError:
            return []
        except OSError as error:
            raise UsageError(f"{self.path} cannot be read: {error.strerror}.") from None
        except ValidationError:
            raise UsageError(f"{self.path} is damaged; mend or delete it.") from None

    def add(self, permission: Permission) -> None:
        with saving(self.path):
            self._write([*(one for one in self.all() if one != permission), permission])

    def remove(self, permission: Permission) -> None:
        with saving(self.path):
            self._write([one for one in self.all() if one != permission])

    def _write(self, allowed: list[Permission]) -> None:
        content = _File(version=FORMAT_VERSION, allowed=allowed).model_dump_json(indent=2)
        write_atomically(self.path, content.encode() + b"\n")
