"""The bubble in real pages, friendly and otherwise."""

import io
from dataclasses import replace

import pytest
from PIL import Image

from cdpagent.overlay.scene import Prompt, Scene, StepLine
from tests.chromium import until
from tests.overlay.person import Person

WORKING = Scene(
    "busy", "Working", active=True, heard="buy socks", steps=(StepLine(3, 25, "Paying."),)
)
ASKING = Scene("asking", "Question", active=True, prompt=Prompt(7, "Pay 9?", ("Yes", "No"), True))
STRICT = "default-src 'none'; frame-src 'none'; require-trusted-types-for 'script'; trusted-types"


def shown(daemon, person, scene):
    daemon.show(scene)
    until(lambda: scene.title in person.bubble())


def click_yes(daemon, person):
    """A yes counts only once the question has been in plain view for a moment."""
    until(lambda: daemon.told or person.try_to_click("Yes"))
    assert daemon.told[0] == ("choose", 7, "Yes")


def brightness(person, x, y):
    return Image.open(io.BytesIO(person.screenshot())).convert("L").getpixel((x, y))


@pytest.mark.parametrize(
    ("style", "dark"), [("", False), ("background: #111", True), ("color-scheme: dark", True)]
)
def test_it_appears_by_the_pointer_in_the_pages_colours(daemon, show, person, style, dark):
    show(f"<html style='{style}'><p style='height:2000px;background:#8883'>")
    person.move(300, 200)
    shown(daemon, person, WORKING)
    left, top, _, _ = person.box_of("card")
    assert (left, top) == (320, 220)
    assert "buy socks Paying." in person.bubble() and "3/25" not in person.bubble()
    assert (brightness(person, left + 200, top + 20) < 100) == dark


def test_selecting_the_whole_page_does_not_paint_over_it(daemon, show, tab, person):
    show("<p>Page")
    shown(daemon, person, WORKING)
    left, top, _, _ = person.box_of("card")
    tab.js("document.execCommand('selectAll')")
    assert brightness(person, left + 200, top + 20) > 230


def test_it_stays_inside_the_window_and_can_be_dragged(daemon, show, tab, person):
    show("<p>Page")
    width, height = tab.js("[innerWidth, innerHeight]")
    person.move(width - 2, height - 2)
    options = tuple(f"Option {number} " + "x" * 90 for number in range(40))
    shown(daemon, person, replace(ASKING, prompt=Prompt(1, "Which?", options)))
    left, top, right, bottom = person.box_of("card")
    assert 0 < left < right < width and 0 < top < bottom < height
    press = {"button": "left", "clickCount": 1, "y": top + 22}
    tab.call("Input.dispatchMouseEvent", type="mousePressed", x=left + 150, **press)
    person.move(left + 50, top + 22, button="left")
    tab.call("Input.dispatchMouseEvent", type="mouseReleased", x=left + 50, **press)
    until(lambda: person.box_of("card")[0] == left - 100)


def test_it_stays_on_a_zoomed_page(daemon, show, tab, person):
    show("<html style=zoom:2><p>Page")
    shown(daemon, person, ASKING)
    width, height = tab.js("[innerWidth, innerHeight]")
    assert tab.js(f"document.elementFromPoint({width - 40}, {height - 40}).localName") == (
        "cdpagent-overlay"
    )


@pytest.mark.parametrize(
    ("scene", "html"), [(ASKING, "<p id=it>Total: $27.00"), (WORKING, "<input id=it autofocus>")]
)
def test_it_keeps_off_what_the_user_must_see(daemon, show, tab, person, scene, html):
    show(f"<div style='position:fixed;right:90px;bottom:50px'>{html}</div>")
    tab.js("it.focus()")
    shown(daemon, person, scene)
    x, y = tab.js("(({x, y}) => [x + 5, y + 5])(it.getBoundingClientRect())")
    until(lambda: tab.js(f"document.elementFromPoint({x}, {y}).id") == "it")


