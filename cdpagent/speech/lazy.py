"""A model or an SDK, loaded off the event loop when it is first needed."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from cdpagent.audio.threads import unattended

T = TypeVar("T")


class Lazy(Generic[T]):
    """Loads once for all callers, even if one of them is cancelled. Tries again after a failure."""

    def __init__(self, load: Callable[[], Awaitable[T]]) -> None:
        self._load = load
        self._loading: asyncio.Future[T] | None = None

    @property
    def loaded(self) -> T | None:
        loading = self._loading
        ready = loading and loading.done() and not loading.cancelled() and not loading.exception()
        return loading.result() if loading and ready else None

    async def get(self) -> T:
        loading = self._loading
        if loading is None or (loading.done() and self.loaded is None):
            loading = self._loading = unattended(asyncio.ensure_future(self._load()))
        loaded = await asyncio.shield(loading)
        # `load` usually refers to our owner. In that cycle, a model that the settings have replaced
        # would stay in memory until the next full collection.
        self._load = lambda: loading
        return loaded
