"""One key may be both the page's and the global one. Each press must then count once."""

import time
from collections import deque
from typing import Literal

Listener = Literal["page", "desktop"]

_LATEST_ECHO_S = 3.0  # a busy page reports late


class SharedKey:
    """Whoever reports a press first has it. Either listener may miss a press altogether."""

    def __init__(self) -> None:
        self._unechoed: deque[tuple[Listener, float]] = deque(maxlen=20)

    def claim(self, listener: Listener) -> bool:
        now = time.monotonic()
        while self._unechoed and self._unechoed[0][1] < now - _LATEST_ECHO_S:
            self._unechoed.popleft()
        if self._unechoed and self._unechoed[0][0] != listener:
            self._unechoed.popleft()
            return False
        self._unechoed.append((listener, now))
        return True
