import re
from pathlib import Path

import pytest

from cdpagent.core.errors import UsageError
from cdpagent.storage.settings import Settings, home, load_settings, model_cache

FILE = "version = 1\n# Mine\nhold_ms = 350\nspeaker = 'Écouteurs'\nstt = ['groq', 'local']\n"


@pytest.fixture
def write(home):
    def write(content):
        home.mkdir(exist_ok=True)
        path = home / "settings.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def test_flags_beat_variables_which_beat_the_file(write, monkeypatch):
    write("hold_ms = 1\nmax_steps = 1\nspeaker = 'file'")
    monkeypatch.setenv("CDPAGENT_HOLD_MS", "2")
    monkeypatch.setenv("CDPAGENT_MAX_STEPS", "2")
    monkeypatch.setenv("CDPAGENT_SPEAKER", "")
    settings = load_settings(hold_ms=3, max_steps=None)
    assert (settings.hold_ms, settings.max_steps, settings.speaker) == (3, 2, "file")


@pytest.mark.parametrize(
    "content",
    [
        FILE.encode("utf-8-sig"),
        FILE.encode("utf-16"),
        FILE.replace("\n", "\r\n").encode("utf-8-sig"),
        FILE.replace("\n", "\r"),
        FILE.replace("version = 1\n", "").replace("350", '"350"'),
        FILE.replace("['groq', 'local']", "'groq, local'"),
    ],
    ids=["bom", "utf-16", "crlf", "cr", "no version, quoted number", "list as text"],
)
def test_ordinary_spellings_of_the_file_read_the_same(write, content):
    write(content)
    settings = load_settings()
    assert (settings.hold_ms, settings.speaker) == (350, "Écouteurs")
    assert settings.stt == ("groq", "local")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("hold-ms = 3", "hold-ms is not a setting; did you mean hold_ms?"),
        ("MICROFONE = 'x'", "did you mean microphone?"),
        ("zzz = 1", "zzz is not a setting; remove it."),
        ("[speech]\nstt = 'local'", "[speech] is not a section"),
        ("hold_ms = 'long'", "hold_ms cannot be 'long': use a whole number."),
        ("max_steps = true", "max_steps cannot be True: use a whole number."),
        ("max_steps = 0", "max_steps cannot be 0: it should be greater than or equal to 1."),
        ("output = 'txt'", "(probably 'text')"),
        ("stt = ['deepgramm']", "(probably 'deepgram')"),
        ("tts = []", "name at least one provider"),
        ("talk_key = 'CtrlRight'", "use a key's code, such as ControlRight."),
        ("talk_key = 'Escape'", "use a key's code"),
        ("search_url = 'https://search.test/'", "{query}"),
        ("version = 2", "upgrade cdpagent"),
        ("port = 1\noutput = text", "line 2"),
        ('browser = "C:\\Program Files\\chrome.exe"', "use single quotes"),
        ("speaker = 'É'".encode("cp1252"), "save it as UTF-8"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_fix(write, content, expected):
    path = write(content)
    before = path.read_bytes()
    with pytest.raises(UsageError) as caught:
        load_settings()
    assert str(path) in str(caught.value)
    assert expected in str(caught.value)
    assert path.read_bytes() == before


def test_a_mistake_in_a_variable_or_a_flag_is_not_blamed_on_the_file(write, monkeypatch):
    write("hold_ms = 1")
    with pytest.raises(UsageError, match=r"^--cdp cannot be 'ftp://x'"):
        load_settings(cdp="ftp://x")
    monkeypatch.setenv("CDPAGENT_HOLD_MS", "soon")
    with pytest.raises(UsageError, match=r"^CDPAGENT_HOLD_MS cannot be 'soon'"):
        load_settings()


@pytest.mark.parametrize(
    ("name", "given", "meant"),
    [
        ("cdp", "9333", "http://127.0.0.1:9333"),
        ("cdp", "localhost:9333", "http://localhost:9333"),
        ("stt", "groq,local", ("groq", "local")),
        ("stt", '["groq", "local"]', ("groq", "local")),
        ("talk_key", "`", "Backquote"),
        ("talk_key", "f9", "F9"),
        ("talk_key", "backtick", "Backquote"),
        ("search_url", "https://search.test/?q=%s", "https://search.test/?q={query}"),
    ],
)
def test_short_forms_in_variables(monkeypatch, name, given, meant):
    monkeypatch.setenv(f"CDPAGENT_{name.upper()}", given)
    assert getattr(load_settings(), name) == meant


@pytest.mark.parametrize(
    "address",
    ["", "nonsense", "http://", "http://x:port", "http://[", "70000", "ws://x:1/devtools/page/A"],
)
def test_an_unusable_debugging_address(address):
    with pytest.raises(UsageError, match="debugging address"):
        load_settings(cdp=address)


def test_moving_the_home_leaves_the_models(monkeypatch, tmp_path):
    before = model_cache()
    monkeypatch.setenv("CDPAGENT_HOME", str(tmp_path / "other"))
    assert (home(), model_cache()) == (tmp_path / "other", before)


def test_the_manual_lists_exactly_the_settings_there_are():
    page = (Path(__file__).parent.parent / "docs/settings.md").read_text()
    table = page.partition("## Every setting")[2].partition("\n## ")[0]
    assert set(re.findall(r"^\| `(\w+)`", table, re.MULTILINE)) == set(Settings.model_fields)
