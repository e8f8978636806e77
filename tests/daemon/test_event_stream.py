import asyncio
from contextlib import suppress

from aiohttp import web

from cdpagent.core.events import EventBus, Notice
from cdpagent.daemon.api_server import serve_api
from cdpagent.daemon.event_stream import BACKLOG, stream_events


async def subscribe(address):
    reader, writer = await asyncio.open_connection("127.0.0.1", address.port)
    writer.write(
        f"GET /events HTTP/1.1\r\nHost: 127.0.0.1:{address.port}\r\n"
        f"Authorization: Bearer {address.token}\r\n\r\n".encode()
    )
    await reader.readuntil(b"\r\n\r\n")
    return reader, writer


async def test_a_reader_that_stops_reading_is_cut_off_and_holds_nobody_up():
    bus = EventBus()

    async def events(request):
        return await stream_events(request, bus)

    async with serve_api([web.get("/events", events)]) as address, asyncio.timeout(60):
        (stalled, stalled_writer), (keen, keen_writer) = [await subscribe(address) for _ in "12"]
        count = 3 * BACKLOG
        for number in range(count):
            bus.emit(Notice(f"{'x' * 10_000} {number}."))
            await keen.readuntil(f" {number}.".encode())

        received = b""
        with suppress(ConnectionResetError):
            received = await stalled.read()
        assert received.count(b"event: notice") < count
        stalled_writer.close()
        keen_writer.close()
