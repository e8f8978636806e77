"""The tray's pictures: a mark on a disc, told apart by shape, for light panels and dark ones."""

from collections.abc import Callable
from functools import cache

from PIL import Image, ImageDraw

_SIZE = 64
_SCALE = 4  # drawn large and reduced, as Pillow does not smooth edges
_WHITE = "#ffffff"


class _Pen:
    def __init__(self, image: Image.Image) -> None:
        self._draw = ImageDraw.Draw(image)

    def dot(self, x: float, y: float, radius: float, colour: str = _WHITE) -> None:
        self._draw.ellipse(_scaled(x - radius, y - radius, x + radius, y + radius), colour)

    def line(self, *points: float, width: int = 6) -> None:
        self._draw.line(_scaled(*points), _WHITE, width * _SCALE)
        for x, y in zip(points[::2], points[1::2], strict=True):
            self.dot(x, y, width / 2)

    def arc(self, x: float, y: float, radius: float, start: int, end: int, width: int = 5) -> None:
        box = _scaled(x - radius, y - radius, x + radius, y + radius)
        self._draw.arc(box, start, end, _WHITE, width * _SCALE)

    def polygon(self, *points: float) -> None:
        self._draw.polygon(_scaled(*points), _WHITE)


def _scaled(*numbers: float) -> list[float]:
    return [number * _SCALE for number in numbers]


def _microphone(pen: _Pen) -> None:
    pen.line(32, 18, 32, 29, width=14)
    pen.arc(32, 29, 16, 0, 180)
    pen.line(32, 44, 32, 51, width=5)


def _sound_bars(pen: _Pen) -> None:
    for x, reach in ((15, 4), (26, 16), (38, 10), (49, 4)):
        pen.line(x, 32 - reach, x, 32 + reach, width=7)


def _dots(pen: _Pen) -> None:
    for x in (17, 32, 47):
        pen.dot(x, 32, 5.5)


def _pointer(pen: _Pen) -> None:
    pen.polygon(22, 11, 48, 36, 37, 37, 43, 49, 36, 53, 30, 40, 22, 48)


def _loudspeaker(pen: _Pen) -> None:
    pen.polygon(12, 25, 21, 25, 34, 14, 34, 50, 21, 39, 12, 39)
    pen.arc(32, 32, 19, -48, 48, width=6)


def _question_mark(pen: _Pen) -> None:
    pen.arc(32, 23, 13, 180, 70, width=7)
    pen.line(35, 32, 32, 35, 32, 38, width=7)
    pen.dot(32, 49, 4.5)


def _pause_bars(pen: _Pen) -> None:
    for x in (24, 40):
        pen.line(x, 20, x, 44, width=9)


def _exclamation_mark(pen: _Pen) -> None:
    pen.line(32, 16, 32, 35, width=9)
    pen.dot(32, 48, 5)


def _letter_z(pen: _Pen) -> None:
    pen.line(21, 20, 43, 20, 21, 44, 43, 44, width=7)


def _eye(pen: _Pen) -> None:
    pen.arc(32, 42, 25, 205, 335)
    pen.arc(32, 22, 25, 25, 155)
    pen.dot(32, 32, 6)


LOOKS: dict[str, tuple[str, Callable[[_Pen], None]]] = {
    "idle": ("#37474f", _microphone),
    "asleep": ("#37474f", _letter_z),
    "awake": ("#d32f2f", _eye),
    "listening": ("#d32f2f", _sound_bars),
    "processing": ("#1565c0", _dots),
    "executing": ("#1565c0", _pointer),
    "speaking": ("#2e7d32", _loudspeaker),
    "awaiting_reply": ("#7b1fa2", _question_mark),
    "paused": ("#6b6b6b", _pause_bars),
    "no_browser": ("#b45309", _exclamation_mark),
}


@cache
def draw_icon(look: str) -> Image.Image:
    colour, mark = LOOKS[look]
    image = Image.new("RGBA", (_SIZE * _SCALE, _SIZE * _SCALE))
    pen = _Pen(image)
    pen.dot(32, 32, 31, "#e8e8e8")
    pen.dot(32, 32, 29, colour)
    mark(pen)
    return image.reduce(_SCALE)
