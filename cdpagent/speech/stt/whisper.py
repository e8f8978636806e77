"""Whisper itself: up to 30 seconds of speech in, words and likelihoods out. It all blocks."""

import copy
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
from numpy.typing import NDArray
from tokenizers import Tokenizer

from cdpagent.audio.pcm import RATE, Samples, to_float
from cdpagent.core.transcript import SURE, Word, plain_words
from cdpagent.speech.errors import SpeechError

# Whisper was trained on 30 s windows, and the encoder's work grows with the window, not with the
# speech in it. One that just holds the speech is many times quicker.
SHORT_WINDOW_S = 4
FULL_WINDOW_S = 30

# Whisper takes this for what was said just before, and leans to its style: orders to a browser.
# It holds no "yes", since nothing may lean the model towards consent.
CONTEXT = (
    "Scroll down and click the second link. Go back. Type my name. Search for shoes. "
    "Open a new tab. Press enter. Select all. No. Stop."
)

_BRIEF_S = 4  # longer speech seldom repeats, and is heard better without added silence
_NO_SPEECH = 0.6
_NO_SPEECH_COMPLETED = 0.7  # an English-only model knows a hum only in a window filled with silence
_SURELY_SPEECH = 0.02  # the same chance, which a prompt makes far smaller
_MUMBLED = -1.0  # mean log probability of a token
_TOKENS_A_SECOND = 10
_MOST_HINT_TOKENS = 96
_MOST_REPLY_TOKENS = 48
_RIVALS = 8
_LABEL_MARKS = "[(*♪"  # Whisper describes a sound that is no speech: "(water running)"


@dataclass(frozen=True, slots=True)
class _Guess:
    words: tuple[Word, ...]
    first_token: NDArray[np.float32]  # the chance of each token of the vocabulary
    score: float
    runaway: bool
    surely_speech: bool

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


