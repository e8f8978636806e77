from contextlib import AsyncExitStack

import pytest

import cdpagent
from cdpagent.safety import supervisor
from tests.standins.openai_chat import OpenAiStandIn


@pytest.fixture
async def with_model(chromium, tab, monkeypatch):
    """`await with_model(brain, setting=value)` gives an agent, with its stand-in as `.model`."""
    monkeypatch.setattr(supervisor, "PAUSE_S", 0)
    async with AsyncExitStack() as stack:

        async def start(brain, service=OpenAiStandIn, options=None, **settings):
            server = stack.enter_context(service(brain, **options or {}))
            variables = {f"CDPAGENT_{name.upper()}": str(one) for name, one in settings.items()}
            for name, value in {**server.env, **variables}.items():
                monkeypatch.setenv(name, value)
            agent = await stack.enter_async_context(cdpagent.attach(chromium.url))
            agent.model = server
            return agent

        yield start


@pytest.fixture
def at(site):
    """`at("shop", address)` is that page of the test server on the site shop.test."""
    return lambda name, url: url.replace("127.0.0.1", f"{name}.test")
