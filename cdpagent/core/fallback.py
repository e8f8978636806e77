"""The order in which to try providers, given which of them have just failed."""

import time
from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

from cdpagent.core.errors import CdpAgentError


class Provider(Protocol):
    name: str


P = TypeVar("P", bound=Provider)

REST_S = 60.0


class Fallback(Generic[P]):
    """A provider that failed goes last for a minute: one outage must not slow every command."""

    def __init__(self, providers: Sequence[P], notify: Callable[[str], None]) -> None:
        self._providers = providers
        self._notify = notify
        self._failed_at: dict[P, float] = {}
        self._told: dict[P, str] = {}

    def order(self) -> list[tuple[P, str | None]]:
        """Each provider, with the name of the one after it."""
        order = sorted(self._providers, key=self.rests)
        return list(zip(order, [*(it.name for it in order[1:]), None], strict=False))

    def rests(self, provider: P) -> bool:
        return provider in self._failed_at and time.monotonic() < self._failed_at[provider] + REST_S

    def worked(self, provider: P) -> None:
        self._failed_at.pop(provider, None)
        self._told.pop(provider, None)

    def failed(self, provider: P, error: CdpAgentError, successor: str | None) -> None:
        """With no successor the caller reports the error itself."""
        self._failed_at[provider] = time.monotonic()
        if successor and self._told.get(provider) != str(error):
            self._told[provider] = str(error)
            self._notify(f"{error} Using {successor} instead.")
