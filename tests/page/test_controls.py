import io
import wave

import pytest

from cdpagent import Check, Media, Scroll, ScrollTo, Select, SetValue, Upload
from tests.views import named, ref

LOG = """<script>log = []; addEventListener("change",
    (e) => log.push(e.isTrusted ? e.target.value : "forged"))</script>"""


async def test_a_native_list_gets_one_trusted_change(agent, show, tab):
    show(f"""<select aria-label=F><option>Pick<option>Albania<option disabled>Algeria
        <optgroup label=More><option>Andorra<option>Österreich</select>{LOG}""")
    field = await ref(agent, "F")
    for option in ("andorra", "Albania", "osterreich", "Pick"):
        assert (await agent.act(Select(ref=field, options=[option]))).ok
    assert tab.js("log") == ["Andorra", "Albania", "Österreich", "Pick"]
    assert (await agent.act(Select(ref=field, options=["Algeria"]))).problem == "disabled"
    missing = await agent.act(Select(ref=field, options=["Al"]))
    assert "It offers: Pick, Albania" in missing.detail


async def test_a_list_that_reverts_is_reported(agent, show):
    show('<select aria-label=F onchange="selectedIndex=0"><option>A<option>B</select>')
    assert (await agent.act(Select(ref=await ref(agent, "F"), options=["B"]))).problem == "reverted"


async def test_a_multiple_list(agent, show, tab):
    options = "".join(f"<option>Item {n}" for n in range(30))
    show(f"<select id=f multiple aria-label=F><option selected>Old{options}</select>")
    assert (await agent.act(Select(ref=await ref(agent, "F"), options=["Item 2", "Item 25"]))).ok
    assert tab.js("[...f.selectedOptions].map(o => o.value)") == ["Item 2", "Item 25"]


async def test_an_aria_dropdown_that_draws_only_the_rows_in_view(agent, show, tab):
    show("""<button id=b role=combobox aria-label=F aria-expanded=false>None</button>
        <div id=l role=listbox hidden style="height:100px;overflow:auto"><div id=rows
         style="height:2000px;position:relative"></div></div><script>
        const draw = () => rows.innerHTML = [0, 1, 2, 3, 4, 5].map((i) => i + Math.floor(l.scrollTop / 20))
          .map((n) => `<div role=option style="position:absolute;top:${n * 20}px">Year ${n}</div>`).join("");
        b.onclick = () => { l.hidden = false; b.ariaExpanded = true; draw() }; l.onscroll = draw;
        l.onclick = (e) => { b.textContent = e.target.textContent; l.hidden = true }</script>""")
    assert (await agent.act(Select(ref=await ref(agent, "F"), options=["Year 31"]))).ok
    assert tab.js("b.textContent") == "Year 31"


@pytest.mark.parametrize(
    "hiding",
    ["", "display:none", "opacity:0;position:absolute", "position:absolute;left:-9999px",
     "position:absolute;clip:rect(0,0,0,0);width:1px;height:1px"],
)  # fmt: skip
async def test_tick_boxes_plain_or_behind_a_styled_label(agent, show, tab, hiding):
    show(f"""<input id=f type=checkbox style="{hiding}">
        <label for=f>I accept <a href=/terms>the very long terms</a></label>""")
    box = await ref(agent, "I accept the very long terms")
    for checked in (True, True, False):
        assert (await agent.act(Check(ref=box, checked=checked))).ok
        assert tab.js("f.checked") is checked


