"""Reads the weights out of an ONNX file, which is a Protocol Buffers message."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

# Field numbers: a model's graph, a graph's tensors, and the parts of a tensor.
_GRAPH, _TENSOR = 7, 5
_SIZE, _TYPE, _NAME, _DATA = 1, 2, 8, 9
_FLOAT = 1
_WITH_LENGTH = 2


def read_weights(model: bytes) -> dict[str, Floats]:
    """Only for a file whose content is known: it checks nothing, and reads few of the forms."""
    weights = {}
    (graph,) = _blocks(model, _GRAPH)
    for tensor in _blocks(graph, _TENSOR):
        if _numbers(tensor, _TYPE) == [_FLOAT]:
            (name,), (data,) = _blocks(tensor, _NAME), _blocks(tensor, _DATA)
            weights[name.decode()] = np.frombuffer(data, "<f4").reshape(_numbers(tensor, _SIZE))
    return weights


def _blocks(message: bytes, wanted: int) -> list[bytes]:
    return [block for field, _, block in _fields(message) if field == wanted]


def _numbers(message: bytes, wanted: int) -> list[int]:
    return [number for field, number, _ in _fields(message) if field == wanted]


def _fields(message: bytes) -> Iterator[tuple[int, int, bytes]]:
    """Each field holds a number, which may be the length of a block that follows it."""
    at = 0
    while at < len(message):
        tag, at = _varint(message, at)
        number, start = _varint(message, at)
        at = start + number if tag & 7 == _WITH_LENGTH else start
        yield tag >> 3, number, message[start:at]


def _varint(message: bytes, at: int) -> tuple[int, int]:
    number = shift = 0
    while True:
        number |= (message[at] & 0x7F) << shift
        if message[at] < 0x80:
            return number, at + 1
        at, shift = at + 1, shift + 7
