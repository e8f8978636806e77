import contextlib

import pytest

from cdpagent.llm import chain
from cdpagent.storage.settings import Settings
from tests.llm.prompts import click


@pytest.fixture
def serve(monkeypatch):
    """`serve(StandIn)` starts one, and points the settings at it."""
    with contextlib.ExitStack() as servers:

        def serve(kind, brain=click, **options):
            server = servers.enter_context(kind(brain, **options))
            servers.callback(keeps_the_rules, server)
            for name, value in server.env.items():
                monkeypatch.setenv(name, value)
            return server

        yield serve


def keeps_the_rules(server):
    assert server.broken_rules == []


@pytest.fixture
def notices():
    return []


@pytest.fixture
async def models(notices, monkeypatch):
    """`models(**settings)` is a chain that retries without waiting."""
    monkeypatch.setattr(chain, "RETRY_WAITS_S", (0, 0))
    made = []

    def models(**settings):
        made.append(chain.Models(Settings(**settings), notices.append))
        return made[-1]

    yield models
    for one in made:
        await one.close()
