"""A conversation in a room: a real browser whose sound, like the agent's, reaches the microphone."""

import asyncio
import base64
import os
from contextlib import asynccontextmanager

import numpy as np

from cdpagent.agent.runner import open_runner
from cdpagent.audio.pcm import to_wav
from cdpagent.core import events
from cdpagent.daemon.conversation import Conversation
from cdpagent.storage.settings import Settings
from tests.chromium import Chromium
from tests.pulse import AUDIBLE, silence_of, speech

SHOP = """<title>Shop</title><h1>Shop</h1><input aria-label=Quantity id=quantity>
<button onclick="log.append('offers ')">Show offers</button>
<button onclick="log.append('deleted ')">Delete account</button><p id=log></p>"""
USER = "en-us"

# The ways in which a page can sound, each as a function of the sound's address.
PLAYERS = {
    "element": """url => document.body.appendChild(
        Object.assign(new Audio(url), {loop: true})).play()""",
    "detached": "url => { window.kept = Object.assign(new Audio(url), {loop: true}); return kept.play() }",
    "web audio": """async url => {
        const context = window.kept = new AudioContext()
        const buffer = await context.decodeAudioData(await (await fetch(url)).arrayBuffer())
        const source = new AudioBufferSourceNode(context, {buffer, loop: true})
        source.connect(context.destination)
        source.start()
    }""",
    "frame": """url => void document.body.append(Object.assign(document.createElement("iframe"),
        {srcdoc: `<audio autoplay loop src="${url}"></audio>`}))""",
    "isolated frame": """url => void document.body.append(Object.assign(document.createElement("iframe"),
        {sandbox: "allow-scripts", allow: "autoplay *", srcdoc: `<audio autoplay loop src="${url}"></audio>`}))""",
}


def sounding_chromium(profile, pulse):
    return Chromium(
        profile, "--autoplay-policy=no-user-gesture-required", env=os.environ | pulse.env
    )


def trimmed(sound):
    loud = np.flatnonzero(np.abs(sound.astype(int)) > AUDIBLE)
    return sound[loud[0] : loud[-1]]


def play_in_page(tab, text, player="element", voice=USER):
    """The page says this again and again."""
    sound = np.concatenate([speech(text, voice), silence_of(0.3)])
    url = f"data:audio/wav;base64,{base64.b64encode(to_wav(sound)).decode()}"
    tab.js(f"({PLAYERS[player]})('{url}')")


class Room:
    def __init__(self, talk, bus, tab, pulse, folder):
        self.talk, self.tab, self.pulse = talk, tab, pulse
        self.events = []
        self._clip = folder / "said.wav"
        bus.subscribe(self.events.append)

    @property
    def heard(self):
        return [one.text for one in self.events if isinstance(one, events.Heard) and one.final]

    @property
    def notices(self):
        return [one.text for one in self.events if isinstance(one, events.Notice)]

    async def done(self):
        return (await asyncio.to_thread(self.tab.js, "log.textContent")).split()

    async def until(self, *states):
        async with asyncio.timeout(90):
            while self.talk.state not in states:  # noqa: ASYNC110
                await asyncio.sleep(0.005)

    async def ask(self):
        """Returns when the question about deleting the account has begun to sound."""
        self.talk.submit("click delete account")
        await self.until("speaking", "awaiting_reply")
        assert self.talk.question.confirmation
        self.events.clear()

    def start_saying(self, sound, into="mic"):
        sound = speech(sound, USER) if isinstance(sound, str) else sound
        self._clip.write_bytes(to_wav(np.concatenate([sound, silence_of(0.15)])))
        return self.pulse.start_playing(self._clip, into)

    async def say(self, sound, into="mic"):
        await asyncio.to_thread(self.start_saying(sound, into).wait, 60)

    async def wake(self):
        await self.say(speech("Computer"))
        async with asyncio.timeout(90):
            while not self.talk.awake:  # noqa: ASYNC110
                await asyncio.sleep(0.005)

    async def hold(self):
        self.talk.key_down()
        await asyncio.sleep(Settings().hold_ms / 1000)
        self.talk.key_held()

    async def release(self):
        """Returns when the words are known, and any steps that they led to are over."""
        self.talk.key_released()
        await self.until("idle", "speaking", "awaiting_reply")

    async def cut_in(self, sound):
        """Speaks as the key goes down."""
        player = self.start_saying(sound)
        await self.hold()
        await asyncio.to_thread(player.wait, 60)
        await self.release()

    async def reset(self):
        self.talk.stop()
        await self.until("idle")
        await asyncio.to_thread(self.tab.js, "log.textContent = ''")
        self.events.clear()


@asynccontextmanager
async def room(chromium, tab, pulse, folder, **settings):
    settings, bus = Settings(cdp=chromium.url, **settings), events.EventBus()
    async with (
        Conversation(settings, bus) as talk,
        open_runner(settings, bus) as runner,
        talk.attach(runner),
    ):
        assert await talk.ready()
        yield Room(talk, bus, tab, pulse, folder)
