"""Settings: flags, then CDPAGENT_* variables, then the settings file."""

from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CDPAGENT_", extra="forbid", frozen=True)

    cdp: str | None = None
    port: int = Field(default=9222, ge=1, le=65535)
    browser: str | None = None
    search_url: str = "https://duckduckgo.com/?q={query}"
    max_steps: int = Field(default=25, ge=1, le=200)

    talk_key: str = "Backquote"
    hold_ms: int = Field(default=200, ge=0, le=5000)
    output: Literal["voice_and_text", "voice", "text"] = "voice_and_text"

    microphone: str | None = None
    speaker: str | None = None
    whisper_model: str = "openai/whisper-base"
    piper_voice: str = "en_US-ljspeech-medium"
    # Cloud services hear and speak only when named here: a key on the machine is not a choice.
    stt: tuple[Literal["deepgram", "elevenlabs", "groq", "local"], ...] = ("local",)
    tts: tuple[Literal["elevenlabs", "piper", "espeak"], ...] = ("piper", "espeak")
    elevenlabs_voice: str | None = None
    deepgram_url: str | None = None
    elevenlabs_url: str | None = None
    groq_url: str | None = None


def load_settings(**flags: object) -> Settings:
    """Raises UsageError for a wrong key or value. A flag that is None counts as not given."""
    return Settings(**{name: value for name, value in flags.items() if value is not None})  # type: ignore[arg-type]


def home() -> Path:
    """The folder of settings and state. CDPAGENT_HOME moves it."""
    import os

    return Path(os.environ.get("CDPAGENT_HOME") or platformdirs.user_data_path("cdpagent", False))


def model_cache() -> Path:
    """The folder of downloaded and converted models, shared by every home."""
    return platformdirs.user_cache_path("cdpagent", appauthor=False) / "models"
