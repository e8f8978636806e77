"""The pages against `cdpagent run`, with a real keyring and virtual audio devices."""

import asyncio
import json
import re
import tomllib
from contextlib import ExitStack, suppress

import pytest

from cdpagent.storage.settings import Settings
from tests.chromium import Judge, until
from tests.command import cdpagent
from tests.e2e.rig import Daemon
from tests.keyring_service import KeyringService
from tests.overlay.person import Person
from tests.pulse import pulse_server, synthesise  # noqa: F401
from tests.settings_page.keyboard_user import KeyboardUser
from tests.standins.elevenlabs import OTHER, ElevenLabs
from tests.standins.firecrawl import FirecrawlStandIn
from tests.standins.groq import Groq
from tests.standins.openai_chat import OpenAiStandIn

FILE = '# Mine\nversion = 1\noutput = "text"  # the baby sleeps\n'
FORM = """<title>Form</title><p>Balance 4,711</p><label>Email <input id=email></label>
<label>Password <input id=password type=password></label>
<label><input type=checkbox id=news>Newsletter</label><p style="height: 9000px">"""
OPEN_QUESTION = "ponder whether this suits my grandmother"


class Rig:
    """The settings page in one tab, and a form in another."""

    def __init__(self, chromium, daemon, keyring, pulse):
        self.chromium, self.daemon, self.keyring, self.pulse = chromium, daemon, keyring, pulse
        self.home, self.file = daemon.home, daemon.home / "settings.toml"
        self.form = chromium.only_new_tab()
        self.page = KeyboardUser(chromium.new_tab())

    def reset(self, form_url):
        self.daemon.reset()
        self.form.go(form_url)
        self.to_page()
        self.file.write_text(FILE)
        self.page.open(self.ask("/cdpagent-settings/open", page="settings", show=False)["address"])

    def ask(self, route, **body):
        with self.daemon.request(route, body or None) as answer:
            return json.load(answer)

    def to_form(self):
        self.chromium.activate(self.form.id)
        until(lambda: self.form.js("!document.hidden"))

    def to_page(self):
        self.chromium.activate(self.page.tab.id)
        until(lambda: self.page.tab.js("!document.hidden"))

    def do(self, text):
        self.to_form()
        result = self.ask("/tasks", text=text)
        self.to_page()
        return result

    def store_key(self, name, key):
        self.page.get(f"[data-key={name}] .note", "replaceChildren()")
        self.page.enter(f"#{name}", key)
        self.page.wait_for(f"[data-key={name}] .note", "is stored")

    def try_key(self, name, outcome):
        self.page.press(f"[data-key={name}] [aria-label^=Test]")
        self.page.wait_for(f"[data-key={name}] .note", outcome)

    def start_listening(self, press):
        """A tab gets a changed key only a moment after it comes to the front: press again."""

        def listening():
            press()
            with suppress(AssertionError):
                return until(lambda: self.ask("/status")["state"] == "listening", 1.5)

        self.to_form()
        until(listening)


@pytest.fixture(scope="module")
def running(chromium, pulse_server, tmp_path_factory):  # noqa: F811
    home = tmp_path_factory.mktemp("home")
    (home / "settings.toml").write_text(FILE)
    keyring = KeyringService()
    with ExitStack() as stack:
        stack.callback(keyring.stop)
        keyring.start()
        variables = {**keyring.env, "CDPAGENT_LLM_TIMEOUT_S": "45"}
        daemon = stack.enter_context(Daemon(chromium.url, pulse_server, home, **variables))
        rig = Rig(chromium, daemon, keyring, pulse_server)
        stack.callback(rig.form.close)
        stack.callback(rig.page.tab.close)
        yield rig
    assert "Traceback" not in daemon.output, daemon.output
    assert daemon.output.count("Attached to the browser") == 1  # Chrome would have asked again


@pytest.fixture
def rig(running, site):
    running.reset(site.page(FORM))
    return running


