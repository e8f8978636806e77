"""Tells the agent's key presses from the user's. To a page, both are trusted."""

import time
from collections import deque

_REMEMBERED_S = 1.0


class OwnKeys:
    def __init__(self) -> None:
        self._sent: deque[tuple[str, float]] = deque(maxlen=500)

    def note(self, code: str) -> None:
        self._sent.append((code, time.monotonic()))

    def claim(self, code: str) -> bool:
        """True, once, for each key-down with this KeyboardEvent.code that was just sent."""
        oldest = time.monotonic() - _REMEMBERED_S
        for press in self._sent:
            if press[0] == code and press[1] >= oldest:
                self._sent.remove(press)
                return True
        return False
