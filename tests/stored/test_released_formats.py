"""Files that a release wrote must open whole. Each folder here is a home that its code made.

`keyring.json` lists what it put in the keyring, and `settings-as-read.json` how it read its settings.
"""

import json
import shutil
from pathlib import Path

import pytest
from filelock import FileLock

from cdpagent.daemon.instance import Address, find_daemon
from cdpagent.storage import vault
from cdpagent.storage.history import Store
from cdpagent.storage.profile import Profile
from cdpagent.storage.settings import load_settings, save_setting


@pytest.fixture(autouse=True)
def released_home(home, monkeypatch):
    shutil.copytree(Path(__file__).with_name("43c03a9"), home, dirs_exist_ok=True)
    for name in ("CDPAGENT_PORT", "CDPAGENT_BROWSER_DATA_DIR"):
        monkeypatch.delenv(name)


def read(file):
    return json.loads(file.read_bytes())


def holds(new, old):
    """Whether `new` has all that `old` has. Later releases may add fields."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_every_setting_reads_as_it_did_and_survives_a_change(home):
    expected = read(home / "settings-as-read.json")
    assert holds(load_settings().model_dump(mode="json"), expected)
    save_setting("hold_ms", 400, was=350)
    assert holds(load_settings().model_dump(mode="json"), expected | {"hold_ms": 400})
    assert "# Café" in (home / "settings.toml").read_text("utf-8")


def test_the_profile_even_with_a_detail_that_is_now_refused():
    Profile().store("city", "Leeds")
    assert Profile().details() == {
        "name": "Zoë O’Neil",
        "email": "zoe@mail.example",
        "address": "1 High Street\nLeeds",
        "phone": "+44 113 496 0000",
        "pwd": "hunter2",
        "city": "Leeds",
    }


def test_the_secrets_and_the_keys(home, keyring_service):
    for name, value in read(home / "keyring.json").items():
        keyring_service.store(name, value)
    assert {(one.name, one.site): vault.secret_value(one) for one in vault.site_secrets()} == {
        ("bank password", "bank.example"): " pä ss",
        ("pin", "localhost:3000"): "0042",
    }
    assert vault.api_key("GROQ_API_KEY") == "made-up"
    assert vault.api_key("AWS_BEARER_TOKEN_BEDROCK") == "made-up-" * 200


def test_the_history(home):
    entries, unreadable = Store().read(10)
    files = sorted((home / "history").iterdir(), reverse=True)
    assert (len(entries), unreadable) == (3, 0)
    assert holds([one.model_dump(mode="json") for one in entries], list(map(read, files)))


def test_the_address_of_a_daemon_that_still_runs(home):
    stored = read(home / "daemon.json")
    with FileLock(home / "daemon.lock"):
        assert find_daemon() == Address(stored["port"], stored["token"])
