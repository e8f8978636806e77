"""Threads for work that can hang in a driver or on the network."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")


def in_background(work: Callable[[], T]) -> asyncio.Future[T]:
    """Like asyncio.to_thread, but starts at once and never holds up the process's exit."""
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:  # noqa: BLE001 - raised again where the future is awaited
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return unattended(asyncio.wrap_future(outcome))


def unattended(future: asyncio.Future[T]) -> asyncio.Future[T]:
    """Lets a future fail without a warning after its owner has lost interest."""
    future.add_done_callback(lambda done: done.cancelled() or done.exception())
    return future


def hand_over(loop: asyncio.AbstractEventLoop, call: Callable[..., object], *args: object) -> None:
    """Calls on the loop from a thread, which may have outlived it."""
    with suppress(RuntimeError):
        loop.call_soon_threadsafe(call, *args)
