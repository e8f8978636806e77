"""What can go wrong between sound and words."""

from cdpagent.errors import CdpAgentError


class SpeechError(CdpAgentError):
    """A model or a service could not hear or speak."""


def refusal(service: str, status: int | None, key_variable: str, body: object = "") -> SpeechError:
    """A service's HTTP error as a sentence. The body is never quoted: it can echo the key."""
    if status == 402 or "quota" in str(body):
        return SpeechError(f"{service} says the account is out of credit or needs a higher plan.")
    if status in (401, 403):
        return SpeechError(f"{service} refused the key in {key_variable}.")
    if status == 429:
        return SpeechError(f"{service} is getting too many requests from this account.")
    return SpeechError(f"{service} answered with error {status}.")
