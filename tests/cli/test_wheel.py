"""The wheel holds all that the program needs: it runs with the checkout out of reach."""

import json
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from tests.command import cdpagent
from tests.pulse import synthesise

CHECKOUT = Path(__file__).parents[2]


def test_an_installed_wheel_does_a_spoken_command(tmp_path, chromium, site, tab):
    (wheel,) = WheelBuilder(str(CHECKOUT)).build(directory=str(tmp_path), versions=["standard"])
    files = (path for path in (CHECKOUT / "cdpagent").rglob("*") if path.is_file())
    sources = {path.relative_to(CHECKOUT).as_posix() for path in files if path.suffix != ".pyc"}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == sources

    # The new environment borrows this one's libraries, but not its link to the checkout:
    # Python does not read the .pth files of a folder that a .pth file names.
    venv.create(tmp_path / "env", symlinks=True)
    (packages,) = (tmp_path / "env/lib").glob("*/site-packages")
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "env/bin/python"]
    subprocess.run([*pip, "install", "--no-index", "--no-deps", "--no-compile", wheel], check=True)
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))

    tab.go(f"{site.url}/controls.html")
    speech = synthesise("Click the toaster button.", tmp_path / "command.wav")
    ended = cdpagent(
        *("do", "--audio", speech, "--cdp", chromium.url, "--json"),
        program=[tmp_path / "env/bin/cdpagent"],
        cwd=tmp_path,
        env={"PYTHONPATH": ""},
    )
    assert (ended.returncode, json.loads(ended.stdout)["status"]) == (0, "done")
    assert tab.js("clicks") == ["toaster"]
