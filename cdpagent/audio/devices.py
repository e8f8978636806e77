"""The one owner of the microphone and the speaker."""

import asyncio
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cdpagent.audio import echo
from cdpagent.audio.capture import CONTEXT_S, SHORT_WAIT_S, Capture
from cdpagent.audio.errors import AudioError
from cdpagent.audio.microphone import ALL_DAY_BLOCK_S, BLOCK_S, Block, Microphone, start_of
from cdpagent.audio.monitor import follow_speaker
from cdpagent.audio.pcm import RATE, Samples, join
from cdpagent.audio.route import Route, watch_route
from cdpagent.audio.speaker import Playback
from cdpagent.audio.threads import hand_over, in_background

PRE_ROLL_S = 0.5
MUTED = "The microphone was muted"
CHANGED = "The microphone was unplugged or changed"

_MARGIN_S = 0.15
_LOOK_BACK_S = 6.0  # how long a watcher may take to find that speech was meant for the agent
_ENOUGH_TO_TELL = RATE // 4  # audible samples, before no echo means that there is none


class AudioDevices:
    """Keeps the microphone open while it is captured or on standby, and shut otherwise.

    `microphone` and `speaker` are parts of the devices' names, or None for the system's defaults.
    A change holds from the next opening. After a failure, the next use opens the device afresh.
    """

    def __init__(self, microphone: str | None = None, speaker: str | None = None) -> None:
        self.microphone = microphone
        self.speaker = speaker
        self.follows_speaker = False
        """What other programs play is kept out of captures too."""
        self._watchers = 0
        self._stop_following = threading.Event()
        self._chime_until = -math.inf
        self._reference = echo.Reference()
        self._history: deque[Block] = deque()
        self._captures: set[Capture] = set()
        self._captured_until = -math.inf
        self._standby = False
        self._listening: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._route: Route | None = None
        self._late_s = echo.LATEST_S  # until the speaker has been heard
        self._measured_until = self._reference.ends_at
        self._other_sounds: deque[tuple[float, float]] = deque(maxlen=20)

    def play(self, on_start: Callable[[], object] = lambda: None) -> Playback:
        """Opens the speaker. What it plays is kept out of every capture."""
        followed = self.follows_speaker and self.speaker is None
        return Playback(self.speaker, on_start, None if followed else self._reference)

    async def chime(self, samples: Samples) -> None:
        """A brief tone. It is no speech, and cancelling it would damage the words under it."""
        if time.monotonic() > self._reference.ends_at + _MARGIN_S:
            self._chime_until = math.inf
        playback = Playback(self.speaker)
        try:
            playback.add(samples, RATE)
            await playback.finish()
        finally:
            playback.stop()
            self._chime_until = min(self._chime_until, time.monotonic())

    @contextmanager
    def watch(self) -> Iterator[Capture]:
        """An endless capture. Meanwhile others can reach back, and the speaker is followed."""
        capture = self.capture(time.monotonic())
        self._watchers += 1
        self._follow_speaker()
        try:
            yield capture
        finally:
            self._watchers -= 1
            self._follow_speaker()
            capture.release()

    def _follow_speaker(self) -> None:
        """Begins afresh, on the speaker that is the default now, if anyone is watching."""
        self._stop_following.set()
        stop = self._stop_following = threading.Event()
        self.follows_speaker = False

        def following(value: bool) -> None:
            if not stop.is_set():
                self.follows_speaker = value

        def follow() -> None:
            follow_speaker(self._speaker_sounded, lambda: following(True), stop)
            following(False)

        if self._watchers:
            in_background(follow)

    def heard(self, since: float, length: int) -> Samples:
        """The microphone's sound from that moment, as it was."""
        return join([one.samples for one in self._history if one.ends_at > since])[:length]

    def played(self, since: float, length: int) -> Samples:
        """All that the speaker played which can be in that stretch of the microphone's sound."""
        played = self._reference.for_sound(since, length)
        return played[int((echo.LATEST_S - self._late_s) * RATE) :]

    def had_other_sound(self, since: float) -> bool:
        return any(end > since for _, end in self._other_sounds)

    def capture(self, since: float | None = None) -> Capture:
        """If the microphone is already open, it begins at `since`, or else PRE_ROLL_S ago."""
        usual = max(time.monotonic() - PRE_ROLL_S, self._captured_until)
        capture = Capture(list(self._history), since or usual, self._reference, self._released)
        if since or self.follows_speaker:  # other programs may never stop playing
            capture.wait_s = SHORT_WAIT_S
        capture.other_sounds += self._other_sounds
        capture.muted = bool(self._listening and self._route and self._route.muted)
        self._captures.add(capture)
        self._open()
        return capture

    def stand_by(self, wanted: bool) -> None:
        """Keeps the last seconds of sound in memory, until the speaker's echo has passed."""
        if wanted and not self._standby:
            self._open()
        self._standby = wanted

    def shut(self) -> None:
        """Closes the microphone now, and forgets what it heard."""
        self._standby = False
        for capture in list(self._captures):
            capture.release()
        self._close()

    def other_sound_ended(self, began_at: float = -math.inf) -> None:
        """Another program has just been silenced. A late speaker plays on for a while."""
        # Other programs use the default speaker, which is measured only if it is ours too.
        late_s = echo.LATEST_S if self.speaker else self._late_s
        sound = (began_at, time.monotonic() + late_s)
        self._other_sounds.append(sound)
        for capture in self._captures:
            capture.other_sounds.append(sound)

    async def aclose(self) -> None:
        self.shut()
        if self._tasks:
            await asyncio.wait(self._tasks)

    @property
    def _needed(self) -> bool:
        echoing = time.monotonic() < self._reference.ends_at + echo.LATEST_S
        return bool(self._captures) or self._standby or echoing

    def _speaker_sounded(self, start: float, samples: Samples) -> None:
        own_elsewhere = self.speaker and self._reference.ends_at > time.monotonic()
        if start > self._chime_until and not own_elsewhere:
            self._reference.add_at(start, samples)

    def _open(self) -> None:
        if self._listening is None:
            self._listening = asyncio.create_task(self._listen(), name="microphone")
            self._tasks.add(self._listening)
            self._listening.add_done_callback(self._tasks.discard)

    def _close(self) -> None:
        if self._listening:
            self._listening.cancel()
        self._listening = None
        self._history.clear()

    def _released(self, capture: Capture) -> None:
        if capture in self._captures:
            self._captures.remove(capture)
            self._captured_until = time.monotonic()
            if not (self._needed or self._history):  # it has not even opened yet
                self._close()

    async def _listen(self) -> None:
        microphone = Microphone(self.microphone, ALL_DAY_BLOCK_S if self._watchers else BLOCK_S)
        closed = threading.Event()
        loop, known = asyncio.get_running_loop(), list[Route]()

        def rerouted(route: Route) -> None:
            if not closed.is_set():
                self._rerouted(route, opening=not known)
                known[:] = [route]

        try:
            async for block in microphone.timed_blocks():
                if not self._history:
                    in_background(
                        lambda: watch_route(lambda route: hand_over(loop, rerouted, route), closed)
                    )
                self._receive(block)
                if self._measured_until < self._reference.ends_at < block.ends_at - echo.LATEST_S:
                    await self._measure_speaker()
                if not self._needed and not self._measuring_due(block):
                    break
        except AudioError as error:
            for capture in list(self._captures):
                capture.put(error)
                capture.release()
        finally:
            closed.set()
            microphone.close()
            if self._listening is asyncio.current_task():
                self._listening = None
                self._history.clear()

    def _measuring_due(self, block: Block) -> bool:
        return block.ends_at <= self._reference.ends_at + echo.LATEST_S

    def _receive(self, block: Block) -> None:
        self._history.append(block)
        kept_s = CONTEXT_S + (_LOOK_BACK_S if self._watchers else PRE_ROLL_S)
        while self._history[0].ends_at < block.ends_at - kept_s:
            self._history.popleft()
        for capture in list(self._captures):
            capture.put(block)

    def _rerouted(self, route: Route, *, opening: bool) -> None:
        before, self._route = self._route or route, route
        if (before.microphone, before.speaker) != (route.microphone, route.speaker):
            self._late_s = echo.LATEST_S
        if before.speaker != route.speaker:
            self._follow_speaker()
        changed = before.microphone != route.microphone
        for capture in self._captures:
            capture.muted = route.muted
            if not opening and (changed or before.muted != route.muted):
                capture.interruptions.append((time.monotonic(), CHANGED if changed else MUTED))

    async def _measure_speaker(self) -> None:
        self._measured_until = self._reference.ends_at
        heard = join([block.samples for block in self._history])
        played = self._reference.for_sound(start_of(self._history), len(heard))
        if found := await asyncio.to_thread(echo.locate, heard, played):
            self._late_s = min(echo.LATEST_S, found.late_s + _MARGIN_S)
        elif (played[int(echo.LATEST_S * RATE) :] != 0).sum() > _ENOUGH_TO_TELL:
            self._late_s = _MARGIN_S  # headphones
