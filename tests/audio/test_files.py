import av
import numpy as np
import pytest

from cdpagent.audio.errors import AudioError
from cdpagent.audio.files import read_audio
from cdpagent.audio.pcm import RATE, to_wav


def tone(rate):
    return (np.sin(np.arange(rate) * 2 * np.pi * 440 / rate) * 16000).astype(np.int16)


def write(path, codec, rate, layout, channel):
    """One second of a tone, in one channel alone."""
    frames = np.zeros((rate, av.AudioLayout(layout).nb_channels), np.int16)
    frames[:, channel] = tone(rate)
    frame = av.AudioFrame.from_ndarray(frames.reshape(1, -1), format="s16", layout=layout)
    frame.sample_rate = rate
    with av.open(path, "w") as container:
        stream = container.add_stream(codec, rate=rate, layout=layout)
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path


@pytest.mark.parametrize(
    ("suffix", "codec", "rate", "layout", "channel"),
    [
        ("wav", "pcm_u8", 8000, "mono", 0),
        ("wav", "pcm_mulaw", 8000, "mono", 0),
        ("wav", "pcm_s24le", 44100, "stereo", 1),
        ("wav", "pcm_f32le", 96000, "5.1", 3),
        ("wav", "pcm_s16le", 48000, "7.1", 7),
        ("flac", "flac", 48000, "stereo", 0),
        ("mp3", "mp3", 44100, "stereo", 1),
        ("m4a", "aac", 44100, "stereo", 0),
        ("ogg", "libopus", 48000, "mono", 0),
        ("webm", "libopus", 48000, "stereo", 1),
        ("aiff", "pcm_s16be", 22050, "mono", 0),
    ],
)
def test_every_format_gives_the_same_sound(tmp_path, suffix, codec, rate, layout, channel):
    path = write(tmp_path / f"a:b %d.{suffix}", codec, rate, layout, channel)
    samples = read_audio(path)
    assert len(samples) / RATE == pytest.approx(1, abs=0.06)
    assert np.argmax(np.abs(np.fft.rfft(samples, RATE))) == 440
    assert samples.max() > 1500
    assert np.array_equal(read_audio(path.read_bytes()), samples)


def test_a_file_that_was_cut_off_gives_what_it_has():
    assert len(read_audio(to_wav(tone(RATE))[:16045])) == pytest.approx(8000, abs=1100)


@pytest.mark.parametrize(
    ("content", "reason"),
    [(None, "no such file"), (b"", "it is empty"), (b"words" * 99, "not an audio file")],
)
def test_an_unreadable_file_is_one_sentence(tmp_path, content, reason):
    path = tmp_path / "speech.wav"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(AudioError, match=f"^Cannot read {path}: .*{reason}"):
        read_audio(path)


def test_a_folder_is_no_file(tmp_path):
    with pytest.raises(AudioError, match="directory"):
        read_audio(tmp_path)


def test_a_playlist_opens_no_other_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "private.wav").write_bytes(to_wav(tone(RATE)))
    with pytest.raises(AudioError, match="not an audio file"):
        read_audio(b"ffconcat version 1.0\nfile private.wav\n")


@pytest.mark.parametrize("rate", [8000, 16_000, 22_050, 48_000])
def test_resampling_loses_no_sound_at_the_end(rate):
    samples = read_audio(to_wav(tone(rate), rate))
    assert len(samples) == RATE
    assert samples[-80:].max() > 12_000


@pytest.mark.parametrize("size", [0, 0xFFFFFFFF])
def test_a_wav_that_was_streamed_and_so_has_no_true_length(size):
    wav = bytearray(to_wav(tone(RATE)))
    wav[4:8] = wav[40:44] = size.to_bytes(4, "little")
    assert np.array_equal(read_audio(bytes(wav)), tone(RATE))


@pytest.mark.parametrize("codec", ["pcm_s16le", "pcm_u8"])
def test_a_file_that_is_too_long_is_refused(tmp_path, monkeypatch, codec):
    monkeypatch.setattr("cdpagent.audio.files.LONGEST_FILE_S", 0)
    path = write(tmp_path / "long.wav", codec, RATE, "mono", 0)
    with pytest.raises(AudioError, match="longer than an hour"):
        read_audio(path)


def test_a_decoder_that_does_not_end_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr("cdpagent.audio.files._DECODE_S", 0.001)
    with pytest.raises(AudioError, match="takes too long"):
        read_audio(write(tmp_path / "a.flac", "flac", RATE, "mono", 0))
