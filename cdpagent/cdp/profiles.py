"""Browsers' user data folders, and the DevToolsActivePort file that names a debugging port."""

import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from cdpagent.storage.folders import user_path
from cdpagent.storage.settings import Settings, home

PORT_FILE = "DevToolsActivePort"

_LINUX = (
    *("google-chrome", "google-chrome-beta", "google-chrome-unstable", "chromium"),
    *("microsoft-edge", "BraveSoftware/Brave-Browser"),
)
_LINUX_SANDBOXED = (
    "snap/chromium/common/chromium",
    ".var/app/com.google.Chrome/config/google-chrome",
    ".var/app/org.chromium.Chromium/config/chromium",
)
_MACOS = (
    *("Google/Chrome", "Google/Chrome Beta", "Google/Chrome Dev", "Google/Chrome Canary"),
    *("Chromium", "Microsoft Edge", "BraveSoftware/Brave-Browser"),
)
_WINDOWS = (
    *("Google/Chrome", "Google/Chrome Beta", "Google/Chrome Dev", "Google/Chrome SxS"),
    *("Chromium", "Microsoft/Edge", "BraveSoftware/Brave-Browser"),
)


@dataclass(frozen=True, slots=True)
class PortFile:
    """What a browser once announced. The file outlives the browser, so it proves nothing."""

    path: Path
    port: int
    endpoint: str

    @property
    def http_url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def websocket_url(self) -> str:
        return f"ws://127.0.0.1:{self.port}{self.endpoint}"


def read_port_file(profile: Path) -> PortFile | None:
    path = profile / PORT_FILE
    try:
        text = path.read_text("ascii")
    except (OSError, UnicodeError):
        return None
    found = re.fullmatch(r"(\d{1,5})\s+(/\S*)\s*", text)
    if found is None or not 0 < int(found[1]) < 65536:
        return None
    return PortFile(path, int(found[1]), found[2])


def own_profile() -> Path:
    """The lasting profile of the browser that `cdpagent launch` starts."""
    return home() / "browser"


def everyday_port_files(settings: Settings) -> list[PortFile]:
    return [found for profile in _chosen_profiles(settings) if (found := read_port_file(profile))]


def everyday_is_unreadable(settings: Settings) -> bool:
    """Whether the system keeps us out of a browser's folder, as macOS 27 does."""
    for profile in _chosen_profiles(settings):
        try:
            (profile / PORT_FILE).read_bytes()
        except OSError as error:
            if isinstance(error, PermissionError):
                return True
    return False


def _chosen_profiles(settings: Settings) -> list[Path]:
    chosen = settings.browser_data_dir
    return [user_path(chosen)] if chosen else everyday_profiles(sys.platform)


def everyday_profiles(platform: str) -> list[Path]:
    user = Path.home()
    if platform == "darwin":
        return [user / "Library/Application Support" / name for name in _MACOS]
    if platform == "win32":
        local = Path(os.environ.get("LOCALAPPDATA") or user / "AppData/Local")
        return [local / name / "User Data" for name in _WINDOWS]
    config = Path(os.environ.get("XDG_CONFIG_HOME") or user / ".config")
    return [*(config / name for name in _LINUX), *(user / name for name in _LINUX_SANDBOXED)]
