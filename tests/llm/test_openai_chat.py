"""The ways of particular servers, and where keys may go."""

import json
from dataclasses import replace

import pytest

from cdpagent.llm.base import ModelError, PromptTooLong, ToolCall
from cdpagent.llm.openai_chat import key_for
from tests.llm.prompts import CLICKED, JPEG, PROMPT
from tests.standins.openai_chat import OpenAiStandIn
from tests.standins.threaded import Answer


def saying(**message):
    return Answer(200, {"choices": [{"message": message, "finish_reason": "stop"}]})


async def test_a_plain_request_needs_no_model_and_passes_no_proxy(serve, models, monkeypatch):
    proxy, server = serve(OpenAiStandIn), serve(OpenAiStandIn)
    monkeypatch.setenv("http_proxy", proxy.url)
    monkeypatch.setenv("no_proxy", "")
    for url in (server.url, f"{server.url}/v1/", f"{server.url}/v1/chat/completions"):
        await models(llm_base_url=url, llm_model=None).complete(PROMPT)
    body = server.requests[-1].raw
    assert "model" not in body
    assert [type(message["content"]) for message in body["messages"]] == [str, str]
    assert (body["tool_choice"], body["max_tokens"], proxy.connections) == ("required", 1024, 0)


async def test_replies_in_the_shapes_that_servers_send(serve, models):
    server, model = serve(OpenAiStandIn), models()
    for content in (
        "<think>Hm.</think> Yes.",
        "Hm.</think>Yes.",
        [{"type": "text", "text": "Yes."}],
    ):
        server.faults = [saying(content=content, reasoning_content="Hm.")]
        assert (await model.complete(PROMPT)).text == "Yes."
    for written, read in [("", {}), ({"ref": 1}, {"ref": 1}), ('{"ref', '{"ref'), ("[1]", "[1]")]:
        server.faults = [saying(tool_calls=[{"function": {"name": "click", "arguments": written}}])]
        assert (await model.complete(PROMPT)).calls == (ToolCall("click", read),)
    server.faults = [server.error(500, "error parsing tool call: raw='{'")]
    assert (await model.complete(PROMPT)).broken


async def test_the_limit_goes_by_its_newer_name_where_it_must(serve, models):
    server = serve(OpenAiStandIn, refuses=["max_tokens"])
    await models().complete(PROMPT)
    assert server.requests[-1].raw["max_completion_tokens"] == 1024


async def test_a_part_that_was_wrongly_blamed_is_sent_again(serve, models):
    server, model = serve(OpenAiStandIn), models()
    server.faults = [server.error(400, "Flagged: 'an image of'")] * 2
    with pytest.raises(ModelError, match="status 400"):
        await model.complete(replace(PROMPT, image=JPEG))
    await model.complete(replace(PROMPT, image=JPEG))
    assert [request.image for request in server.requests] == [JPEG, None, JPEG]


async def test_tools_that_llama_server_drops_are_described_instead(serve, models):
    server = serve(OpenAiStandIn, llama=True, refuses=["tools"])
    model = models()
    await model.complete(PROMPT)
    server.requests.clear()
    assert json.loads((await model.complete(PROMPT)).text)["name"] == "click"
    assert ["- click: " in request.system for request in server.requests] == [True]

    server, model = serve(OpenAiStandIn, lambda _: "Prose.", llama=True), models()
    await model.complete(PROMPT)
    server.requests.clear()
    await model.complete(PROMPT)
    assert [request.tools for request in server.requests] == [["click"]]


@pytest.mark.parametrize(
    ("context", "words"),
    [(4096, "extraordinarily " * 1500), (900, "a " * 2000)],
    ids=["full", "few"],
)
async def test_a_prompt_that_ollama_cut_is_noticed(serve, models, context, words):
    serve(OpenAiStandIn, ollama=True, context=context)
    assert (await models().complete(PROMPT)).calls == CLICKED
    with pytest.raises(PromptTooLong):
        await models().complete(replace(PROMPT, stable=words))


