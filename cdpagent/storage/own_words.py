"""The names and terms that the user has taught."""

from collections.abc import Iterable

from pydantic import BaseModel, ConfigDict

from cdpagent.core.errors import CdpAgentError, UsageError
from cdpagent.storage.files import saving, write_atomically
from cdpagent.storage.folders import home
from cdpagent.storage.json_file import read_versioned

FORMAT_VERSION = 1
MOST_WORDS = 500
LONGEST_WORD = 60


class OwnWord(BaseModel):
    """`heard_as` holds what recognisers have written for it."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    text: str
    heard_as: tuple[str, ...] = ()


class _File(BaseModel):
    version: int
    words: list[OwnWord]


class OwnWords:
    """A JSON file that only its owner can read. Its methods block, and raise CdpAgentError."""

    def __init__(self) -> None:
        self.path = home() / "words.json"

    def all(self) -> list[OwnWord]:
        """Oldest first."""
        file = read_versioned(self.path, _File, FORMAT_VERSION)
        return file.words if file else []

    def usable(self) -> list[OwnWord]:
        """None from a damaged file, which must not stop every command. Changing it reports it."""
        try:
            return self.all()
        except CdpAgentError:
            return []

    def add(self, text: str, heard_as: Iterable[str] = ()) -> None:
        """A taught word is no longer taken for another, and a mishearing has one meaning."""
        text = " ".join(text.split())
        if len(text) > LONGEST_WORD or not (text.isprintable() and any(map(str.isalpha, text))):
            raise UsageError(f"A word has letters, and at most {LONGEST_WORD} characters.")
        with saving(self.path):
            words = self.all()
            heard = [*(it for one in words if _same(one, text) for it in one.heard_as), *heard_as]
            taken = {one.casefold() for one in (text, *heard)}
            others = [_without(one, taken) for one in words if not _same(one, text)]
            if len(others) >= MOST_WORDS:
                raise UsageError(f"You have {MOST_WORDS} words; remove some in the settings.")
            new = OwnWord(text=text, heard_as=tuple(dict.fromkeys(heard)))
            self._write([*others, _without(new, {one.text.casefold() for one in (*others, new)})])

    def remove(self, text: str) -> bool:
        """False if there is no such word."""
        with saving(self.path):
            words = self.all()
            kept = [one for one in words if not _same(one, text)]
            self._write(kept)
        return kept != words

    def _write(self, words: list[OwnWord]) -> None:
        content = _File(version=FORMAT_VERSION, words=words).model_dump_json(indent=2)
        write_atomically(self.path, content.encode() + b"\n")


def _same(word: OwnWord, text: str) -> bool:
    return word.text.casefold() == text.casefold()


def _without(word: OwnWord, taken: set[str]) -> OwnWord:
    heard_as = tuple(one for one in word.heard_as if one.casefold() not in taken)
    return OwnWord(text=word.text, heard_as=heard_as)