def test_every_setting_and_button_is_reached_by_tab_and_has_a_name(rig):
    page = rig.page
    shown = page.tab.js(
        "[...document.querySelectorAll('[data-setting]')].map(e => e.dataset.setting)"
    )
    assert sorted(shown) == sorted(Settings.model_fields)
    page.wait_for("#find-browser + .note", "The browser is found")
    page.wait_for("[data-key=GROQ_API_KEY] .help", "stored")
    page.press("summary")
    assert "Set by --cdp" in page.text("[data-setting=cdp]")
    assert "Set by CDPAGENT_LLM_TIMEOUT_S" in page.text("[data-setting=llm_timeout_s]")
    assert page.get("#llm_timeout_s", "value") == "45"
    assert page.get("#llm_timeout_s", "disabled")

    count = page.tab.js("""window.missed = new Set([...document.querySelectorAll(
        'a, button, input, select, summary')].filter(e => e.checkVisibility() && !e.disabled));
        addEventListener('focusin', event => missed.delete(event.target)); missed.size""")
    page.focus(".skip")
    for _ in range(count - 1):
        page.key("Tab")
    assert page.tab.js("[...missed].map(e => e.outerHTML)") == []

    nodes = page.tab.call("Accessibility.getFullAXTree")["nodes"]
    roles = ("button", "textbox", "combobox", "checkbox", "meter")
    names = [one["name"]["value"] for one in nodes if one["role"]["value"] in roles]
    assert len(names) > len(shown)
    assert all(names)
    assert len(set(names)) == len(names), "a screen reader could not tell two controls apart"

    page.tab.call(
        "Emulation.setDeviceMetricsOverride",
        width=320,
        height=600,
        deviceScaleFactor=1,
        mobile=False,
    )
    assert page.get("html", "scrollWidth") <= 320


def test_the_first_steps_hear_the_microphone_and_do_a_command(rig, tmp_path):
    page = rig.page
    page.press("#listen")
    rig.pulse.wait_for_microphone()
    with rig.pulse.start_playing(synthesise("hello", tmp_path / "a.wav", "en")):
        until(lambda: page.get("#level", "value") > 0.4)
    page.wait_for("#announcer", "The microphone hears you")
    page.press("#listen")
    rig.pulse.wait_for_microphone(open=False)

    page.set(allowed_sites="a.example")
    page.press("#practise button")
    page.wait_for("#practise .note", "It worked")
    practice = rig.chromium.tabs()[0]
    judge = Judge(practice)
    assert judge.js("lamp.checked") is True
    assert judge.js("origin") != page.tab.js("origin")
    judge.close()
    rig.chromium.close_tab(practice["id"])


def test_the_agent_does_not_touch_the_settings_page(rig):
    result = rig.ask("/tasks", text="uncheck Keep a history of tasks")
    assert (result["status"], rig.file.read_text()) == ("failed", FILE)
    assert "own settings page" in result["say"]


def test_changes_keep_the_comments_and_edits_by_hand(rig):
    page = rig.page
    assert "less than or equal to 5000" in page.attempt("hold_ms", "9999")
    assert rig.file.read_text() == FILE
    rig.file.write_text(FILE + 'denied_sites = ["a.example"]\n')
    assert "changed elsewhere" in page.attempt("denied_sites", "b.example")
    page.set(denied_sites="https://www.B.example/x", hold_ms="300")
    assert (
        rig.file.read_text() == FILE + 'denied_sites = ["a.example", "b.example"]\nhold_ms = 300\n'
    )

    rig.file.write_text(wrong := FILE + "holdms = 1\n")
    assert "did you mean hold_ms?" in page.attempt("hold_ms", "400")
    assert "did you mean hold_ms?" in page.text("#problem")
    assert rig.file.read_text() == wrong