async def test_a_redirect_is_not_followed_nor_a_long_wait_sat_out(serve, models):
    elsewhere, server = serve(OpenAiStandIn), serve(OpenAiStandIn)
    server.faults = [
        Answer(307, {}, {"Location": f"{elsewhere.url}/v1/chat/completions"}),
        Answer(429, {}, {"Retry-After": "3600"}),
        server.error(429, "You exceeded your quota.", "insufficient_quota"),
    ]
    for advice in ("redirects elsewhere", "too many requests", "out of credit"):
        with pytest.raises(ModelError, match=advice):
            await models().complete(PROMPT)
    assert (len(server.requests), elsewhere.connections) == (3, 0)


async def test_wrong_settings_are_named(serve, models, closed_port):
    serve(OpenAiStandIn, ollama=True)
    for settings, advice in [
        ({"llm": "openai", "llm_base_url": None}, "Set llm_base_url"),
        ({"llm_base_url": f"http://127.0.0.1:{closed_port}"}, "cannot be reached; start it"),
        ({"llm_model": None}, "set llm_model"),
        ({"llm": "openai:other:8b"}, "no such model"),
    ]:
        with pytest.raises(ModelError, match=advice):
            await models(**settings).complete(PROMPT)


async def test_a_new_key_is_used_without_a_restart(serve, models, monkeypatch):
    server, model = serve(OpenAiStandIn), models()
    monkeypatch.delenv("CDPAGENT_LLM_API_KEY")
    with pytest.raises(ModelError, match="needs a key; put it in CDPAGENT_LLM_API_KEY"):
        await model.complete(PROMPT)
    monkeypatch.setenv("CDPAGENT_LLM_API_KEY", server.key)
    assert (await model.complete(PROMPT)).calls == CLICKED


def test_the_key_for_openai_goes_to_no_other_host(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "theirs")
    given = ["https://api.openai.com/v1"]
    others = ["https://api.openai.com.example/v1", "http://api.openai.com/v1", "http://10.0.0.7/"]
    others += ["http://localhost:1/v1", "http://[::1]/v1"]
    assert [url for url in given + others if key_for(url)] == given
    monkeypatch.setenv("CDPAGENT_LLM_API_KEY", "ours")
    assert set(map(key_for, given + others)) == {"ours"}


def ending(reason, **message):
    return Answer(200, {"choices": [{"message": message, "finish_reason": reason}]})


async def test_a_cut_to_half_is_noticed_on_a_prompt_of_few_words(serve, models):
    serve(OpenAiStandIn, ollama=True, context=4096)
    with pytest.raises(PromptTooLong):
        await models().complete(replace(PROMPT, stable='[12] link "Notwithstanding"\n' * 600))


async def test_a_reasoning_model_gets_what_it_needs(serve, models):
    server, model = serve(OpenAiStandIn, refuses=["reasoning"]), models()
    assert (await model.complete(PROMPT)).calls == CLICKED
    server.faults = [ending("length", content=None)]
    assert (await model.complete(PROMPT)).calls == CLICKED
    assert (server.requests[-1].raw["max_tokens"], server.requests[-1].tools) == (8192, ["click"])


async def test_statuses_that_mean_something_else_at_some_hosts(serve, models):
    server = serve(OpenAiStandIn)
    server.faults = [server.error(400, "API key not valid. Please pass a valid API key.")]
    with pytest.raises(ModelError, match="refused the key"):
        await models().complete(PROMPT)
    server.faults = [server.error(413, "Request too large on tokens per minute (TPM)")]
    with pytest.raises(PromptTooLong, match="allows in a minute"):
        await models().complete(PROMPT)


async def test_a_check_passes_only_on_a_usable_reply(serve, models):
    server = serve(OpenAiStandIn, lambda _: ("report", {"ok": True}))
    for fault in (
        server.error(400, "tool_use_failed"),
        ending("stop", refusal="I cannot help with that."),
        *(ending(reason, content="Sure") for reason in ("error", "content_filter", "length")),
    ):
        server.faults = [fault]
        assert (await models().check())[0][1], fault
    server.refuses = {"tools"}
    assert await models().check() == [("stand-in", None)]