class Whisper:
    def __init__(self, folder: Path) -> None:
        try:
            threads = min(4, os.cpu_count() or 1)
            self.model = ctranslate2.models.Whisper(
                str(folder), compute_type="int8", intra_threads=threads
            )
            self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        except Exception as error:  # tokenizers raises nothing narrower
            raise SpeechError(f"The speech model in {folder} is damaged, so delete it.") from error
        self._features = FeatureExtractor(feature_size=self.model.n_mels)
        task = ("en", "transcribe") if self.model.is_multilingual else ()
        self.start = self._special("startoftranscript", *task, "notimestamps")

    def rehearse(self) -> None:
        """Does now the work that the first utterance would otherwise wait for."""
        self.decoding(np.zeros(RATE, np.int16)).transcribe()

    def decoding(self, samples: Samples) -> "Decoding":
        return Decoding(self, samples, self.prompt(()))

    def skim(self, samples: Samples, context: str, most_words: int) -> tuple[Word, ...]:
        """The first few words, at the least cost: no window to spare, and no second try."""
        window = math.ceil(len(samples) / RATE)
        decoding = Decoding(self, samples, self.prompt((), (), context), max(2, window))
        return decoding.opening(most_words + len(self.tokens(context)) // 2)

    def encode(self, samples: Samples, window: int) -> Any:
        sound = to_float(samples)
        sound *= min(30.0, 0.7 / max(float(np.abs(sound).max()), 1e-4))
        features = self._features(np.pad(sound, (0, window * RATE - len(sound))))
        batch = np.ascontiguousarray(features[None, :, : window * 100], np.float32)
        return self.model.encode(ctranslate2.StorageView.from_array(batch))

    def completed(self, encoded: Any) -> Any:
        """Fills a short window up with encoded silence.

        A decoder that misses the silence it was trained on can say the phrase again and again.
        Every fourth position is enough to stop that, at a fraction of a full window's cost.
        """
        heard = np.asarray(encoded)
        rest = self._silence[:, heard.shape[1] + 3 :: 4]
        return ctranslate2.StorageView.from_array(np.concatenate([heard, rest], axis=1))

    def prompt(
        self, hints: Sequence[str], replies: Sequence[str] = (), context: str = CONTEXT
    ) -> list[int]:
        """The model leans most on what comes last."""
        names = self.tokens(f"{', '.join(hints)}.")[:_MOST_HINT_TOKENS] if hints else []
        said = [
            token for reply in replies for token in self.tokens(f"{reply[:1].upper()}{reply[1:]}.")
        ]
        before = [*names, *self.tokens(context), *said[:_MOST_REPLY_TOKENS]]
        return [*self._special("startofprev"), *before, *self.start]

    def tokens_outside(self, words: Sequence[str]) -> list[int]:
        """Those that neither these words nor the punctuation between them need."""
        forms = (form for word in words for form in (f" {word}", f" {word.capitalize()}"))
        encoded = self.tokenizer.encode_batch([*forms, ",", "."], add_special_tokens=False)
        needed = {*self._special("endoftext"), *(token for one in encoded for token in one.ids)}
        return [token for token in range(self.tokenizer.get_vocab_size()) if token not in needed]

    def tokens(self, text: str) -> list[int]:
        plain = text.replace("<|", " ")  # a page's text must not become a control token
        return list(self.tokenizer.encode(f" {plain}", add_special_tokens=False).ids)

    @functools.cached_property
    def label_tokens(self) -> list[int]:
        """Those that a text begins with if it holds no words."""
        marks = [space + mark for mark in _LABEL_MARKS for space in ("", " ")]
        encoded = self.tokenizer.encode_batch(marks, add_special_tokens=False)
        return [*{one.ids[0] for one in encoded}, *self._special("endoftext")]

    @functools.cached_property
    def _silence(self) -> Any:
        return np.array(self.encode(np.zeros(RATE, np.int16), FULL_WINDOW_S))

    def _special(self, *names: str) -> list[int]:
        tokens = "".join(f"<|{name}|>" for name in names)
        return list(self.tokenizer.encode(tokens, add_special_tokens=False).ids)


class Decoding:
    """One sound, encoded once, that can then be transcribed and compared with texts."""

    def __init__(
        self, whisper: Whisper, samples: Samples, prompt: list[int], window: int | None = None
    ) -> None:
        self._whisper, self._model = whisper, whisper.model
        self.seconds = len(samples) / RATE
        window = window or min(FULL_WINDOW_S, max(SHORT_WINDOW_S, math.ceil(self.seconds) + 2))
        self._bare = whisper.encode(samples, window)
        self._encoded = whisper.completed(self._bare)
        self._prompt = prompt
        self._most_tokens = 8 + int(self.seconds * _TOKENS_A_SECOND)
        self._first_token: NDArray[np.float32] | None = None

    def transcribe(self, wanted: Callable[[], bool] = lambda: True) -> tuple[Word, ...]:
        """No words for noise. Gives up between stages once `wanted` is false."""
        brief = self.seconds <= _BRIEF_S
        guess = self._decode(self._encoded if brief else self._bare, self._prompt)
        self._first_token = guess.first_token
        if not guess.surely_speech and self._no_speech():
            return ()
        if (guess.runaway or _repeats(guess.text)) and wanted():
            guess = self._decode(self._encoded, self._whisper.start if brief else self._prompt)
        if (guess.score < _MUMBLED or _copies_context(guess)) and wanted():
            # A prompt turns a mumble into a plausible command. Nonsense is safer: it does nothing.
            guess = self._decode(self._encoded, self._whisper.start)
        if guess.runaway:
            return guess.words[: len(_without_echoes(guess.text).split())]
        return guess.words

    def opening(self, tokens: int) -> tuple[Word, ...]:
        self._most_tokens = tokens
        return self._decode(self._encoded, self._prompt).words

    def hinted(self, hints: Sequence[str], replies: Sequence[str] = ()) -> "Decoding":
        """The same sound, as if these had just been said."""
        other = copy.copy(self)
        other._prompt = self._whisper.prompt(hints, replies)
        return other

    def after(self, context: str) -> "Decoding":
        """The same sound, as if this text had just been said."""
        other = copy.copy(self)
        other._prompt = self._whisper.prompt((), (), context)
        other._most_tokens = 2 * self._most_tokens  # a comma follows every letter
        return other

    def transcribe_among(self, words: Sequence[str], lead: str = "") -> tuple[Word, ...]:
        """The `lead`, and then no other words than these, however badly they fit."""
        barred = self._whisper.tokens_outside(words)
        prompt = self._prompt + (self._whisper.tokens(lead) if lead else [])
        guess = self._decode(self._encoded, prompt, suppress_tokens=barred)
        return () if guess.runaway else guess.words

    def english(self) -> float:
        """The chance that the speech is English. A model for English alone cannot tell."""
        if not self._model.is_multilingual:
            return 1.0
        return float(dict(self._model.detect_language(self._bare)[0])["<|en|>"])

    def noise_or_word(self) -> tuple[float, float]:
        """The chance that the sound is described and not quoted, and that of its likeliest word.

        Asked with no prompt, and with nothing barred, so that the model is free to say so.
        """
        options = {"suppress_tokens": [], "suppress_blank": False, "return_logits_vocab": True}
        start = [self._whisper.start]
        result = self._model.generate(self._bare, start, beam_size=1, max_length=4, **options)[0]
        if not result.logits[0]:
            return 1.0, 0.0
        chances, labels = _softmax(result.logits[0][0]), self._whisper.label_tokens
        return float(chances[labels].sum()), float(np.delete(chances, labels).max())

    def chance_to_begin(self, text: str) -> tuple[float, bool]:
        """That of the text's first token, which costs nothing, and whether that is all of it."""
        assert self._first_token is not None, "transcribe first"
        first, *rest = self._whisper.tokens(text)
        return float(self._first_token[first]), not rest

    def chance(self, text: str, hints: Sequence[str] | None = None) -> float:
        """That the speech begins with this text, given `hints` in place of the first ones."""
        prompt = self._prompt if hints is None else self._whisper.prompt((), hints)
        frames = 2 * self._bare.shape[1]
        aligned = self._model.align(
            self._encoded, prompt[:-1], [self._whisper.tokens(text)], frames
        )
        return float(np.prod(aligned[0].text_token_probs))

    def other_texts(self, count: int) -> list[str]:
        """The best few of a beam search."""
        result = self._generate(self._encoded, self._prompt, beam_size=count, num_hypotheses=count)
        texts = (self._whisper.tokenizer.decode(tokens).strip() for tokens in result.sequences_ids)
        return [text for text in texts if not _repeats(text)]

    def _generate(self, encoded: Any, prompt: list[int], **options: object) -> Any:
        # CTranslate2 counts the prompt, and then writes no more than half of the limit.
        limit = min(448, max(len(prompt) + self._most_tokens, 2 * self._most_tokens))
        return self._model.generate(encoded, [prompt], max_length=limit, **options)[0]

    def _decode(self, encoded: Any, prompt: list[int], **options: object) -> _Guess:
        result = self._generate(
            encoded,
            prompt,
            beam_size=1,
            return_scores=True,
            return_logits_vocab=True,
            return_no_speech_prob=True,
            **options,
        )
        tokens, steps = result.sequences_ids[0], result.logits[0]
        score, runaway = result.scores[0], len(tokens) >= min(self._most_tokens, 220)
        sure = not runaway and score > _MUMBLED / 2 and result.no_speech_prob < _SURELY_SPEECH
        return _Guess(self._words(tokens, steps), _softmax(steps[0]), score, runaway, sure)

    def _words(self, tokens: list[int], steps: Sequence[Any]) -> tuple[Word, ...]:
        """Doubt about a capital or a comma is no doubt about the word."""
        decode = self._whisper.tokenizer.decode
        groups: list[tuple[list[int], list[float], list[str]]] = []
        for token, logits in zip(tokens, steps, strict=False):
            piece = decode([token])
            if piece.startswith(" ") or not groups:
                groups.append(([], [], []))
            groups[-1][0].append(token)
            if spelling := plain_words(piece):
                chances = _softmax(logits)
                likely = {token, *np.argpartition(chances, -_RIVALS)[-_RIVALS:].tolist()}
                rivals = sorted(likely, key=chances.__getitem__, reverse=True)
                written = {rival: plain_words(decode([rival])) for rival in rivals}
                same = [rival for rival in rivals if written[rival] == spelling]
                groups[-1][1].append(min(1.0, float(chances[same].sum())))
                wrong = (rival for rival in rivals if rival not in same)
                groups[-1][2].extend(word for one in wrong for word in written[one])
        return tuple(  # the rivals of a word's part are no words
            Word(text, math.prod(chances), () if chances[1:] else tuple(others))
            for group, chances, others in groups
            for text in decode(group).split()
        )

    def _no_speech(self) -> bool:
        # Asked without the prompt, which talks the model into hearing commands in a hum.
        def chance(encoded: Any) -> float:
            options = {"beam_size": 1, "max_length": 2, "return_no_speech_prob": True}
            result = self._model.generate(encoded, [self._whisper.start], **options)[0]
            return float(result.no_speech_prob)

        return chance(self._bare) > _NO_SPEECH or chance(self._encoded) > _NO_SPEECH_COMPLETED


def _softmax(logits: Any) -> NDArray[np.float32]:
    values = np.asarray(logits).ravel()
    chances: NDArray[np.float32] = np.exp(np.maximum(values - values.max(), -60))
    chances /= chances.sum()
    return chances


def _copies_context(guess: _Guess) -> bool:
    said, context = (" ".join(plain_words(text)) for text in (guess.text, CONTEXT))
    return sum(word.confidence < SURE for word in guess.words) > 1 and said in context


def _repeats(text: str) -> bool:
    return re.search(r"^(\S+)(?: \1)+$|\b(\S+ .+) \2\b", " ".join(plain_words(text))) is not None


def _without_echoes(text: str) -> str:
    """Cuts a text that ran to its limit at the end of the first round of its loop."""
    loop = re.search(r"(\b\w.*?)(?:\W+\1\b){2,}", text)
    return text[: loop.end(1)] if loop else text
