"""FFmpeg, as a process of its own: an audio file comes in, and 16 kHz mono samples go out."""

import io
import os
import stat
import sys
from typing import BinaryIO

import av

from cdpagent.audio.errors import AudioError
from cdpagent.audio.files import DAMAGED, REFUSED, TOO_LONG
from cdpagent.audio.pcm import RATE, Resampler, Samples, join, to_mono

# FFmpeg also reads playlists, which would make it open other files and addresses.
_FORMATS = "wav,w64,flac,ogg,mp3,mov,matroska,aac,aiff,caf,au,asf,amr,ac3,wv,avi,mpegts"


def _decode(file: BinaryIO, longest_s: int) -> Samples:
    options = {"format_whitelist": _FORMATS}
    with av.open(file, "r", container_options=options, metadata_errors="ignore") as container:
        if not container.streams.audio:
            raise AudioError("it has no sound track")
        track = _Track()
        for packet in container.demux(container.streams.audio[0]):
            try:
                frames = packet.decode()
            except av.InvalidDataError:
                if not track.length:
                    raise
                continue  # a recording that was cut off still has its words
            for frame in frames:
                track.add(frame)
            if track.length > longest_s * RATE:
                raise AudioError(TOO_LONG)
    return track.whole()


class _Track:
    """Collects decoded frames, whose format may change on the way."""

    def __init__(self) -> None:
        self.length = 0
        self._parts: list[Samples] = []
        self._format: tuple[int, str, str] | None = None
        self._resampler = Resampler(RATE, RATE)

    def add(self, frame: av.AudioFrame) -> None:
        current = (frame.sample_rate, frame.format.name, frame.layout.name)
        if current != self._format:
            self._format = current
            self._to_integers = av.AudioResampler(format="s16")
            self._parts.append(self._resampler.rest())
            self._resampler = Resampler(frame.sample_rate, RATE)
        for packed in self._to_integers.resample(frame):
            # Not FFmpeg's downmix, which drops the channels it takes for bass or cannot name.
            mono = to_mono(packed.to_ndarray().tobytes(), packed.layout.nb_channels)
            self._parts.append(self._resampler.convert(mono))
            self.length += len(self._parts[-1])

    def whole(self) -> Samples:
        return join([*self._parts, self._resampler.rest()])


def main(longest_s: int) -> int:
    is_file = stat.S_ISREG(os.fstat(0).st_mode)  # on Windows even a pipe claims that it can seek
    source = sys.stdin.buffer if is_file else io.BytesIO(sys.stdin.buffer.read())
    output = sys.stdout.buffer
    try:
        samples = _decode(source, longest_s)
    except (AudioError, av.FFmpegError, ValueError) as error:
        output.write((str(error) if isinstance(error, AudioError) else DAMAGED).encode())
        return REFUSED
    output.write(samples.tobytes())
    return 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
