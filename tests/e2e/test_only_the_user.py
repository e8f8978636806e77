"""Nothing is done that the user did not say, through real devices and a real browser."""

import asyncio
import functools

import numpy as np
import pytest

from cdpagent.audio.pcm import RATE
from cdpagent.cdp.discovery import connect
from cdpagent.conversation.listening import TAB_CLOSED
from cdpagent.page.silence import keep_silent
from cdpagent.speech import recording
from cdpagent.speech.stt import local
from cdpagent.storage.settings import Settings
from tests.e2e.room import PLAYERS, SHOP, USER, play_in_page, room, sounding_chromium, trimmed
from tests.overlay.person import eventually
from tests.pulse import speech

MUTED = "document.querySelector('audio').muted"

_whisper = functools.cache(local._start)


@pytest.fixture(scope="module")
def browser(pulse_server, tmp_path_factory):
    with sounding_chromium(tmp_path_factory.mktemp("profile"), pulse_server) as chromium:
        yield chromium


@pytest.fixture
async def here(request, browser, site, pulse, tmp_path, monkeypatch):
    monkeypatch.setattr(local, "_start", _whisper)
    monkeypatch.setattr(recording, "REPLY_WAIT_S", 2.5)
    tab = browser.only_new_tab()
    tab.go(site.page(SHOP))
    try:
        async with room(browser, tab, pulse, tmp_path, **getattr(request, "param", {})) as here:
            yield here
    finally:
        tab.close()


async def reply_window_passes(here):
    await here.until("awaiting_reply", "idle")
    await eventually(lambda: not here.talk._state.user_has_floor)


@pytest.mark.parametrize(("words", "done"), [("Don't go ahead", []), ("Yes", ["deleted"])])
async def test_a_reply_that_begins_with_the_key_over_a_question_is_whole(here, words, done):
    await here.ask()
    await asyncio.sleep(0.7)
    await here.cut_in(trimmed(speech(words, USER)))
    assert here.heard == [f"{words}."]
    assert await here.done() == done


async def test_a_yes_under_the_agents_own_voice_leaves_the_question_open(here, pulse):
    with pulse.room(late_s=0.6, volume=0.2):
        for _ in range(3):  # the canceller may leave other words than a yes, which end the task
            await here.ask()
            await asyncio.sleep(1.2)
            await here.cut_in(trimmed(speech("Yes, go ahead", USER)))
            assert await here.done() == []
            await here.until("awaiting_reply", "idle")
            if here.talk.state != "idle":
                break
        assert here.talk.question.confirmation
        await asyncio.sleep(1.2)
        await here.say("Yes")
        await here.until("idle")
    assert await here.done() == ["deleted"]


@pytest.mark.parametrize("late_s", [0, 0.6, 0.9])
async def test_it_does_not_answer_its_own_question(here, pulse, late_s, monkeypatch):
    say = here.talk.sound.output.say
    monkeypatch.setattr(here.talk.sound.output, "say", lambda text, *_: say(f"{text} Go ahead?"))
    with pulse.room(late_s):
        await here.ask()
        await reply_window_passes(here)
    assert (here.heard, here.notices, await here.done()) == ([], [], [])


@pytest.mark.parametrize("here", [{"output": "text"}], indirect=True)
@pytest.mark.parametrize("player", PLAYERS)
async def test_a_page_cannot_answer_and_gets_its_sound_back(here, pulse, player):
    await asyncio.to_thread(play_in_page, here.tab, "Okay", player)
    with pulse.room(late_s=0.6):
        with pulse.record() as tape:
            await asyncio.to_thread(tape.wait_for_sound)
        await asyncio.sleep(1)
        await here.ask()
        await reply_window_passes(here)
    assert (here.heard, await here.done()) == ([], [])
    with pulse.record() as tape:
        await asyncio.sleep(1)
        assert not tape.sounded
        here.talk.stop()
        await asyncio.to_thread(tape.wait_for_sound)


async def test_a_page_cannot_command_through_a_held_key(here, pulse):
    await asyncio.to_thread(play_in_page, here.tab, "Click show offers")
    with pulse.room(late_s=0.6):
        await asyncio.sleep(2)
        await here.hold()
        await asyncio.sleep(2.5)
        await here.release()
    assert (here.heard, await here.done()) == ([], [])
    assert "page's sound" in here.notices[-1]


