"""What a setting names is looked for before it is saved."""

import pytest

from cdpagent.core.errors import UsageError
from cdpagent.daemon.pages.vetting import vet
from cdpagent.storage.settings import Settings
from tests.speech.test_models import VOICE, cache, hub  # noqa: F401 - fixtures
from tests.standins.elevenlabs import ElevenLabs


def change(name, value, **others):
    return vet(name, Settings(**others), Settings(**{**others, name: value}))


async def test_wrong_values_are_refused_with_the_reason(hub, tmp_path):  # noqa: F811
    hub.fault = 404
    (tmp_path / "lone.onnx").touch()
    for name, value, reason in [
        ("piper_voice", VOICE, "check its name"),
        ("piper_voice", "amy", "a name like en_US-amy-low"),
        ("piper_voice", "~nobody-at-all/amy", "a name like en_US-amy-low"),
        ("piper_voice", str(tmp_path / "lone.onnx"), "lone.onnx.json"),
        ("whisper_model", "openai/wisper-base", "check its name"),
        ("whisper_model", "/no/such/folder", "neither a folder nor"),
        ("whisper_model", str(tmp_path), "no config.json"),
        ("browser", "crome", "was not found"),
        ("browser", "~nobody-at-all/chrome", "was not found"),
        ("browser_data_dir", "x" * 300, "cannot be read"),
        ("browser_data_dir", str(tmp_path / "absent"), "no folder"),
        ("bedrock_region", "us-eest-1", "us-east-1"),
        ("llm", ["bedrock:haiko"], "nova-lite"),
        ("llm", ["bedrock:haiko-5.5"], "nova-lite"),
    ]:
        with pytest.raises(UsageError, match=reason):
            await change(name, value)


async def test_right_values_pass_and_nothing_is_downloaded(hub, cache, tmp_path):  # noqa: F811
    for name, value in [
        ("piper_voice", VOICE),
        ("whisper_model", "openai/whisper-tiny"),
        ("browser", "chromium"),
        ("browser", None),
        ("browser_data_dir", str(tmp_path)),
        *(("bedrock_region", it) for it in ("ap-southeast-2", "us-gov-west-1", "eu-north-1")),
        ("llm", ["bedrock", "bedrock:Haiku", "bedrock:us.amazon.nova-pro-v1:0", "openai:any"]),
    ]:
        assert await change(name, value) is None
    assert await change("llm", ["bedrock:haiko"], llm=["bedrock", "bedrock:haiko"]) is None
    assert not cache.exists()
    hub.fault = 503
    assert "try again later" in await change("piper_voice", VOICE)


async def test_elevenlabs_is_asked_for_a_voice_only_if_it_is_chosen(monkeypatch):
    async with ElevenLabs() as service:
        monkeypatch.setenv("ELEVENLABS_API_KEY", service.key)
        where = {"elevenlabs_url": service.url}
        assert "among the voices" in await change("elevenlabs_voice", "Nobody", **where)
        with pytest.raises(UsageError, match='no voice called "Nobody"'):
            await change("elevenlabs_voice", "Nobody", tts=["elevenlabs"], **where)
        assert await change("elevenlabs_voice", "Ownerless", tts=["elevenlabs"], **where) is None
