"""How long the user waits, from the key to the page: `python -m benchmarks.latency`.

The daemon runs as its own process, with a real browser and virtual audio devices.
"""

import argparse
import asyncio
import os
import statistics
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
from faster_whisper import WhisperModel

from cdpagent.agent.runner import open_runner
from cdpagent.audio.pcm import RATE, to_float, to_wav
from cdpagent.conversation.expecting import expected_now
from cdpagent.core.events import EventBus
from cdpagent.speech import models
from cdpagent.speech.stt import passes
from cdpagent.speech.stt.whisper import Whisper
from cdpagent.speech.voice import Voice
from cdpagent.storage.settings import Settings
from tests.chromium import Chromium
from tests.e2e import room
from tests.e2e.rig import Daemon, Speaker
from tests.pulse import Pulse, Tape, silence_of, speech
from tests.site import Site
from tests.standins.deepgram import Deepgram
from tests.standins.elevenlabs import ElevenLabs

COMMANDS = (
    "Click show offers",
    "Click the second checkbox",
    "Type good morning into the note field",
)
UNCLEAR = ("Type hello world into the note field",)  # the second pass leaves no question
PAGE = f"""<title>Shop</title><input aria-label=Note>
<label><input type=checkbox>Gift wrap</label><label><input type=checkbox>Express</label>
<button onclick="this.after('Offers')">Show offers</button>
<main><p>{"The quick brown fox jumps over the lazy dog. " * 20}</main>
<script>
for (const type of ["pointerdown", "keydown", "beforeinput"])
  addEventListener(type, () => window.firstInput ??= Date.now() / 1000, true)
</script>"""
SETTINGS = Settings()


class Bench:
    def __init__(self, stack):
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.pulse = stack.enter_context(Pulse())
        self.page = stack.enter_context(Site(self.folder)).page(PAGE)
        (self.folder / "profile").mkdir()
        self.chromium = stack.enter_context(Chromium(self.folder / "profile"))
        self.tab = self.chromium.only_new_tab()
        stack.callback(self.tab.close)

    @contextmanager
    def daemon(self, **variables):
        home = Path(tempfile.mkdtemp(dir=self.folder))
        with Daemon(self.chromium.url, self.pulse, home, **variables) as self.running:
            self._person = Speaker(self.tab, self.running, self.pulse)
            yield

    def command(self, sound, pause):
        """Seconds to the first input event: from the release, and from the final transcript."""
        clip = self.folder / "clip.wav"
        clip.write_bytes(to_wav(np.concatenate([silence_of(0.2), sound, silence_of(1)])))
        self._fresh_page()
        with self._microphone_tape() as tape:
            self._person.hold()
            player = self.pulse.start_playing(clip)
            tape.wait_for_sound()
            # Timed by the sound's arrival in the microphone, not by the player, which buffers.
            time.sleep(tape.first_sound_at + len(sound) / RATE + pause - time.monotonic())
            released = time.time()
            self._person.up()
            heard = self.running.expect("heard", final=True)["at"]
            self.running.expect_done()
        player.wait()
        first_input = self.tab.js("firstInput")
        return first_input - released, first_input - heard

    def keyless_command(self, sound):
        """Seconds from the end of the speech to the first input event."""
        clip = self.folder / "clip.wav"
        clip.write_bytes(to_wav(np.concatenate([silence_of(0.2), sound, silence_of(1)])))
        self._fresh_page()
        time.sleep(1.5)  # the last reply has died away
        with self._microphone_tape() as tape:
            self.pulse.play(clip)
            self.running.expect_done()
        ended = tape.first_sound_at + len(sound) / RATE + time.time() - time.monotonic()
        return self.tab.js("firstInput") - ended

    def interruption(self):
        """Seconds from the moment that a press counts as a hold to the speaker's last sound."""
        self._fresh_page()
        with self.pulse.record() as tape:
            self.running.request("/tasks", {"text": "read this page"}).close()
            self.running.expect("state", state="speaking")
            while not tape.sounded or time.monotonic() - tape.last_sound_at > 0.03:
                time.sleep(0.002)
            held = time.monotonic() + SETTINGS.hold_ms / 1000
            self._person.hold()
            tape.wait_for_quiet()
        self._person.up()
        assert tape.last_sound_at > held, "the speaker had paused by itself"
        return tape.last_sound_at - held

    def rest(self):
        """Ends any speech, which would take processor time from the next measurement."""
        self.running.reset()

    def _fresh_page(self):
        self.rest()
        self.tab.go(self.page)
        time.sleep(0.5)

    @contextmanager
    def _microphone_tape(self):
        command = ["parec", "-s", self.pulse.env["PULSE_SERVER"], "-d", "mic.monitor"]
        options = ["--latency-msec=20", "--format=s16le", f"--rate={RATE}", "--channels=1"]
        with subprocess.Popen(command + options, stdout=subprocess.PIPE) as process:
            try:
                yield Tape(process)
            finally:
                process.terminate()
                time.sleep(0.05)  # the tape reads the pipe to its end


