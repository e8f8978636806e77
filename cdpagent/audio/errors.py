"""What can go wrong with sound."""

from cdpagent.core.errors import CdpAgentError


class AudioError(CdpAgentError):
    """A microphone, a speaker or an audio file cannot be used."""
