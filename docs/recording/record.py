"""Records the README's animation: `make recording`.

The real daemon hears a synthetic voice through a virtual microphone, with no model and no key.
"""

import base64
import io
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image

from cdpagent.audio.pcm import to_wav
from cdpagent.speech import models
from cdpagent.storage.settings import Settings
from tests.chromium import Chromium, Judge
from tests.e2e.rig import Daemon, Speaker
from tests.pulse import Pulse, silence_of, speech
from tests.site import Site

HERE = Path(__file__).parent
SCRIPT = (
    "Add a mug to the basket.",
    "The blue one.",
    "Type leave it next door in the delivery note.",
    "Now place my order.",
    "Yes.",
)
SIZE = {"width": 860, "height": 480}
FRAME_S, READING_S = 0.2, 2.2


@contextmanager
def filming(camera, frames):
    def film():
        while not done.wait(FRAME_S):
            picture = base64.b64decode(camera.call("Page.captureScreenshot")["data"])
            frames.append((time.monotonic(), Image.open(io.BytesIO(picture)).convert("RGB")))

    done = threading.Event()
    thread = threading.Thread(target=film)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def act_out(person, daemon, pulse, clip):
    for line in SCRIPT:
        clip.write_bytes(to_wav(np.concatenate([silence_of(0.2), speech(line), silence_of(0.2)])))
        person.hold()
        pulse.wait_for_microphone()
        pulse.play(clip)
        person.up()
        print(daemon.expect("heard", final=True)["text"])
        daemon.expect("state", state="speaking")
        time.sleep(READING_S)


def main():
    models.prepare(Settings.model_construct())
    frames = []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        pulse, site = stack.enter_context(Pulse()), stack.enter_context(Site(HERE))
        for name in ("profile", "home"):
            (folder / name).mkdir()
        chromium = stack.enter_context(Chromium(folder / "profile"))
        tab = chromium.only_new_tab()
        camera = Judge(chromium.tabs()[0])
        stack.callback(tab.close)
        stack.callback(camera.close)
        camera.call("Emulation.setDeviceMetricsOverride", **SIZE, deviceScaleFactor=1, mobile=False)
        daemon = stack.enter_context(Daemon(chromium.url, pulse, folder / "home"))
        tab.go(f"{site.url.replace('127.0.0.1', 'shop.test')}/shop.html")
        time.sleep(1)
        with filming(camera, frames):
            act_out(Speaker(tab, daemon, pulse), daemon, pulse, folder / "line.wav")
        assert "on its way" in tab.js("document.body.innerText"), daemon.output
    times, (first, *rest) = zip(*frames, strict=True)
    lasting = [*(round(1000 * (end - start)) for start, end in pairwise(times)), 2000]
    target = HERE.parent / "images" / "demo.gif"
    first.save(target, save_all=True, append_images=rest, duration=lasting, loop=0, optimize=True)


if __name__ == "__main__":
    main()
