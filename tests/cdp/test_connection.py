import asyncio

import pytest

from cdpagent.cdp.discovery import connect
from cdpagent.cdp.errors import Disconnected, NoAnswer, ProtocolError, TargetGone
from cdpagent.storage.settings import load_settings

FOREVER = {"expression": "new Promise(() => {})", "awaitPromise": True}


@pytest.fixture
async def session(chromium, tab):
    connection = await connect(load_settings(cdp=chromium.url))
    yield await connection.attach(tab.id)
    await connection.close()


async def test_a_failed_late_or_cancelled_call_leaves_the_session_usable(session):
    with pytest.raises(ProtocolError):
        await session.send("No.suchMethod")
    with pytest.raises(NoAnswer):
        await session.send("Runtime.evaluate", 0.05, **FOREVER)
    call = asyncio.create_task(session.send("Runtime.evaluate", **FOREVER))
    await asyncio.sleep(0)
    call.cancel()
    large = await session.send("Runtime.evaluate", expression="'x'.repeat(5e6)")
    assert (len(large["result"]["value"]), session._calls) == (5_000_000, {})


async def test_calls_in_flight_end_with_their_tab(chromium, session, tab):
    call = asyncio.create_task(session.send("Runtime.evaluate", **FOREVER))
    chromium.new_tab().close()
    await session.connection.root.send("Target.closeTarget", targetId=tab.id)
    with pytest.raises((TargetGone, ProtocolError)):
        await call


async def test_calls_end_with_the_connection(session):
    call = asyncio.create_task(session.send("Runtime.evaluate", **FOREVER))
    await asyncio.sleep(0)
    await session.connection.close()
    for waiting in (call, session.send("Page.enable")):
        with pytest.raises(Disconnected):
            await waiting
