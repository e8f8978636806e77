"""The ways a DevTools call can fail."""

from cdpagent.core.errors import BrowserError


class ProtocolError(BrowserError):
    """The browser answered a call with an error."""

    def __init__(self, method: str, reason: str) -> None:
        super().__init__(f"The browser refused {method}: {reason}.")
        self.reason = reason


class NoAnswer(BrowserError):
    """A call passed its deadline."""

    def __init__(self) -> None:
        super().__init__("The tab is not responding: give it a moment, or close it.")


class TargetGone(BrowserError):
    """The tab or frame behind a session closed or crashed."""


class Disconnected(BrowserError):
    def __init__(self) -> None:
        super().__init__("The connection to the browser was lost.")
