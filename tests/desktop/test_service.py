"""The service's files, and the daemon as they start it. No real service manager is spoken to."""

import json
import logging
import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from cdpagent.cli import service
from cdpagent.cli.service_log import DiscreetFormatter
from cdpagent.core.errors import CdpAgentError
from cdpagent.daemon.instance import only_instance
from cdpagent.desktop.service import restarter
from cdpagent.desktop.service.base import Launch
from cdpagent.desktop.service.launchd import agent_plist
from cdpagent.desktop.service.systemd import unit_text
from cdpagent.desktop.service.windows import task_xml
from tests.command import Daemon, cdpagent

AWKWARD = "my 100% $HOME ${x} %h & <é>"


@pytest.fixture(autouse=True)
def scratch_folders(tmp_path, monkeypatch):
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"):
        (tmp_path / name).mkdir(mode=0o700)
        monkeypatch.setenv(name, str(tmp_path / name))


@pytest.fixture
def systemctl(tmp_path, monkeypatch):
    """`systemctl(status)` makes one that ends so, and gives the file in which it takes notes."""
    (folder := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(folder))

    def make(status):
        body = f'case "$*" in *is-active*) exit 3 ;; esac; echo "$@" >> {folder}/calls'
        (folder / "systemctl").write_text(f"#!/bin/sh\n{body}\necho no bus >&2; exit {status}\n")
        (folder / "systemctl").chmod(0o755)
        return folder / "calls"

    return make


@pytest.mark.parametrize(("folder", "with_session"), [(AWKWARD, True), ('O\'Neil "a\\b"', False)])
def test_systemd_accepts_the_unit_and_reads_its_paths_as_they_are(tmp_path, folder, with_session):
    (place := tmp_path / folder).mkdir()
    (python := place / "python").symlink_to(sys.executable)
    launch = Launch(str(python), {"CDPAGENT_HOME": str(place)})
    (unit := tmp_path / "cdpagent.service").write_text(unit_text(launch, with_session=with_session))

    def verify(level):
        command = ["systemd-analyze", "--user", "verify", unit]
        env = os.environ | {"SYSTEMD_LOG_LEVEL": level}
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)

    verdict = verify("warning")
    assert (verdict.returncode, "cdpagent" in verdict.stderr) == (0, False), verdict.stderr
    understood = verify("debug").stdout
    assert f"Environment: CDPAGENT_HOME={place}\n" in understood
    line = understood.partition("Command Line: ")[2].partition("\n")[0]
    assert shlex.split(line.replace("\\$", "$"))[-6:] == launch.command


def test_install_status_and_uninstall(systemctl, tmp_path, home, monkeypatch, capsys):
    calls = systemctl(0)
    monkeypatch.setenv("GROQ_API_KEY", "gsk-very-secret")
    unit = tmp_path / "XDG_CONFIG_HOME/systemd/user/cdpagent.service"
    monkeypatch.setattr(service, "find_daemon", lambda: calls.exists() or None)

    service.install()
    out, err = capsys.readouterr()
    assert f'"CDPAGENT_HOME={home}"' in unit.read_text()
    assert "GROQ_API_KEY" in err
    assert "very-secret" not in unit.read_text() + out + err
    verbs = [line.split()[1] for line in calls.read_text().splitlines()]
    assert verbs == ["daemon-reload", "reenable", "reset-failed", "restart"]
    assert (service.print_status(), "not running" in capsys.readouterr().out) == (1, True)

    (link := unit.parent / "default.target.wants" / unit.name).parent.mkdir()
    link.symlink_to(unit)
    service.uninstall()
    assert not (unit.exists() or link.is_symlink())
    assert "--user stop cdpagent.service" in calls.read_text()
    assert (service.print_status(), "not installed" in capsys.readouterr().out) == (1, True)


def test_install_starts_no_second_daemon(systemctl, monkeypatch, capsys):
    calls = systemctl(0)
    monkeypatch.setattr(service, "find_daemon", object)
    service.install()
    assert "restart" not in calls.read_text()
    assert "Another cdpagent is running" in capsys.readouterr().out


def test_with_no_systemd_install_says_what_to_do(systemctl):
    systemctl(1)
    with pytest.raises(CdpAgentError, match=r"not enabled.*start-up programs.*no bus"):
        service.install()


def test_the_launchd_agent_keeps_awkward_paths():
    launch = Launch(f"/Users/{AWKWARD}/python", {"CDPAGENT_HOME": f"/Users/{AWKWARD}"})
    agent = plistlib.loads(agent_plist(launch))
    assert agent["ProgramArguments"][0] == launch.python
    assert agent["EnvironmentVariables"] == launch.variables | {"PATH": os.environ["PATH"]}


