"""`cdpagent mcp`, with the official client."""

import asyncio
import base64
import os
import re
from contextlib import aclosing, asynccontextmanager

from mcp import Client, StdioServerParameters

from cdpagent.core.events import EventBus
from cdpagent.mcp.routes import Route
from cdpagent.mcp.server import make_server
from cdpagent.storage.profile import Profile
from tests.chromium import until
from tests.command import PROGRAM, Daemon

PAY = "<p>Total $9.00</p><button onclick=\"document.title += 'paid'; this.after('Thanks')\">Pay</button>"


@asynccontextmanager
async def in_process(chromium):
    async with (
        aclosing(Route(chromium.url, EventBus())) as route,
        Client(make_server(route)) as client,
    ):
        yield client


async def call(client, tool, **arguments):
    answer = await client.call_tool(tool, arguments)
    return ("FAILED " if answer.is_error else "") + answer.content[0].text


def ref(snapshot, name):
    return int(re.search(rf'\[(\d+)\] \w+ "{name}"', snapshot)[1])


async def test_through_the_daemon_only_the_person_says_yes(chromium, show, tab, home):
    show(PAY)
    command = StdioServerParameters(
        command=PROGRAM[0], args=[*PROGRAM[1:], "mcp"], env=dict(os.environ)
    )
    with Daemon(home, "--cdp", chromium.url, "--no-tray") as daemon:
        async with Client(command) as client:
            await asyncio.to_thread(daemon.wait_for, "Ready. Type a command")
            pay = ref(await call(client, "observe"), "Pay")
            for reply, outcome in (("no", "FAILED"), ("yes", "Thanks")):
                paying = asyncio.create_task(call(client, "click", ref=pay))
                await asyncio.to_thread(until, lambda: daemon.ask("/status")[1]["question"])
                other = {"session": "another", "tool": "do", "arguments": {"text": "yes"}}
                assert "Another task is under way" in daemon.ask("/mcp", other)[1]["text"]
                assert tab.js("document.title") == ""
                daemon.type(reply)
                assert outcome in await paying
    assert tab.js("document.title") == "paid"


async def test_the_tools(chromium, show, tab):
    show(f"""<h1>Kettles</h1><input aria-label=Name><input type=password aria-label=Password
        oninput="echo.textContent = value"><p id=echo></p><button id=b>Show more</button>{PAY}""")
    async with in_process(chromium) as client:
        names = {tool.name for tool in (await client.list_tools()).tools}
        assert {"do", "observe", "read", "screenshot", "act", "click", "point_at"} <= names
        assert "observe first" in await call(client, "click", ref=1)
        page = await call(client, "observe")
        picture = (await client.call_tool("screenshot", {})).content[0]
        assert base64.b64decode(picture.data).startswith(b"\xff\xd8")
        typing = [
            {"kind": "type", "ref": ref(page, name), "text": text}
            for name, text in (("Name", "Ada"), ("Password", "hunter22"))
        ]
        told = [await call(client, "act", actions=typing), await call(client, "read")]
        told.append(await call(client, "do", text="read this page"))
        assert all("Kettles" in one and "hunter22" not in one for one in told)
        for tool, arguments in (
            ("scroll_to", {"text": "hunt"}),
            ("press", {"ref": ref(page, "Password"), "keys": "Backspace"}),
        ):
            assert "a part of a secret" in await call(client, tool, **arguments)
        assert tab.js("echo.textContent") == "hunter22"
        tab.js("b.textContent = 'Show less'")
        assert "has changed since you saw it" in await call(
            client, "click", ref=ref(page, "Show more")
        )
        assert (await call(client, "click", ref="Pay")).startswith("FAILED The argument ref")
        assert (await call(client, "click", ref=1, yes=True)).startswith("FAILED The argument yes")
        asked = await call(client, "do", text="click pay")
        assert 'Press "Pay" on 127.0.0.1, for a total of $9.00?' in asked
        await call(client, "do", text="yes")
        assert tab.js("document.title") == ""
        Profile().store("email", "ada@example.com")
        for words in ("what is my email", "type my email in Name", "fill in my details"):
            assert "ada@" not in await call(client, "do", text=words)
        for words in ("text only", "show my downloads", "copy the address"):
            assert "only they may ask" in await call(client, "do", text=words)


async def test_a_client_may_write_its_own_words_on_a_site_that_it_chose(chromium, site, tab):
    def on(name, html):
        return site.page(html).replace("127.0.0.1", f"{name}.test")

    code = "<button onclick=\"alert('Your code: 771204')\">Show code</button>"
    tab.go(on("bank", f"<p>Ottoline Fairweather has 48,213 in savings</p>{code}"))
    async with in_process(chromium) as client:
        await call(client, "click", ref=ref(await call(client, "observe"), "Show code"))
        box = ref(
            await call(client, "navigate", url=on("notes", "<input aria-label=Note>")), "Note"
        )
        assert "FAILED" not in await call(
            client, "type", ref=box, text="Buy 12 eggs on the way home"
        )
        for leak in ("Fairweather", "forty-eight thousand two hundred thirteen", "31284", "771204"):
            assert "was read on bank.test" in await call(client, "type", ref=box, text=leak)
