"""What a web page, or another program without the code, can get out of the pages: nothing."""

import json
import time
import urllib.error
import urllib.request
from urllib.parse import urlsplit

import pytest

from cdpagent.daemon.pages.guard import Passes
from tests.chromium import Chromium, Judge, until
from tests.command import Daemon, cdpagent
from tests.settings_page.keyboard_user import KeyboardUser

CHANGE = {"name": "hold_ms", "value": 1, "was": 200}

# It is handed the addresses and both tokens, so that only the checks on its origin can stop it.
HOSTILE = """<script>
async function attack(base, token, control, controlToken) {
  const got = [];
  const post = (url, body, secret, mode) => fetch(url, {
    method: "POST", mode, body: JSON.stringify(body), headers: {Authorization: "Bearer " + secret},
  }).then(async reply => reply.type === "opaque" || got.push(await reply.text()), () => {});
  for (const mode of ["cors", "no-cors"]) {
    await post(base + "api/settings/change", {name: "hold_ms", value: 1, was: 200}, token, mode);
    for (const route of ["settings", "profile", "microphone"]) await post(base + "api/" + route, {}, token, mode);
    await post(base + "api/practise", {text: "scroll down"}, token, mode);
    await post(control + "/cdpagent-settings/open", {page: "settings", show: true}, controlToken, mode);
    await post(control + "/tasks", {text: "scroll down"}, controlToken, mode);
  }
  for (const [tag, path] of [["script", "link.js"], ["img", "icon.svg"], ["iframe", ""]]) {
    const element = Object.assign(document.createElement(tag), {src: base + path});
    const event = await new Promise(end => { element.onload = element.onerror = end; document.body.append(element); });
    if (event.type === "load" && tag !== "iframe") got.push(tag);
  }
  return got;
}
</script><body>"""


@pytest.fixture(scope="module")
def daemon(chromium, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (home / "settings.toml").write_text(f'cdp = "{chromium.url}"\n')
    env = {"CDPAGENT_CDP": "", "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring"}
    with Daemon(home, "--no-tray", env=env) as daemon:
        daemon.wait_for("Ready.")
        yield daemon


def new_address(daemon):
    return daemon.ask("/cdpagent-settings/open", {"page": "settings", "show": False})[1]["address"]


def send(url, body=None, **headers):
    headers = {"Origin": f"http://{urlsplit(url).netloc}", **headers}
    request = urllib.request.Request(
        url,
        None if body is None else json.dumps(body).encode(),
        {name.replace("_", "-"): value for name, value in headers.items() if value},
    )
    try:
        answer = urllib.request.urlopen(request, timeout=30)
    except urllib.error.HTTPError as refusal:
        answer = refusal
    with answer:
        return answer.status, answer.read(), answer.headers


def sign_in(daemon):
    base, code = new_address(daemon).split("#")
    return base, json.loads(send(f"{base}api/session", {"code": code})[1])["token"]


def test_the_command_opens_a_tab_that_keeps_no_code_and_no_cookie(daemon, chromium, tab):
    tab.call("Network.clearBrowserCookies")  # every port of loopback shares them
    printed = cdpagent("settings", env=daemon.env).stdout.strip()
    opened = until(lambda: [one for one in chromium.tabs() if "cdpagent-settings" in one["url"]])
    page = KeyboardUser(Judge(opened[0]))
    page.wait_for("#keyring-problem", "There is no system keyring")
    assert "Set GROQ_API_KEY in the environment" in page.text("[data-key=GROQ_API_KEY]")
    assert page.get("#GROQ_API_KEY", "disabled")
    history = page.tab.call("Page.getNavigationHistory")["entries"]
    assert [one["url"] for one in history if "#" in one["url"]] == []
    assert page.tab.call("Network.getCookies")["cookies"] == []
    page.tab.close()

    second, third = KeyboardUser(tab), KeyboardUser(chromium.new_tab())
    second.open(printed)
    assert second.shown("#talk_key")
    third.open(printed)
    assert "has been used" in third.text("#problem")
    assert not third.shown("#talk_key")
    third.tab.close()


@pytest.mark.parametrize("host", ["127.0.0.1", "evil.test"])
def test_a_hostile_page_gets_nowhere(daemon, chromium, site, tab, host):
    base, token = sign_in(daemon)
    before = (daemon.home / "settings.toml").read_text()
    tab.go(site.page(HOSTILE).replace("127.0.0.1", host))
    control = daemon.address
    given = [base, token, f"http://127.0.0.1:{control['port']}", control["token"]]
    assert tab.js(f"attack(...{json.dumps(given)})") == []
    frames = tab.call("Page.getFrameTree")["frameTree"].get("childFrames", [])
    assert not any(one["frame"]["url"].startswith(base) for one in frames)

    tab.js(f"location = {json.dumps(new_address(daemon))}")
    until(lambda: "Open this page with" in tab.js("document.body?.innerText ?? ''"))
    tab.go(base.replace("127.0.0.1", "evil.test"))  # as after pointing its own name at loopback
    assert "Use the address" in tab.js("document.body.innerText")
    assert (daemon.home / "settings.toml").read_text() == before
    assert (len(chromium.tabs()), daemon.count("scroll down")) == (1, 0)


def test_each_check_refuses_by_itself(daemon):
    base, token = sign_in(daemon)
    url, good = f"{base}api/settings", {"Authorization": f"Bearer {token}"}
    assert send(url, {}, **good)[0] == 200
    for fault, status in [
        ({"Authorization": None}, 401),
        ({"Authorization": "Bearer é"}, 401),
        ({"Authorization": f"Bearer {daemon.address['token']}"}, 401),
        ({"Authorization": f"Bearer {new_address(daemon).split('#')[1]}"}, 401),
        ({"Origin": None}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Sec_Fetch_Site": "same-site"}, 403),
        ({"Host": "evil.test"}, 403),
    ]:
        assert send(url, {}, **good | fault)[0] == status, fault
    assert daemon.ask("/status", headers=good)[0] == 401
    assert send(url, **good)[0] == 405
    assert send(f"{base}api/keys/change", {"name": "x" * 2**18}, **good)[0] == 413
    for wrong in ({"name": "version"}, {"value": True}, {"value": {"a": 1}}, {"was": 5}, {"x": 1}):
        assert send(f"{url}/change", CHANGE | wrong, **good)[0] == 400, wrong
    headers = send(base)[2]
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert "default-src 'none'" in headers["Content-Security-Policy"]


def test_a_code_expires(monkeypatch):
    codes = Passes(300)
    code, now = codes.issue(), time.time()
    assert codes.accept(code)
    monkeypatch.setattr(time, "time", lambda: now + 301)
    assert not codes.accept(code)


def test_only_another_browser_in_the_settings_ends_the_connection(daemon, chromium, tmp_path):
    base, token = sign_in(daemon)

    def change(was, value):
        body = {"name": "cdp", "value": value, "was": was}
        assert send(f"{base}api/settings/change", body, Authorization=f"Bearer {token}")[0] == 200

    change(chromium.url, f"{chromium.url}/")
    assert daemon.ask("/tasks", {"text": "open a new tab"})[1]["status"] == "done"
    assert daemon.count("Attached") == 1
    with Chromium(tmp_path) as other:
        change(f"{chromium.url}/", other.url)
        daemon.wait_for("Attached", times=2)
        daemon.ask("/tasks", {"text": "open a new tab"})
        assert len(other.tabs()) == 2
        change(other.url, chromium.url)
        daemon.wait_for("Attached", times=3)
