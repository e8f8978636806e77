"""How the set-up script asks for system packages. The package managers here only take notes."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "launch/setup.sh"
INSTALL = (
    "apt-get -o DPkg::Lock::Timeout=120 -o DPkg::Options::=--path-include=/usr/share/doc/python3* "
    "install -y -qq --no-install-recommends --no-remove nodejs npm shellcheck"
)


@pytest.mark.parametrize(
    ("user", "tools", "announced", "last_call"),
    [
        (0, ["apt-get", "sudo"], "Installing with apt-get: nodejs npm shellcheck", INSTALL),
        (
            1000,
            ["apt-get", "sudo"],
            "Installing with sudo apt-get: nodejs npm shellcheck",
            f"sudo env DEBIAN_FRONTEND=noninteractive {INSTALL}",
        ),
        (1000, ["apt-get"], "This needs root: apt-get install nodejs npm shellcheck", ""),
        (1000, ["brew", "sudo"], "with Homebrew: node shellcheck", "brew install node shellcheck"),
        (1000, ["sudo"], "package manager: Node.js with npm, shellcheck.", ""),
    ],
)
def test_what_is_missing_is_named_and_asked_for(tmp_path, user, tools, announced, last_call):
    (tmp_path / "launch").mkdir()
    script = shutil.copy(SCRIPT, tmp_path / "launch")
    (folder := tmp_path / "bin").mkdir()
    for name in ("dirname", "env"):
        (folder / name).symlink_to(shutil.which(name))
    programs = {name: f'echo {name} "$@" > call; exit 1' for name in tools}
    for name, body in {**programs, "id": f"echo {user}"}.items():
        (folder / name).write_text(f"#!/bin/sh\n{body}\n")
        (folder / name).chmod(0o755)
    (tmp_path / "call").touch()

    env = {"PATH": str(folder), "PYTHON": sys.executable}
    ended = subprocess.run(["/bin/sh", script, "lint"], env=env, capture_output=True, text=True)

    assert announced in ended.stderr
    assert (tmp_path / "call").read_text().strip() == last_call
    assert (ended.returncode, "Please install these" in ended.stderr) == (1, True)


@pytest.fixture
def set_up_to_run(tmp_path, home):
    """A machine with no browser, compiler or package manager, where PyAudio does not build."""
    for name in ("launch", "bin", ".venv/bin"):
        (tmp_path / name).mkdir(parents=True)
    home.mkdir(exist_ok=True)
    script = shutil.copy(SCRIPT, tmp_path / "launch")
    for name in ("pyproject.toml", "constraints.txt", "calls"):
        (tmp_path / name).touch()
    for name in ("dirname", "cat", "cksum", "uname"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    python = f"""case "$*" in
        *desktop*) echo build >> calls; exit 1 ;;
        *tray*) echo tray >> calls; exit 1 ;;
        "-c import pyaudio") exit 1 ;;
        "-m pip"* | *cli.models*) ;;
        *) exec '{sys.executable}' "$@" ;;
    esac"""
    for name, body in {"python": python, "pip": "", "cdpagent": 'echo "$@" >> calls'}.items():
        (tmp_path / ".venv/bin" / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / ".venv/bin" / name).chmod(0o755)

    def run(settings="", **variables):
        (home / "settings.toml").write_text(settings)
        env = {"PATH": str(tmp_path / "bin"), "CDPAGENT_HOME": str(home), **variables}
        ended = subprocess.run(["/bin/sh", script, "run"], env=env, capture_output=True, text=True)
        return ended, (tmp_path / "calls").read_text().split()

    return run


@pytest.mark.parametrize(
    ("settings", "asked_for", "launched"),
    [
        ("", True, True),
        ("browser = '/opt/mine'", False, True),
        ("cdp = 9333", False, False),
        ("browser_data_dir = '/opt/profile'", False, False),
    ],
)
def test_the_settings_decide_about_the_browser(set_up_to_run, settings, asked_for, launched):
    ended, calls = set_up_to_run(settings)
    assert ended.returncode == 0, ended.stderr
    assert ("Chromium" in ended.stderr, "launch" in calls) == (asked_for, launched)


def test_a_wrong_setting_ends_the_set_up_with_one_sentence(set_up_to_run):
    ended, calls = set_up_to_run("prot = 9333")
    assert (ended.returncode, calls) == (2, [])
    assert ended.stderr.endswith("did you mean port?\n")


def test_a_second_run_does_not_repeat_a_build_that_cannot_work(set_up_to_run):
    set_up_to_run()
    ended, calls = set_up_to_run()
    assert calls == ["build", *["launch", "--private"] * 2]
    assert "there will be no sound" in ended.stderr


def test_the_tray_is_tried_once_and_only_with_a_display_and_may_fail(set_up_to_run):
    assert "tray" not in set_up_to_run()[1]
    ended, _ = set_up_to_run(DISPLAY="unused")
    assert (ended.returncode, "tray icon could not be set up" in ended.stderr) == (0, True)
    calls = set_up_to_run(DISPLAY="unused")[1]
    assert (calls.count("tray"), calls.count("launch")) == (1, 3)


@pytest.fixture
def pythons(tmp_path):
    """Sets up with these Pythons installed, and gives the one that made .venv, and the output."""
    for name in ("launch", "bin"):
        (tmp_path / name).mkdir()
    script = shutil.copy(SCRIPT, tmp_path / "launch")
    (tmp_path / "bin/dirname").symlink_to(shutil.which("dirname"))

    def install(path, body):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)

    def run(minors, system="Linux 6.1 x86_64", **variables):
        for name in ("npm", "shellcheck", "cargo", "../.venv/bin/pip", "cat", "cksum"):
            install(tmp_path / "bin" / name, "")
        install(tmp_path / "bin/uname", f"echo {system}")
        for name, minor in minors.items():
            pose = f"import sys; sys.version_info = (3, {minor}, 0); sys.version = '3.{minor}'"
            real = (
                f'"{sys.executable}" -c "import sysconfig; sysconfig.get_config_vars(); {pose}\n$2"'
            )
            body = f'case "$1 $2" in "-m venv") echo {minor}; exit 1 ;; -c*) exec {real} ;; esac'
            install(tmp_path / "bin" / name, body)
        env = {"PATH": str(tmp_path / "bin"), **variables}
        ended = subprocess.run(["/bin/sh", script, "lint"], env=env, capture_output=True, text=True)
        return ended.stdout.strip(), ended.stderr

    return run


def test_a_python_that_is_too_new_is_passed_over_or_named(pythons):
    assert "needs Python 3.11 to 3.14" in pythons({"python3": 15})[1]
    assert pythons({"python3.14": 14})[0] == "14"
    assert "needs Python 3.11 to 3.13" in pythons({}, system="Darwin 24.1 x86_64")[1]
    assert "PYTHON=python3 is none" in pythons({}, PYTHON="python3")[1]


def test_the_python_that_is_named_replaces_the_one_in_the_venv(pythons):
    installed = {"../.venv/bin/python": 11, "python3.11": 11, "python3.13": 13}
    assert pythons(installed)[0] == pythons({}, PYTHON="python3.11")[0] == ""
    assert pythons({}, PYTHON="python3.13")[0] == "13"
