"""What holds for every provider, and the order in which they are tried."""

import asyncio
import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from cdpagent.llm.base import ModelError, PromptTooLong
from tests.llm.prompts import CLICKED, JPEG, PROMPT
from tests.standins.bedrock import BedrockStandIn
from tests.standins.openai_chat import OpenAiStandIn

each_service = pytest.mark.parametrize("kind", [OpenAiStandIn, BedrockStandIn])


@each_service
async def test_calls_carry_the_whole_prompt_over_one_connection(kind, serve, models):
    server, model = serve(kind), models()
    first = await model.complete(PROMPT)
    await model.complete(replace(PROMPT, image=JPEG, stable=" "))
    assert (first.calls, first.text, first.broken, first.caches) == (CLICKED, "", False, False)
    assert first.tokens.input > 0 < first.tokens.output
    assert [(it.system, it.text, it.image, it.tools) for it in server.requests] == [
        (PROMPT.system, f"{PROMPT.stable}\n\n{PROMPT.fresh}", None, ["click"]),
        (PROMPT.system, PROMPT.fresh, JPEG, ["click"]),
    ]
    assert server.connections == 1


@each_service
async def test_cached_tokens_are_part_of_the_input(kind, serve, models):
    serve(kind, caching=True)
    model, prompt = models(), replace(PROMPT, stable="a long page " * 500)
    first = await model.complete(prompt)
    second = await model.complete(replace(prompt, fresh="Press the others."))
    assert first.tokens.cached == 0
    assert second.caches
    assert 1500 < second.tokens.cached < second.tokens.input == first.tokens.input


@each_service
async def test_each_failure_is_a_sentence_to_act_on(kind, serve, models):
    server, model = serve(kind), models()
    for fault, advice, tries in [
        ("throttle", "too many requests", 3),
        (503, "try again in a minute", 3),
        ("empty", "empty reply; try again", 3),
        ("drop", "broke off; try again", 3),
        ("expired", "expired", 1),
        ("html", "something other than", 1),
        (404, "check llm", 1),
        (400, "use another model", 1),
    ]:
        server.fault, server.requests = fault, []
        with pytest.raises(ModelError, match=advice) as raised:
            await model.complete(PROMPT)
        said = str(raised.value)
        assert len(server.requests) == tries, fault
        assert said.endswith(".")
        assert not any(part in said for part in (". ", server.key, "Private", "told to fail"))
    server.fault = None
    server.faults = ["throttle", "empty"]
    assert (await model.complete(PROMPT)).calls == CLICKED


@each_service
async def test_a_cut_off_reply_is_broken_and_an_overflow_can_be_shrunk(kind, serve, models):
    server, model = serve(kind, context=500), models()
    server.faults = ["cut_off"]
    assert (await model.complete(PROMPT)).broken
    with pytest.raises(PromptTooLong, match="snapshot_chars"):
        await model.complete(replace(PROMPT, stable="word " * 1000))
    assert (await model.complete(PROMPT)).calls == CLICKED


@each_service
async def test_a_hang_ends_at_the_deadline(kind, serve, models):
    serve(kind).fault = "hang"
    with pytest.raises(ModelError, match=r"within 1 s.*llm_timeout_s"):
        await models(llm_timeout_s=1).complete(PROMPT)


@each_service
async def test_a_hung_call_is_cancelled_and_the_next_works(kind, serve, models):
    server, model = serve(kind), models(llm_timeout_s=600)
    server.faults = ["hang"]
    call = asyncio.create_task(model.complete(PROMPT))
    assert await asyncio.to_thread(server.hanging.wait, 60)
    call.cancel()
    with pytest.raises(asyncio.CancelledError):
        await call
    assert (await model.complete(PROMPT)).calls == CLICKED


@pytest.mark.parametrize(
    ("kind", "refuses"),
    [
        (OpenAiStandIn, ["image", "tools", "tool_choice", "temperature", "max_tokens"]),
        (BedrockStandIn, ["image", "toolConfig", "cachePoint", "system"]),
    ],
)
async def test_what_a_model_refuses_is_left_out_from_then_on(kind, refuses, serve, models):
    server, model = serve(kind, refuses=refuses), models()
    await model.complete(replace(PROMPT, image=JPEG))
    server.requests.clear()
    reply = await model.complete(replace(PROMPT, image=JPEG))
    [request] = server.requests
    assert json.loads(reply.text) == {"name": "click", "arguments": {"ref": 7}}
    assert "screenshot could not be sent" in request.text
    assert '- click: Clicks an element. Arguments: {"type"' in request.system + request.text


async def test_a_failed_model_rests_and_the_user_is_told_once(serve, models, notices, monkeypatch):
    first, second = serve(OpenAiStandIn), serve(BedrockStandIn)
    first.fault = "expired"
    model = models(llm="openai, bedrock")
    for _ in range(3):
        assert (await model.complete(PROMPT)).calls == CLICKED
    assert (len(first.requests), len(second.requests)) == (1, 3)

    second.fault = "throttle"
    with pytest.raises(ModelError, match=r"too many requests.*; and .*refused the key"):
        await model.complete(PROMPT)
    second.fault = None
    monkeypatch.setattr("cdpagent.core.fallback.REST_S", 0)
    await model.complete(PROMPT)
    assert len(first.requests) == 3
    assert [it for it in notices if "refused the key" in it] == notices[:1]
    assert notices[0].endswith("Using Bedrock's nova-lite instead.")

    first.fault, second.requests = None, []
    await model.complete(PROMPT)
    assert second.requests == []


async def test_a_model_that_nothing_fits_makes_way(serve, models, notices):
    serve(OpenAiStandIn, context=5)
    second, model = serve(BedrockStandIn), models(llm="openai, bedrock")
    for _ in range(2):
        with pytest.raises(PromptTooLong):
            await model.complete(PROMPT)
    assert second.requests == notices == []
    assert (await model.complete(PROMPT)).calls == CLICKED


async def test_check_reports_on_every_model(serve, models):
    first = serve(OpenAiStandIn, lambda request: (request.tools[0], {"ok": True}))
    serve(BedrockStandIn).fault = "expired"
    assert await models(llm="openai, bedrock:haiku").check() == [
        ("stand-in", None),
        ("Bedrock's haiku", "The AWS credentials have expired or are wrong; sign in to AWS again."),
    ]
    assert len(first.requests) == 1


async def test_credentials_on_the_machine_are_not_a_choice(serve, models):
    server, model = serve(BedrockStandIn), models(llm=())
    with pytest.raises(ModelError, match="No language model is chosen"):
        await model.complete(PROMPT)
    assert await model.check() == server.requests == []


LEAVES_A_HUNG_CALL = """
import asyncio, sys
from cdpagent.storage.settings import Settings
from cdpagent.llm.chain import Models

async def main():
    models = Models(Settings(llm="bedrock, openai", llm_timeout_s=600), print)
    assert not {"boto3", "botocore", "aiohttp", "keyring"} & set(sys.modules)
    call = asyncio.create_task(models.check())
    await asyncio.to_thread(input)

asyncio.run(main())
"""


def test_nothing_heavy_loads_early_and_a_hung_call_does_not_hold_up_the_exit(serve):
    server = serve(BedrockStandIn)
    server.fault = "hang"
    command = [sys.executable, "-c", LEAVES_A_HUNG_CALL]
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=os.environ) as process:
        try:
            assert server.hanging.wait(60)
            process.communicate(b"\n", timeout=60)
        finally:
            process.kill()
    assert process.returncode == 0
