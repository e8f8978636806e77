"""The text of the PDF that a tab shows, fetched with the tab's own cookies."""

import asyncio
import base64
import json
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname
from weakref import WeakKeyDictionary

from cdpagent.cdp.errors import NoAnswer
from cdpagent.core.findings import Finding, Kind
from cdpagent.core.view import Block, Text
from cdpagent.page.world import World

LARGEST_MB = 50
_LIMIT_S = 20.0
_EXTRACT = Path(__file__).with_name("extract.py")


@dataclass(frozen=True, slots=True)
class Pdf:
    """`count` is more than the length of `pages` if the file is beyond the page limit."""

    title: str
    count: int
    pages: list[list[str]]

    def tree(self, shown: int, *, whole: bool) -> Block:
        """The page on show with its neighbours, or all pages, each under a heading."""
        root = Block("page")
        for number, paragraphs in enumerate(self.pages, 1):
            if whole or abs(number - shown) <= 1:
                for at, text in enumerate([heading(number), *paragraphs]):
                    block = (
                        Block("line", parent=root) if at else Block("heading", "", 2, parent=root)
                    )
                    block.children.append(Text(text, number == shown, parent=block))
                    root.children.append(block)
        return root


def heading(number: int) -> str:
    return f"Page {number}"


class NoText(Exception):
    def __init__(self, kind: Kind) -> None:
        super().__init__(kind)
        self.finding = Finding(kind, value=str(LARGEST_MB))


_read: WeakKeyDictionary[World, Pdf] = WeakKeyDictionary()


async def read_pdf(world: World, url: str) -> Pdf:
    """Raises NoText. A document is read once."""
    if world not in _read:
        _read[world] = await _extract(await _fetch(world, url))
    if not any(_read[world].pages):
        raise NoText("pdf_scanned")
    return _read[world]


async def _fetch(world: World, url: str) -> bytes:
    largest = LARGEST_MB * 1_000_000
    if url.startswith("file:"):
        return await asyncio.to_thread(_from_disk, Path(url2pathname(urlsplit(url).path)), largest)
    if not world.tab.posted:  # asking again could only bring something else
        with suppress(NoAnswer):
            reply = await world.call("ownFile", largest, timeout=_LIMIT_S)
            if reply == "large":
                raise NoText("pdf_too_large")
            if reply:
                return await asyncio.to_thread(base64.b64decode, reply.partition(",")[2])
    raise NoText("pdf_unread")


def _from_disk(path: Path, largest: int) -> bytes:
    try:
        if path.stat().st_size > largest:
            raise NoText("pdf_too_large")
        return path.read_bytes()
    except OSError:
        raise NoText("pdf_unread") from None


async def _extract(data: bytes) -> Pdf:
    pipe = asyncio.subprocess.PIPE
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-P", _EXTRACT, stdin=pipe, stdout=pipe, stderr=asyncio.subprocess.DEVNULL
    )
    try:
        output, _ = await asyncio.wait_for(child.communicate(data), _LIMIT_S)
        reply = await asyncio.to_thread(json.loads, output)
    except (TimeoutError, ValueError):
        raise NoText("pdf_unread") from None
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()
    if "problem" in reply:
        raise NoText(reply["problem"])
    return Pdf(**reply)
