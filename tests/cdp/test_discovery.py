import asyncio
import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from cdpagent.browser.launch import launch
from cdpagent.cdp import discovery
from cdpagent.cdp.discovery import connect, locate
from cdpagent.cdp.profiles import everyday_profiles, own_profile, read_port_file
from cdpagent.core.errors import BrowserError
from cdpagent.storage.settings import load_settings
from tests.everyday_chrome import EverydayChrome


async def reaches_a_browser(connecting):
    connection = await connecting
    try:
        return "Chrome/" in (await connection.root.send("Browser.getVersion"))["product"]
    finally:
        await connection.close()


def announce(profile, text):
    profile.mkdir(parents=True, exist_ok=True)
    (profile / "DevToolsActivePort").write_text(text)


def refusing(open_file, folder):
    def guarded(path, *arguments, **options):
        if path.parent == folder:
            raise PermissionError(path)
        return open_file(path, *arguments, **options)

    return guarded


def announcement(chromium):
    return (chromium.profile / "DevToolsActivePort").read_text()


@pytest.mark.parametrize(
    "form", ["http://127.0.0.1:{0}/", "localhost:{0}", "{0}", "ws://127.0.0.1:{0}{1}"]
)
async def test_every_form_of_address(chromium, form):
    settings = load_settings(cdp=form.format(*announcement(chromium).split()))
    notices = []
    assert await reaches_a_browser(connect(settings, notices.append))
    assert notices == []


async def test_the_port_setting_and_the_launched_browser(chromium):
    assert await reaches_a_browser(connect(load_settings(port=urlsplit(chromium.url).port)))
    announce(own_profile(), announcement(chromium))
    assert await reaches_a_browser(connect(load_settings()))


async def test_a_proxy_is_not_used_for_the_browser(chromium, closed_port, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{closed_port}")
    monkeypatch.setenv("no_proxy", "intranet.test")
    assert await reaches_a_browser(connect(load_settings(cdp=chromium.url)))


async def test_nor_is_the_systems_own_proxy(chromium, closed_port, monkeypatch):
    """macOS and Windows keep it in their settings, and in no variable."""
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    for module in ("urllib.request", "requests.utils"):
        monkeypatch.setattr(f"{module}.getproxies", lambda: {"http": f"127.0.0.1:{closed_port}"})
    assert await reaches_a_browser(connect(load_settings(cdp=chromium.url)))


async def test_nothing_there(closed_port):
    with pytest.raises(BrowserError, match=r"No browser was found.*cdpagent launch"):
        await connect(load_settings())
    for address in ("http://me:hunter2@127.0.0.1:{}", "ws://127.0.0.1:{}/devtools/browser/x"):
        with pytest.raises(BrowserError, match=rf"listening at 127.0.0.1:{closed_port};"):
            await connect(load_settings(cdp=address.format(closed_port)))


@pytest.mark.parametrize("body", ["<html>A shop</html>", "[]", '{"webSocketDebuggerUrl": 1}'])
async def test_a_server_that_is_no_browser(site, body):
    site.routes["/other/json/version"] = lambda handler: handler.reply(body.encode())
    with pytest.raises(BrowserError, match="No browser's debugging port answers"):
        await connect(load_settings(cdp=f"{site.url}/other"))


async def test_a_port_that_never_answers(monkeypatch):
    monkeypatch.setattr(discovery, "PROBE_TIMEOUT", 0.1)
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        pytest.raises(BrowserError, match="No browser's debugging port answers"),
    ):
        await connect(load_settings(cdp=silent.getsockname()[1]))


async def test_a_ws_address_from_an_earlier_start(chromium):
    with pytest.raises(BrowserError, match=f"out of date.*use {chromium.url}"):
        await connect(load_settings(cdp=f"ws{chromium.url[4:]}/devtools/browser/earlier"))


async def test_a_stale_file_is_named_and_never_leads_to_another_browser(
    tmp_path, chromium, closed_port
):
    for port in (closed_port, urlsplit(chromium.url).port):
        announce(tmp_path / "everyday", f"{port}\n/devtools/browser/earlier")
        with pytest.raises(BrowserError, match=r"DevToolsActivePort no longer.*chrome://inspect"):
            await connect(load_settings())


@pytest.mark.parametrize("text", ["", "1234", "x\n/devtools", "99999\n/devtools", "é\n/"])
def test_a_damaged_file_counts_as_none(tmp_path, text):
    announce(tmp_path, text)
    assert read_port_file(tmp_path) is None


@pytest.mark.parametrize(
    ("platform", "expected"),
    [
        ("linux", "config/google-chrome"),
        ("darwin", "Library/Application Support/Google/Chrome"),
        ("win32", "local/Google/Chrome/User Data"),
    ],
)
def test_chrome_is_looked_for_first_on_each_platform(platform, expected, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "local"))
    assert everyday_profiles(platform)[0] == tmp_path / expected


async def test_the_everyday_browser_and_its_real_prompt(tmp_path, monkeypatch):
    notices = []

    async def answering(button, **flags):
        connecting = asyncio.create_task(connect(load_settings(**flags), notices.append))
        await asyncio.to_thread(chrome.answer, button)
        return await connecting

    with EverydayChrome(tmp_path / "everyday") as chrome:
        assert (await locate(load_settings())).needs_approval
        assert "Your own browser is already running" in launch(load_settings(port=chrome.port))
        with monkeypatch.context() as macos:
            macos.setattr(Path, "open", refusing(Path.open, tmp_path / "everyday"))
            found = await locate(load_settings(port=chrome.port))
            assert found == discovery.Endpoint(
                f"ws://127.0.0.1:{chrome.port}/devtools/browser", True
            )
        assert not chrome.prompting()

        with pytest.raises(BrowserError, match=r'refused.*choose "Allow"'):
            await answering("Cancel")
        assert await reaches_a_browser(answering("Allow", cdp=chrome.port))
        assert len(notices) == 2
        assert all('choose "Allow"' in notice for notice in notices)

        monkeypatch.setattr(discovery, "APPROVAL_TIMEOUT", 0.2)
        with pytest.raises(BrowserError, match="went unanswered"):
            await connect(load_settings())
    with pytest.raises(BrowserError, match="no longer listens"):
        await connect(load_settings())
