"""How well on-device recognition hears people, noise, digits and other languages.

    python -m benchmarks.speech_accuracy FOLDER [--only PART]... [--seed N]

FOLDER holds human/ (WAV files and transcripts.tsv, with the columns file and text), noise/,
digits/ (each name starts with its digit), talk/ and kitchen.flac.
Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import csv
import itertools
import sys
import zlib
from collections import Counter
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from cdpagent.audio.files import read_audio
from cdpagent.audio.pcm import RATE, to_wav
from cdpagent.conversation.expecting import expectation
from cdpagent.core.results import Question
from cdpagent.core.transcript import Transcript, plain_words
from cdpagent.language.en import spoken
from cdpagent.speech.errors import NotEnglish
from cdpagent.speech.hearing import Hearing
from cdpagent.storage.settings import Settings
from tests.pulse import speech

VOICES = ("piper", "piper:en_US-john-medium", "piper:en_GB-cori-high")
FOREIGN = {
    "de": "Mach bitte das Fenster zu",
    "fr": "Je voudrais un café au lait",
    "es": "No quiero comprar nada hoy",
    "it": "Apri la pagina successiva",
    "pt": "Volte para a página anterior",
    "ru": "Прокрути страницу вниз",
    "nl": "Ik wil dit niet bestellen",
    "tr": "Bu sekmeyi kapat lütfen",
}
NUMBERS = expectation(numbers=[str(number) for number in range(25)])


def words(text):
    """Case and punctuation do not count, nor whether a number or "mister" is written out."""
    plain = plain_words(text)
    return [spoken.numerals({"mr": "mister", "mrs": "missus"}.get(it, it)) for it in plain]


class Bench:
    def __init__(self, folder, seed=0):
        self.folder, self._seed = folder, seed
        self.hearing = Hearing(Settings(stt=("local",)))
        self._kitchen = read_audio(folder / "kitchen.flac").astype(float)

    async def hear(self, sound, expected=None, kitchen=False):
        """None for another language. The kitchen is 10 dB under the speech."""
        padded = np.pad(sound, RATE // 3).astype(float)
        if kitchen:
            # Chosen by the sound, so that one case's outcome does not change the noise of the next.
            at = zlib.crc32(sound.tobytes(), self._seed) % (len(self._kitchen) - len(padded))
            noise = self._kitchen[at : at + len(padded)]
            padded += noise * sound.std() / noise.std() / 10**0.5
        wav = to_wav(padded.clip(-32768, 32767).astype(np.int16))
        try:
            return await self.hearing.transcribe_file(wav, expected)
        except NotEnglish:
            return None

    async def people(self):
        with (self.folder / "human" / "transcripts.tsv").open(newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        rates = []
        for kitchen in (False, True):
            errors = total = 0
            for row in rows:
                sound = read_audio(self.folder / "human" / row["file"])
                heard = await self.hear(sound, kitchen=kitchen) or Transcript()
                errors += Levenshtein.distance(words(row["text"]), words(heard.text))
                total += len(words(row["text"]))
            print(f"People, {condition(kitchen)}: {errors} of {total} words wrong")
            rates.append(errors / total)
        return verdict("Word error rate in quiet at most 7%", rates[0] <= 0.07)

    async def noise(self):
        clips = [read_audio(path) for path in sorted((self.folder / "noise").glob("*.wav"))]
        kitchen = np.array_split(self._kitchen.astype(np.int16), 20)
        consent = expectation(question=Question("Send it?", confirmation=True))
        tallies = {"Noise": Counter(), "The kitchen alone": Counter()}
        for (title, tally), sounds in zip(tallies.items(), (clips, kitchen), strict=True):
            for sound, expected in itertools.product(sounds, (NUMBERS, consent)):
                heard = await self.hear(sound, expected) or Transcript()
                kind = "doubtful words" if heard.doubtful else f"sure {heard.text!r}"
                tally[kind if heard.words else "no words"] += 1
            show(f"{title}, while a number or a yes is expected", tally)
        return verdict("No words", all(set(tally) == {"no words"} for tally in tallies.values()))

    async def digits(self):
        met, labels = True, [[str(number)] for number in range(25)]
        for kitchen in (False, True):
            tally = Counter()
            for path in sorted((self.folder / "digits").iterdir()):
                heard = await self.hear(read_audio(path), NUMBERS, kitchen)
                is_label = heard and words(heard.text) in labels
                tally[outcome(heard, path.name[0]) if is_label else "no label"] += 1
            show(f"Digits while 25 numbers show, {condition(kitchen)}", tally)
            right, wrong = (tally[kind] / tally.total() for kind in ("right", "wrong"))
            met &= verdict("95% right, at most 1% wrong", right >= 0.95 and wrong <= 0.01)
        return met

    async def languages(self):
        tally = Counter()
        for voice, said in FOREIGN.items():
            heard = await self.hear(speech(said, voice), expectation())
            tally["refused" if heard is None else "doubtful" if heard.doubtful else "sure"] += 1
        show("Other languages", tally)
        english = sorted((self.folder / "talk").iterdir())[::2]
        refused = [await self.hear(read_audio(path), expectation()) is None for path in english]
        print(f"People's English taken for another language: {sum(refused)} of {len(refused)}")
        return verdict("No sure English from another language", not tally["sure"])


def outcome(heard, said):
    """A doubtful transcript leads to a question. A sure one is acted on."""
    if not (heard and heard.words):
        return "nothing"
    right = words(heard.text) == words(said)
    if not heard.doubtful:
        return "right" if right else "wrong"
    offered = right or words(said) in (words(other.text) for other in heard.alternatives)
    return "doubtful, right one offered" if offered else "doubtful"


def condition(kitchen):
    return "kitchen at 10 dB" if kitchen else "quiet"


def show(title, tally):
    counts = (
        f"{kind} {count} ({count / tally.total():.1%})" for kind, count in tally.most_common()
    )
    print(f"{title}: {'; '.join(counts)}", flush=True)


def verdict(target, met):
    print(f"  {target}: {'met' if met else 'MISSED'}", flush=True)
    return met


async def main(options):
    bench = Bench(options.folder, options.seed)
    print("Synthetic voices are not people.")
    return all([await getattr(bench, part)() for part in options.only or PARTS])


PARTS = ("people", "noise", "digits", "languages")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--seed", type=int, default=0, help="mixes in other parts of the kitchen")
    sys.exit(not asyncio.run(main(parser.parse_args())))
