"""A picture of the viewport for a model, with every secret field painted over."""

import asyncio
import base64
import io
import math
from typing import TYPE_CHECKING

from cdpagent.cdp.connection import Json
from cdpagent.core.errors import BrowserError
from cdpagent.core.view import HIDDEN, Box, Element, Text, View
from cdpagent.page.page import Page
from cdpagent.page.snapshot import UNREAD_FRAME, observe

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_WIDTH = 1024
_GREY = (128, 128, 128)
_TAG = (0, 70, 160)
_NUMBERED = 300
_MARGIN = 6
_CAPTURE_LIMIT_S = 4.0  # a hidden window may never draw


class NoScreenshot(BrowserError):
    def __init__(self, why: str) -> None:
        super().__init__(f"There is no screenshot, because {why}.")


async def screenshot(page: Page) -> bytes:
    """A JPEG with each control's reference on it. Raises NoScreenshot if a secret might show."""
    view = await page.censor.masked(await observe(page))
    boxes = _secret_boxes(view)
    viewport = await (await page.main_world()).call("viewport")
    await page.tab.keep_awake()
    reply = await page.tab.session.send(
        "Page.captureScreenshot", _CAPTURE_LIMIT_S, format="jpeg", quality=85, optimizeForSpeed=True
    )
    # Where a field was at the moment of capture is known only if it stood still.
    if await _covered(page) != boxes or (boxes and viewport["pinched"]):
        raise NoScreenshot("a secret field could not be covered")
    return await asyncio.to_thread(_finish, reply["data"], boxes, viewport, view)


async def _covered(page: Page) -> list[Box]:
    return _secret_boxes(await page.censor.masked(await observe(page)))


def _secret_boxes(view: View) -> list[Box]:
    if view.unreadable:
        raise NoScreenshot("the page cannot be read")
    boxes = []
    for node in view.root.walk():
        if isinstance(node, Text) and node.in_view and node.text == UNREAD_FRAME:
            raise NoScreenshot("a frame could not be checked for secrets")
        if isinstance(node, Text) and node.in_view and HIDDEN in node.text:
            raise NoScreenshot("the page shows a secret")
        if isinstance(node, Element) and node.in_view and _holds_secret(node):
            boxes.append(node.box)
    return boxes


def _holds_secret(element: Element) -> bool:
    shown = (element.attributes.get(key, "") for key in ("shows", "placeholder"))
    words = (element.name, element.value or "", *element.options, *shown)
    return "secret" in element.states or any(HIDDEN in one for one in words)


def _finish(encoded: str, boxes: list[Box], viewport: Json, view: View) -> bytes:
    from PIL import Image

    image: Image.Image = Image.open(io.BytesIO(base64.b64decode(encoded)), formats=["JPEG"])
    image.draft("RGB", (MAX_WIDTH, 1))  # a dense screen's picture is decoded at half its size
    scale = image.width / viewport["width"]
    for x, y, width, height in boxes:
        left, top = (math.floor((one - _MARGIN) * scale) for one in (x, y))
        right, bottom = (math.ceil((one + _MARGIN) * scale) for one in (x + width, y + height))
        image.paste(_GREY, (left, top, right, bottom))
    if not viewport["pinched"]:  # without the scroll bars, so that a percentage is `PointAt`'s
        width, height = viewport["bare"]
        image = image.crop((0, 0, round(width * scale), round(height * scale)))
    full_width = image.width
    image.thumbnail((MAX_WIDTH, 2 * MAX_WIDTH))
    _number(image, view, scale * image.width / full_width)
    output = io.BytesIO()
    image.save(output, "JPEG", quality=70)
    return output.getvalue()


def _number(image: "Image", view: View, scale: float) -> None:
    """Just outside each control's corner where there is room, so that its words stay legible."""
    from PIL import ImageDraw, ImageFont

    draw, font = ImageDraw.Draw(image), ImageFont.load_default(11)
    shown = [one for one in view.elements if one.in_view and "covered" not in one.states]
    for element in shown[:_NUMBERED]:
        corner = max(1, element.box.x * scale), max(0, element.box.y * scale - 11)
        left, top, right, bottom = draw.textbbox(corner, str(element.ref), font)
        draw.rectangle((left - 1, top - 1, right + 1, bottom + 1), _TAG)
        draw.text(corner, str(element.ref), "white", font)
