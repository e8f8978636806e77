"""Keeps the daemon's process small. A program that uses cdpagent as a library is left as it is."""

import sys
import warnings

from cdpagent.speech.memory import share_one_heap

# Optional parts of libraries, 5 MB in all: httpx's command line, and requests' guessing of
# encodings, which JSON does not need.
_UNUSED = ("httpx._main", "charset_normalizer")


def keep_process_lean() -> None:
    """Call it before any thread starts, and before the daemon is imported."""
    share_one_heap()
    for name in _UNUSED:
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]
    warnings.filterwarnings("ignore", "Unable to find acceptable character detection")
