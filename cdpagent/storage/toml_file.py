"""A TOML file that both the user and cdpagent edit: the settings, the profile and routines.

Everything here blocks.
"""

import difflib
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import webencodings

from cdpagent.core.errors import CdpAgentError, UsageError
from cdpagent.storage.files import saving, write_atomically

if TYPE_CHECKING:
    from tomlkit import TOMLDocument
    from tomlkit.items import Array

Values = dict[str, Any]

BACKSLASH_FIX = "between double quotes a backslash starts an escape, so use single quotes"

# What TOML makes of "D:\temp" and of a Windows account, "CORP\nancy". Lines of text are left alone.
_MANGLED = re.compile(r"[A-Za-z]:[\x00-\x1f]|[\w.-]+[\x00-\x1f][a-z]\S*$")
_FIXES = {
    "\x00": "save it as UTF-8",
    r"^\s*```": "remove the lines of backticks around it",
    r"[=\[,]\s*[“”„‘’]|^\s*[“„‘]|[”’]\s*(#.*)?$": "replace the curly quotes with straight ones",
    r'"[^"]*\\': BACKSLASH_FIX,
    "\xa0": "replace the no-break spaces with plain ones",  # pasted from a page, and invisible
    "": "write each entry once, as name = 'value'",
}
_LINE_END = re.compile(r"\r\n|\r|\n")
_ATTEMPTS = 3


class TomlFile:
    """Flat `name = value` lines under a format version. A wrong file raises UsageError."""

    def __init__(self, path: Path, version: int, *, flat: bool = True) -> None:
        self.path = path
        self._flat = flat
        self._version = version

    def read(self) -> Values:
        """The values, without the version. A missing file has none."""
        return self._parse(self._decode(self._content()))

    def text(self) -> str:
        """With plain line ends."""
        return _LINE_END.sub("\n", self._decode(self._content()))

    def change(self, decide: Callable[[Values], Mapping[str, object]]) -> None:
        """`decide` is given what the file holds now, and names what to set; None removes.

        The rest of the file stays as it is, and all of it does if `decide` raises.
        """
        with saving(self.path):
            for _ in range(_ATTEMPTS):
                if self._try_change(decide):
                    return
        raise CdpAgentError(f"{self.path} keeps changing; close its editor and try again.")

    def _try_change(self, decide: Callable[[Values], Mapping[str, object]]) -> bool:
        before = self._content()
        text = self._decode(before)
        values = self._parse(text)
        changes = {name: new for name, new in decide(values).items() if values.get(name) != new}
        if not changes:
            return True
        edited = _edit(_LINE_END.sub("\n", text), changes, self._version)
        self._parse(edited)  # so that nothing is written that could not be read again
        line_end = next(iter(Counter(_LINE_END.findall(text)).most_common(1)), ("\n",))[0]
        after = edited.replace("\n", line_end).encode()
        # An editor takes no lock, so look once more at the last moment.
        return write_atomically(self.path, after, only_if=lambda: self._content() == before)

    def _content(self) -> bytes:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return b""
        except OSError as error:
            raise UsageError(f"{self.path} cannot be read: {error.strerror}.") from None

    def _decode(self, content: bytes) -> str:
        try:
            return str(webencodings.decode(content, "utf-8", errors="strict")[0])
        except UnicodeError:
            raise UsageError(f"{self.path} is not UTF-8 text; save it as UTF-8.") from None

    def _parse(self, text: str) -> Values:
        try:
            values = tomllib.loads(_LINE_END.sub("\n", text))
        except tomllib.TOMLDecodeError as error:
            fix = _likely_fix(text, error)
            raise UsageError(f"{self.path} is not valid TOML: {error}; {fix}.") from None
        version = values.pop("version", self._version)
        if str(version) != str(self._version):
            raise UsageError(
                f"In {self.path}, version is {version!r}, and this cdpagent reads only "
                f"{self._version}; upgrade cdpagent."
            )
        for name, value in values.items():
            if isinstance(value, dict) and self._flat:
                raise UsageError(f"In {self.path}, [{name}] is not a section; remove the heading.")
            if isinstance(value, str) and _MANGLED.match(value):
                raise UsageError(f"In {self.path}, {name} cannot be {value!r}: {BACKSLASH_FIX}.")
        return values


def _likely_fix(text: str, error: tomllib.TOMLDecodeError) -> str:
    number = re.search(r"at line (\d+)", str(error))
    line = _LINE_END.split(text)[int(number[1]) - 1] if number else text
    return next(fix for sign, fix in _FIXES.items() if re.search(sign, line))


def _edit(text: str, changes: Mapping[str, object], version: int) -> str:
    import tomlkit
    from tomlkit.items import Array

    if "version" not in tomllib.loads(text):
        text = f"version = {version}\n{text}"
    document = tomlkit.parse(text if text.endswith("\n") else f"{text}\n")
    for name, new in changes.items():
        if new is None:
            _remove(document, name)
        elif isinstance(new, list) and isinstance(old := document.get(name), Array):
            _edit_list(old, new)
        else:
            document[name] = new
    return tomlkit.dumps(document)


def _remove(document: "TOMLDocument", name: str) -> None:
    """A comment at the end of the line stays, on a line of its own."""
    from tomlkit.items import Comment, Trivia

    place = next(n for n, (key, _) in enumerate(document.body) if key and key.key == name)
    remark = document.body[place][1].trivia.comment
    del document[name]
    if remark:
        document.body[place] = (None, Comment(Trivia(comment=remark)))


def _edit_list(old: "Array", new: list[object]) -> None:
    """Item by item, so that the comments between them stay."""
    edits = difflib.SequenceMatcher(None, old.unwrap(), new, autojunk=False).get_opcodes()
    for kind, start, end, new_start, new_end in reversed(edits):
        if kind == "equal":
            continue
        items = new[new_start:new_end]
        for place in reversed(range(start + len(items), end)):
            del old[place]
        for place, item in enumerate(items, start):
            if place < end:
                old[place] = item
            else:
                old.insert(place, item)
