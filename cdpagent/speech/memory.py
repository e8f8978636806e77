"""Gives scratch memory, the models' above all, back to the system."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_MEGABYTE = 1 << 20


def share_one_heap() -> None:
    """Call it before any thread starts. glibc would give each a heap, with holes of its own."""
    _call_glibc("mallopt", _M_ARENA_MAX, 1)


def release_freed_memory() -> None:
    """glibc keeps what a thread has freed: about 90 MB after Whisper and Piper have both run."""
    _call_glibc("malloc_trim", 0)


@contextmanager
def returning_memory_at_once() -> Iterator[None]:
    """Nearly halves a model's peak, for a sixth more time: its large blocks leave no holes."""
    release_freed_memory()
    _call_glibc("mallopt", _M_MMAP_THRESHOLD, _MEGABYTE)
    try:
        yield
    finally:
        release_freed_memory()
        # glibc has stopped tuning these itself. They are the values that it climbs to.
        _call_glibc("mallopt", _M_MMAP_THRESHOLD, 32 * _MEGABYTE)
        _call_glibc("mallopt", _M_TRIM_THRESHOLD, 64 * _MEGABYTE)


def _call_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
