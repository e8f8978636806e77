"""The real command line, which also writes a census of itself to its home on SIGUSR1."""

import asyncio
import gc
import json
import os
import signal
from collections import Counter
from pathlib import Path

from cdpagent.cli import main


def write_census(*_):
    # No collection first: memory that only a forced one would free is the user's to bear.
    objects = gc.get_objects()
    sessions = [
        one
        for one in objects
        if (type(one).__module__, type(one).__name__) == ("cdpagent.cdp.connection", "Session")
    ]
    census = {
        "tasks": sorted(task.get_coro().__qualname__ for task in asyncio.all_tasks()),
        "sessions": sum(one.ended is None for one in sessions),
        "objects": Counter(type(one).__qualname__ for one in objects),
    }
    draft = Path(os.environ["CDPAGENT_HOME"], "census.draft")
    draft.write_text(json.dumps(census))
    draft.rename(draft.with_suffix(".json"))


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, write_census)
    main()
