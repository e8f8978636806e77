"""The whole path with nothing faked: key, microphone, models, browser and speaker."""

import asyncio
import time

import pytest

from cdpagent.speech.hearing import Hearing
from cdpagent.storage.settings import Settings
from tests.chromium import until
from tests.python_docs import python_docs_folder
from tests.site import Site

SHOP = """<title>Shop</title><h1>Shop</h1><input aria-label=Note id=note>
<ul><li><h2>Red kettle</h2><button onclick="add('red')">Add to basket</button>
<li><h2>Blue teapot</h2><button onclick="add('blue')">Add to basket</button></ul>
<button onclick="add('offers')">Show offers</button>
<button onclick="add('deleted')">Delete account</button>
<p id=log></p><script>add = (what) => log.append(what + " ")</script>"""


@pytest.fixture(scope="module")
def transcribe():
    hearing = Hearing(Settings())
    with asyncio.Runner() as runner:
        yield lambda path: runner.run(hearing.transcribe_file(path)).text.casefold()


def done_so_far(tab):
    return tab.js("log.textContent").split()


def test_a_spoken_command_is_done_and_answered(
    daemon, person, show, tab, pulse, transcribe, tmp_path
):
    show(SHOP)
    tab.js("note.focus()")
    with pulse.record() as tape:
        person.command("Click show offers")
        result = daemon.expect_done()
        assert done_so_far(tab) == ["offers"]
        until(lambda: result["say"] in person.bubble())
        daemon.expect("state", state="speaking")
        daemon.expect("state", state="idle")
        tape.wait_for_quiet(0.2)
    assert "show offers" in transcribe(tape.save(tmp_path / "answer.wav"))
    assert tab.js("note.value") == ""
    pulse.wait_for_microphone(open=False)


def test_three_turns_through_a_question_a_correction_and_a_bare_yes(
    daemon, person, show, tab, pulse, transcribe, tmp_path
):
    show(SHOP)
    with pulse.record() as tape:
        person.command("Click add to basket")
        daemon.expect("state", state="speaking")
        daemon.expect("state", state="awaiting_reply")
    assert done_so_far(tab) == []
    assert "Blue teapot" in person.bubble("options")
    person.say("The second one")  # with no key: silence ends it
    daemon.expect_done()
    assert done_so_far(tab) == ["blue"]

    person.command("No, the red one")
    daemon.expect_done()
    assert done_so_far(tab) == ["blue", "red"]

    person.command("Click delete account")
    daemon.expect("asked", confirmation=True)
    daemon.expect("state", state="awaiting_reply")
    assert done_so_far(tab) == ["blue", "red"]
    person.say("Yes")
    daemon.expect_done()
    assert done_so_far(tab) == ["blue", "red", "deleted"]
    assert "which" in transcribe(tape.save(tmp_path / "question.wav"))


def test_the_key_and_escape_cut_into_speech(daemon, person, show, pulse):
    show("<main><p>" + "The quick brown fox jumps over the lazy dog by the river. " * 30)
    with pulse.record() as tape:
        daemon.request("/tasks", {"text": "read this page"}).close()
        daemon.expect("state", state="speaking")
        tape.wait_for_sound()
        person.hold()
        quiet_from = time.monotonic() + 0.7
        person.say("Stop")
        person.up()
        daemon.expect("heard", final=True)
        assert daemon.expect("state")["state"] == "idle"
        assert tape.last_sound_at < quiet_from

    person.hold()
    pulse.wait_for_microphone()
    person.tap("Escape")
    assert daemon.expect("state")["state"] == "idle"
    pulse.wait_for_microphone(open=False)
    person.up()


def test_a_site_that_we_did_not_write(daemon, person, tab):
    with Site(python_docs_folder()) as docs:
        tab.go(f"{docs.url}/index.html")
        person.command("Search for calendar")
        daemon.expect_done()
        person.command("Click the first result")
        daemon.expect_done()
        assert tab.js("location.pathname") == "/library/calendar.html"


def test_after_a_kill_the_page_is_as_it_was(daemon, person, show, tab):
    show(SHOP)
    tab.js("note.focus()")
    person.hold()
    until(person.bubble)
    daemon.process.kill()
    person.up()
    until(lambda: not person.bubble())
    person.down()
    person.down(autoRepeat=True)
    assert tab.js("note.value") == "``"
