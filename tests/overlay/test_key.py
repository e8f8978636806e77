"""The talk key in real pages: what the page gets, and what the daemon is told."""

import time
from pathlib import Path

import pytest

from tests.chromium import until
from tests.overlay.person import Person

LIBRARIES = Path(__file__).parent / "node_modules"
FIELD = "<input id=field autofocus>"
HOLD = ("key_down", "key_held")
EDITORS = {
    "input": ([], "<input id=e><script>text = () => e.value</script>"),
    "shadow textarea": (
        [],
        """<p id=host></p><script>
        const e = document.createElement("textarea");
        host.attachShadow({mode: "closed"}).append(e);
        text = () => e.value</script>""",
    ),
    "react": (
        ["react/umd/react.production.min.js", "react-dom/umd/react-dom.production.min.js"],
        """<div id=app></div><script>
        function App() {
          const [value, set] = React.useState("");
          window.text = () => value;
          const onChange = (event) => set(event.target.value);
          return React.createElement("input", {id: "e", value, onChange});
        }
        ReactDOM.flushSync(() => ReactDOM.createRoot(app).render(React.createElement(App)))
        </script>""",
    ),
    "quill": (
        ["quill/dist/quill.js"],
        "<div id=app></div><script>e = new Quill(app); text = () => e.getText().trim()</script>",
    ),
    "editor that takes over beforeinput": (
        [],
        """<p id=e contenteditable></p><script>let typed = ""; text = () => typed + e.textContent;
        e.onbeforeinput = (event) => { event.preventDefault(); typed += event.data }</script>""",
    ),
    "terminal that reads keys": (
        [],
        """<p id=e tabindex=0></p><script>let typed = ""; text = () => typed;
        e.onkeypress = (event) => { typed += String.fromCharCode(event.charCode) }</script>""",
    ),
    "edit context": (
        [],
        """<p id=e></p><script>let typed = ""; text = () => typed;
        e.editContext = new EditContext();
        e.editContext.ontextupdate = (event) => { typed += event.text }</script>""",
    ),
}


def hold(daemon, person):
    person.down()
    daemon.wait_for(*HOLD)


def release(daemon, person):
    person.down(autoRepeat=True)
    # The page has had the daemon's answer by the time it has had a later message.
    daemon.flush()
    person.up()
    daemon.wait_for("key_released")


def use_field(show, tab):
    show(FIELD)
    tab.js("field.focus()")


@pytest.mark.parametrize("editor", EDITORS)
def test_a_tap_types_in_order_and_a_hold_types_nothing(start, show, tab, person, editor):
    libraries, page = EDITORS[editor]
    daemon = start(hold_ms=400)
    show("".join(f"<script>{(LIBRARIES / one).read_text()}</script>" for one in libraries) + page)
    tab.js("e.focus()")
    hold(daemon, person)
    release(daemon, person)
    person.tap("a", "`", "`")
    # Fast typing: the next key goes down before this one is up.
    person.down()
    person.tap("b")
    person.up()
    assert tab.js("text()") == "a```b"


def test_a_tap_replaces_the_selection_and_can_be_undone(daemon, show, tab, person):
    show("<input id=field value=abc>")
    tab.js("field.focus(); field.setSelectionRange(1, 2)")
    person.tap()
    assert tab.js("field.value") == "a`c"
    assert tab.js("document.execCommand('undo') && field.value") == "abc"


def test_other_uses_of_the_key_and_forged_events_are_left_alone(daemon, show, tab, person):
    use_field(show, tab)
    tab.js("""for (const [key, code] of [["`", "Backquote"], ["Escape", "Escape"]])
              field.dispatchEvent(new KeyboardEvent("keydown", {key, code, bubbles: true}))""")
    person.down("~", code="Backquote", modifiers=8)
    person.up("~", code="Backquote", modifiers=8)
    person.tap("Escape")
    daemon.wait_for("stop")
    assert tab.js("field.value") == "~"


def test_the_agents_own_keys_are_typed_and_not_reported(daemon, show, tab, person):
    use_field(show, tab)
    daemon.own_keys.note("Backquote")
    person.down()
    until(lambda: tab.js("field.value") == "`")
    person.up()
    daemon.own_keys.note("Escape")
    person.tap("Escape")
    hold(daemon, person)


def test_escape_is_kept_from_the_page_only_while_it_cancels(daemon, show, tab, person):
    show("<dialog id=box>Hello</dialog><script>box.showModal()</script>")
    daemon.show(None, take_escape=True)
    daemon.flush()
    person.tap("Escape")
    daemon.wait_for("stop")
    assert tab.js("box.open")
    daemon.show(None)
    daemon.flush()
    person.tap("Escape")
    until(lambda: not tab.js("box.open"))


@pytest.mark.parametrize("before", [True, False], ids=["open before", "opened after"])
def test_it_works_in_every_kind_of_frame(start, site, show, person, before):
    inner = site.page("<input style='width:200px;height:90px'>")
    far = inner.replace(site.url, site.other_url)
    nested = site.page(f"<iframe src={inner}></iframe>").replace(site.url, site.other_url)
    page = f"""<style>* {{ margin: 0 }}
        iframe {{ display: block; height: 100px; border: 0 }}</style>
        <iframe src={inner}></iframe><iframe src={far}></iframe><iframe src={nested}></iframe>
        <iframe src={inner} sandbox></iframe><iframe id=written></iframe><script>
        written.contentDocument.write("<body contenteditable>");
        written.contentDocument.close()</script>"""
    daemon = None if before else start()
    show(page)
    daemon = daemon or start()
    for row in range(5):
        person.click(60, 100 * row + 50)
        hold(daemon, person)
        person.up()
        daemon.wait_for("key_released")


