"""How the set-up script asks for system packages. The package managers here only take notes."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "launch/setup.sh"
INSTALL = "apt-get install -y -qq --no-install-recommends nodejs npm shellcheck"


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
