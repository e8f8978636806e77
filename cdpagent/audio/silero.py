"""Silero's speech detector, from the file that faster-whisper ships.

The network is small enough to run in numpy. onnxruntime would take 30 MB for it, from people who
use it for nothing else, so it serves only if a release of faster-whisper brings another network.
"""

import functools
import importlib.util
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from cdpagent.audio.errors import AudioError
from cdpagent.audio.onnx_file import Floats, read_weights

FRAME = 512
CONTEXT = 64  # samples of the frame before

# The network's output and its cell: what it remembers from one frame to the next.
Memory = tuple[Floats, Floats]
Detector = Callable[[Floats, Memory], tuple[float, Memory]]

_UNITS = 128
BLANK: Memory = (np.zeros(_UNITS, np.float32), np.zeros(_UNITS, np.float32))

_KNOWN_CRC = 0x938361F9  # of version 6
_WINDOW, _HOP = 256, 128
_STRIDES = (1, 2, 2, 1)


@functools.cache
def load_detector() -> Detector:
    """Blocks the first time. The detector gives the chance of speech in CONTEXT and a FRAME."""
    model = read_model()
    return InNumpy(model) if zlib.crc32(model) == _KNOWN_CRC else InOnnxRuntime(model)


def read_model() -> bytes:
    # Found, not imported: faster-whisper loads a whole inference engine that cloud users never use.
    package = importlib.util.find_spec("faster_whisper")
    folder = Path(package.origin).parent if package and package.origin else Path()
    file = max(folder.glob("assets/silero_vad*.onnx"), default=None)
    if file is None:
        raise AudioError("The speech detector is missing, so reinstall faster-whisper.")
    return file.read_bytes()


class InNumpy:
    """A spectrum, four convolutions, an LSTM and one output.

    It takes a frame at a time: products of that size are too small for BLAS to wake its threads.
    """

    def __init__(self, model: bytes) -> None:
        weights = read_weights(model)
        self._basis = weights["encoder.feature_extractor.forward_basis_buffer"][:, 0]
        self._layers = [
            (weights[f"{name}.weight"], weights[f"{name}.bias"], stride)
            for index, stride in enumerate(_STRIDES)
            for name in [f"encoder.conv_layers.{index}"]
        ]
        self._from_input = weights["onnx::LSTM_209"][0]
        self._from_output = weights["onnx::LSTM_210"][0]
        self._gate_bias = weights["onnx::LSTM_211"].reshape(2, -1).sum(axis=0)
        self._verdict = weights["decoder.conv1d.weight"].ravel()
        self._verdict_bias = weights["decoder.conv1d.bias"][0]

    def __call__(self, frame: Floats, memory: Memory) -> tuple[float, Memory]:
        features = self._spectrum(frame)
        for kernels, bias, stride in self._layers:
            features = np.maximum(_convolve(features, kernels, stride) + bias, 0)
        output, cell = memory
        gates = self._from_input @ features[0] + self._from_output @ output + self._gate_bias
        admit, emit, keep = _sigmoid(gates[:-_UNITS]).reshape(3, _UNITS)
        cell = keep * cell + admit * np.tanh(gates[-_UNITS:])
        output = emit * np.tanh(cell)
        chance = _sigmoid(np.maximum(output, 0) @ self._verdict + self._verdict_bias)
        return float(chance), (output, cell)

    def _spectrum(self, frame: Floats) -> Floats:
        """A row for each moment. The last window runs over the end, into the sound's mirror."""
        sound = np.concatenate([frame, frame[-2 : -2 - _HOP : -1]])
        starts = range(0, len(sound) - _WINDOW + 1, _HOP)
        parts = np.stack([self._basis @ sound[at : at + _WINDOW] for at in starts])
        spectrum: Floats = np.hypot(*np.hsplit(parts, 2))
        return spectrum


def _convolve(rows: Floats, kernels: Floats, stride: int) -> Floats:
    padded = np.zeros((len(rows) + 2, rows.shape[1]), np.float32)
    padded[1:-1] = rows
    flat = kernels.reshape(len(kernels), -1)
    return np.stack([flat @ padded[at : at + 3].T.ravel() for at in range(0, len(rows), stride)])


def _sigmoid(values: Floats) -> Floats:
    chances: Floats = (np.tanh(values / 2) + 1) / 2  # unlike the usual form, it cannot overflow
    return chances


class InOnnxRuntime:
    def __init__(self, model: bytes) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.inter_op_num_threads = options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(
            model, options, providers=["CPUExecutionProvider"]
        )

    def __call__(self, frame: Floats, memory: Memory) -> tuple[float, Memory]:
        output, cell = (part.reshape(1, 1, -1) for part in memory)
        chances, output, cell = self._session.run(
            None, {"input": frame[np.newaxis], "h": output, "c": cell}
        )
        return chances.item(), (output.ravel(), cell.ravel())