def test_site_lists_limits_details_and_the_search_address(rig, site):
    page = rig.page
    page.set(denied_sites="127.0.0.1")
    assert "denied sites" in rig.do("check Newsletter")["say"]
    page.press_in_row("denied_sites", "Remove", "127.0.0.1")
    page.set(allowed_sites="a.example")
    assert "allowed sites" in rig.do("check Newsletter")["say"]
    assert not rig.form.js("news.checked")
    page.press_in_row("allowed_sites", "Remove", "a.example")

    page.fill("#details [name=name]", "E-mail")
    page.enter("#details [name=value]", "ada@mail.example")
    page.wait_for("#details ul", "ada@mail.example")
    page.press("summary")
    page.set(max_steps="1", search_url=site.page("Found", "/found") + "?q=%s")
    assert rig.do("type my email in the email field then check Newsletter")["status"] == "failed"
    assert rig.form.js("[email.value, news.checked]") == ["ada@mail.example", False]
    rig.do("search the web for otters")
    assert ("GET", "/found?q=otters") in site.requests

    page.fill("#details [name=name]", "bank password")
    page.enter("#details [name=value]", "hunter2")
    page.wait_for("#details .note", "under Secrets")
    page.press("#details [aria-label='Remove: email']")
    page.wait_for("#details", "No details")
    assert tomllib.loads((rig.home / "profile.toml").read_text()) == {"version": 1}


def test_the_talk_key_its_mode_and_its_delay(rig):
    person = Person(rig.form)
    rig.page.set(talk_key="KeyZ", talk_mode="toggle")
    rig.start_listening(lambda: person.tap("z"))
    rig.daemon.reset()
    rig.form.js("email.value = ''; email.focus()")
    person.down()
    assert rig.form.js("email.value") == "`"  # the old key is an ordinary one again
    person.up()

    rig.to_page()
    rig.page.set(talk_mode="hold", hold_ms="700")
    rig.to_form()
    until(lambda: person.tap("z") or "z" in rig.form.js("email.value"))
    rig.daemon.reset()
    pressed_at = rig.form.js("Date.now()") / 1000
    person.down("z")
    assert rig.daemon.expect("state", state="listening")["at"] - pressed_at >= 0.7
    person.up("z")


async def test_a_recogniser_and_its_key_and_the_microphone(rig):
    def use(groq):
        page = rig.page
        rig.file.write_text(FILE + 'microphone = "unplugged"\n')  # by hand
        until(lambda: 'No microphone is called "unplugged"' in rig.daemon.output)
        page.tab.js("dispatchEvent(new Event('focus'))")
        until(lambda: page.get("#microphone", "value") == "unplugged")
        page.press("summary")
        page.set(microphone="pulse", groq_url=groq.url, stt="groq")
        page.press_in_row("stt", "Move up", "Groq")
        rig.store_key("GROQ_API_KEY", "an-old-key")
        rig.try_key("GROQ_API_KEY", "refused the key")
        page.press_in_row("stt", "Remove", "Whisper")
        rig.store_key("GROQ_API_KEY", groq.key)
        rig.try_key("GROQ_API_KEY", "Groq works")
        assert rig.keyring.contents()["GROQ_API_KEY"] == groq.key
        assert page.get("#GROQ_API_KEY", "value") == ""
        assert groq.key not in page.tab.js("call('keys').then(JSON.stringify)")

        person = Person(rig.form)
        rig.start_listening(person.down)
        rig.pulse.wait_for_microphone()
        rig.pulse.play(synthesise("anything", rig.home / "said.wav", "en"))
        person.up()
        until(lambda: rig.form.js("news.checked"), 60)

        rig.to_page()
        page.press("[aria-label='Remove: Groq key']")
        page.press("dialog .danger")
        page.wait_for("[data-key=GROQ_API_KEY] .note", "is removed")
        assert "GROQ_API_KEY" not in rig.keyring.contents()
        until(lambda: "Groq needs a key" in rig.daemon.output.rpartition("Newsletter")[2])

    async with Groq("check Newsletter") as groq:
        await asyncio.to_thread(use, groq)


