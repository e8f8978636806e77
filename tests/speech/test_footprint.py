"""What keeps the voices small."""

import asyncio
import itertools
from contextlib import aclosing

import numpy as np

from cdpagent.speech.tts.elevenlabs import ElevenLabsSynthesiser
from cdpagent.speech.tts.piper import PiperSynthesiser
from cdpagent.storage.settings import Settings
from tests.overlay.person import eventually


async def test_piper_makes_a_short_text_that_is_long_to_say_in_pieces():
    piper = PiperSynthesiser(Settings().piper_voice)
    sounds = [sound async for sound in piper.speak("It is 7,777,777 or 8,777,677.")]
    seconds = [len(sound.samples) / sound.rate for sound in sounds]
    assert max(seconds) < 7 < sum(seconds)
    assert all(np.abs(sound.samples.astype(int)).max() > 30_000 for sound in sounds)


async def test_speech_interrupted_at_any_moment_leaves_no_connection_busy(services):
    voice = ElevenLabsSynthesiser(services["elevenlabs"].url, None)
    await voice.warm_up()

    async def say():
        async with aclosing(voice.speak("Hi.")) as sounds:
            return [sound async for sound in sounds]

    for turns in itertools.count():
        saying = asyncio.create_task(say())
        for _ in range(turns):
            await asyncio.sleep(0)
        if not saying.cancel():
            break
        await asyncio.wait([saying])
    assert saying.result()
    pool = voice._client._clients.loaded[1]._transport._pool
    assert not [one for one in pool.connections if "ACTIVE" in one.info()]
    lost = [one._connection._network_stream for one in pool.connections if "NEW" in one.info()]
    await eventually(lambda: all(one.get_extra_info("socket").fileno() < 0 for one in lost))
    await voice.aclose()
