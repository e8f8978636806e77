"""From Whisper's guesses to a transcript: favours what is expected, and weighs a second opinion.

An expected text wins only if the sound supports it. Each rival is scored by the model, its chance
is multiplied by a prior, and the share that the winner gets is its confidence. It all blocks.
"""

from __future__ import annotations

import difflib
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from cdpagent.audio.pcm import Samples
from cdpagent.core.transcript import SURE, Transcript, Word, plain_words
from cdpagent.speech.errors import NotEnglish
from cdpagent.speech.expectation import Expectation
from cdpagent.speech.sound_alikes import SoundAlike, sound_alikes
from cdpagent.speech.stt import replies

if TYPE_CHECKING:
    from cdpagent.speech.stt.whisper import Decoding, Whisper

CLEAR = 0.8
"""A first pass with less confidence than this is heard again."""

_CLEAR_FREE_TEXT = 0.97  # neither the grammar nor the page bears it out
_PHRASE_PRIOR = 8.0
_BEYOND_DOUBT = 0.95
_MOST_RIVALS = 3
_MOST_HINTS = 40
_MOST_ALTERNATIVES = 3
_UNLIKELY = 1e-3
_UNHEARD_OF = 0.02  # the weight of all the utterances that nobody proposed
_UNSURE = SURE - 0.1
_PERHAPS_NOISE, _NOISE = 0.025, 0.08  # chances that a model describes the sound
_NO_WORD = 0.15
_FOREIGN, _ENGLISH = 0.15, 0.5  # chances of English


@dataclass(frozen=True, slots=True)
class Pass:
    """What one model made of one sound. Only its own thread may use the `decoding`."""

    heard: Transcript
    decoding: Decoding
    rejected: frozenset[str] = frozenset()  # phrases that were scored, and do not fit at all
    own: Transcript = field(default_factory=Transcript)  # before anything was favoured
    shares: replies.Shares = field(default_factory=dict)


def listen(
    decoding: Decoding,
    expected: Expectation,
    wanted: Callable[[], bool] = lambda: True,
    first: Pass | None = None,
) -> Pass:
    """Gives up between stages, with no words, once `wanted` is false.

    A second pass takes the `first`, and scores no phrase that the sound has ruled out there.
    """
    decoding = decoding.hinted(expected.names[:_MOST_HINTS], replies.hints(expected))
    words = decoding.transcribe(wanted) if wanted() else ()
    if words and expected.verbatim and expected.verbatim.is_needed(Transcript(words).text):
        decoding = decoding.after(expected.verbatim.example)
        words = decoding.transcribe(wanted)
    if not (words and wanted()):
        return Pass(Transcript(), decoding)
    own = Transcript(words)
    is_known = bool(expected.replies) and _is_phrase(own, expected)
    shares = replies.shares(decoding, own, expected, is_known)
    heard, rejected = _as_reply(shares, [own], expected), frozenset[str]()
    if heard is None:
        heard, rejected = _with_phrases(decoding, words, expected, first)
    if expected.consents(heard.text) and not expected.consents(own.text):
        heard = _doubted(heard)
    return Pass(heard, decoding, rejected, own, shares)


def may_be_noise(first: Pass) -> bool:
    """Several clear words vouch for each other. One or two can be made of a clatter."""
    words = first.heard.words
    clear = sum(word.confidence >= CLEAR for word in words)
    if not words or (clear > 2 and 2 * clear > len(words)):
        return False
    return first.decoding.noise_or_word()[0] > _PERHAPS_NOISE


def is_noise(decoding: Decoding) -> bool:
    """Whether the model, left to itself, would describe the sound, or has no word for it."""
    noise, word = decoding.noise_or_word()
    return noise > max(_NOISE, word) or word < _NO_WORD


def in_doubt(heard: Transcript, expected: Expectation) -> bool:
    if not heard.words:
        return False
    if heard.confidence < CLEAR or not expected.understood(heard.text):
        return True
    if heard.confidence >= _CLEAR_FREE_TEXT or _is_phrase(heard, expected):
        return False
    unclear = (word.text for word in heard.words if word.confidence < _CLEAR_FREE_TEXT)
    return not set(plain_words(expected.free_text(heard.text))).isdisjoint(
        plain_words(" ".join(unclear))
    )