@contextmanager
def serving(service):
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    asyncio.run_coroutine_threadsafe(service.__aenter__(), loop).result()
    try:
        yield service
    finally:
        asyncio.run_coroutine_threadsafe(service.__aexit__(), loop).result()
        loop.call_soon_threadsafe(loop.stop)


def trimmed(text):
    return room.trimmed(speech(text))


def stock_seconds(model, sound):
    started = time.perf_counter()
    segments, _ = model.transcribe(to_float(sound), language="en")
    assert list(segments)
    return time.perf_counter() - started


def report(name, values, target=None, unit="ms"):
    median = statistics.median(values)
    scale, digits = (1000, 0) if unit == "ms" else (1, 2)
    low, middle, high = (f"{one * scale:.{digits}f}" for one in (min(values), median, max(values)))
    verdict = ""
    if target is not None:
        verdict = f"  target {target * scale:g}: {'met' if median <= target else 'MISSED'}"
    print(f"{name:58} {middle:>6} {unit:2} ({low} to {high}){verdict}", flush=True)


async def by_passes(bench):
    """The commands that are heard once and those that are heard twice, on the benchmark's page."""
    whisper, found = Whisper(models.whisper_folder(SETTINGS.whisper_model)), ([], [])
    bench.tab.go(bench.page)
    async with open_runner(Settings(cdp=bench.chromium.url), EventBus()) as runner:
        view = await runner.observe()
        expected = expected_now(view, memory=runner.memory(view))
    for text in (*COMMANDS, *UNCLEAR):
        first = passes.listen(whisper.decoding(np.pad(trimmed(text), RATE // 5)), expected)
        found[passes.in_doubt(first.heard, expected)].append(text)
    return found


def on_device(bench, rounds):
    """Stock runs just before each command, so that both meet the same load."""
    model = WhisperModel(str(models.whisper_folder(SETTINGS.whisper_model)), compute_type="int8")
    once, twice = asyncio.run(by_passes(bench))
    print(f"Heard once: {'; '.join(once)}. Heard twice: {'; '.join(twice)}.")
    clear, unclear = ([trimmed(text) for text in texts] for texts in (once, twice))
    cases = [
        ("Clear, released on the last sound", clear, 0, 0.3),
        ("Clear, released after 0.5 s of silence", clear, 0.5, None),
        ("Heard twice, released on the last sound", unclear, 0, 1.0),
    ]
    stock_seconds(model, clear[0])
    times = {name: [] for name, *_ in cases}
    with bench.daemon():
        for turn in range(rounds * len(COMMANDS)):
            for name, sounds, pause, _ in cases:
                sound = sounds[turn % len(sounds)]
                stock = stock_seconds(model, sound)
                times[name].append((bench.command(sound, pause)[0], stock))
                bench.rest()
    report("Stock faster-whisper on the clip", [it for one in times.values() for _, it in one])
    for name, _, _, target in cases:
        report(f"{name}: to first input", [ours for ours, _ in times[name]])
        report("  as a ratio to stock", [ours / it for ours, it in times[name]], target, unit="")


async def first_sounds(pulse, rounds):
    os.environ.update(pulse.env)
    voice = Voice(Settings(tts=("piper",)))
    await voice.warm_up(["Ready."])
    for kind in ("new", "cached"):
        starts = []
        for number in range(3 * rounds):
            with pulse.record() as tape:
                asked = time.monotonic()
                utterance = voice.say(f"Opening result number {number}.")
                await utterance.wait_ended()
            starts.append(tape.first_sound_at - asked)
        report(f"First sound of a {kind} phrase", starts)
    await voice.aclose()


def streaming(bench, rounds):
    with serving(Deepgram()) as deepgram, serving(ElevenLabs()) as elevenlabs:
        variables = {
            "CDPAGENT_STT": '["deepgram"]',
            "CDPAGENT_TTS": '["elevenlabs"]',
            "CDPAGENT_DEEPGRAM_URL": deepgram.url,
            "CDPAGENT_ELEVENLABS_URL": elevenlabs.url,
            deepgram.key_variable: deepgram.key,
            elevenlabs.key_variable: elevenlabs.key,
        }
        with bench.daemon(**variables):
            times = []
            for text in COMMANDS * rounds:
                deepgram.transcript = text
                times.append(bench.command(trimmed(text), 0))
            silences = [bench.interruption() for _ in COMMANDS * rounds]
    report("Stand-ins: release to first input", [one[0] for one in times])
    report("Stand-ins: final transcript to first input", [one[1] for one in times], 0.1)
    report("Stand-ins: recognised hold to silence", silences, 0.1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="times through the commands")
    rounds = parser.parse_args().rounds
    models.prepare(SETTINGS)
    with ExitStack() as stack:
        bench = Bench(stack)
        os.environ["CDPAGENT_HOME"] = str(bench.folder / "home")
        print("Medians, with the range in brackets.")
        on_device(bench, rounds)
        streaming(bench, rounds)
        asyncio.run(first_sounds(bench.pulse, rounds))


if __name__ == "__main__":
    main()