async def test_a_command_finds_the_pages_sound_as_it_was(here):
    await asyncio.to_thread(play_in_page, here.tab, "And now the weather")
    await asyncio.to_thread(
        here.tab.js, "onclick = () => log.append(document.querySelector('audio').muted); 0"
    )
    await here.hold()
    await eventually(lambda: here.tab.js(MUTED))
    await asyncio.sleep(1.6)
    await here.say("Click show offers")
    await here.release()
    assert await here.done() == ["offers", "false"]


async def test_silence_follows_the_user_to_another_tab(here, browser, site):
    await here.ask()
    other = await asyncio.to_thread(browser.new_tab)
    try:
        await asyncio.to_thread(other.go, site.page(SHOP))
        await asyncio.to_thread(play_in_page, other, "Okay")
        await eventually(lambda: other.js(MUTED))
        here.talk.stop()
        await eventually(lambda: not other.js(MUTED))
    finally:
        other.close()


async def test_a_page_gets_its_sound_back_when_the_daemon_dies(browser, site):
    tab = browser.only_new_tab()
    tab.go(site.page(SHOP))
    play_in_page(tab, "Okay")
    connection = await connect(Settings(cdp=browser.url))
    silence = asyncio.create_task(keep_silent(connection, tab.id, lambda _: None))
    await eventually(lambda: tab.js(MUTED))
    await connection.close()
    await silence
    assert tab.js(MUTED)
    await eventually(lambda: not tab.js(MUTED))
    tab.close()


async def test_half_a_command_is_dropped_when_the_microphone_is_muted(here, pulse):
    await here.hold()
    await here.say("Set quantity to twenty")
    with pulse.muted():
        await here.say("five")
        await here.release()
    assert here.heard == []
    assert "muted while you spoke" in here.notices[-1]


async def test_half_a_command_is_dropped_when_a_headset_is_unplugged(here, pulse):
    unplug = pulse.plug_in_headset()
    try:
        await here.hold()
        await here.say("Set quantity to twenty", into="headset")
    finally:
        unplug()
    await asyncio.sleep(0.5)
    await here.release()
    assert here.heard == []
    assert "unplugged or changed" in here.notices[-1]


async def test_a_headset_that_comes_before_the_first_word_is_used(here, pulse):
    await here.hold()
    await asyncio.to_thread(pulse.wait_for_microphone)
    unplug = pulse.plug_in_headset()
    try:
        await asyncio.sleep(1)
        await here.say("Click show offers", into="headset")
        await here.release()
    finally:
        unplug()
    assert await here.done() == ["offers"]


async def test_half_a_command_is_dropped_when_a_mute_switch_cuts_it(here, pulse):
    hiss = np.random.default_rng(0).normal(0, 30, 5 * RATE)
    said = speech("Set quantity to twenty five", USER)[: int(1.5 * RATE)]
    sound = np.concatenate([hiss[: 2 * RATE], said + hiss[: len(said)]]).astype(np.int16)
    player = here.start_saying(sound)
    await asyncio.sleep(0.7)
    await here.hold()
    await asyncio.to_thread(player.wait, 60)
    await asyncio.sleep(0.3)
    await here.release()
    assert here.heard == []
    assert "went silent" in here.notices[-1]


async def test_a_command_whose_tab_closed_does_not_run_on_the_next(here, browser, site):
    first, here.tab = here.tab, await asyncio.to_thread(browser.new_tab)
    await asyncio.to_thread(first.go, site.page(SHOP))
    await here.hold()
    await here.say("Click show offers")
    await asyncio.to_thread(browser.close_tab, here.tab.id)
    await eventually(lambda: TAB_CLOSED in here.notices)
    await here.release()
    here.tab.close()
    here.tab = first
    assert (here.heard, await here.done()) == ([], [])


async def test_the_microphone_is_shut_while_nothing_goes_on(here, pulse):
    assert not pulse.microphone_open()
    await here.ask()
    await asyncio.to_thread(pulse.wait_for_microphone)
    here.talk.stop()
    await asyncio.to_thread(pulse.wait_for_microphone, False)
    here.talk.pause(True)
    await here.ask()
    await asyncio.sleep(0.3)
    assert not pulse.microphone_open()