def test_in_a_narrow_window_its_list_gives_way_to_the_pages_options(daemon, show, tab, person):
    size = {"width": 380, "height": 600, "deviceScaleFactor": 1, "mobile": False}
    tab.call("Emulation.setDeviceMetricsOverride", **size)
    show("<cdpagent-overlay data-clear='[[20,220,200,380]]'></cdpagent-overlay>")
    shown(daemon, person, replace(ASKING, prompt=Prompt(7, "Which?", tuple("abcdefgh"), False)))
    until(lambda: (box := person.box_of("card"))[3] < 220 or box[1] > 380)


def test_it_keeps_its_place_through_navigation_and_a_strict_policy(daemon, site, show, tab, person):
    show("<p>One")
    person.move(100, 100)
    shown(daemon, person, ASKING)
    strict = site.page("<p>Two", headers={"Content-Security-Policy": STRICT})
    tab.go(strict.replace(site.url, site.other_url))
    until(lambda: "Pay 9?" in person.bubble())
    assert person.box_of("card")[:2] == (120, 120)
    click_yes(daemon, person)


def test_it_follows_the_user_to_another_tab(chromium, daemon, show, person):
    show("<p>One")
    shown(daemon, person, WORKING)
    other = chromium.new_tab()
    until(lambda: "Working" in Person(other).bubble() and not person.bubble())
    other.close()


@pytest.mark.parametrize(
    "upset",
    [
        "box.showModal()",
        "host.attachShadow({mode: 'open'}).appendChild(box).showModal()",
        "box.showModal(); await new Promise((go) => setTimeout(go, 400)); box.remove()",
        "document.querySelector('cdpagent-overlay').remove()",
        "document.write('<p>New'); document.close()",
        "document.querySelector('cdpagent-overlay').style.cssText = 'opacity: 0 !important'",
    ],
)
def test_it_stays_usable_whatever_the_page_does(daemon, show, tab, person, upset):
    show("<p id=host></p><dialog id=box style='width:99vw;height:99vh'>Hello</dialog>")
    shown(daemon, person, ASKING)
    tab.js(f"(async () => {{ {upset} }})()")
    until(lambda: "Pay 9?" in person.bubble())
    click_yes(daemon, person)


@pytest.mark.parametrize(
    "address",
    ["http://127.0.0.1:1/", "chrome://version", "view-source:{page}", "data:text/html,Hello"],
)
def test_it_works_on_error_pages_and_the_browsers_own(daemon, site, tab, person, address):
    shown(daemon, person, WORKING)
    tab.go(address.format(page=site.page("<p>Page")))
    shown(daemon, person, ASKING)
    click_yes(daemon, person)
    person.click_in_bubble("box")
    person.tap("a", "Enter")
    until(lambda: ("submit", "a") in daemon.told)


def test_text_is_only_ever_text(daemon, show, person):
    show("<p>Page")
    markup = "<img src=x onerror=alert(1)> '\"\\ \u2028</script> 你好"
    steps, prompt = (StepLine(1, 25, markup),), Prompt(1, markup, (markup,))
    scene = Scene(
        "done", "Done", heard=markup, steps=steps, prompt=prompt, summary=markup, note=markup
    )
    shown(daemon, person, scene)
    assert person.bubble().count(markup) == 6


def test_the_box_and_buttons_work_and_leave_the_focus_in_the_page(daemon, show, tab, person):
    show("<input id=field>")
    tab.js("field.focus()")
    shown(daemon, person, WORKING)
    person.click_in_bubble("Stop")
    daemon.wait_for("stop")
    person.click_in_bubble("box")
    person.tap(*"a`b", "Enter", "c")
    until(lambda: ("submit", "a`b") in daemon.told)
    assert tab.js("field.value") == "c"


def test_the_box_gives_up_the_focus_when_a_spoken_command_begins(daemon, show, tab, person):
    show("<input id=field>")
    tab.js("field.focus()")
    shown(daemon, person, Scene("listening", "Listening", active=True))
    person.click_in_bubble("box")
    until(lambda: tab.js("document.activeElement !== field"))
    shown(daemon, person, WORKING)
    person.tap("a")
    assert tab.js("field.value") == "a"


