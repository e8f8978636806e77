"""How well on-device recognition hears people, noise and synthesised commands.

    python -m benchmarks.speech_accuracy [FOLDER] [--voice VOICE]...

FOLDER holds human/ (WAV files and transcripts.tsv, with the columns file and text) and noise/.
Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import csv
import re
import sys
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from cdpagent.audio.pcm import to_wav
from cdpagent.language.en import spoken
from cdpagent.speech.hearing import Hearing
from cdpagent.storage.settings import Settings
from tests.pulse import silence_of, speech

TARGET_ERROR_RATE = 0.07

COMMANDS = (
    "search for calendar|click the first result|scroll to the bottom|go back|yes|no|stop|go on|"
    "the second one|click sign in|type Maria into the first name field|close this tab|"
    "check remember me|add it to the cart|show numbers|click twelve|no the blue one|zoom in|"
    "cancel|open pricing in a new tab"
)
NAMES = "Kubernetes|asyncio|Etsy|Quora|Wi-Fi|Reykjavik|PyPI|Xiaomi|Changelog|Cart"


def words(text):
    """Case and punctuation do not count, nor whether a number or "mister" is written out."""
    plain = re.findall(r"[\w']+", text.casefold())
    return [spoken.numerals({"mr": "mister", "mrs": "missus"}.get(it, it)) for it in plain]


async def people(hearing, folder):
    with (folder / "transcripts.tsv").open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    errors = total = 0
    for row in rows:
        heard = await hearing.transcribe_file(folder / row["file"])
        wrong = Levenshtein.distance(words(row["text"]), words(heard))
        errors, total = errors + wrong, total + len(words(row["text"]))
        if wrong:
            print(f"  {row['file']}: {heard}")
    print(f"Word error rate: {errors / total:.1%} ({errors} of {total} words; target 7%)")
    return errors / total <= TARGET_ERROR_RATE


async def noise(hearing, folder):
    texts = [await hearing.transcribe_file(path) for path in sorted(folder.glob("*.wav"))]
    print(f"Noise clips that gave words: {sum(map(bool, texts))} of {len(texts)} (target 0)")
    return bool(texts) and not any(texts)


async def commands(hearing, voice, title, phrases, hints=()):
    wrong = []
    for phrase in phrases:
        sound = np.concatenate([silence_of(0.2), speech(phrase, voice), silence_of(0.2)])
        heard = await hearing.transcribe_file(to_wav(sound), hints)
        if words(heard) != words(phrase):
            wrong.append(heard)
    print(f"{voice}, {title}: {len(phrases) - len(wrong)} of {len(phrases)} exact", wrong or "")


async def main(folder, voices):
    hearing = Hearing(Settings(stt=("local",)))
    met = True
    if folder:
        met = all([await people(hearing, folder / "human"), await noise(hearing, folder / "noise")])
    names = NAMES.split("|")
    clicks = [f"click {name}" for name in names]
    for voice in voices:
        await commands(hearing, voice, "commands", COMMANDS.split("|"))
        await commands(hearing, voice, "commands, needless hints", COMMANDS.split("|"), names)
        await commands(hearing, voice, "unusual names", clicks)
        await commands(hearing, voice, "unusual names, hinted", clicks, names)
    return met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--voice", action="append", help="piper, piper:NAME or one of espeak-ng's")
    options = parser.parse_args()
    sys.exit(not asyncio.run(main(options.folder, options.voice or ["piper", "en-us"])))
