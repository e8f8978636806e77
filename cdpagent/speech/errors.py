"""What can go wrong between sound and words."""

from cdpagent.core.errors import CdpAgentError


class SpeechError(CdpAgentError):
    """A model or a service could not hear or speak."""


class UnknownName(SpeechError):
    """The hub or the account has no such model or voice."""


class Drowned(SpeechError):
    def __init__(self) -> None:
        super().__init__("I couldn't tell you from the page's sound. Please say that again.")


class NotEnglish(SpeechError):
    def __init__(self) -> None:
        super().__init__("That didn't sound like English, so I did nothing.")