async def test_the_voice_its_preview_and_the_output_mode(rig):
    def use(service):
        page = rig.page
        rig.store_key("ELEVENLABS_API_KEY", service.key)
        page.press("summary")
        assert "Saved, but not checked" in page.attempt("elevenlabs_voice", "Ownerless")
        page.set(elevenlabs_url=service.url, tts="elevenlabs")
        page.press_in_row("tts", "Remove", "Piper")
        page.press_in_row("tts", "Move up", "ElevenLabs")
        with rig.pulse.record() as tape:
            page.press("#preview")
            tape.wait_for_sound()
        page.wait_for("#preview + .note", "That was the voice")
        assert service.spoken == [(OTHER["voice_id"], "This is how I sound.")]

        page.set(output="voice", speaker="pulse")
        until(lambda: len(service.spoken) > 1)  # the daemon readies its own voice
        rig.to_form()
        with rig.pulse.record() as tape:
            until(lambda: _answers_aloud(rig, tape), 60)
        assert {voice for voice, _ in service.spoken} == {OTHER["voice_id"]}
        assert Person(rig.form).bubble() == ""

    async with ElevenLabs() as service:
        await asyncio.to_thread(use, service)


def _answers_aloud(rig, tape):
    """Nothing tells when the voice is ready, and until then the answers are text."""
    rig.daemon.reset()
    rig.ask("/tasks", text="scroll up")
    try:
        tape.wait_for_sound(3)
    except AssertionError:
        return False
    return True


def test_a_model_its_key_its_prompt_and_a_secret(rig, site):
    page = rig.page

    def brain(request):
        return (
            ("report", {"ok": True})
            if "report" in request.tools
            else ("answer", {"say": "It does."})
        )

    with OpenAiStandIn(brain) as server:
        assert rig.do(OPEN_QUESTION)["status"] == "failed"
        page.set(llm_base_url=f"{server.url}/v1", llm_model="stand-in", answers="brief")
        rig.store_key("CDPAGENT_LLM_API_KEY", "an-old-key")
        assert "key" in rig.do(OPEN_QUESTION)["say"]
        rig.store_key("CDPAGENT_LLM_API_KEY", server.key)
        rig.try_key("CDPAGENT_LLM_API_KEY", "works")
        assert rig.do(OPEN_QUESTION)["say"] == "It does."
        assert "one short sentence" in server.requests[-1].system
        assert server.requests[-1].image is None

        rig.form.js(
            "document.body.prepend(...Array.from({length: 80}, (_, n) => Object.assign(document.createElement('button'), {textContent: 'Filler ' + n})))"
        )
        rig.do(OPEN_QUESTION)
        roomy = server.requests[-1].text.count("Filler")
        page.press("summary")
        page.set(answers="detailed", screenshots="always", snapshot_chars="1000")
        page.fill("#site-secrets [name=name]", "Shop login")
        page.fill("#site-secrets [name=site]", site.url)
        page.enter("#site-secrets [name=value]", "correct horse")
        page.wait_for("#site-secrets ul", "shop login for 127.0.0.1")
        assert rig.keyring.contents()[f"secret/127.0.0.1:{site.port}/shop login"] == "correct horse"
        rig.do(OPEN_QUESTION)
        request = server.requests[-1]
        assert request.image
        assert request.text.count("Filler") < roomy
        assert "one short sentence" not in request.system
        assert "shop login" in request.text
        page.press("#site-secrets li button")
        page.press("dialog .danger")
        page.wait_for("#site-secrets", "No secrets")

    assert "correct horse" not in rig.keyring.contents().values()
    stored = "".join(
        file.read_text() for file in rig.home.rglob("*") if file.is_file() and file.suffix != ".wav"
    )
    assert "stand-in" in stored
    assert "correct horse" not in stored
    assert server.key not in stored


def test_the_firecrawl_key_is_tested(rig):
    with FirecrawlStandIn({"https://example.com/": "# Example"}) as firecrawl:
        rig.page.press("summary")
        rig.page.set(firecrawl_url=firecrawl.url)
        rig.try_key("FIRECRAWL_API_KEY", "key in the “Firecrawl” box under Provider keys.")
        rig.page.fill("#FIRECRAWL_API_KEY", firecrawl.key)
        rig.page.focus("#port")
        until(lambda: rig.keyring.contents().get("FIRECRAWL_API_KEY") == firecrawl.key)
        rig.try_key("FIRECRAWL_API_KEY", "Firecrawl works")
        rig.page.set(firecrawl_url=f"{firecrawl.url}/elsewhere")
        assert "works" not in rig.page.text("[data-key=FIRECRAWL_API_KEY]")
        rig.try_key("FIRECRAWL_API_KEY", "check “Firecrawl address”.")