def test_the_windows_task_carries_the_home_with_nothing_for_windows_to_expand(tmp_path):
    home = f"C:\\Users\\O'Neil\\%PATH% {AWKWARD}"
    task = ElementTree.fromstring(task_xml(Launch(r"C:\a b\python.exe", {"H": home}), r"PC\me"))
    assert task.findtext(".//{*}Command") == r'"C:\a b\pythonw.exe"'
    arguments = task.findtext(".//{*}Arguments")
    assert "%" not in arguments

    (tmp_path / "cdpagent/desktop/service").mkdir(parents=True)
    shutil.copy(restarter.__file__, tmp_path / "cdpagent/desktop/service")
    (tmp_path / "cdpagent/__init__.py").touch()
    (tmp_path / "cdpagent/cli.py").write_text(
        "import json, os, sys\ndef main(): print(json.dumps([os.environ['H'], *sys.argv[1:]]))"
    )
    # As Windows splits it: backslashes are ordinary unless a quote follows.
    words = [word.strip('"').replace('\\"', '"') for word in _windows_words(arguments)]
    told = subprocess.check_output([sys.executable, *words], env={"PYTHONPATH": str(tmp_path)})
    assert json.loads(told) == [home, "run", "--service"]

    with pytest.raises(CdpAgentError, match="rename"):
        task_xml(Launch(r"C:\%PATH%\python.exe", {}), "me")


RESTARTED = """
import os, sys, time
from cdpagent.desktop.service import restarter
def main():
    print("started", flush=True)
    outcome = open(sys.argv[1]).read()
    open(sys.argv[1], "w").write(outcome[1:])
    time.sleep(100) if outcome[0] == "h" else os._exit(int(outcome[0]))
if __name__ == "__main__":
    restarter.PAUSE_S = 0
    restarter.keep_running(main)
"""


@pytest.mark.parametrize(("outcomes", "starts"), [("110", 3), ("111111", 5), ("h", 1)])
def test_the_windows_task_restarts_a_daemon_that_fails_and_ends_one_that_runs(
    tmp_path, outcomes, starts
):
    (tmp_path / "task.py").write_text(RESTARTED)
    (tmp_path / "outcomes").write_text(outcomes)
    command = [sys.executable, tmp_path / "task.py", tmp_path / "outcomes"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as task:
        if outcomes == "h":
            assert task.stdout.readline() == "started\n"
            task.kill()
            starts -= 1
        assert task.communicate(timeout=60)[0].count("started") == starts


def _windows_words(line):
    return re.findall(r'"(?:\\"|[^"])*"|\S+', line)


def test_the_service_needs_no_terminal_or_model_and_logs_nothing_said(home, chromium, site, tab):
    tab.go(f"{site.url}/controls.html")
    # A misspelt model must not lock the user out of the page where they would mend it.
    env = {"CDPAGENT_PIPER_VOICE": "amy", "CDPAGENT_WHISPER_MODEL": "wisper", "HF_HUB_OFFLINE": "1"}
    options = ("--service", "--cdp", chromium.url)
    with Daemon(home, *options, env=env, stdin=subprocess.DEVNULL) as daemon:
        daemon.wait_for("Ready.")
        daemon.ask("/tasks", {"text": "click kettle"})
        daemon.ask("/tasks", {"text": "click delete account"})
        assert tab.js("clicks") == ["kettle"]
        daemon.process.terminate()
        assert daemon.process.wait(30) == 0
    assert not re.search("kettle|delete|ctrl-c", "\n".join(daemon.lines), re.IGNORECASE)
    assert (daemon.count("no tray icon"), daemon.count("global key is off")) == (1, 1)


def test_a_logged_fault_says_where_but_not_what():
    try:
        int(said := "hunter2")
    except ValueError:
        record = logging.makeLogRecord({"msg": "A task failed", "exc_info": sys.exc_info()})
    text = DiscreetFormatter().format(record)
    assert (Path(__file__).name in text, text.endswith("ValueError")) == (True, True)
    assert f"'{said}'" not in text


def test_a_second_instance_ends_in_the_way_that_systemd_leaves_be():
    with only_instance():
        ended = cdpagent("run", "--service")
    assert "already running" in ended.stderr
    unit = unit_text(Launch("/python", {}), with_session=False)
    assert f"RestartPreventExitStatus={ended.returncode}\n" in unit
