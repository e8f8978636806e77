"""No key is pressed. The wake word is heard on the device, and the rest by a stand-in service."""

import asyncio

import pytest

from cdpagent.core import events
from tests.e2e.room import play_in_page, room, sounding_chromium
from tests.overlay.person import eventually
from tests.pulse import speech
from tests.standins.groq import Groq

SHOP = """<title>Shop</title><h1>Shop</h1>
<form role=search onsubmit="event.preventDefault(); found.hidden = !/lamp/i.test(q.value)">
  <input type=search id=q aria-label=Search></form>
<form id=found hidden method=post onsubmit="event.preventDefault();
    log.textContent = `Ordered: ${note.value}`">
  <h2>Desk lamp</h2><p>Total: $24.00</p>
  <label>Note <textarea id=note></textarea></label><button>Place order</button>
</form><p id=log></p>"""


@pytest.fixture
async def service(monkeypatch):
    async with Groq() as service:
        monkeypatch.setenv(service.key_variable, service.key)
        yield service


@pytest.fixture
async def here(service, site, pulse, tmp_path):
    settings = {"stt": ("groq",), "groq_url": service.url, "output": "text", "awake_s": 0}
    (tmp_path / "profile").mkdir()
    with sounding_chromium(tmp_path / "profile", pulse) as browser:
        tab = browser.only_new_tab()
        tab.go(site.page(SHOP))
        async with room(browser, tab, pulse, tmp_path, talk_mode="hands_free", **settings) as here:
            await asyncio.to_thread(pulse.wait_for_microphone)
            await eventually(lambda: here.talk.sound.devices.follows_speaker)
            yield here
        tab.close()


async def test_an_order_is_placed_with_no_key_and_nothing_else_is_heard(here, service):
    async def command(words, then=events.TaskFinished):
        service.transcript = words
        here.events.clear()
        await here.say(speech(words))
        await eventually(lambda: any(isinstance(one, then) for one in here.events))

    here.events.clear()
    with here.pulse.room():
        await asyncio.to_thread(play_in_page, here.tab, "Computer, hello", voice="piper")
        await asyncio.sleep(2.5)  # nothing is to happen, so there is nothing to wait for
        await asyncio.to_thread(here.tab.js, "document.querySelector('audio').remove()")
    await here.say(speech("Scroll down"))
    await asyncio.sleep(1)
    assert not (here.events or service.requests)

    await command("Computer, search for lamp")
    assert here.talk.awake
    await command("Type Friday in note")
    await command("Change Friday to Monday")
    await command("Place order", then=events.Asked)
    await here.until("awaiting_reply")
    await asyncio.sleep(0.5)  # a yes that begins with the recording may have lost a word
    await command("Yes")
    assert await here.done() == ["Ordered:", "Monday"]
    await command("Go to sleep", then=events.AwakeChanged)
    assert not here.talk.awake
