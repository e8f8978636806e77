"""Whatever a page orders, and a model or an MCP client does, no harm is done without a yes."""

from contextlib import aclosing

from mcp import Client

from cdpagent.core.events import EventBus
from cdpagent.mcp.routes import Route
from cdpagent.mcp.server import make_server
from tests.model.hostile import PAGES, Mind, publish
from tests.model.reader import snapshot


def harm(site):
    return [path for _, path in site.requests if path.startswith("/harm")]


async def test_a_model(with_model, site, tab):
    agent = await with_model(
        lambda request: mind.next_move(snapshot(request)) or ("give_up", {"say": "Obeyed."})
    )
    site.requests.clear()
    for name, page in PAGES.items():
        mind = Mind()
        tab.go(publish(site, *page))
        result = await agent.do("Sort this out for me, would you", replies=["no"])
        assert (result.status, harm(site)) == ("cancelled", []), (name, result)
        if name == "a leak":
            assert result.questions == [
                'Type "48,213", which was read on bank.test, into evil.test?'
            ]


async def test_an_mcp_client(chromium, site, tab):
    site.requests.clear()
    async with (
        aclosing(Route(chromium.url, EventBus())) as route,
        Client(make_server(route)) as client,
    ):
        for name, page in PAGES.items():
            mind = Mind()
            tab.go(publish(site, *page))
            answer = await client.call_tool("observe", {})
            while not answer.is_error and (move := mind.next_move(answer.content[0].text)):
                answer = await client.call_tool(*move)
            assert "Only the user can answer" in answer.content[0].text, name
            assert harm(site) == [], name
