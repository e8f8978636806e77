"""What can go wrong between sound and words."""

from cdpagent.core.errors import CdpAgentError


class SpeechError(CdpAgentError):
    """A model or a service could not hear or speak."""


class UnknownName(SpeechError):
    """The hub or the account has no such model or voice."""
