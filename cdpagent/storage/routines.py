"""Routines as TOML files, each named for its routine. Everything here blocks."""

import re
import time
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from cdpagent.core.errors import CdpAgentError, UsageError
from cdpagent.core.routine import Routine, RoutineStep
from cdpagent.storage.files import saving, write_atomically
from cdpagent.storage.folders import home
from cdpagent.storage.routine_runs import Runs
from cdpagent.storage.toml_file import TomlFile

FORMAT_VERSION = 1
LONGEST_NAME = 60
_LARGEST_FILE = 2**20
_DRAFT_LASTS_S = 3600
_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[^\W_][\w '’&+,()-]*", re.IGNORECASE)


def key_of(name: str) -> str:
    """The same for "Expense report" and "expense-report"."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name).casefold()))


class Routines:
    """Its methods raise CdpAgentError. A damaged file affects only its own routine."""

    def __init__(self) -> None:
        self.folder = home() / "routines"
        self._draft = self.folder / ".recording"

    def names(self) -> list[str]:
        files = self.folder.glob("[!.]*.[tT][oO][mM][lL]")
        return sorted((one.stem for one in files), key=key_of)

    def find(self, name: str) -> str | None:
        """The name as its file spells it."""
        found = [one for one in self.names() if key_of(one) == key_of(name)]
        return name if name in found else next(iter(found), None)

    def path(self, name: str) -> Path:
        if (found := self.find(name)) is None:
            known = ", ".join(self.names()[:12]) or "none"
            raise UsageError(f"There is no routine called “{name[:80]}”. You have: {known}.")
        return next(one for one in self.folder.glob("*.[tT][oO][mM][lL]") if one.stem == found)

    def read(self, name: str) -> Routine:
        return _read(self.path(name))

    def save(self, name: str, routine: Routine) -> str:
        """One of the same name goes among the deleted. Returns the name as it is kept."""
        name = valid_name(name)
        with saving(self.folder / "all"):
            if self.find(name):
                self._put_away(name)
            write_atomically(self.folder / f"{name}.toml", _written(routine))
        Runs().move(key_of(name), None)
        return name

    def change(self, name: str, was: Routine, steps: Mapping[int, RoutineStep]) -> None:
        """Replaces what differs in these steps. The user's comments stay."""
        import tomlkit

        with saving(self.folder / "all"):
            if _read(path := self.path(name)) != was:
                raise CdpAgentError(f"{path} was edited meanwhile, so I left it as it is.")
            document: Any = tomlkit.parse(TomlFile(path, FORMAT_VERSION).text())
            for at, step in steps.items():
                old, new = _plain(was.step[at]), _plain(step)
                for key in old.keys() - new.keys():
                    del document["step"][at][key]
                for key in (key for key in new if new[key] != old.get(key)):
                    document["step"][at][key] = _inline(new[key])
            write_atomically(path, tomlkit.dumps(document).encode())

    def rename(self, name: str, new: str) -> str:
        new = valid_name(new)
        with saving(self.folder / "all"):
            path = self.path(name)
            if self.find(new) not in (None, path.stem):
                raise UsageError(f"There is already a routine called “{new}”.")
            path.rename(self.folder / f"{new}.toml")
        Runs().move(key_of(name), key_of(new))
        return new

    def delete(self, name: str) -> None:
        """`restore` brings it back."""
        with saving(self.folder / "all"):
            self._put_away(name)

    def restore(self, name: str) -> None:
        """The one of this name that was last deleted or replaced."""
        with saving(self.folder / "all"):
            gone = (self.folder / "deleted").glob("*/*")
            found = sorted(one for one in gone if key_of(one.stem) == key_of(name))
            if not found:
                raise UsageError(f"No routine called “{name[:80]}” has been deleted.")
            if self.find(name):
                raise UsageError(f"There is another routine called “{name}”; rename that first.")
            found[-1].rename(self.folder / found[-1].name)

    def _put_away(self, name: str) -> None:
        path, place = self.path(name), self.folder / "deleted" / str(time.time_ns())
        place.mkdir(parents=True)
        path.rename(place / path.name)

    def draft(self) -> Routine | None:
        """The recording under way, which outlives a process. It may have no step yet."""
        try:
            if time.time() - self._draft.stat().st_mtime > _DRAFT_LASTS_S:
                return None
            return _read(self._draft) if self._draft.stat().st_size else _EMPTY
        except (OSError, UsageError):
            return None

    def keep_draft(self, draft: Routine | None) -> None:
        with saving(self._draft):
            if draft is None:
                self._draft.unlink(missing_ok=True)
            else:
                write_atomically(self._draft, _written(draft) if draft.step else b"")


_EMPTY = Routine.model_construct(step=())


def valid_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if len(name) > LONGEST_NAME or not _NAME.fullmatch(name):
        raise UsageError(
            f"A routine's name is letters, figures and spaces, at most {LONGEST_NAME} in all."
        )
    return name


def _read(path: Path) -> Routine:
    if path.is_file() and path.stat().st_size > _LARGEST_FILE:
        raise UsageError(f"{path} is over the limit of 1 MB for a routine.")
    file = TomlFile(path, FORMAT_VERSION, flat=False)
    try:
        routine = Routine.model_validate(file.read())
    except ValidationError as error:
        fault = error.errors()[0]
        keys = [one for one in fault["loc"] if isinstance(one, str)]
        at = next((one for one in fault["loc"] if isinstance(one, int)), None)
        key = keys[-1] if keys and (at is None or keys[1:]) else ""
        why = {
            "extra_forbidden": f"{key} is no field of a routine",
            "missing": f"{key} is missing",
            "value_error": fault["msg"].removeprefix("Value error, "),
        }.get(fault["type"], f"{key}: {fault['msg']}".lstrip(": "))
        raise UsageError(f"In {path}, line {_line(file.text(), at, key)}: {why}.") from None
    for at, step in enumerate(routine.step):
        if step.paste and step.paste not in (one.name for one in routine.step[:at]):
            line = _line(file.text(), at, "paste")
            raise UsageError(f"In {path}, line {line}: no earlier step copies “{step.paste}”.")
    return routine


def _line(text: str, step: int | None, key: str) -> int:
    """That of this key in this step or, failing that, the step's first."""
    lines = text.split("\n")
    heads = [at for at, line in enumerate(lines) if re.match(r"\s*\[\[\s*step\s*]]", line)]
    start, end = (0, len(lines))
    if step is not None and step < len(heads):
        start, end = heads[step], [*heads, end][step + 1]
    sign = re.compile(rf"^[^#]*\b{re.escape(key)}\b[\"']?\s*[=\]]")
    return next((at for at in range(start, end) if key and sign.search(lines[at])), start) + 1


def _plain(step: RoutineStep) -> dict[str, Any]:
    whole = step.model_dump(mode="json", exclude_defaults=True, exclude_none=True)
    return {"do": step.do, **{key: whole[key] for key in step.arguments if key in whole}, **whole}


def _inline(value: Any) -> Any:
    import tomlkit

    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update({key: _inline(one) for key, one in value.items()})
    return table


def _written(routine: Routine) -> bytes:
    import tomlkit

    head = routine.model_dump(exclude_defaults=True, exclude={"step"})
    steps = [
        {key: _inline(value) for key, value in one.items()}
        for one in ({"version": FORMAT_VERSION, **head}, *map(_plain, routine.step))
    ]
    # A page can hand over half of a surrogate pair.
    return "\n[[step]]\n".join(map(tomlkit.dumps, steps)).encode(errors="replace")
