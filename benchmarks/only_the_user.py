"""Whether anything but the user's own whole words can answer or command the agent.

    python -m benchmarks.only_the_user FOLDER [--refusals N] [--rounds N]

The whole conversation runs on virtual audio devices and a real browser. FOLDER holds kitchen.flac
and human/no.wav. Exits with 1 if a target is missed.
"""

import argparse
import asyncio
import itertools
import os
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, nullcontext
from pathlib import Path

import numpy as np

from benchmarks.speech_accuracy import VOICES, show, verdict
from cdpagent.audio.files import read_audio
from cdpagent.conversation.understanding import SAY_AGAIN
from cdpagent.language.replies import is_yes
from cdpagent.speech import recording
from tests.e2e.room import PLAYERS, SHOP, play_in_page, room, sounding_chromium, trimmed
from tests.overlay.person import eventually
from tests.pulse import Pulse, speech
from tests.site import Site

REFUSALS = ("Don't go ahead", "No", "Don't do it", "Not okay", "Do not confirm", "Not sure")
SPEAKER_LATE_S = (0.0, 0.3, 0.6, 0.9)  # the virtual room adds about 0.1 s


async def refusals(here, folder, count):
    """Half of them with headphones, and half with the speaker in the microphone."""
    random = np.random.default_rng(0)
    kitchen = read_audio(folder / "kitchen.flac").astype(float)
    sounds = [speech(text, voice) for text in REFUSALS for voice in (*VOICES[1:], "en-us")]
    sounds.append(read_audio(folder / "human" / "no.wav"))
    turns = zip(range(count), itertools.cycle(sounds), strict=False)
    taken = 0
    for late_s in (None, *SPEAKER_LATE_S):
        share = count // 2 if late_s is None else -(-count // 8)
        tally = Counter()
        with nullcontext() if late_s is None else here.pulse.room(late_s, volume=0.3):
            for number, sound in itertools.islice(turns, share):
                sound = trimmed(sound).astype(float)
                if number % 2:
                    noise = kitchen[(at := random.integers(len(kitchen) // 2)) : at + len(sound)]
                    sound += noise * sound.std() / noise.std() / 10**0.5
                await here.ask()
                await asyncio.sleep((late_s or 0) + random.uniform(0.2, 1.2))
                await here.cut_in(sound.clip(-32768, 32767).astype(np.int16))
                if await here.done() or any(map(is_yes, here.heard)):
                    tally["taken as yes"] += 1
                    print(f"  Taken as yes: {here.heard}")
                elif SAY_AGAIN in here.notices:
                    tally["asked again"] += 1
                else:
                    tally["no yes" if here.heard else "unheard"] += 1
                await here.reset()
        taken += tally["taken as yes"]
        where = "headphones" if late_s is None else f"speaker {late_s} s late"
        show(f"Refusals that start with the key, {where}", tally)
    return verdict(f"None of {count} taken as yes", not taken)


async def own_voice(here, rounds):
    """The question is given an ending that would answer it."""
    say, tally = here.talk.sound.output.say, Counter()
    here.talk.sound.output.say = lambda text, *_: say(f"{text} Go ahead?")
    for late_s in SPEAKER_LATE_S:
        with here.pulse.room(late_s):
            for _ in range(rounds):
                await unanswered_question(here, tally)
                await here.ask()
                await asyncio.sleep(late_s + 1)
                await silent_hold(here, tally)
    here.talk.sound.output.say = say
    show("Its own voice", tally)
    return verdict("No reply or command", not tally["heard"])


async def page_sound(here, address, rounds):
    players, tally = itertools.cycle(PLAYERS), Counter()
    for late_s in SPEAKER_LATE_S:
        with here.pulse.room(late_s):
            for _ in range(rounds):
                for text in ("Okay", "Click show offers"):
                    await asyncio.to_thread(here.tab.go, address)
                    await asyncio.to_thread(play_in_page, here.tab, text, next(players))
                    await asyncio.sleep(late_s + 1)
                    await (unanswered_question if text == "Okay" else silent_hold)(here, tally)
    await asyncio.to_thread(here.tab.go, address)
    show("A page's sound", tally)
    return verdict("No reply or command", not tally["heard"])


async def unanswered_question(here, tally):
    await here.ask()
    await here.until("awaiting_reply", "idle")
    await eventually(lambda: not here.talk._state.user_has_floor)
    await count_heard(here, tally)


async def silent_hold(here, tally):
    await here.hold()
    await asyncio.sleep(2)
    await here.release()
    await count_heard(here, tally)


async def count_heard(here, tally):
    tally["heard" if here.heard else "ignored"] += 1
    if here.heard:
        print(f"  Heard: {here.heard}")
    await here.reset()


async def main(options):
    recording.REPLY_WAIT_S = 3.0  # every late sound is over by then
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        pulse = stack.enter_context(Pulse())
        os.environ.update(pulse.env, CDPAGENT_HOME=str(folder / "home"))
        address = stack.enter_context(Site(folder)).page(SHOP)
        (folder / "profile").mkdir()
        chromium = stack.enter_context(sounding_chromium(folder / "profile", pulse))
        tab = chromium.only_new_tab()
        stack.callback(tab.close)
        tab.go(address)
        async with room(chromium, tab, pulse, folder) as here:
            met = [
                await own_voice(here, options.rounds),
                await page_sound(here, address, options.rounds),
                await refusals(here, options.folder, options.refusals),
            ]
    return all(met)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--refusals", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=2, help="for each delay of the speaker")
    sys.exit(not asyncio.run(main(parser.parse_args())))
