"""Where Chrome, Chromium, Edge and Brave are installed."""

import os
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cdpagent.core.errors import BrowserError, UsageError
from cdpagent.storage.folders import user_path


@dataclass(frozen=True, slots=True)
class _Make:
    commands: tuple[str, ...]
    macos_app: str
    windows_path: str


_MAKES = {
    "chrome": _Make(
        ("google-chrome", "google-chrome-stable", "chrome"),
        "Google Chrome",
        "Google/Chrome/Application/chrome.exe",
    ),
    "chromium": _Make(
        ("chromium", "chromium-browser"), "Chromium", "Chromium/Application/chrome.exe"
    ),
    "edge": _Make(
        ("microsoft-edge", "microsoft-edge-stable", "msedge"),
        "Microsoft Edge",
        "Microsoft/Edge/Application/msedge.exe",
    ),
    "brave": _Make(
        ("brave-browser", "brave"),
        "Brave Browser",
        "BraveSoftware/Brave-Browser/Application/brave.exe",
    ),
}


def find_browser(choice: str | None) -> Path:
    """`choice` is chrome, chromium, edge, brave, a command or a path."""
    if found := installed_browser(choice):
        return found
    if choice:
        raise UsageError(
            f"The browser {choice!r} was not found; use chrome, chromium, edge, brave "
            "or the path of its program."
        )
    raise BrowserError(
        "Chrome, Chromium, Edge or Brave is needed; install one, or give its path with --browser."
    )


def installed_browser(choice: str | None = None, platform: str = sys.platform) -> Path | None:
    for candidate in _candidates(choice, platform):
        if found := shutil.which(candidate):
            return Path(found)
    return None


def _candidates(choice: str | None, platform: str) -> Iterator[str]:
    if choice and choice.lower() not in _MAKES:
        path = user_path(choice)
        if path.suffix == ".app":
            yield str(_inside_app(path))
        yield str(path) if choice.startswith("~") else choice
        return
    for make in [_MAKES[choice.lower()]] if choice else _MAKES.values():
        if platform == "darwin":
            for folder in (Path("/Applications"), Path.home() / "Applications"):
                yield str(_inside_app(folder / f"{make.macos_app}.app"))
        elif platform == "win32":
            for variable in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
                if root := os.environ.get(variable):
                    yield str(Path(root, make.windows_path))
        yield from make.commands


def _inside_app(app: Path) -> Path:
    return app / "Contents/MacOS" / app.stem
