"""Keeping work that grows with the page off the event loop."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from cdpagent.core.view import View

_T = TypeVar("_T")
# About 10 ms of work. Below it, a thread would only add to the time.
SMALL_PAGE_NODES = 1500


async def offload(nodes: int, work: Callable[[], _T]) -> _T:
    """The result of `work` on this many nodes: done at once if they are few, else in a thread."""
    return work() if nodes <= SMALL_PAGE_NODES else await asyncio.to_thread(work)


async def on_view(view: View, work: Callable[[], _T]) -> _T:
    """Like `offload`, for work that reads this view."""
    return await offload(view.size, work)
