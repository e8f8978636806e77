"""Listening through the virtual microphone."""

import asyncio

import pytest

from cdpagent.audio import microphone
from cdpagent.audio.errors import AudioError
from cdpagent.audio.pcm import RATE
from cdpagent.speech import recording
from cdpagent.speech.expectation import Expectation
from tests.speech.helpers import eventually, words


async def test_a_held_command(hearing, pulse, play, wav):
    levels, path = [], wav("click the first result")
    held = hearing().listen(on_level=levels.append)
    await play(path)
    assert words(await held.finish()) == "click the first result"
    assert min(levels) == 0
    assert 0.5 < max(levels) <= 1
    await asyncio.to_thread(pulse.wait_for_microphone, False)


async def test_a_bare_reply_ends_by_itself(hearing, pulse, play, wav):
    path = wav("yes", voice="en-us")
    reply = hearing().listen(reply=True)
    await play(path)
    await reply.wait_ended()
    await asyncio.to_thread(pulse.wait_for_microphone, False)
    assert words(await reply.finish()) == "yes"
    assert 1.5 <= reply._take.activity.quiet_s < 1.6


async def test_words_under_an_echo_count_only_if_they_make_sense(hearing, play, wav):
    held = hearing().listen()
    await play(wav("come through"))
    heard, verdicts = await held.finish(), []
    for echo_end, makes_sense in ((0, False), (60 * RATE, True), (60 * RATE, False)):
        held._capture.echo_end = echo_end
        held.expect(Expectation(understood=lambda _, sense=makes_sense: sense))
        verdicts.append(await held.is_garbled_echo(heard))
    assert verdicts == [False, False, True]


async def test_a_reply_that_never_comes(hearing, pulse, monkeypatch):
    monkeypatch.setattr(recording, "REPLY_WAIT_S", 0.3)
    reply = hearing().listen(reply=True)
    await reply.wait_ended()
    assert (await reply.finish()).text == ""
    assert not reply.heard_speech


async def test_holding_the_key_outlasts_silence_until_it_is_lost(hearing, pulse, monkeypatch):
    monkeypatch.setattr(recording, "REPLY_WAIT_S", 0.1)
    levels = []
    reply = hearing().listen(reply=True, on_level=levels.append)
    reply.hold()
    await eventually(lambda: len(levels) > 12)
    assert await asyncio.to_thread(pulse.microphone_open)
    reply.let_go()
    await reply.wait_ended()


async def test_the_longest_recording(hearing, pulse, notices, monkeypatch):
    monkeypatch.setattr(recording, "LONGEST_RECORDING_S", 0.3)
    held = hearing().listen()
    await held.wait_ended()
    assert (await held.finish()).text == ""
    assert notices == ["A recording ends after 0.3 seconds."]


async def test_a_microphone_that_gives_only_zeros_is_explained(hearing, pulse, notices):
    levels = []
    held = hearing().listen(on_level=levels.append)
    await eventually(lambda: len(levels) > 40)
    assert (await held.finish()).text == ""
    assert notices == [recording.PURE_SILENCE]


async def test_a_tap_gives_nothing(hearing, pulse):
    assert (await hearing().listen().finish()).text == ""


@pytest.mark.parametrize("opened", [False, True])
async def test_cancelling_closes_the_microphone(hearing, pulse, opened):
    held = hearing().listen()
    if opened:
        await asyncio.to_thread(pulse.wait_for_microphone)
    held.cancel()
    assert (await held.finish()).text == ""
    await asyncio.to_thread(pulse.wait_for_microphone, False)


async def test_a_cloud_failure_while_speaking_loses_no_word(hearing, services, play, wav):
    services["deepgram"].fault = "cut"
    ears, path = hearing(stt=("deepgram", "local")), wav("scroll to the bottom")
    await ears.warm_up()
    held = ears.listen()
    await play(path)
    assert words(await held.finish()) == "scroll to the bottom"
    assert len(services["deepgram"].heard[0]) >= RATE / 2


async def test_unplugging_is_an_error_and_not_half_a_command(
    hearing, pulse, play, wav, monkeypatch
):
    ears, path = hearing(), wav("delete")
    held = ears.listen()
    await play(path)
    monkeypatch.setattr(microphone, "STALL_S", 0.3)
    await asyncio.to_thread(pulse.stop)
    try:
        await held.wait_ended()
        with pytest.raises(AudioError, match="plugged in"):
            await held.finish()
    finally:
        await asyncio.to_thread(pulse.start)
    monkeypatch.setattr(microphone, "STALL_S", 3)
    assert await ears.microphone_problem() is None


async def test_a_microphone_that_does_not_exist(hearing, pulse):
    ears = hearing(microphone="Gramophone")
    assert (await ears.microphone_problem()).startswith('No microphone is called "Gramophone"')
    with pytest.raises(AudioError, match=r'found: .*"pulse"'):
        await ears.listen().finish()
