"""The control API of a real daemon, and the commands that go through it."""

import base64
import json
import signal
import socket
import stat
from http.client import HTTPConnection

import pytest

from cdpagent.daemon.api_server import MAX_BODY_BYTES
from tests.chromium import until
from tests.command import Daemon, cdpagent, finish, start
from tests.pulse import synthesise


@pytest.fixture(scope="module")
def running(chromium, tmp_path_factory):
    with Daemon(tmp_path_factory.mktemp("home"), "--cdp", chromium.url, "--no-tray") as daemon:
        daemon.wait_for("Ready. Type a command")
        yield daemon


@pytest.fixture
def daemon(running, site, tab, monkeypatch):
    monkeypatch.setenv("CDPAGENT_HOME", str(running.home))
    tab.go(f"{site.url}/controls.html")
    yield running
    running.ask("/cancel", {})
    until(lambda: status(running)["state"] == "idle")


def status(daemon):
    return daemon.ask("/status")[1]


def events_until(stream, last):
    seen = []
    while not seen or seen[-1][0] != last:
        line = stream.readline().decode()
        assert line, "the stream ended"
        if line.startswith("event: "):
            seen.append((line[7:].strip(), json.loads(stream.readline()[6:])))
    return seen


def test_a_task_and_its_events(daemon, tab):
    with daemon.open("/events") as stream:
        assert stream.headers["Content-Type"] == "text/event-stream"
        code, result = daemon.ask("/tasks", {"text": "click details", "replies": ["pears"]})
        seen = events_until(stream, "task_finished")
    assert (code, result["status"], tab.js("clicks")) == (200, "done", ["pears"])
    names = [name for name, _ in seen if name not in ("state", "heard", "notice")]
    assert names == ["task_started", "asked", "step_started", "step_finished", "task_finished"]
    assert seen[-1][1] == result
    assert dict(seen)["task_started"] == {"tab": tab.id}


def test_do_goes_through_the_daemon(daemon, tab, tmp_path):
    # These commands are given no browser's address: only the daemon has it.
    speech = synthesise("Click the toaster button.", tmp_path / "command.wav")
    assert cdpagent("do", "--audio", speech).returncode == 0
    assert cdpagent("do", "click delete account").returncode == 3
    assert cdpagent("do", "click delete account", "--yes").returncode == 0
    assert tab.js("clicks") == ["toaster", "delete"]


def test_do_with_an_address_leaves_the_daemon_out(daemon, tab, closed_port):
    assert cdpagent("do", "click kettle", "--cdp", closed_port).returncode == 1
    assert tab.js("clicks") == []


def test_a_body_saved_with_a_byte_order_mark(daemon, tab):
    daemon.ask("/tasks", '{"text": "click kettle"}'.encode("utf-8-sig"))
    assert tab.js("clicks") == ["kettle"]


def test_audio_that_is_not_audio(daemon):
    _, result = daemon.ask("/tasks", {"audio": base64.b64encode(b"not sound").decode()})
    assert (result["status"], "not an audio file" in result["say"]) == ("failed", True)


def test_typed_lines_take_turns_and_a_question_is_answered_over_the_api(daemon, tab):
    assert daemon.ask("/reply", {"text": "yes"})[0] == 409
    daemon.type("click kettle\nclick toaster\nclick delete account")
    question = until(lambda: status(daemon)["question"])
    assert (question["confirmation"], tab.js("clicks")) == (True, ["kettle", "toaster"])
    daemon.wait_for(f"? {question['text']}")
    assert daemon.ask("/reply", {"text": "yes"}) == (200, {})
    until(lambda: tab.js("clicks") == ["kettle", "toaster", "delete"])