def test_no_secret_is_replaced_or_removed_unasked(rig):
    page = rig.page

    def offer(site, value):
        page.fill("#site-secrets [name=name]", "password")
        page.fill("#site-secrets [name=site]", site)
        page.enter("#site-secrets [name=value]", value)

    def stored():
        return sorted(it for name, it in rig.keyring.contents().items() if ".example/" in name)

    for site in ("a.example", "b.example"):
        offer(site, f"first of {site}")
        page.wait_for("#site-secrets ul", site)
    offer("www.A.example", "second")
    page.wait_for("dialog", "a.example already has a secret")
    page.key("Enter")
    page.wait_for("#site-secrets > .note", "Not saved")
    assert stored() == ["first of a.example", "first of b.example"]
    offer("a.example", "second")
    page.press("dialog .danger")
    page.wait_for("#site-secrets > .note", "Saved password")
    assert stored() == ["first of b.example", "second"]

    page.double_click("#site-secrets li button")
    page.wait_for("dialog", "Remove password for a.example?")
    page.press("dialog .danger")
    page.wait_for("#site-secrets > .note", "Removed")
    assert stored() == ["first of b.example"]
    page.press("#site-secrets li button")
    page.press("dialog .danger")
    page.wait_for("#site-secrets", "No secrets")


def test_a_site_is_listed_once_and_a_double_click_removes_one(rig):
    page, rows = rig.page, "[data-setting=denied_sites] ol"
    for site in ("a.example", "https://www.A.example/", "b.example"):
        page.set(denied_sites=site)
    assert page.get(rows, "children.length") == 2
    page.double_click(f"{rows} button", between=lambda: page.wait_for("#denied_sites-note", "Rem"))
    page.tab.js("allSaved()")
    assert tomllib.loads(rig.file.read_text())["denied_sites"] == ["b.example"]


def test_the_history_opens_in_a_new_tab(rig):
    other = KeyboardUser(rig.chromium.new_tab())
    other.open(rig.page.get("header [href=history]", "href"))
    assert other.shown("#erase")
    other.tab.close()
    rig.chromium.close_tab(other.tab.id)


def test_the_history_page_shows_tasks_until_they_are_erased_or_turned_off(rig):
    page, folder = rig.page, rig.home / "history"
    rig.do("check Newsletter")
    rig.do("type hunter22 in the password field")
    assert rig.form.js("password.value") == "hunter22"
    rig.form.js("password.remove()")  # beside it, words that are not understood are masked
    rig.do("click <img src=x onerror=alert(1)>")
    page.set(keep_history=None)
    rig.do("scroll down")
    page.focus("header [href=history]")
    page.key("Enter")
    page.wait_for("#standing", "turned off")
    newest, secret, oldest = (page.text(f".task:nth-child({n})") for n in (1, 2, 3))
    assert "“click <img src=x onerror=alert(1)>”" in newest
    assert "Not done" in newest
    assert "(hidden)" in secret
    assert "“check Newsletter”" in oldest
    assert "Done" in oldest
    assert re.search(r"Newsletter 127\.0\.0\.1 · \d+\.\d\d s", oldest)
    assert not any("hunter22" in file.read_text() for file in folder.iterdir())
    printed = cdpagent("history", "--json", "--limit", 3, env={"CDPAGENT_HOME": str(rig.home)})
    statuses = [task["status"] for task in json.loads(printed.stdout)["tasks"]]
    assert statuses == ["done", "done", "failed"]

    page.press("#erase")
    page.key("Enter")  # the safe answer has the focus
    until(lambda: not page.shown("dialog"))
    assert list(folder.iterdir())
    page.press("#erase")
    page.press("dialog .danger")
    page.wait_for("main", "The history is empty")
    assert list(folder.iterdir()) == []
