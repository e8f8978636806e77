"""Errors a user can meet. The message of each is one sentence, fit to show or to say."""


class CdpAgentError(Exception):
    """The base of every error that cdpagent raises on purpose."""

    exit_status = 1


class UsageError(CdpAgentError):
    """A wrong argument or setting."""

    exit_status = 2


class BrowserError(CdpAgentError):
    """The browser, or the tab in use, cannot be reached or cannot do what was asked."""
