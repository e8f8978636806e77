"""Hands memory that a model has finished with back to the system."""

import ctypes
import sys


def release_freed() -> None:
    """glibc keeps what a thread frees for that thread's next use: 100 MB after a long utterance.

    It blocks for some milliseconds. Other allocators have no such call, and need none.
    """
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
