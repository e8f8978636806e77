"""Where cdpagent keeps things. Apart from the settings, so that quick commands start quickly."""

import os
from pathlib import Path

import platformdirs


def user_path(text: str) -> Path:
    """With "~" expanded. A slip such as "~Documents", which names no user, stays as it is."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path.expanduser raises for that


def home() -> Path:
    """The folder of settings and state. CDPAGENT_HOME moves it."""
    if moved := os.environ.get("CDPAGENT_HOME"):
        return user_path(moved).absolute()
    return platformdirs.user_data_path("cdpagent", appauthor=False)


def model_cache() -> Path:
    """The folder of downloaded and converted models, shared by every home."""
    return platformdirs.user_cache_path("cdpagent", appauthor=False) / "models"
