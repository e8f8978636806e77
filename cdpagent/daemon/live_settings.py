"""The settings of a running process, which follow the settings page and edits of the file."""

import asyncio
from collections.abc import Callable, Mapping

from cdpagent.core.errors import UsageError
from cdpagent.storage import settings as config
from cdpagent.storage.settings import Settings

POLL_S = 1.0


class LiveSettings:
    """`flags` are those of the command line, which keep their precedence."""

    def __init__(self, settings: Settings, flags: Mapping[str, object] | None = None) -> None:
        self.current = settings
        self.flags = {name: value for name, value in (flags or {}).items() if value is not None}
        self.keys_revision = 0  # goes up whenever a provider's key is stored or deleted
        self._listeners: list[Callable[[Settings], None]] = []
        self._turn = asyncio.Lock()

    def subscribe(self, listener: Callable[[Settings], None]) -> Callable[[], None]:
        """The listener must return at once. Returns the function that ends the subscription."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def keys_changed(self) -> None:
        self.keys_revision += 1
        self._announce()

    async def reload(self) -> None:
        """Raises UsageError if the file is wrong, and then nothing changes."""
        async with self._turn:
            settings = await asyncio.to_thread(lambda: config.load_settings(**self.flags))
            if settings != self.current:
                self.current = settings
                self._announce()

    async def change(self, name: str, value: object) -> None:
        """Saves one setting and takes it up. Raises UsageError if the file has no say in it."""
        await asyncio.to_thread(config.change_setting, name, value, self.flags)
        await self.reload()

    async def watch(self, notify: Callable[[str], None]) -> None:
        """Takes up edits of the file, until cancelled."""
        taken: object = None
        seen: object = None
        while True:
            before, seen = seen, await asyncio.to_thread(_stamp)
            # Only once it has stood still: an editor may empty the file before it writes.
            if seen == before and seen != taken:
                taken = seen
                try:
                    await self.reload()
                except UsageError as error:
                    notify(f"{error} The settings stay as they were.")
            await asyncio.sleep(POLL_S)

    def _announce(self) -> None:
        for listener in tuple(self._listeners):
            listener(self.current)


def _stamp() -> tuple[int, ...]:
    try:
        stat = config.settings_file().path.stat()
    except OSError:
        return ()
    return stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