def conclude(first: Pass, second: Pass | None, expected: Expectation) -> Transcript:
    """For a first pass that is in doubt. Raises NotEnglish."""
    heard = _from_both(first, second, expected) if second else first.heard
    disputed = second is None or _plain(first.heard) != _plain(second.heard)
    if disputed and first.heard.confidence < SURE:
        # The language of a word or two is easily mistaken, so this only settles a disagreement.
        english = (second or first).decoding.english()
        if english < _ENGLISH:
            is_label = len(heard.words) == 1 and _is_phrase(heard, expected)
            if english < _FOREIGN and not (is_label or replies.named(heard, expected)):
                raise NotEnglish
            heard = _doubted(heard)
    is_command = expected.understood(heard.text)
    has_room = heard.doubtful and len(heard.alternatives) < _MOST_ALTERNATIVES
    texts = first.decoding.other_texts(_MOST_ALTERNATIVES + 1) if has_room or not is_command else []
    beam = [Transcript.of(text, 0.0) for text in texts]
    rivals = () if is_command else (*heard.alternatives, *_with_other_verbs(heard), *beam)
    if command := next((one for one in rivals if expected.understood(one.text)), None):
        heard = _among(replace(heard, alternatives=()), [command, *heard.alternatives])
    return _among(heard, beam) if heard.doubtful else heard


def _with_other_verbs(heard: Transcript) -> list[Transcript]:
    """No word before it helps a model with the first."""
    first, *rest = heard.words
    rivals = first.rivals if first.confidence < _CLEAR_FREE_TEXT else ()
    return [Transcript((Word(one.capitalize(), 0.0), *rest)) for one in rivals]


def _from_both(first: Pass, second: Pass, expected: Expectation) -> Transcript:
    """Consent is not pooled: there, one model's other word must count against it."""
    shares = replies.pooled(first.shares, second.shares)
    reply = _as_reply(shares, [second.own, first.own], expected)
    if reply and not expected.consents(reply.text) and sum(shares.values()) > SURE:
        return reply
    return weighed(first.heard, second.heard, expected)


def require_english(whisper: Whisper, samples: Samples) -> None:
    """For speech that is long enough to leave no doubt of its language. Raises NotEnglish."""
    if whisper.decoding(samples).english() < _FOREIGN:
        raise NotEnglish


def _as_reply(
    shares: replies.Shares, written: Sequence[Transcript], expected: Expectation
) -> Transcript | None:
    """None if the sound is not taken for a reply. The models' own words are `written`."""
    if not shares:
        return None
    (best, share), *rivals = sorted(shares.items(), key=lambda item: -item[1])
    if share < SURE and not any(replies.named(one, expected) for one in written):
        return None
    own = next((one for one in written if replies.named(one, expected) == best), None)
    # Where a model wrote something else, the prior alone must not make it certain.
    heard = Transcript.of(own.text, share) if own else Transcript.of(best, share**2)
    likely = (Transcript.of(text, one) for text, one in rivals if one > 0.05)
    return _among(heard, [*written, *likely])


def _with_phrases(
    decoding: Decoding, words: Sequence[Word], expected: Expectation, first: Pass | None
) -> tuple[Transcript, frozenset[str]]:
    """Puts in a name or a command that sounds like some of the words, if it fits the sound."""
    own = Transcript(tuple(words))
    phrases = (*expected.names, *expected.commands)
    known = {word for phrase in phrases for word in plain_words(phrase)}
    settled = [  # scoring takes time, and a clear word that is expected needs none
        replace(word, confidence=1.0)
        if word.confidence >= CLEAR and known.issuperset(plain_words(word.text))
        else word
        for word in words
    ]
    rivals = sound_alikes(settled, phrases, below=_BEYOND_DOUBT, most=_MOST_RIVALS)
    rivals = [
        rival
        for rival in rivals
        if not (first and rival.phrase in first.rejected) and not _is_idle(rival, words, expected)
    ]
    if not rivals:
        return own, frozenset()
    hints = [rival.phrase for rival in rivals]

    def chance(text: Sequence[Word]) -> float:
        # Up to the closing mark, or a phrase would win by being shorter than what was said.
        said = Transcript(tuple(text)).text
        return decoding.chance(said if said[-1] in ".?!" else f"{said.rstrip(',')}.", hints)

    is_known = _is_phrase(own, expected)
    own_weight = chance(words) * (_PHRASE_PRIOR if is_known else 1)

    def is_whole(rival: SoundAlike) -> bool:
        return rival.end - rival.start == len(words)

    def prior(rival: SoundAlike) -> float:
        """One command is no likelier than another. A lone word that nobody expects is none."""
        is_even = is_whole(rival) and words[1:] and not is_known and expected.understood(own.text)
        return 1 if is_even else _PHRASE_PRIOR

    weights = {rival: prior(rival) * chance(rival.apply(words, 0)) for rival in rivals}
    total = own_weight + sum(weights.values()) or 1.0
    rejected = frozenset(one.phrase for one in rivals if weights[one] / total < _UNLIKELY)
    ranked = [
        (weight / total, rival)
        for rival, weight in sorted(weights.items(), key=lambda item: -item[1])
        if weight / total > 0.05
    ]

    def confidence(share: float, rival: SoundAlike) -> float:
        """Where the model is lost, a phrase can beat all its words and still not fit the sound."""
        return (share * total / (total + _UNHEARD_OF * is_whole(rival))) ** 2

    others = [Transcript(rival.apply(words, confidence(share, rival))) for share, rival in ranked]
    if ranked and ranked[0][0] > own_weight / total:
        return _among(others[0], [own, *others[1:]]), rejected
    for share, rival in ranked:  # a close rival casts doubt on the words that it would replace
        words = [
            replace(word, confidence=word.confidence * (1 - share))
            if rival.start <= at < rival.end
            else word
            for at, word in enumerate(words)
        ]
    return _among(Transcript(tuple(words)), others), rejected


