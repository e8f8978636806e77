import os
import socket
from pathlib import Path

import pytest
from hypothesis import settings

import cdpagent
from cdpagent.agent.runner import open_runner
from cdpagent.core import sites
from cdpagent.core.events import EventBus
from cdpagent.storage.settings import load_settings
from tests.chromium import Chromium
from tests.keyring_service import keyring_service  # noqa: F401 - a fixture
from tests.site import Site

PAGES = Path(__file__).parent / "pages"

os.environ.update(AWS_EC2_METADATA_DISABLED="true", HF_HUB_DISABLE_TELEMETRY="1")
# Or a daemon under test would sit in the developer's tray and hear their keyboard.
_SCREEN = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE")
# Given no address, libraries look for the bus and the sound server in the runtime folder.
_SERVICES = ("DBUS_SESSION_BUS_ADDRESS", "PULSE_SERVER", "XDG_RUNTIME_DIR")
for name in (*_SCREEN, *_SERVICES):
    os.environ.pop(name, None)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def closed_port():
    """A loopback port that refuses connections, held so that nothing else takes it."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, closed_port):
    """An empty home, and none of the developer's own settings, keys or browsers."""
    for name in list(os.environ):
        if name.startswith(("CDPAGENT_", "AWS_")) or name.endswith("_API_KEY"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("AWS_CONFIG_FILE", str(tmp_path / "aws-config"))
    monkeypatch.setenv("AWS_SHARED_CREDENTIALS_FILE", str(tmp_path / "aws-credentials"))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.setenv("CDPAGENT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("CDPAGENT_PORT", str(closed_port))
    monkeypatch.setenv("CDPAGENT_BROWSER_DATA_DIR", str(tmp_path / "everyday"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def dns(monkeypatch):
    """Stands in for the name servers: `dns["shop.example"] = "10.0.0.7"`. Other names have none."""
    records = {}

    async def resolve(host):
        return [records[host]] if host in records else []

    monkeypatch.setattr(sites, "resolve", resolve)
    return records


@pytest.fixture(scope="session")
def site():
    with Site(PAGES) as site:
        yield site


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    with Chromium(tmp_path_factory.mktemp("profile")) as chromium:
        yield chromium


@pytest.fixture
def tab(chromium):
    """The browser's only tab, blank. Judge actions by what `tab.js` says."""
    judge = chromium.only_new_tab()
    yield judge
    judge.close()


@pytest.fixture
def show(site, tab):
    """`show(html)` loads that page in the tab."""
    return lambda html, **options: tab.go(site.page(html, **options))


@pytest.fixture
async def agent(chromium, tab):
    async with cdpagent.attach(chromium.url) as agent:
        yield agent


@pytest.fixture
async def runner(chromium, tab):
    """It keeps what it announces in `events`."""
    bus = EventBus()
    async with open_runner(load_settings(cdp=chromium.url), bus) as runner:
        runner.events = []
        bus.subscribe(runner.events.append)
        yield runner
