"""Bedrock through the real boto3: model ids, each family's request, and credentials."""

import os
from pathlib import Path

import pytest

from cdpagent.llm.base import ModelError
from cdpagent.llm.bedrock_models import model_id
from cdpagent.storage import vault
from tests.llm.prompts import CLICKED, PROMPT
from tests.standins.bedrock import BedrockStandIn

HAIKU = "anthropic.claude-haiku-4-5-20251001-v1:0"
ARN = "arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/abc"


def test_a_name_gets_the_prefix_of_its_region():
    for model, region, expected in [
        ("nova-lite", "ap-south-1", "apac.amazon.nova-lite-v1:0"),
        ("nova-lite", "ca-central-1", "ca.amazon.nova-lite-v1:0"),
        ("nova-2-lite", "ap-northeast-1", "jp.amazon.nova-2-lite-v1:0"),
        ("nova-2-lite", "ap-northeast-2", "global.amazon.nova-2-lite-v1:0"),
        ("haiku", "ca-central-1", f"us.{HAIKU}"),
        ("haiku", "ap-southeast-2", f"au.{HAIKU}"),
        ("haiku", "ap-southeast-1", f"global.{HAIKU}"),
        ("haiku-5.5", "eu-west-1", "eu.anthropic.claude-haiku-5-5"),
        (HAIKU, "eu-west-1", f"eu.{HAIKU}"),
        (f"global.{HAIKU}", "eu-west-1", f"global.{HAIKU}"),
        ("amazon.nova-lite-v1:0", "us-east-1", "amazon.nova-lite-v1:0"),
    ]:
        assert model_id(model, region) == expected


@pytest.mark.parametrize(
    ("entry", "region", "sent", "forced"),
    [
        ("bedrock", None, "us.amazon.nova-lite-v1:0", True),
        ("bedrock:nova-2-lite", "eu-west-1", "eu.amazon.nova-2-lite-v1:0", True),
        ("bedrock:haiku", "ap-northeast-3", f"jp.{HAIKU}", True),
        ("bedrock:haiku-5.5", "eu-west-1", "eu.anthropic.claude-haiku-5-5", False),
        ("bedrock:meta.llama3-1-8b-instruct-v1:0", None, "meta.llama3-1-8b-instruct-v1:0", False),
        (f"bedrock:{ARN}", None, ARN, False),
    ],
)
async def test_each_family_takes_its_first_request(serve, models, entry, region, sent, forced):
    server = serve(BedrockStandIn)
    reply = await models(llm=entry, bedrock_region=region).complete(PROMPT)
    [request] = server.requests
    assert (reply.calls, reply.text, request.model) == (CLICKED, "", sent)
    assert ("toolChoice" in request.raw["toolConfig"]) == forced


async def test_a_garbled_call_is_broken_in_every_family(serve, models):
    server, model = serve(BedrockStandIn), models(llm="bedrock:haiku")
    server.faults = ["garbled", "cut_off", "garbled"]
    for one in (model, model, models()):
        assert (await one.complete(PROMPT)).broken


async def test_an_api_key_is_used_unless_it_is_empty(serve, models, monkeypatch):
    server = serve(BedrockStandIn)
    monkeypatch.setenv("AWS_BEARER_TOKEN_BEDROCK", "")
    await models().complete(PROMPT)
    assert server.authorizations[-1].startswith("AWS4-HMAC-SHA256")

    monkeypatch.setenv("AWS_BEARER_TOKEN_BEDROCK", "stale")
    model = models()
    with pytest.raises(ModelError, match="new one in AWS_BEARER_TOKEN_BEDROCK"):
        await model.complete(PROMPT)

    monkeypatch.setenv("AWS_BEARER_TOKEN_BEDROCK", "")
    monkeypatch.setattr(vault, "api_key", {"AWS_BEARER_TOKEN_BEDROCK": server.key}.get)
    await model.complete(PROMPT)
    assert server.authorizations[-1] == f"Bearer {server.key}"


@pytest.mark.parametrize(
    "profile",
    [
        "defaults_mode = auto",
        "role_arn = arn:aws:iam::123456789012:role/x\ncredential_source = Ec2InstanceMetadata",
    ],
)
async def test_the_instance_metadata_is_never_asked(serve, models, monkeypatch, profile):
    """The SDK's metadata address is moved to a loopback server, which must hear nothing."""
    with BedrockStandIn(None) as metadata:
        server = serve(BedrockStandIn)
        monkeypatch.setenv("AWS_EC2_METADATA_SERVICE_ENDPOINT", metadata.url)
        monkeypatch.setenv("AWS_ENDPOINT_URL", server.url)
        for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_EC2_METADATA_DISABLED"):
            monkeypatch.delenv(name)
        Path(os.environ["AWS_CONFIG_FILE"]).write_text(f"[default]\n{profile}\n")  # noqa: ASYNC240
        with pytest.raises(ModelError, match=r"credentials.*sign in to AWS"):
            await models().complete(PROMPT)
        assert metadata.connections == server.connections == 0


async def test_wrong_settings_are_named(serve, models, monkeypatch, closed_port):
    server = serve(BedrockStandIn)
    server.faults = [403]
    for settings, advice in [
        ({}, "may not use .* in us-east-1; allow it bedrock:InvokeModel"),
        ({"llm": f"bedrock:eu.{HAIKU}"}, "not offered under that name in us-east-1"),
        ({"bedrock_region": "the moon"}, "check bedrock_region"),
    ]:
        with pytest.raises(ModelError, match=advice):
            await models(**settings).complete(PROMPT)
    monkeypatch.setenv("AWS_ENDPOINT_URL_BEDROCK_RUNTIME", f"http://127.0.0.1:{closed_port}")
    with pytest.raises(ModelError, match="cannot be reached"):
        await models().complete(PROMPT)
    monkeypatch.setenv("AWS_PROFILE", "missing")
    with pytest.raises(ModelError, match="AWS_PROFILE"):
        await models().complete(PROMPT)


async def test_claudes_first_use_is_told_apart_from_a_wrong_name(serve, models):
    server = serve(BedrockStandIn)
    server.faults = [server.error(404, "Model use case details have not been submitted.")]
    with pytest.raises(ModelError, match="not yet sent Anthropic's form"):
        await models(llm="bedrock:haiku").complete(PROMPT)


async def test_a_profile_of_aws_login_is_read(serve, models, monkeypatch, tmp_path):
    serve(BedrockStandIn)
    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        monkeypatch.delenv(name)
    monkeypatch.setenv("AWS_LOGIN_CACHE_DIRECTORY", str(tmp_path))
    (tmp_path / "aws-config").write_text("[default]\nlogin_session = arn:aws:iam::1:user/a\n")
    with pytest.raises(ModelError, match="run `aws login` again"):
        await models().complete(PROMPT)
