import subprocess
import sys

import numpy as np

from cdpagent.audio import silero
from cdpagent.audio.pcm import RATE, to_float
from cdpagent.audio.silero import BLANK, CONTEXT, FRAME, InNumpy, InOnnxRuntime, read_model
from tests.pulse import silence_of, speech


def chances(detect, sound):
    memory, found = BLANK, []
    for at in range(0, len(sound) - FRAME - CONTEXT, FRAME):
        chance, memory = detect(sound[at : at + CONTEXT + FRAME], memory)
        found.append(chance)
    return np.array(found)


def test_numpy_gives_the_chances_that_onnxruntime_gives():
    loud_noise = np.random.default_rng(1).integers(-32768, 32768, RATE, np.int16)
    words = speech("go back and scroll down", "en-us")
    sound = to_float(np.concatenate([silence_of(0.5), words, loud_noise, words // 50]))
    ours, theirs = (chances(kind(read_model()), sound) for kind in (InNumpy, InOnnxRuntime))
    assert theirs.min() < 0.1 < 0.9 < theirs.max()
    assert np.abs(ours - theirs).max() < 1e-3


def test_another_network_is_left_to_onnxruntime(monkeypatch):
    with_a_doc_string = read_model() + b"\x32\x01x"
    monkeypatch.setattr(silero, "read_model", lambda: with_a_doc_string)
    assert isinstance(silero.load_detector.__wrapped__(), InOnnxRuntime)


def test_hearing_a_recording_loads_neither_onnxruntime_nor_ffmpeg():
    code = """
import sys, numpy
from cdpagent.audio import activity, files, pcm
activity.Activity().add(files.read_audio(pcm.to_wav(numpy.zeros(9000, numpy.int16), 44100)))
print(*sys.modules)"""
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"onnxruntime", "av"} & set(loaded)