async def test_a_tick_box_that_refuses_is_reported(agent, show):
    show('<input type=checkbox aria-label=F onclick="return false">')
    assert (await agent.act(Check(ref=await ref(agent, "F")))).problem == "reverted"


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("type=date", "2028-02-29"),
        ("type=date min=2026-01-01 max=2026-03-31", "2026-03-31"),
        ("type=time", "23:05"),
        ("type=datetime-local", "2026-12-31T00:30"),
        ("type=month", "2026-12"),
        ("type=week", "2026-W53"),
        ("type=range min=10 max=90 step=5", "35"),
        ("type=range", "100"),
        ("type=range dir=rtl", "0"),
    ],
)
async def test_dates_times_and_sliders_get_one_trusted_change(agent, show, tab, field, value):
    show(f"<input aria-label=F {field}>{LOG}")
    assert (await agent.act(SetValue(ref=await ref(agent, "F"), value=value))).ok
    assert tab.js("log") == [value]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("type=date", "31/03/2026"),
        ("type=date max=2020-01-01", "2026-01-01"),
        ("type=range", "101"),
    ],
)
async def test_a_value_that_does_not_fit_changes_nothing(agent, show, tab, field, value):
    show(f"<input id=f aria-label=F {field}>")
    before = tab.js("f.value")
    step = await agent.act(SetValue(ref=await ref(agent, "F"), value=value))
    assert (step.problem, tab.js("f.value")) == ("unsuitable", before)


@pytest.mark.parametrize(
    "html",
    [
        "<input id=f type=file multiple aria-label=F>",
        "<label>F<input id=f type=file multiple hidden></label>",
        '<button onclick="f.click()">F</button><input id=f type=file multiple hidden>',
    ],
)
async def test_upload(agent, show, tab, tmp_path, html):
    show(html)
    files = [tmp_path / "a.txt", tmp_path / "b é.txt"]
    field = await ref(agent, "F")
    assert (await agent.act(Upload(ref=field, paths=list(map(str, files))))).problem == "not_found"
    for file in files:
        file.write_text(file.stem)
    assert (await agent.act(Upload(ref=field, paths=list(map(str, files))))).ok
    assert tab.js("Promise.all([...f.files].map(file => file.text()))") == ["a", "b é"]


async def test_scrolling_the_page(agent, show, tab):
    show('<style>html { scroll-behavior: smooth }</style><div style="height:4000px"></div>')
    assert (await agent.act(Scroll(direction="up"))).detail == "Already at the top."
    assert (await agent.act(Scroll(screens=1))).ok
    assert tab.js("scrollY === innerHeight")
    await agent.act(Scroll(direction="bottom"))
    assert tab.js("scrollY > 3000")


async def test_scrolling_an_app_moves_its_largest_pane(agent, show, tab):
    pane = '<div id={} style="flex:{};overflow:auto"><p style="height:4000px">Text</div>'
    show(
        f'<body style="display:flex;height:100vh;margin:0">{pane.format("a", 1)}{pane.format("b", 4)}'
    )
    assert (await agent.act(Scroll())).ok
    assert tab.js("[a.scrollTop > 0, b.scrollTop > 0]") == [False, True]


async def test_scrolling_to_text(agent, show):
    gap = '<div style="height:4000px"></div>'
    show(f"<p>Free returns</p>{gap}<p>Free <b>Returns</b> <button>Here</button></p>{gap}")
    step = await agent.act(ScrollTo(text="free returns", occurrence=2))
    assert named(step.view, "Here").in_view
    assert (await agent.act(ScrollTo(text="free returns", occurrence=3))).problem == "not_found"


async def test_media(agent, show, site, tab):
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(b"\x80" * 8000 * 60)
    site.routes["/sound"] = lambda handler: handler.reply(sound.getvalue())
    show("<audio id=a controls></audio>")
    tab.js("fetch('/sound').then(r => r.blob()).then(b => a.src = URL.createObjectURL(b))")
    for command, state in [("play", "!a.paused"), ("mute", "a.muted"), ("pause", "a.paused")]:
        assert (await agent.act(Media(command=command))).ok
        assert tab.js(state)
    assert (await agent.act(Media(command="seek", seconds=30))).detail == "At 0:30."
    await agent.act(Media(command="seek", seconds=-10, relative=True))
    assert tab.js("a.currentTime") == 20


async def test_an_area_that_scrolls_itself_gets_the_wheel(agent, show, tab):
    show("""<div style="height:90vh;overflow:hidden" onwheel="p.style.translate = `0 ${-event.deltaY}px`">
        <p id=p style="height:4000px">Text</div>""")
    assert (await agent.act(Scroll())).ok
    assert tab.js("p.getBoundingClientRect().top < -100")
    show("<p>Short</p>")
    assert (await agent.act(Scroll())).detail == "There is nothing to scroll here."
