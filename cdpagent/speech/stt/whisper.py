"""Whisper itself: up to 30 seconds of speech in, text out. Everything here blocks."""

import functools
import math
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from tokenizers import Tokenizer

from cdpagent.audio.pcm import RATE, Samples, to_float
from cdpagent.speech.errors import SpeechError

# Whisper was trained on 30 s windows, and the encoder's work grows with the window, not with the
# speech in it. Ten seconds is several times quicker.
SHORT_WINDOW_S = 10
FULL_WINDOW_S = 30

# Whisper takes this for what was said just before, and leans to its style: orders to a browser.
# It holds no "yes", since nothing may lean the model towards consent.
CONTEXT = (
    "Scroll down and click the second link. Go back. Type my name. Search for shoes. "
    "Open a new tab. Press enter. Select all. No. Stop."
)

_BRIEF_S = 4  # longer speech seldom repeats, and is heard better without added silence
_NO_SPEECH = 0.6
_SURELY_SPEECH = 0.02  # the same chance, which a prompt makes far smaller
_DOUBTFUL = -1.0  # mean log probability of a token
_TOKENS_A_SECOND = 10
_MOST_HINT_TOKENS = 96


@dataclass(frozen=True, slots=True)
class _Guess:
    text: str
    score: float
    runaway: bool
    surely_speech: bool


class Whisper:
    def __init__(self, folder: Path) -> None:
        try:
            threads = min(4, os.cpu_count() or 1)
            self._model = ctranslate2.models.Whisper(
                str(folder), compute_type="int8", intra_threads=threads
            )
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        except Exception as error:  # tokenizers raises nothing narrower
            raise SpeechError(f"The speech model in {folder} is damaged, so delete it.") from error
        self._features = FeatureExtractor(feature_size=self._model.n_mels)
        task = ("en", "transcribe") if self._model.is_multilingual else ()
        self._start = self._special("startoftranscript", *task, "notimestamps")

    def transcribe(
        self, samples: Samples, hints: Sequence[str] = (), wanted: Callable[[], bool] = lambda: True
    ) -> str:
        """Gives up between stages, with no text, once `wanted` is false."""
        window = min(FULL_WINDOW_S, max(SHORT_WINDOW_S, math.ceil(len(samples) / RATE) + 2))
        encoded = self._encode(samples, window)
        if not wanted():
            return ""
        prompt = self._prompt(hints)
        most = 8 + int(len(samples) / RATE * _TOKENS_A_SECOND)
        brief = len(samples) <= _BRIEF_S * RATE
        guess = self._decode(self._completed(encoded) if brief else encoded, prompt, most, beams=1)
        if not guess.surely_speech and self._no_speech(encoded):
            return ""
        if (guess.runaway or _repeats(guess.text)) and wanted():
            guess = self._decode(self._completed(encoded), prompt, most, beams=3 if brief else 1)
        if guess.score < _DOUBTFUL and wanted():
            # A prompt turns a mumble into a plausible command. Nonsense is safer: it does nothing.
            guess = self._decode(self._completed(encoded), self._start, most, beams=3)
        return _without_echoes(guess.text) if guess.runaway else guess.text

    def rehearse(self) -> None:
        """Does now the work that the first utterance would otherwise wait for."""
        encoded = self._completed(self._encode(np.zeros(RATE, np.int16), SHORT_WINDOW_S))
        self._decode(encoded, self._prompt(()), 2, beams=1)

    def _decode(self, encoded: Any, prompt: list[int], most: int, beams: int) -> _Guess:
        # CTranslate2 counts the prompt, and then writes no more than half of the limit.
        limit = min(448, max(len(prompt) + most, 2 * most))
        result = self._model.generate(
            encoded,
            [prompt],
            beam_size=beams,
            max_length=limit,
            return_scores=True,
            return_no_speech_prob=True,
        )[0]
        tokens = result.sequences_ids[0]
        text = self._tokenizer.decode(tokens).strip()
        score, runaway = result.scores[0], len(tokens) >= min(most, 220)
        sure = not runaway and score > _DOUBTFUL / 2 and result.no_speech_prob < _SURELY_SPEECH
        return _Guess(text, score, runaway, sure)

    def _completed(self, encoded: Any) -> Any:
        """Fills a short window up with encoded silence.

        A decoder that misses the silence it was trained on can say the phrase again and again.
        Every fourth position is enough to stop that, at a fraction of a full window's cost.
        """
        heard = np.asarray(encoded)
        rest = self._silence[:, heard.shape[1] + 3 :: 4]
        return ctranslate2.StorageView.from_array(np.concatenate([heard, rest], axis=1))

    @functools.cached_property
    def _silence(self) -> Any:
        return np.array(self._encode(np.zeros(RATE, np.int16), FULL_WINDOW_S))

    def _encode(self, samples: Samples, window: int) -> Any:
        sound = to_float(samples)
        sound *= min(30.0, 0.7 / max(float(np.abs(sound).max()), 1e-4))
        features = self._features(np.pad(sound, (0, window * RATE - len(sound))))
        batch = np.ascontiguousarray(features[None, :, : window * 100], np.float32)
        return self._model.encode(ctranslate2.StorageView.from_array(batch))

    def _no_speech(self, encoded: Any) -> bool:
        # Asked without the prompt, which talks the model into hearing commands in a hum.
        result = self._model.generate(
            encoded, [self._start], beam_size=1, max_length=2, return_no_speech_prob=True
        )[0]
        return bool(result.no_speech_prob > _NO_SPEECH)

    def _prompt(self, hints: Sequence[str]) -> list[int]:
        names = self._words(f" {', '.join(hints)}.")[:_MOST_HINT_TOKENS] if hints else []
        return [*self._special("startofprev"), *names, *self._words(f" {CONTEXT}"), *self._start]

    def _words(self, text: str) -> list[int]:
        plain = text.replace("<|", " ")  # a page's text must not become a control token
        return list(self._tokenizer.encode(plain, add_special_tokens=False).ids)

    def _special(self, *names: str) -> list[int]:
        tokens = "".join(f"<|{name}|>" for name in names)
        return list(self._tokenizer.encode(tokens, add_special_tokens=False).ids)


def _repeats(text: str) -> bool:
    words = " ".join(re.findall(r"[\w']+", text.casefold()))
    return re.search(r"^(\S+)(?: \1)+$|\b(\S+ .+) \2\b", words) is not None


def _without_echoes(text: str) -> str:
    """Cuts a text that ran to its limit at the end of the first round of its loop."""
    loop = re.search(r"(\b\w.*?)(?:\W+\1\b){2,}", text)
    return text[: loop.end(1)] if loop else text