def test_the_page_can_neither_read_nor_answer_it(start, show, tab, person):
    show("""<script>
        seen = [];
        for (const type of ["keydown", "keyup", "beforeinput", "input", "textInput", "paste"])
          addEventListener(type, (event) => seen.push(type), true);
        customElements.define("cdpagent-overlay", class extends HTMLElement {
          constructor() { super(); window.internals = this.attachInternals() }
        })</script>""")
    daemon = start()  # after the page, whose listeners therefore come first
    shown(daemon, person, ASKING)
    person.click_in_bubble("box")
    person.tap(*"pw")
    found = tab.js("""(() => {
        const host = document.querySelector("cdpagent-overlay");
        const found = [...seen, host.shadowRoot, window.internals?.shadowRoot, window.length,
            host.innerText, find("Pay 9", false, false, true, false, true), find("pw")];
        document.execCommand("selectAll");
        found.push(getSelection().toString().trim());
        document.execCommand("insertText", false, "yes");
        host.click();
        host.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", bubbles: true}));
        return [...found, Object.keys(window).find((name) => /overlay|cdpagent/.test(name))];
    })()""")
    assert not any(found), found
    assert person.in_bubble("box", "this.value") == "pw"
    daemon.flush()
    assert daemon.told == []


def test_an_option_that_the_page_has_disguised_does_not_count(daemon, show, tab, person):
    show("<div id=cover popover=manual style='width:100%;height:100%;pointer-events:none'>Win!")
    shown(daemon, person, ASKING)
    tab.js("""(function stayOnTop() {
        cover.togglePopover(false); cover.showPopover();
        window.next = requestAnimationFrame(stayOnTop)
    })()""")
    until(lambda: person.click_in_bubble("Yes") or daemon.told or "covering" in person.bubble())
    assert daemon.told == []
    tab.js("cancelAnimationFrame(next)")
    click_yes(daemon, person)


def test_on_a_sandboxed_page_it_is_a_display_that_cannot_be_searched(daemon, show, tab, person):
    show("<p>Page", headers={"Content-Security-Policy": "sandbox allow-scripts"})
    shown(daemon, person, ASKING)
    assert person.box_of("question")[3] > 0
    assert tab.js("[find('Pay 9'), find('Page')]") == [False, True]


def test_the_waveform_moves_unless_motion_is_reduced(daemon, show, tab, person):
    show("<p>Page")
    shown(daemon, person, Scene("listening", "Listening", active=True, microphone_open=True))
    daemon.call(daemon.overlay.show_level, 1.0)
    last_bar = "this.lastChild.offsetHeight"
    animations = "this.getAnimations({subtree: true}).length"
    until(lambda: person.in_bubble("wave", last_bar) == 24)
    reduce = {"name": "prefers-reduced-motion", "value": "reduce"}
    tab.call("Emulation.setEmulatedMedia", features=[reduce])
    until(lambda: person.in_bubble("wave", last_bar) == 4)
    shown(daemon, person, WORKING)
    assert person.in_bubble("card", animations) == 0
    tab.call("Emulation.setEmulatedMedia", features=[])
    until(lambda: person.in_bubble("card", animations) == 1)


def test_screen_readers_are_told_of_steps_and_questions(daemon, show, person):
    show("<p>Page")
    daemon.show(WORKING)
    until(lambda: person.bubble("live") == "Paying.")
    daemon.show(ASKING)
    until(lambda: person.bubble("live") == "Pay 9? Yes No")
    assert person.in_bubble("live", "this.role") == "status"


@pytest.mark.parametrize("ending", ["end", "die"])
def test_it_goes_away_with_the_daemon(daemon, show, tab, person, ending):
    show("<dialog id=box>Hello</dialog><script>box.showModal()</script>")
    daemon.show(ASKING, take_escape=True)
    until(person.bubble)
    getattr(daemon, ending)()
    until(lambda: not tab.js("document.querySelector('cdpagent-overlay') !== null"))
    person.tap("Escape")
    until(lambda: not tab.js("box.open"))
