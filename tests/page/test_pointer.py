import pytest

import cdpagent
from cdpagent import Click, Drag, Hover, Navigate, Zoom
from tests.chromium import Chromium
from tests.views import named, ref

HIT = "onclick=\"document.title += event.isTrusted ? 'hit' : 'forged'\""
WRONG = "onclick=\"document.title += 'wrong'\""


@pytest.mark.parametrize(
    ("options", "events"),
    [({}, "click"), ({"count": 2}, "click click dblclick"), ({"button": "right"}, "contextmenu")],
)
async def test_kinds_of_click(agent, show, tab, options, events):
    show("""<button id=b>Go</button><p id=log></p><script>
        for (const type of ["click", "dblclick", "contextmenu"]) b.addEventListener(type, (e) => {
          e.preventDefault(); if (e.isTrusted) log.append(type + " ") })</script>""")
    step = await agent.act(Click(ref=await ref(agent, "Go"), **options))
    assert tab.js("log.innerText") == events
    assert step.ok
    assert f"Now showing: {events}" in step.detail


AWKWARD = {
    "under a sticky header": f"""<div {WRONG} style="position:fixed;top:0;left:0;right:0;height:60%;
        background:#eee"></div><div style="height:200px"></div><button {HIT}>Go</button>
        <div style="height:3000px"></div><p style="margin-top:-4000px"></p>
        <script>document.body.style.paddingTop="1000px"; scrollTo(0,1000)</script>""",
    "half covered": f"""<button {HIT} style="width:200px">Go</button>
        <div {WRONG} style="position:absolute;top:0;left:0;width:150px;height:90px"></div>""",
    "wrapped over two lines": f"""<p style="width:14ch;font:16px/40px monospace" {WRONG}>xxxxxxxxxx
        <a href=# aria-label=Go {HIT[:-1]};event.stopPropagation()">ab cd</a> xxxxxxxxx</p>""",
    "in an inner scroller": f"""<div style="height:100px;overflow:auto;scroll-behavior:smooth">
        <div style="height:500px"></div><button {HIT}>Go</button></div>""",
    "taller than the screen": f'<button {HIT} style="height:4000px">Go</button>',
    "sliding in": f"""<style>@keyframes s {{ from {{ translate: 600px }} }}</style>
        <button {HIT} style="animation:s .5s">Go</button>""",
    "a card with a button in its middle": f"""<div role=button aria-label=Go {HIT}
        style="width:300px;height:90px;display:grid;place-items:center"><button
        onclick="event.stopPropagation();document.title='wrong'">Delete</button></div>""",
    "shown on hover": f"""<style>button {{ opacity:0 }} li:hover button {{ opacity:1 }}</style>
        <li>Row <button {HIT}>Go</button></li>""",
    "under the bubble": f"""<button {HIT}>Go</button><cdpagent-overlay {WRONG}
        style="position:fixed;inset:0"></cdpagent-overlay>""",
    "rotated": f'<button {HIT} style="rotate:45deg;margin:99px;width:200px">Go</button>',
}


@pytest.mark.parametrize("case", AWKWARD)
async def test_awkward_targets_are_hit(agent, show, tab, case):
    show(AWKWARD[case])
    step = await agent.act(Click(ref=await ref(agent, "Go")))
    assert (tab.js("document.title"), step.ok) == ("hit", True)
    assert not tab.js("document.querySelector('cdpagent-overlay:not([popover])')?.inert")


async def test_a_list_that_is_fading_out_is_gone_before_the_press(agent, show, tab):
    show("""<button style="width:200px" onclick="document.title = 'host' in window">Go</button>
        <p id=host></p><script>host.attachShadow({mode: "open"}).innerHTML =
        `<div style="position:fixed;top:0;left:0;width:150px"><p style="height:99px;margin:0">A`
        </script>""")
    button = await ref(agent, "Go")
    tab.js("host.shadowRoot.firstChild.animate({opacity: 0.1}, 700).onfinish = () => host.remove()")
    await agent.act(Click(ref=button))
    assert tab.js("document.title") == "false"


@pytest.mark.parametrize("scale", ["pixel ratio", "pinch", "zoom"])
async def test_any_zoom_and_pixel_ratio(agent, show, tab, scale):
    show(f"""<div {WRONG} style="height:1000px"></div>
        <button {HIT} style="margin-left:400px;padding:0;font-size:6px">Go</button>""")
    if scale == "pixel ratio":
        metrics = {"width": 900, "height": 700, "deviceScaleFactor": 2.5, "mobile": False}
        tab.call("Emulation.setDeviceMetricsOverride", **metrics)
    elif scale == "pinch":
        tab.call("Emulation.setPageScaleFactor", pageScaleFactor=3)
    else:
        await agent.act(Zoom(direction="in"))
        assert (await agent.act(Zoom(direction="in"))).detail == "The page is at 125%."
    await agent.act(Click(ref=await ref(agent, "Go")))
    assert tab.js("document.title") == "hit"


