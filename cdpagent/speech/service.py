"""What the cloud services have in common: a key, and failures put into sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

from cdpagent.core.transcript import Transcript, Word, plain_words
from cdpagent.speech.errors import SpeechError
from cdpagent.storage import vault


@dataclass(frozen=True, slots=True)
class Service:
    name: str
    key_variable: str

    def key(self) -> str:
        """Blocks."""
        key = vault.api_key(self.key_variable)
        if not key:
            raise SpeechError(f"{self.name} needs a key in {self.key_variable} or in the settings.")
        if not (key.isascii() and key.isprintable()):
            raise SpeechError(f"{self.key_variable} holds characters that no key has.")
        return key

    def refusal(self, status: int | None, body: object = "") -> SpeechError:
        """The body is never quoted, because it can echo the key."""
        if status == 402 or "quota" in str(body):
            return SpeechError(f"The {self.name} account is out of credit or needs a higher plan.")
        if status in (401, 403):
            return SpeechError(f"{self.name} refused the key in {self.key_variable}.")
        if status == 429:
            return SpeechError(f"{self.name} is getting too many requests from this account.")
        if status is None or status < 300:
            return self.garbled()
        return SpeechError(f"{self.name} answered with error {status}.")

    def unreachable(self) -> SpeechError:
        return SpeechError(f"The connection to {self.name} failed.")

    def garbled(self) -> SpeechError:
        return SpeechError(f"{self.name} sent a reply that makes no sense.")

    def text(self, transcript: object) -> str:
        """The SDKs build their replies without checking them."""
        if not isinstance(transcript, str):
            raise self.garbled()
        return transcript

    def transcript(
        self, text: object, scored: Sequence[tuple[object, object]] = (), overall: object = None
    ) -> Transcript:
        """`scored` pairs words with confidences. Any other word of the text gets `overall`."""
        known: dict[str, float] = {}
        for word, confidence in scored:
            for plain in plain_words(self.text(word)):
                known[plain] = min(known.get(plain, 1.0), self._chance(confidence))
        rest = self._chance(overall)
        return Transcript(
            tuple(
                Word(word, min((known.get(one, rest) for one in plain_words(word)), default=1.0))
                for word in self.text(text).split()
            )
        )

    def _chance(self, confidence: object) -> float:
        if confidence is None:
            return 1.0
        if not (isinstance(confidence, int | float) and confidence >= 0):
            raise self.garbled()
        return min(1.0, confidence)
