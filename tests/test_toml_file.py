"""Writing the settings and the profile."""

import codecs
import stat
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cdpagent.core.errors import CdpAgentError, UsageError
from cdpagent.storage.profile import Profile
from cdpagent.storage.settings import load_settings, save_setting
from cdpagent.storage.toml_file import TomlFile

BEFORE = """# Café
version = 1
hold_ms = 300  # slow fingers
speaker = 'USB'  # the desk

denied_sites = [
    "bank.example",  # money
    # work
    "mail.example",
]"""
AFTER = """# Café
version = 1
hold_ms = 400  # slow fingers
# the desk

denied_sites = [
    "bank.example",  # money
    # work
    "mail.example",
    "new.example",
]
answers = "brief"
"""


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.toml"


@pytest.mark.parametrize(
    ("mark", "encoding", "line_end"),
    [
        (b"", "utf-8", "\n"),
        (b"", "utf-8", "\r"),
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\n"),
    ],
)
def test_comments_and_line_endings_are_kept(file, mark, encoding, line_end):
    file.write_bytes(mark + BEFORE.replace("\n", line_end).encode(encoding))
    sites = ["bank.example", "mail.example"]
    save_setting("hold_ms", "400", was=300)
    save_setting("speaker", None, was="USB")
    save_setting("denied_sites", [*sites, "www.new.example"], was=sites)
    save_setting("answers", "brief", was="normal")
    assert file.read_bytes() == AFTER.replace("\n", line_end).encode()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.none() | st.text(max_size=5) | st.lists(st.sampled_from("abcd")), max_size=4))
def test_what_is_written_is_what_is_read(file, values):
    file.write_text('x = [\n  "a", # one\n  "b" # two\n] # three\nkept = 1\n')
    stored = TomlFile(file, 1)
    for value in values:
        stored.change(lambda _, value=value: {"x": value})
        assert stored.read() == {"kept": 1} | ({} if value is None else {"x": value})


@pytest.mark.parametrize(
    "wrong", [b"holdms = 1", b"max_steps = 0", b"version = 2", b"a = ", b"[x]", b"# caf\xe9"]
)
def test_a_wrong_file_is_never_overwritten(file, wrong):
    file.write_bytes(wrong)
    with pytest.raises(UsageError, match=r"settings\.toml"):
        save_setting("hold_ms", 300, was=200)
    assert file.read_bytes() == wrong


def test_a_link_stays_a_link(file, tmp_path):
    real = tmp_path / "dotfile.toml"
    real.write_text("# mine\n")
    file.symlink_to(real)
    save_setting("hold_ms", 300, was=200)
    assert file.is_symlink()
    assert real.read_text() == "version = 1\n# mine\nhold_ms = 300\n"


def test_an_edit_made_during_the_write_is_kept(file):
    def decide(values):
        if not values:
            file.write_text("max_steps = 7\n")
        return {"hold_ms": 300}

    TomlFile(file, 1).change(decide)
    assert (load_settings().max_steps, load_settings().hold_ms) == (7, 300)


def test_writers_take_turns(home):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: Profile().store(f"thing {n}", str(n)), range(8)))
    assert Profile().details() == {f"thing {n}": str(n) for n in range(8)}


def test_a_disk_that_takes_no_more_loses_nothing(file, home):
    file.write_text(BEFORE)
    Profile().store("city", "Leeds")
    before = {one.name: one.read_bytes() for one in home.iterdir() if one.stat().st_size}
    program = """
import resource
from cdpagent.storage.settings import save_setting
from cdpagent.core.errors import CdpAgentError
from cdpagent.storage.profile import Profile
resource.setrlimit(resource.RLIMIT_FSIZE, (16, 16))
for write in (lambda: save_setting("hold_ms", 1, was=300), lambda: Profile().store("city", "York")):
    try: write()
    except CdpAgentError as error: print(error)
"""
    said = subprocess.run([sys.executable, "-Bc", program], capture_output=True, text=True).stdout
    assert said.count("cannot be saved, and is as it was: File too large.") == 2
    assert {one.name: one.read_bytes() for one in home.iterdir() if one.stat().st_size} == before


def test_the_profile_keeps_the_users_spelling_of_a_name(home):
    home.mkdir()
    Profile().path.write_bytes(codecs.BOM_UTF8 + b"ZIP = 12345 # home\r\n")
    assert Profile().details() == {"postcode": "12345"}
    Profile().store("postal code", "LS1")
    assert Profile().path.read_bytes() == b'version = 1\r\nZIP = "LS1" # home\r\n'
    assert tomllib.loads(Profile().path.read_text("utf-8-sig"))["ZIP"] == "LS1"


def test_no_break_spaces_pasted_from_a_page_are_named_or_read_as_spaces(file):
    file.write_text("hold_ms\xa0= 300\n", "utf-8")
    with pytest.raises(UsageError, match="no-break spaces"):
        load_settings()
    Profile().path.write_text('name = "Ada\xa0King"\n', "utf-8")
    assert Profile().details() == {"name": "Ada King"}


@pytest.mark.parametrize(
    "wrong", ["phone = +44123", "size = 1.10", "zip = '1'\npostcode = '2'", "a = [1]", "[me]"]
)
def test_a_profile_that_could_be_misread_is_refused_and_kept(home, wrong):
    home.mkdir()
    Profile().path.write_text(wrong)
    with pytest.raises(CdpAgentError, match=r"profile\.toml"):
        Profile().store("city", "Leeds")
    assert Profile().path.read_text() == wrong


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (r'browser = "D:\temp\new"', "backslash"),
        (r'browser = "voices\new"', "backslash"),
        (r'browser = "C:\Users"', "backslash"),
        ("```toml", "backticks"),
        ("speaker = “USB”", "curly quotes"),
        ('speaker = "USB”', "curly quotes"),
        ("stt = [‘groq’]", "curly quotes"),
        ("speaker = USB # Ada’s own", "name = 'value'"),
    ],
)
def test_a_slip_in_quoting_is_refused_with_its_cause(file, line, cause):
    file.write_text(f"# “mine”\n{line}\n", "utf-8")
    with pytest.raises(UsageError, match=cause):
        load_settings()


@pytest.mark.parametrize("account", [r"CORP\nancy", r"corp.example\tom.lee", r"HQ\bob"])
def test_an_account_that_a_backslash_would_mangle_is_refused(home, account):
    home.mkdir()
    Profile().path.write_text(f'account = "{account}"\n')
    with pytest.raises(UsageError, match="backslash"):
        Profile().details()
    Profile().path.write_text(f"account = '{account}'\n")
    assert Profile().lookup("account") == account


def test_an_address_may_have_several_lines(home):
    home.mkdir()
    Profile().path.write_text('address = "Rosebank\\n4 Mill Lane\\nLeeds"\n')
    assert Profile().lookup("address") == "Rosebank\n4 Mill Lane\nLeeds"


def test_a_value_that_could_not_be_read_again_is_not_written(home):
    Profile().store("city", "Leeds")
    with pytest.raises(UsageError):
        Profile().store("desk", "HQ\nancy")
    assert Profile().details() == {"city": "Leeds"}


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_byte_order_mark_is_refused_with_its_cause(file, encoding):
    file.write_text("hold_ms = 300\n", encoding)
    with pytest.raises(UsageError, match="save it as UTF-8"):
        load_settings()


def test_a_detail_left_empty_is_not_saved(home):
    home.mkdir()
    Profile().path.write_text('name = ""\nfirst_name = "Ada"\nsurname = "King"\n')
    assert Profile().lookup("name") == "Ada King"