async def test_the_browsers_own_zoom_on_a_dense_screen(site, tmp_path):
    (tmp_path / "Default").mkdir()
    (tmp_path / "Default" / "Preferences").write_text(
        '{"partition": {"default_zoom_level": {"x": 2.2239}}}'
    )
    inner = site.page("""<button style="margin:60px 150px;padding:0;font-size:6px"
        onclick="top.postMessage(devicePixelRatio.toFixed(1), '*')">Go</button>""")
    outer = site.page(f"""<script>onmessage = (e) => document.title = e.data</script>
        <iframe style="margin:90px" src="{inner.replace(site.url, site.other_url)}"></iframe>""")
    with Chromium(tmp_path, "--force-device-scale-factor=2") as chromium:
        async with cdpagent.attach(chromium.url) as agent:
            await agent.act(Navigate(url=outer))
            await agent.act(Click(ref=await ref(agent, "Go")))
            assert (await agent.observe()).title == "3.0"


@pytest.mark.parametrize(
    ("html", "problem", "words"),
    [
        (
            f"""<button {HIT}>Go</button><div role=dialog aria-label=Cookies {WRONG}
            style="position:fixed;inset:0"></div>""",
            "covered",
            'is covered by dialog "Cookies"',
        ),
        (f"<fieldset disabled><button {HIT}>Go</button></fieldset>", "disabled", "is disabled"),
        (f"<button aria-disabled=true {HIT}>Go</button>", "disabled", "is disabled"),
        ("<button>Go</button>", "no_effect", "no visible effect"),
        (
            """<button onfocus="this.classList.add('is-focused')"
            onclick="this.dataset.n=1; this.append(document.createElement('span'))">Go</button>""",
            "no_effect",
            "no visible effect",
        ),
        (
            """<p id=c>0</p><button>Go</button>
            <script>setInterval(() => c.textContent = Date.now(), 250)</script>""",
            "no_effect",
            "no visible effect",
        ),
        ("<form><input required aria-label=Town><button>Go</button></form>", "no_effect", "Town: "),
    ],
    ids=["covered", "disabled", "aria", "dead", "ripple", "beside a clock", "invalid form"],
)
async def test_a_click_that_does_nothing_says_why(agent, show, tab, html, problem, words):
    show(html)
    step = await agent.act(Click(ref=await ref(agent, "Go")))
    assert (step.ok, step.problem) == (False, problem)
    assert words in step.detail
    assert tab.js("document.title") == ""


async def test_a_frame_under_a_cover_is_not_clicked_through(agent, show, site, tab):
    inner = site.page("<button>Go</button>").replace(site.url, site.other_url)
    show(f'<iframe src="{inner}"></iframe><div {WRONG} style="position:fixed;inset:0">Advert</div>')
    step = await agent.act(Click(ref=await ref(agent, "Go")))
    assert 'covered by element "Advert"' in step.detail
    assert tab.js("document.title") == ""


async def test_something_that_jumps_in_at_the_last_moment_gets_no_click(agent, show, tab):
    # The page's listener comes before ours, so the cover appears as the press arrives.
    show(f"""<button {HIT}>Go</button><div id=c hidden {WRONG} style="position:fixed;inset:0">Ad</div>
        <script>addEventListener("pointerdown", () => c.hidden = false, true)</script>""")
    step = await agent.act(Click(ref=await ref(agent, "Go")))
    assert (step.problem, tab.js("document.title")) == ("covered", "")


async def test_hover_opens_a_menu(agent, show, tab):
    show(f"""<style>ul {{ display:none; margin:0 }} div:hover ul {{ display:block }}</style>
        <div><a href=#>Menu</a><ul><li><button {HIT}>Item</button></ul></div>""")
    step = await agent.act(Hover(ref=await ref(agent, "Menu")))
    assert 'Now showing: button "Item"' in step.detail
    await agent.act(Click(ref=named(step.view, "Item").ref))
    assert tab.js("document.title") == "hit"


async def test_native_drag_and_drop(agent, show, tab):
    show("""<div draggable=true ondragstart="event.dataTransfer.setData('text', 'tea')">Tea</div>
        <div style="height:900px"></div><div id=z ondragover="event.preventDefault()"
        ondrop="z.textContent = event.dataTransfer.getData('text')">Basket</div>""")
    view = await agent.observe()
    step = await agent.act(Drag(ref=named(view, "Tea").ref, to=named(view, "Basket").ref))
    assert (tab.js("z.textContent"), step.ok) == ("tea", True)


async def test_the_target_is_outlined_for_a_moment(agent, show, tab):
    show(f"""<button {HIT}>Go</button><script>new MutationObserver((records) =>
        window.drawn ||= records[0].addedNodes[0]?.localName
        ).observe(document.documentElement, {{childList: true}})</script>""")
    await agent.act(Click(ref=await ref(agent, "Go")))
    assert tab.js("drawn") == "cdpagent-overlay"


async def test_an_icon_that_has_no_size_until_its_hover_picture_loads(agent, show, site, tab):
    icon = b"<svg xmlns='http://www.w3.org/2000/svg' width='20' height='20'/>"
    site.routes["/icon.svg"] = lambda one: one.reply(icon, 200, {"Content-Type": "image/svg+xml"})
    show("""<style>span { content: url(/icon.svg) } div:hover span { content: url(/icon.svg?delay=0.3) }
        </style><div style="height:60px"><span role=button aria-label=Like onclick="this.after('liked')">""")
    step = await agent.act(Click(ref=await ref(agent, "Like")))
    assert step.ok and "liked" in tab.js("document.body.textContent")
