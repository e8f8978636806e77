"""From Whisper's guesses to a transcript: favours what is expected, and weighs a second opinion.

An expected text wins only if the sound supports it. Each rival is scored by the model, its chance
is multiplied by a prior, and the share that the winner gets is its confidence. It all blocks.
"""

from __future__ import annotations

import difflib
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from cdpagent.audio.pcm import Samples
from cdpagent.core.transcript import SURE, Transcript, Word, plain_words
from cdpagent.speech.errors import NotEnglish
from cdpagent.speech.expectation import Expectation
from cdpagent.speech.sound_alikes import sound_alikes

if TYPE_CHECKING:
    from cdpagent.speech.stt.whisper import Decoding, Whisper

CLEAR = 0.8
"""A first pass with less confidence than this is heard again."""

_REPLY_PRIOR = 20.0  # at least
_REPLIES_PRIOR = 150.0  # shared among them: one of two is likelier than one of twenty
_PHRASE_PRIOR = 8.0
_BEYOND_DOUBT = 0.95
_MOST_RIVALS = 3
_MOST_HINTS = 40
_MOST_ALTERNATIVES = 3
_UNLIKELY = 1e-3
_UNSURE = SURE - 0.1
_FOREIGN, _ENGLISH = 0.15, 0.5  # chances of English


@dataclass(frozen=True, slots=True)
class Pass:
    """What one model made of one sound. Only its own thread may use the `decoding`."""

    heard: Transcript
    decoding: Decoding
    rejected: frozenset[str] = frozenset()  # phrases that were scored, and do not fit at all


def listen(
    whisper: Whisper,
    samples: Samples,
    expected: Expectation,
    wanted: Callable[[], bool] = lambda: True,
    first: Pass | None = None,
) -> Pass:
    """Gives up between stages, with no words, once `wanted` is false.

    A second pass takes the `first`, and scores no phrase that the sound has ruled out there.
    """
    # With consent among the replies none is hinted, since nothing may lean the model towards it.
    leans = not any(expected.consents(reply[0]) for reply in expected.replies)
    replies = [reply[-1] for reply in expected.replies] if leans else []
    decoding = whisper.decoding(samples, expected.names[:_MOST_HINTS], replies)
    words = decoding.transcribe(wanted) if wanted() else ()
    if not (words and wanted()):
        return Pass(Transcript(), decoding)
    heard, rejected = _as_reply(decoding, words, expected), frozenset[str]()
    if heard is None:
        heard, rejected = _with_phrases(decoding, words, expected, first)
    if expected.consents(heard.text) and not expected.consents(Transcript(words).text):
        heard = _doubted(heard)
    return Pass(heard, decoding, rejected)


def in_doubt(heard: Transcript, expected: Expectation) -> bool:
    return bool(heard.words) and (heard.confidence < CLEAR or not expected.understood(heard.text))


def conclude(first: Pass, second: Pass | None, expected: Expectation) -> Transcript:
    """For a first pass that is in doubt. Raises NotEnglish."""
    heard = weighed(first.heard, second.heard, expected) if second else first.heard
    disputed = second is None or _plain(first.heard) != _plain(second.heard)
    if disputed and first.heard.confidence < SURE:
        # The language of a word or two is easily mistaken, so this only settles a disagreement.
        english = (second or first).decoding.english()
        if english < _ENGLISH:
            if english < _FOREIGN and not _is_reply(heard, expected):
                raise NotEnglish
            heard = _doubted(heard)
    if heard.doubtful and len(heard.alternatives) < _MOST_ALTERNATIVES:
        beam = first.decoding.other_texts(_MOST_ALTERNATIVES + 1)
        heard = _among(heard, [Transcript.of(text, 0.0) for text in beam])
    return heard


def require_english(whisper: Whisper, samples: Samples) -> None:
    """For speech that is long enough to leave no doubt of its language. Raises NotEnglish."""
    if whisper.decoding(samples).english() < _FOREIGN:
        raise NotEnglish


