"""Writing the home's files so that a crash, a full disk or a second writer loses nothing.

Everything here blocks.
"""

import errno
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from cdpagent.core.errors import CdpAgentError

_TURN_S = 10.0


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Read, change and write `path` inside this: writers take turns; failures get a sentence."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(path.with_name(f".{path.name}.lock"), mode=0o600, timeout=_TURN_S):
            yield
    except Timeout:
        raise CdpAgentError(f"{path} is being changed by another cdpagent; try again.") from None
    except OSError as error:
        reason = error.strerror or error
        raise CdpAgentError(f"{path} cannot be saved, and is as it was: {reason}.") from None


def is_locked(path: Path) -> bool:
    """Whether a process holds a FileLock on it. It writes nothing, so a read-only home will do."""
    try:
        if sys.platform == "win32":
            if path.exists():
                with FileLock(path).acquire(blocking=False):
                    pass
        else:
            import fcntl

            with path.open("rb") as file:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except (Timeout, BlockingIOError):
        return True
    except (FileNotFoundError, NotADirectoryError):
        pass
    return False


def write_atomically(
    path: Path, content: bytes, only_if: Callable[[], bool] = lambda: True
) -> bool:
    """Readers get the old file or the whole new one, which only the user can read.

    `only_if` is asked just before the new file takes over, and its answer is returned.
    """
    target = Path(os.path.realpath(path))  # a link into the user's dotfiles stays a link
    if target.exists() and not os.access(target, os.W_OK):  # a rename would not ask
        raise PermissionError(errno.EACCES, "it is read-only")
    descriptor, name = tempfile.mkstemp(prefix=f".{target.name}-", suffix=".new", dir=target.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        if not only_if():
            return False
        Path(name).replace(target)
    finally:
        Path(name).unlink(missing_ok=True)
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    return True
