"""Joins the files of js/ into the one script that runs in each frame."""

import json
from functools import cache
from importlib.resources import files

from cdpagent.page.world import read_script
from cdpagent.storage.settings import Settings

_PARTS = ("timers", "link", "retype", "key", "placement", "shield", "bubble", "main")


@cache
def _read(name: str) -> str:
    return files(__package__).joinpath("js", name).read_text(encoding="utf-8")


def script(settings: Settings, binding: str) -> str:
    config = {
        "binding": binding,
        "code": settings.talk_key,
        "holdMs": settings.hold_ms,
        "toggle": settings.talk_mode == "toggle",
        "css": _read("bubble.css"),
    }
    body = "\n".join([read_script("ink"), *(_read(f"{part}.js") for part in _PARTS)])
    install = f'(config => {{"use strict";\n{body}\n}})({json.dumps(config)})'
    return f'Object.hasOwn(globalThis, "overlay") || {install}'
