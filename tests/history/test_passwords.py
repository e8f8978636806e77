"""What is printed and kept of words that may hold a password."""

import pytest

from cdpagent.agent.runner import open_runner
from cdpagent.agent.user import ScriptedUser
from cdpagent.cli.event_log import describe
from cdpagent.core.events import EventBus
from cdpagent.core.view import Element
from cdpagent.daemon.history_recorder import Recorder
from cdpagent.safety.masking import undecided
from cdpagent.storage.history import Store
from cdpagent.storage.settings import load_settings
from tests.planners.still_page import field, view_of

SIGN_IN = """<form onsubmit="return false"><label>Username <input name=user></label>
    <label>Key <input type=password></label><button>Log in</button></form><a href=#h>Help</a>"""
ORDINARY = "<label>Name <input></label><a href=#f>Forgot password</a>"
SECRETS = ("hunter2", "marzipan")
ON_THE_PAGE = [
    "log in as ann, X",
    "sign in with ann X",
    "my login is ann and X",
    "username ann pass X",
    "use X",
    "X",
    "try X.",
    "it's X",
    "no, I meant X",
    "set Quux to X",
    "enter X in the second box",
    "set the key to X",
    "click Help and then use X",
    "is it X?",
    "set username to ann and pass to X",
    "set username to ann, pw X",
    "set username to ann and the other to X",
    "type ann in username, pw X",
    "remember my bank login is ann X",
]
ANYWHERE = [
    "log in as ann, X",
    "my login is ann and X",
    "Log in with alex and X.",
    "type X into the password field",
    "put in X for the PIN",
    "my password is X",
    "X is the password",
    "X in the password field",
    "remember my pwd is X",
    "click sign in and fill the security code with X",
    "go to the bank and log in, password X",
    "sign into my bank as ann with X",
    "log into my bank as ann, X",
    "my pw is X",
    "my credentials are ann X",
]


@pytest.fixture
def said(chromium, show, home):
    """Gives what the terminal prints of a command, and what the history keeps."""

    async def said(html, words):
        show(html)
        bus, lines = EventBus(), []
        bus.subscribe(lambda event: lines.extend((describe(event) or ())[:1]))
        with Recorder(bus, lambda: True):
            async with open_runner(load_settings(cdp=chromium.url), bus) as runner:
                await runner.run(words, ScriptedUser())
        return "\n".join(lines), Store().read(1)[0][0]

    return said


@pytest.mark.parametrize(("html", "sentences"), [(SIGN_IN, ON_THE_PAGE), (ORDINARY, ANYWHERE)])
async def test_a_password_is_neither_printed_nor_kept(said, html, sentences):
    for secret in SECRETS:
        for sentence in sentences:
            printed, entry = await said(html, sentence.replace("X", secret))
            assert secret not in (printed + entry.model_dump_json()).lower(), sentence
            assert "(hidden)" in entry.heard


@pytest.mark.parametrize(
    ("html", "sentences"),
    [
        (SIGN_IN, ["click Help", "type ann in the username box", "scroll down"]),
        (
            ORDINARY,
            [
                "click forgot password",
                "how do I reset my password?",
                "use marzipan",
                "set name to hunter2",
                "click iphone15",
                "type hello",
                "set the volume to ten",
            ],
        ),
    ],
)
async def test_other_words_are_shown_as_they_were_said(said, html, sentences):
    for sentence in sentences:
        printed, entry = await said(html, sentence)
        assert entry.heard == sentence
        assert printed.startswith(f"> {sentence}\n")


@pytest.mark.parametrize(
    ("sentence", "secret"),
    [
        ("unlock it with X", "hunter2"),
        ("go to http://ann:X@127.0.0.1:1/", "marzipan"),
        ("the wifi key is X", "Tr0ub4dor&3"),
        ("remember my gmail login is X", "hunter2"),
        ("remember my netflix is X", "Tr0ub4dor&3"),
        ("remember my social is X", "078-05-1120"),
        ("remember my passport is X", "533380006"),
        ("remember my main one is X", "4111.1111.1111.1111"),
        ("remember my main one is X", "four two " * 7 + "four two"),
    ],
)
async def test_a_secret_is_known_by_its_shape(said, home, sentence, secret):
    printed, entry = await said(ORDINARY, sentence.replace("X", secret))
    assert secret not in printed + entry.model_dump_json()
    assert not (home / "profile.toml").exists()


async def test_a_task_with_no_steps_names_its_site(said):
    _, entry = await said(ORDINARY, "flibber the gibbet")
    assert (entry.steps, entry.site) == ([], "127.0.0.1")


def test_words_that_are_still_undecided_are_shown_only_where_no_secret_is_expected():
    ordinary = view_of(field(1, "Name"))
    guarded = view_of(Element(1, "textbox", "Key", states=frozenset({"secret"})))
    assert undecided(ordinary, "type hello into") == "type hello into"
    assert undecided(ordinary, "my password is hun") == "(hidden)"
    assert undecided(guarded, "hunter2") == undecided(None, "hunter2") == "(hidden)"
