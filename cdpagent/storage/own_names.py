"""The names that the user has given to controls, each on one site."""

from pydantic import BaseModel, ConfigDict

from cdpagent.storage.files import saving, write_atomically
from cdpagent.storage.folders import home
from cdpagent.storage.json_file import read_versioned

FORMAT_VERSION = 1


class OwnName(BaseModel):
    """The rest describes the control, which was at `place` among `alike` that look the same.

    `page` is a digest of its page's address, which may hold a token.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    site: str
    name: str
    role: str
    label: str
    hint: str = ""
    id: str = ""
    item: str = ""
    place: int = 0
    alike: int = 1
    page: str = ""


class _File(BaseModel):
    version: int
    names: list[OwnName]


class OwnNames:
    """A JSON file that only its owner can read. Its methods block, and raise CdpAgentError."""

    def __init__(self) -> None:
        self.path = home() / "names.json"

    def all(self) -> list[OwnName]:
        file = read_versioned(self.path, _File, FORMAT_VERSION)
        return file.names if file else []

    def store(self, site: str, name: str, control: OwnName | None) -> None:
        """In place of whatever had that name there. None only removes it."""
        with saving(self.path):
            key = site, name.casefold()
            names = [one for one in self.all() if (one.site, one.name.casefold()) != key]
            file = _File(version=FORMAT_VERSION, names=[*names, control] if control else names)
            write_atomically(self.path, file.model_dump_json(indent=2).encode() + b"\n")
