"""Checks that the dependencies resolve to wheels on each supported platform and Python.

It asks the package index, so it is `make check-platforms` and no test.
"""

import os
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
_LINUX_BUILDS = ("pyaudio", "evdev")
# The platform, macOS's version, the Pythons, and what setup.sh sees to a compiler for.
SUPPORTED = (
    ("x86_64-manylinux_2_28", "", PYTHONS, _LINUX_BUILDS),
    ("aarch64-manylinux_2_28", "", PYTHONS, _LINUX_BUILDS),
    ("aarch64-apple-darwin", "14.0", PYTHONS, ("pyaudio",)),
    ("aarch64-apple-darwin", "13.0", PYTHONS[:3], ("pyaudio",)),
    ("x86_64-apple-darwin", "13.0", PYTHONS[:3], ("pyaudio", "text2num")),
    ("x86_64-pc-windows-msvc", "", PYTHONS[:3], ()),
)


def problem(platform: str, macos: str, python: str, built: tuple[str, ...]) -> str | None:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--system-certs"]
    command += ["pyproject.toml", "--constraint=constraints.txt", "--extra=desktop"]
    command += [f"--python-platform={platform}", f"--python-version={python}"]
    command += ["--only-binary=:all:", *(f"--no-binary={name}" for name in built)]
    variables = os.environ | ({"MACOSX_DEPLOYMENT_TARGET": macos} if macos else {})
    ended = subprocess.run(
        command, cwd=CHECKOUT, env=variables, capture_output=True, text=True, timeout=600
    )
    return ended.stderr if ended.returncode else None


def main() -> int:
    failed = False
    for platform, macos, pythons, built in SUPPORTED:
        for python in pythons:
            found = problem(platform, macos, python, built)
            print(f"{platform} {macos}".strip(), f"Python {python}:", found or "ok", flush=True)
            failed |= bool(found)
    return failed


if __name__ == "__main__":
    sys.exit(main())