def _is_idle(rival: SoundAlike, words: Sequence[Word], expected: Expectation) -> bool:
    """A command that would only be typed is no likelier than other words: "type help"."""
    if rival.phrase in expected.lone:
        return rival.end - rival.start < len(words)
    if rival.start == 0 or rival.phrase in expected.names:
        return False
    entered = expected.free_text(Transcript(rival.apply(words, 0)).text)
    return set(plain_words(entered)).issuperset(plain_words(rival.phrase))


def weighed(first: Transcript, second: Transcript, expected: Expectation) -> Transcript:
    """A word that both models heard gains confidence, and one that they dispute loses some."""
    if not second.words:
        return _doubted(first)

    def merit(heard: Transcript) -> float:
        chance = math.prod(word.confidence for word in heard.words)
        return chance * (_PHRASE_PRIOR if expected.understood(heard.text) else 1)

    best, other = (first, second) if merit(first) > 2 * merit(second) else (second, first)
    keys = [["".join(plain_words(word.text)) for word in one.words] for one in (best, other)]
    words: list[Word] = []
    for kind, start, end, at, to in difflib.SequenceMatcher(None, keys[0], keys[1]).get_opcodes():
        ours, theirs = best.words[start:end], other.words[at:to]
        if kind == "equal":
            words += (_agreed(one, two.confidence) for one, two in zip(ours, theirs, strict=True))
        elif "".join(keys[0][start:end]) == "".join(keys[1][at:to]):  # "check box", "checkbox"
            words += (_agreed(one, Transcript(theirs).confidence) for one in ours)
        else:
            against = Transcript(theirs).confidence if theirs else SURE
            words += (replace(one, confidence=one.confidence * (1 - against / 2)) for one in ours)
    heard = Transcript(tuple(words), best.alternatives)
    refused = _is_phrase(other, expected) or other.confidence >= SURE
    if expected.consents(best.text) and not expected.consents(other.text) and refused:
        heard = _doubted(heard)
    return _among(heard, [other, *other.alternatives])


def _agreed(word: Word, also: float) -> Word:
    """The two models share their mistakes, so the less certain one counts for half."""
    less, more = sorted((word.confidence, also))
    return replace(word, confidence=1 - (1 - more) * (1 - less / 2))


def _doubted(heard: Transcript) -> Transcript:
    words = (replace(word, confidence=min(word.confidence, _UNSURE)) for word in heard.words)
    return replace(heard, words=tuple(words))


def _among(heard: Transcript, others: Sequence[Transcript]) -> Transcript:
    """Adds alternatives, but none that differs only in its capitals, spaces or punctuation."""
    distinct = {_plain(heard): heard}
    for other in (*heard.alternatives, *others):
        if other.words:
            distinct.setdefault(_plain(other), replace(other, alternatives=()))
    return replace(heard, alternatives=tuple(distinct.values())[1 : 1 + _MOST_ALTERNATIVES])


def _is_phrase(heard: Transcript, expected: Expectation) -> bool:
    known = map(plain_words, (*expected.commands, *expected.names))
    return plain_words(heard.text) in known or replies.named(heard, expected) is not None


def _plain(heard: Transcript) -> str:
    return "".join(plain_words(heard.text))
