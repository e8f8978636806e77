"""Starts the daemon again after a failure. Task Scheduler retries only a task that never began."""

import multiprocessing
import os
import sys
import threading
import time
from collections.abc import Callable

PAUSE_S = 10.0
MOST_STARTS = 5
_HEALTHY_S = 300.0


def keep_running(main: Callable[[], object]) -> None:
    """Runs `main` in a child until it succeeds, or has failed too often in quick succession."""
    failures = 0
    while True:
        began = time.monotonic()
        child = multiprocessing.get_context("spawn").Process(target=_until_orphaned, args=(main,))
        child.start()
        child.join()
        failures = 1 if time.monotonic() - began > _HEALTHY_S else failures + 1
        if child.exitcode == 0 or failures == MOST_STARTS:
            sys.exit(child.exitcode)
        time.sleep(PAUSE_S)


def _until_orphaned(main: Callable[[], object]) -> None:
    """Ending the task ends only its first process."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
    main()
