"""Finds files in the folders where people keep them. Only names and dates are read. It blocks."""

import os
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import platformdirs

_DEEPEST = 3
_LIMIT_S = 3.0
_UNFINISHED = (".crdownload", ".part", ".tmp", ".download")


def folders() -> dict[str, Path]:
    return {
        "downloads": platformdirs.user_downloads_path(),
        "desktop": platformdirs.user_desktop_path(),
        "documents": platformdirs.user_documents_path(),
        "pictures": platformdirs.user_pictures_path(),
    }


def newest_first(folder: str = "") -> list[Path]:
    """The files in one of `folders`, or in all, and a few levels below. An unpacked archive's
    files are no downloads."""
    roots = [folders()[folder]] if folder else list(folders().values())
    dated = dict(_walk(roots, 0 if folder == "downloads" else _DEEPEST))
    return sorted(dated, key=dated.__getitem__, reverse=True)


def _walk(roots: list[Path], deepest: int) -> Iterator[tuple[Path, float]]:
    pending, deadline = deque((root, 0) for root in roots), time.monotonic() + _LIMIT_S
    while pending and time.monotonic() < deadline:
        folder, depth = pending.popleft()
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                if entry.name.startswith((".", "~$")) or entry.name.endswith(_UNFINISHED):
                    continue
                if entry.is_file(follow_symlinks=False):
                    yield Path(entry.path), entry.stat().st_mtime
                elif depth < deepest and entry.is_dir(follow_symlinks=False):
                    pending.append((Path(entry.path), depth + 1))