@pytest.mark.parametrize("ending", ["ctrl-c", "stop", "killed"])
def test_a_task_under_way_turns_others_away_and_can_be_ended(daemon, site, tab, ending):
    slow = ("GET", "/controls.html?delay=60")
    before, cancelled = site.requests.count(slow), daemon.count("[cancelled]")
    process = start("do", "click kettle and then click slow page and then click toaster", "--json")
    until(lambda: site.requests.count(slow) > before, 60)
    assert daemon.ask("/tasks", {"text": "click toaster"})[0] == 409
    if ending == "stop":
        assert cdpagent("stop").returncode == 0
    else:
        process.send_signal(signal.SIGINT if ending == "ctrl-c" else signal.SIGKILL)
    ended = finish(process)
    daemon.wait_for("[cancelled]", cancelled + 1)
    if ending != "killed":
        result = json.loads(ended.stdout)
        assert (ended.returncode, result["status"]) == (1, "cancelled")
        assert result["steps"][0]["ok"]
    tab.call("Page.stopLoading")
    assert tab.js("clicks") == ["kettle"]


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"Authorization": ""}, 401),
        ({"Authorization": "Bearer wrong"}, 401),
        ({"Authorization": "Bearer é"}, 401),
        ({"Host": "rebound.test"}, 403),
        ({"Origin": "http://page.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_every_route_is_guarded(running, headers, expected):
    for route in ("/status", "/events"):
        assert running.ask(route, None, headers)[0] == expected
    for route in ("/tasks", "/reply", "/cancel", "/talk"):
        assert running.ask(route, {}, headers)[0] == expected


def test_a_page_gets_nowhere_even_with_the_token(daemon, tab):
    address = daemon.address
    request = {
        "method": "POST",
        "headers": {"Authorization": f"Bearer {address['token']}"},
        "body": json.dumps({"text": "click kettle"}),
    }
    fetch = f"fetch('http://127.0.0.1:{address['port']}/tasks', {json.dumps(request)})"
    assert tab.js(f"{fetch}.then(() => 'answered', () => 'refused')") == "refused"
    assert tab.js("clicks") == []


def test_a_body_that_belies_its_headers_gets_a_sentence(running):
    code, answer = running.ask("/tasks", b"not packed", {"Content-Encoding": "gzip"})
    assert (code, "JSON" in answer["error"]) == (400, True)


def test_the_token_is_private(running):
    assert stat.S_IMODE((running.home / "daemon.json").stat().st_mode) == 0o600
    assert running.count(running.address["token"]) == 0


@pytest.mark.parametrize(
    ("route", "body", "expected"),
    [
        ("/tasks", b"{", 400),
        ("/tasks", b"\xff", 400),
        ("/tasks", {}, 400),
        ("/tasks", {"text": " "}, 400),
        ("/tasks", {"text": "go back", "audio": ""}, 400),
        ("/tasks", {"text": "go back", "yes": "no"}, 400),
        ("/tasks", {"text": "go back", "reply": "x"}, 400),
        ("/tasks", {"audio": "é"}, 400),
        ("/tasks", {"audio": "----____"}, 400),
        ("/talk", {"action": "shout"}, 400),
        ("/cancel", None, 405),
        ("/nowhere", None, 404),
    ],
)
def test_a_bad_request_gets_a_sentence(running, route, body, expected):
    code, answer = running.ask(route, body)
    assert (code, list(answer)) == (expected, ["error"])


@pytest.mark.parametrize("announced", [True, False])
def test_a_body_that_is_too_large(running, announced):
    address = running.address
    connection = HTTPConnection("127.0.0.1", address["port"], timeout=30)
    headers = {"Authorization": f"Bearer {address['token']}"}
    if announced:
        connection.request("POST", "/tasks", None, {**headers, "Content-Length": str(10**12)})
    else:
        connection.request("POST", "/tasks", iter([b" " * (MAX_BODY_BYTES + 1)]), headers)
    assert connection.getresponse().status == 413
    connection.close()


def test_a_second_daemon_for_the_same_home_is_turned_away(daemon, closed_port):
    ended = cdpagent("run", "--cdp", closed_port, env=daemon.env)
    assert (ended.returncode, "already running" in ended.stderr) == (1, True)
    assert status(daemon)["attached"]


def test_it_listens_on_one_loopback_address_only(running):
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", running.address["port"]), timeout=5)