def _as_reply(
    decoding: Decoding, words: Sequence[Word], expected: Expectation
) -> Transcript | None:
    """None if the words are not taken for one of the replies."""
    own = Transcript(tuple(words))
    own_chance = math.prod(word.confidence for word in words)
    said = plain_words(own.text)
    own_reply = next((one[0] for one in expected.replies if said in map(plain_words, one)), None)
    possible = [one for one in expected.replies if _may_be(said, one)]
    chances = _chances(decoding, possible, thorough=not own_reply or own_chance < _BEYOND_DOUBT)
    if own_reply:
        chances[own_reply] = max(chances[own_reply], own_chance)
    if not chances:
        return None
    prior = max(_REPLY_PRIOR, _REPLIES_PRIOR / len(expected.replies))
    others = max(0.0, 1 - sum(chances.values()))
    if not own_reply and _is_phrase(own, expected):
        others += (prior - 1) * own_chance
    total = prior * sum(chances.values()) + others
    (best, chance), *rivals = sorted(chances.items(), key=lambda item: -item[1])
    if (share := prior * chance / total) < (0 if own_reply else SURE):
        return None
    # Where the model wrote something else, the prior alone must not make it certain.
    heard = Transcript.of(own.text, share) if best == own_reply else Transcript.of(best, share**2)
    likely = [Transcript.of(text, prior * one / total) for text, one in rivals]
    return _among(heard, [own, *(one for one in likely if one.confidence > 0.05)])


def _may_be(said: list[str], reply: tuple[str, ...]) -> bool:
    """Only a beginning is scored, and "yes, but later" begins as "yes" does."""
    forms = [plain_words(spelling) for spelling in reply]
    longer = any(said[: len(form)] == form for form in forms) or len(said) > len(forms[-1]) + 1
    return said in forms or not longer


def _chances(
    decoding: Decoding, replies: Sequence[tuple[str, ...]], *, thorough: bool
) -> dict[str, float]:
    """Of each reply, in all its spellings. Of those longer than a token, only a few are scored."""
    chances = {reply[0]: 0.0 for reply in replies}
    long: list[tuple[float, str, str]] = []
    for reply in replies:
        for text in {form for one in reply for form in (one, one.lower(), one.capitalize())}:
            chance, whole = decoding.chance_to_begin(text)
            if whole:
                chances[reply[0]] += chance
            elif thorough and chance > _UNLIKELY:
                long.append((chance, text, reply[0]))
    for _, text, name in sorted(long, reverse=True)[:_MOST_RIVALS]:
        chances[name] += decoding.chance(text)
    return chances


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
    if first:
        rivals = [rival for rival in rivals if rival.phrase not in first.rejected]
    if not rivals:
        return own, frozenset()
    hints = [rival.phrase for rival in rivals]

    def chance(text: Sequence[Word]) -> float:
        return decoding.chance(Transcript(tuple(text)).text.rstrip(".?!"), hints)

    own_weight = chance(words) * (_PHRASE_PRIOR if _is_phrase(own, expected) else 1)
    weights = {rival: _PHRASE_PRIOR * chance(rival.apply(words, 0)) for rival in rivals}
    total = own_weight + sum(weights.values()) or 1.0
    rejected = frozenset(one.phrase for one in rivals if weights[one] / total < _UNLIKELY)
    ranked = [
        (weight / total, rival)
        for rival, weight in sorted(weights.items(), key=lambda item: -item[1])
        if weight / total > 0.05
    ]
    others = [Transcript(rival.apply(words, share**2)) for share, rival in ranked]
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
    return plain_words(heard.text) in known or _is_reply(heard, expected)


def _is_reply(heard: Transcript, expected: Expectation) -> bool:
    said = plain_words(heard.text)
    return any(said in map(plain_words, reply) for reply in expected.replies)


def _plain(heard: Transcript) -> str:
    return "".join(plain_words(heard.text))
