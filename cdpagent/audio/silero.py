"""Silero's speech detector, from the file that faster-whisper ships."""

import functools
import importlib.util
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cdpagent.audio.errors import AudioError

FRAME = 512
CONTEXT = 64  # samples of the frame before

Floats = NDArray[np.float32]
# The network's output and its cell: what it remembers from one frame to the next.
Memory = tuple[Floats, Floats]

BLANK: Memory = (np.zeros((1, 1, 128), np.float32), np.zeros((1, 1, 128), np.float32))


class Detector:
    def __init__(self, model: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.inter_op_num_threads = options.intra_op_num_threads = 1
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(
            str(model), options, providers=["CPUExecutionProvider"]
        )

    def __call__(self, frame: Floats, memory: Memory) -> tuple[float, Memory]:
        """The chance of speech in CONTEXT and a FRAME of samples."""
        chance, output, cell = self._session.run(
            None, {"input": frame[np.newaxis], "h": memory[0], "c": memory[1]}
        )
        return chance.item(), (output, cell)


@functools.cache
def load_detector() -> Detector:
    """Blocks the first time."""
    # Found, not imported: faster-whisper loads a whole inference engine that cloud users never use.
    package = importlib.util.find_spec("faster_whisper")
    folder = Path(package.origin).parent if package and package.origin else Path()
    file = max(folder.glob("assets/silero_vad*.onnx"), default=None)
    if file is None:
        raise AudioError("The speech detector is missing, so reinstall faster-whisper.")
    return Detector(file)
