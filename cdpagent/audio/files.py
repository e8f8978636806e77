"""Reads an audio file of any common format, rate and channel count."""

import io
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np

from cdpagent.audio.errors import AudioError
from cdpagent.audio.pcm import RATE, Resampler, Samples, join

LONGEST_FILE_S = 3600

# FFmpeg also reads playlists, which would make it open other files and addresses.
_FORMATS = "wav,w64,flac,ogg,mp3,mov,matroska,aac,aiff,caf,au,asf,amr,ac3,wv,avi,mpegts"


def read_audio(source: Path | bytes) -> Samples:
    """The first audio track as 16 kHz mono. Blocks."""
    name = "the audio" if isinstance(source, bytes) else str(source)
    try:
        with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as file:
            return _decode(file, name)
    except (av.FFmpegError, ValueError) as error:
        raise AudioError(f"Cannot read {name}: it is damaged, or not an audio file.") from error
    except OSError as error:
        raise AudioError(f"Cannot read {name}: {str(error.strerror).lower()}.") from error


def _decode(file: BinaryIO, name: str) -> Samples:
    if not file.read(1):
        raise AudioError(f"Cannot read {name}: it is empty.")
    file.seek(0)
    options = {"format_whitelist": _FORMATS}
    with av.open(file, "r", container_options=options, metadata_errors="ignore") as container:
        if not container.streams.audio:
            raise AudioError(f"Cannot read {name}: it has no sound track.")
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
            if track.length > LONGEST_FILE_S * RATE:
                raise AudioError(f"Cannot read {name}: it is longer than an hour.")
    return join(track.parts)


class _Track:
    """Collects decoded frames, whose format may change on the way."""

    def __init__(self) -> None:
        self.parts: list[Samples] = []
        self.length = 0
        self._format: tuple[int, str, str] | None = None

    def add(self, frame: av.AudioFrame) -> None:
        current = (frame.sample_rate, frame.format.name, frame.layout.name)
        if current != self._format:
            self._format = current
            self._to_integers = av.AudioResampler(format="s16", threads=1)
            self._resampler = Resampler(frame.sample_rate, RATE)
        for packed in self._to_integers.resample(frame):
            # Not FFmpeg's downmix, which drops the channels it takes for bass or cannot name.
            channels = packed.to_ndarray().reshape(-1, packed.layout.nb_channels)
            self.parts.append(self._resampler.convert(channels.mean(axis=1).astype(np.int16)))
            self.length += len(self.parts[-1])