def test_a_hold_outlasts_navigation(daemon, site, show, tab, person):
    show("<p>One")
    hold(daemon, person)
    tab.go(site.page(FIELD).replace(site.url, site.other_url))
    until(lambda: "key_lost" in daemon.told)
    daemon.flush()
    daemon.told.clear()
    tab.js("field.focus()")
    person.down(autoRepeat=True)
    daemon.wait_for(*HOLD)
    release(daemon, person)
    assert tab.js("field.value") == ""


def test_it_works_on_a_page_from_the_back_forward_cache(start, show, tab, person):
    show("<p>One<script>addEventListener('pageshow', (e) => window.cached = e.persisted)</script>")
    show("<p>Two")
    daemon = start()
    tab.js("history.back()")
    until(lambda: tab.js("window.cached"))
    daemon.flush()
    hold(daemon, person)


def test_it_follows_the_user_from_tab_to_tab(chromium, start, site, show, tab, person):
    show("<p>First")
    second = chromium.new_tab()
    daemon = start()
    hold(daemon, Person(second))
    chromium.activate(tab.id)
    until(lambda: "key_lost" in daemon.told)
    daemon.flush(tab)
    daemon.told.clear()
    hold(daemon, person)
    release(daemon, person)
    third = chromium.new_tab()
    third.go(site.page("<p>Third"))
    daemon.flush(third)
    hold(daemon, Person(third))
    second.close()
    third.close()


def test_background_tabs_get_no_session_and_keep_their_dialogs(chromium, start, site, show, tab):
    # Chrome declines a background tab's confirm() at once, unless something is attached to the tab.
    show("""<script>document.onvisibilitychange = () =>
        setTimeout(() => fetch("/confirmed-" + confirm("Sure?")), 1500)</script>""")
    daemon = start()
    tab.close()
    front = chromium.new_tab()
    until(lambda: ("GET", "/confirmed-false") in site.requests)
    assert daemon.attached_tabs() == [front.id]
    front.close()


def test_a_page_held_by_a_dialog_gets_the_key_afterwards_and_loses_it_to_the_next(
    start, show, tab, person
):
    show("<p>Page")
    tab.call("Page.enable")
    tab.js("setTimeout(() => alert('Wait'))")
    daemon = start()
    tab.call("Page.handleJavaScriptDialog", accept=True)
    daemon.flush()
    hold(daemon, person)
    tab.js("setTimeout(() => alert('No release can be seen now'))")
    until(lambda: "key_lost" in daemon.told)
    tab.call("Page.handleJavaScriptDialog", accept=True)


def test_a_crash_during_the_hold_loses_the_key(daemon, show, person):
    show("<p>Page")
    hold(daemon, person)
    daemon.crash_tab()
    until(lambda: "key_lost" in daemon.told)


def test_after_the_daemon_ends_the_key_is_the_pages_again(daemon, show, tab, person):
    use_field(show, tab)
    daemon.flush()
    daemon.end()
    person.down()
    person.down(autoRepeat=True)
    assert tab.js("field.value") == "``"


def test_after_a_kill_no_key_is_lost_and_a_new_daemon_takes_over(start, show, tab, person):
    killed = start()
    use_field(show, tab)
    killed.flush()
    killed.die()
    person.tap()
    person.down(timestamp=time.time() - 0.5)
    person.up()
    assert tab.js("field.value") == "``"
    daemon = start()
    hold(daemon, person)
    release(daemon, person)
    person.tap()
    assert tab.js("field.value") == "```"


def test_a_page_cannot_retire_the_key_by_posing_as_a_new_daemon(daemon, show, tab, person):
    use_field(show, tab)
    daemon.flush()
    tab.js("for (let n = 0; n < 1e5; n++) dispatchEvent(new Event('cdpagent-superseded'))")
    daemon.flush()
    hold(daemon, person)


def test_another_key_can_toggle(start, show, tab, person):
    daemon = start(talk_key="KeyQ", talk_mode="toggle")
    use_field(show, tab)
    daemon.flush()
    person.down("q")
    person.down("q", autoRepeat=True)
    person.up("q")
    person.tap("`", "q")
    daemon.wait_for("toggle", "toggle")
    assert tab.js("field.value") == "`"


def test_a_toggle_made_before_the_daemon_has_followed_counts_once(chromium, start, show, tab):
    show("<p>First")
    daemon = start(talk_mode="toggle")
    daemon.flush(tab)
    second = chromium.new_tab()
    daemon.flush(second)
    until(lambda: len(daemon.overlay._tabs.pages) == 1)

    def come_back_and_press():  # on the daemon's loop, which does nothing else meanwhile
        chromium.activate(tab.id)
        Person(tab).tap("`")

    daemon.call(come_back_and_press)
    until(lambda: daemon.told)
    daemon.flush(tab)
    assert daemon.told == ["toggle"]
    second.close()


def test_a_paused_key_types_even_in_a_frame_that_was_not_told(daemon, site, show, tab, person):
    inner = site.page("<input id=box style='width:200px;height:90px'>")
    show(f"<iframe id=frame src={inner}></iframe>")
    daemon.flush(tab)
    daemon.call(daemon.overlay.pause_key, True)
    person.click(60, 60)
    person.down()
    until(lambda: tab.js("frame.contentWindow.box.value") == "`")
    person.up()

    daemon.call(daemon.overlay.pause_key, False)
    daemon.flush(tab)
    assert daemon.told == []
    hold(daemon, person)
    person.up()
    daemon.wait_for("key_released")
    assert tab.js("frame.contentWindow.box.value") == "`"
