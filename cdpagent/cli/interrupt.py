"""Runs a coroutine so that Ctrl-C or SIGTERM lets it tidy up, but not for long."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Coroutine
from typing import Any, TypeVar

GRACE_S = 5.0

T = TypeVar("T")


def run_interruptibly(work: Coroutine[Any, Any, T], *, forced_status: int = 1) -> T:
    """Raises KeyboardInterrupt if a signal cancelled the work, and the work let that through."""

    async def main() -> T:
        task = asyncio.current_task()
        assert task is not None

        def interrupt() -> None:
            # `make` passes on the signal that the terminal has already sent: the second is ignored.
            if not task.cancelling():
                task.cancel()
                # A thread that is decoding or downloading cannot be cancelled, only left behind.
                watchdog = threading.Timer(GRACE_S, os._exit, [forced_status])
                watchdog.daemon = True
                watchdog.start()

        if sys.platform != "win32":  # where asyncio's own handling of Ctrl-C is all there is
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                    asyncio.get_running_loop().add_signal_handler(number, interrupt)
        return await work

    try:
        return asyncio.run(main())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None
