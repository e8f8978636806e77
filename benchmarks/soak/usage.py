"""What a process and its descendants hold and use, read from /proc."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path


def family(pid):
    """The process, then its descendants, those that have ended unreaped included."""
    found = [pid]
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            for child in listing.read_text().split():
                found += family(int(child))
    return found


def megabytes(pid, field="VmRSS"):
    """Summed, so a page that two of them share counts twice. VmHWM is each one's peak."""
    return sum(_status(one, field) for one in family(pid)) * 1024 / 1e6


def threads(pid):
    return sum(_status(one, "Threads") for one in family(pid))


def descriptors(pid):
    """What each open descriptor leads to, such as "socket:[12]" or a path."""
    targets = []
    for one in family(pid):
        with suppress(OSError):
            for link in Path(f"/proc/{one}/fd").iterdir():
                with suppress(OSError):
                    targets.append(str(link.readlink()))
    return targets


def percent_of_a_core(pid, seconds):
    before, began = _processor_seconds(pid), time.monotonic()
    time.sleep(seconds)
    return 100 * (_processor_seconds(pid) - before) / (time.monotonic() - began)


def _processor_seconds(pid):
    """User and system time, with that of children that have come and gone."""
    stats = (Path(f"/proc/{one}/stat").read_text().rpartition(")")[2] for one in family(pid))
    ticks = sum(int(field) for stat in stats for field in stat.split()[11:15])
    return ticks / os.sysconf("SC_CLK_TCK")


def _status(pid, field):
    with suppress(OSError):
        if found := re.search(rf"^{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text(), re.M):
            return int(found[1])
    return 0
