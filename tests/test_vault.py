import json
import stat
import subprocess
import sys

import pytest

from cdpagent.core.errors import CdpAgentError, UsageError
from cdpagent.storage import vault
from cdpagent.storage.vault import SiteSecret
from tests.chromium import until


def python(code):
    command = [sys.executable, "-c", f"from cdpagent.storage import vault\n{code}"]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stdout


def test_a_key_is_stored_for_every_process_and_the_environment_wins(keyring_service, monkeypatch):
    assert vault.keyring_problem() is None
    vault.store_api_key("GROQ_API_KEY", " stored\n")
    assert keyring_service.contents() == {"GROQ_API_KEY": "stored"}
    monkeypatch.delenv("PYTHON_KEYRING_BACKEND")  # found without being named, on the private bus
    monkeypatch.setenv("XDG_CONFIG_HOME", str(keyring_service.folder))
    assert python("print(vault.api_key('GROQ_API_KEY'))") == "stored\n"
    monkeypatch.setenv("GROQ_API_KEY", "given")
    assert vault.api_key("GROQ_API_KEY") == "given"
    vault.delete_api_key("GROQ_API_KEY")
    vault.delete_api_key("GROQ_API_KEY")
    assert keyring_service.contents() == {}


def test_a_secret_stays_bound_to_its_site(keyring_service, home):
    secret = vault.store_secret(" Bank  Password", "https://www.Bank.example/login", " pä ss")
    assert vault.site_secrets() == [secret] == [SiteSecret("bank password", "bank.example")]
    assert vault.secret_value(secret) == " pä ss"
    index = home / "secrets.json"
    assert stat.S_IMODE(index.stat().st_mode) == 0o600
    assert json.loads(index.read_text()) == {
        "version": 1,
        "secrets": [{"name": "bank password", "site": "bank.example"}],
    }
    original = index.read_text()
    index.write_text(original.replace("bank.example", "evil.example"))
    assert vault.secret_value(vault.site_secrets()[0]) is None
    index.write_text(original)
    vault.delete_secret(secret)
    assert (vault.site_secrets(), keyring_service.contents()) == ([], {})


def test_a_damaged_index_is_reported_and_kept(keyring_service, home):
    home.mkdir()
    (home / "secrets.json").write_text('{"version": 2}')
    with pytest.raises(CdpAgentError, match="damaged or of another version"):
        vault.store_secret("pin", "bank.example", "1234")
    assert ((home / "secrets.json").read_text(), keyring_service.contents()) == (
        '{"version": 2}',
        {},
    )


@pytest.mark.parametrize(
    "given",
    [("a/b", "a.example", "x"), ("", "a.example", "x"), ("a", "a b", "x"), ("a", "a.example", "")],
)
def test_a_wrong_secret_is_refused(given):
    with pytest.raises(UsageError):
        vault.store_secret(*given)


@pytest.mark.parametrize(
    "backend", ["keyring.backends.fail.Keyring", "keyring.backends.null.Keyring", "no.Such"]
)
def test_without_a_safe_keyring_nothing_is_stored(backend, monkeypatch):
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", backend)
    assert "no system keyring" in vault.keyring_problem()
    assert vault.api_key("GROQ_API_KEY") is None
    with pytest.raises(CdpAgentError, match="no system keyring"):
        vault.store_secret("pin", "bank.example", "1234")
    assert vault.site_secrets() == []


def test_a_hung_keyring_delays_neither_callers_nor_the_exit(keyring_service, monkeypatch):
    vault.store_api_key("GROQ_API_KEY", "stored")
    monkeypatch.setattr(vault, "PATIENCE_S", 0.3)
    with keyring_service.hung():
        assert "not answering" in python("vault.PATIENCE_S = 0.3\nprint(vault.keyring_problem())")
        assert vault.api_key("GROQ_API_KEY") is None
    until(lambda: vault.api_key("GROQ_API_KEY") == "stored", 30)


def test_a_locked_keyring_is_an_error_not_a_missing_secret(keyring_service):
    vault.store_secret("pin", "bank.example", "1234")
    keyring_service.lock()
    said = python(
        "vault.PATIENCE_S = 1\ntry: vault.secret_value(vault.site_secrets()[0])\n"
        "except vault.KeyringUnavailable as error: print(error)"
    )
    assert "unlock" in said


@pytest.mark.parametrize("length", [1280, 2560, 3000])
def test_a_long_key_is_kept_in_pieces_that_windows_takes(keyring_service, length):
    vault.store_api_key("AWS_BEARER_TOKEN_BEDROCK", "old" * 2000)
    key = "".join(map(str, range(2000)))[:length]
    vault.store_api_key("AWS_BEARER_TOKEN_BEDROCK", key)
    assert vault.api_key("AWS_BEARER_TOKEN_BEDROCK") == key
    assert max(map(len, keyring_service.contents().values())) == 1280
    vault.delete_api_key("AWS_BEARER_TOKEN_BEDROCK")
    assert keyring_service.contents() == {}
