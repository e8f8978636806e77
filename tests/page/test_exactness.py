"""Ways in which a page can make a step hit the wrong thing, or report the wrong result."""

import pytest

from cdpagent import (
    Check,
    Click,
    Drag,
    Find,
    Hover,
    Navigate,
    Press,
    Scroll,
    Select,
    SetValue,
    Type,
)
from tests.views import named, ref

REDRAW = "<div id=r></div><script>const draw = () => r.innerHTML = `{}`; draw()</script>"
DROPDOWN = """<div role=combobox aria-label=F onclick="l.hidden = false">Dark red</div>
    <ul id=l role=listbox hidden onclick="hidden = true"><li role=option>Red</ul>"""

FAILS = {
    "typing into a field that is redrawn": (
        REDRAW.format("<input aria-label=F value=1 oninput='setTimeout(draw, 50)'>"),
        Type, {"text": "5"}, "reverted",
    ),
    "a list that is redrawn": (
        REDRAW.format("<select aria-label=F onchange=draw()><option>S<option>M</select>"),
        Select, {"options": ["M"]}, "reverted",
    ),
    "a box that is redrawn": (
        REDRAW.format("<input type=checkbox aria-label=F onchange=draw()>"), Check, {}, "reverted",
    ),
    "a choice that is part of the old one": (DROPDOWN, Select, {"options": ["Red"]}, "reverted"),
    "an option that only holds the words": (
        "<select aria-label=F><option>-<option>Not insured</select>",
        Select, {"options": ["insured"]}, "not_found",
    ),
    "a decimal comma that is dropped": ("<input type=number aria-label=F>", Type, {"text": "12,50"}, "reverted"),
    "an option that ignores the click": (
        '<input role=combobox aria-label=F oninput="l.hidden = false"><ul id=l role=listbox hidden><li role=option>Paris</ul>',
        Select, {"options": ["Paris"]}, "reverted",
    ),
    "a change to something hidden": (
        "<p id=p hidden></p><button onclick=\"p.className = 'x'\">F</button>", Click, {}, "no_effect",
    ),
    "a tooltip": (
        '<button onmouseenter="setTimeout(() => t.hidden = false, 200)">F</button><p id=t role=tooltip hidden>Tip</p>',
        Click, {}, "no_effect",
    ),
    "a form that goes nowhere": (
        '<form onsubmit="return false"><input aria-label=F></form>', Type, {"text": "a", "submit": True}, "no_effect",
    ),
    "a field under a banner": (
        '<div><input aria-label=F><p style="position:fixed;inset:0 0 auto;margin:0;height:50px">Cookies</p></div>',
        Type, {"text": "a"}, "covered",
    ),
    "a key for a covered button": (
        '<button>F</button><div style="position:fixed;inset:0"></div>', Press, {"keys": "Enter"}, "covered",
    ),
    "a dead link": ('<a href="#">F</a>', Click, {}, "no_effect"),
}  # fmt: skip


@pytest.mark.parametrize("case", FAILS)
async def test_what_did_not_happen_is_not_reported_as_done(agent, show, case):
    html, action, arguments, problem = FAILS[case]
    show(html)
    assert (await agent.act(action(ref=await ref(agent, "F"), **arguments))).problem == problem


WORKS = {
    "a value set by script": ('<input id=q value=1><button onclick="q.value++">F</button>', Click, {}, "q.value == 2"),
    "a press that shifts the page": (
        """<input id=i onblur="e.hidden = false"><p id=e hidden style="height:60px">Bad</p>
        <p><button onclick="window.hit = true">F</button></p><script>i.focus()</script>""",
        Click, {}, "window.hit",
    ),
    "a control with a listener inside": (
        """<div role=button aria-label=F style="display:flex;width:200px" onclick="document.title = 'open'">Mail
        <span style="flex:1" onclick="event.stopPropagation()">archive</span></div>""",
        Click, {}, "document.title == 'open'",
    ),
    "a cell under the table's listener": (
        '<table onclick="document.title = event.target.textContent"><tr><td>F<td>G<td>H</table>',
        Click, {}, "document.title == 'F'",
    ),
    "a tile under its parent's listener": (
        '<div onclick="document.title = event.target.textContent"><div>F</div><div>G</div><div>H</div></div>',
        Click, {}, "document.title == 'F'",
    ),
    "suggestions": (
        "<input id=f aria-label=F list=l><datalist id=l><option>Rome, Italy</datalist>",
        Select, {"options": ["rome"]}, "f.value == 'Rome, Italy'",
    ),
    "a standing ARIA list": (
        """<ul role=listbox aria-label=F tabindex=0 onclick="event.target.ariaSelected = true">
        <li role=option>Fig<li role=option id=o>Pear</ul>""",
        Select, {"options": ["Pear"]}, "o.ariaSelected",
    ),
    "an editor that is a whole frame": (
        '<iframe id=f title=F></iframe><script>f.contentDocument.designMode = "on"</script>',
        Type, {"text": "hi"}, "f.contentDocument.body.innerText == 'hi'",
    ),
    "an attribute that a style sheet reads": (
        "<style>#w:not([data-on]) { display: none }</style><p id=w>Hi</p><button onclick=\"w.dataset.on = 1\">F</button>",
        Click, {}, "w.offsetHeight",
    ),
    "a filter on keyup": ('<input aria-label=F onkeyup="window.saw = value">', Type, {"text": "café"}, "saw == 'café'"),
    "options of one name in two groups": (
        "<select id=f aria-label=F><optgroup label=Men><option>Shoes</optgroup><optgroup label=Women><option>Shoes</select>",
        Select, {"options": ["Women: Shoes"]}, "f.selectedIndex == 1",
    ),
    "a ring": (
        '<svg><circle aria-label=F cx=60 cy=60 r=45 fill=none stroke=red stroke-width=4 onclick="document.title = 1"/></svg>',
        Click, {}, "document.title",
    ),
    "a colour": ("<input id=f type=color aria-label=F>", SetValue, {"value": "#FF8800"}, "f.value == '#ff8800'"),
    "a date that is typed": ("<input id=f type=date aria-label=F>", Type, {"text": "2026-03-31"}, "f.value == '2026-03-31'"),
    "a number that is set": ("<input id=f type=number aria-label=F>", SetValue, {"value": "4"}, "f.value == 4"),
}  # fmt: skip


@pytest.mark.parametrize("case", WORKS)
async def test_what_happened_is_reported_as_done(agent, show, tab, case):
    html, action, arguments, proof = WORKS[case]
    show(html)
    step = await agent.act(action(ref=await ref(agent, "F"), **arguments))
    assert step.ok, step.detail
    assert tab.js(proof)


@pytest.mark.parametrize(
    ("before", "after", "same"),
    [
        ("<td>1<td>Ash", "<td>1<td>Birch", False),
        ("<td>Sale<td><a href=#>Item 1</a>", "<td>Sale<td><a href=#>Item 2</a>", False),
        ("<td>2 min ago<td>Build", "<td>3 min ago<td>Build", True),
        ("<td>Tea<td>1 bag, $2.50", "<td>Tea<td>2 bag, $5.00", True),
    ],
)
async def test_a_row_keeps_its_references_only_while_it_is_the_same_row(
    agent, show, tab, before, after, same
):
    show(
        f"<table><tr id=r>{before}<td><button onclick=\"document.title = 'hit'\">F</button></table>"
    )
    button = await ref(agent, "F")
    tab.js(f"r.deleteCell(0); r.deleteCell(0); r.insertAdjacentHTML('afterbegin', '{after}')")
    await agent.act(Click(ref=button))
    assert (tab.js("document.title") == "hit") is same


async def test_text_is_not_typed_twice_or_next_door(agent, show, tab):
    show("""<input aria-label=Tags oninput="if (value.endsWith(',')) { tags.append(value); value = '' }">
        <p id=tags></p><input aria-label=Phone maxlength=3 oninput="value.length == 3 && q.focus()">
        <input id=q maxlength=2 value=1>""")
    await agent.act(Type(ref=await ref(agent, "Tags"), text="red,"))
    assert not (await agent.act(Type(ref=await ref(agent, "Phone"), text="5551"))).ok
    assert tab.js("[tags.innerText, q.value]") == ["red,", "1"]


async def test_a_drag_that_nothing_takes(agent, show):
    show("<p draggable=true ondragend=\"style.color = 'red'\">A</p><button>B</button>")
    view = await agent.observe()
    assert (
        await agent.act(Drag(ref=named(view, "A").ref, to=named(view, "B").ref))
    ).problem == "no_effect"


async def test_an_effect_in_a_cross_origin_frame_counts(agent, show, site):
    frame = site.page("<p id=p>Old</p><script>onmessage = () => p.textContent = 'New'</script>")
    show(f"""<button onclick="frames[0].postMessage(0, '*')">F</button>
        <iframe src="{frame.replace(site.url, site.other_url)}"></iframe>""")
    assert "Now showing: New" in (await agent.act(Click(ref=await ref(agent, "F")))).detail


async def test_a_ticker_is_not_a_dead_buttons_effect(agent, show, tab):
    show("<p id=p></p><button>F</button>")
    button = await ref(agent, "F")
    tab.js("""let n = 0; new Promise((done) => setInterval(() => {
        p.textContent = ['Up', 'Down'][n++ % 2]; if (n == 3) done() }, 100))""")
    assert (await agent.act(Click(ref=button))).problem == "no_effect"


@pytest.mark.parametrize(
    "handler",
    [
        "this.disabled = true; setTimeout(arrive, 1400)",
        "fetch('/data').then((r) => r.text()).then(() => sleep(800)).then(arrive)",
        "out.textContent = 'Hm'; sleep(100).then(() => sleep(400)).then(arrive)",
    ],
)
async def test_work_that_is_put_off_is_waited_for(agent, show, site, handler):
    site.page("data", "/data")
    show(f"""<button onclick="{handler}">F</button><p id=out></p><script>
        const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
        const arrive = () => out.textContent = "Arrived"</script>""")
    assert "Arrived" in (await agent.act(Click(ref=await ref(agent, "F")))).view.text


async def test_an_interstitial_is_waited_out(agent, site):
    end = site.page("<title>End</title>")
    first = site.page(f"<h1>Thanks</h1><script>setTimeout(() => location = '{end}', 400)</script>")
    assert (await agent.act(Navigate(url=first))).view.title == "End"


SEEN = {
    "a dark colour scheme": "<meta name=color-scheme content=dark><p>Seen</p>",
    "white over a sibling": '<div style="height:99px;background:#000"></div><h1 style="color:#fff;margin-top:-80px">Seen</h1>',
    "a label that is not the name": "<label><input aria-label=Email> Seen</label>",
    "words behind another name": '<button aria-label="Cart">Seen</button>',
    "a picture made of parts": '<span role=img aria-label="Seen">***</span>',
    "a generated badge": '<style>.b::before { content: "Seen" }</style><span class=b></span>',
    "an odd role": "<div role=constructor>Seen</div>",
}


@pytest.mark.parametrize("case", SEEN)
async def test_visible_words_are_in_the_snapshot(agent, show, case):
    show(SEEN[case])
    assert "Seen" in (await agent.observe()).text


async def test_content_that_overflows_a_root_one_screen_high(agent, show):
    show(
        '<style>html, body, #app { height: 100% }</style><div id=app><p style="height:4000px"></p><button>F</button>'
    )
    assert named((await agent.act(Scroll(direction="bottom"))).view, "F").in_view


async def test_what_shows_on_hover_or_on_scrolling_can_be_reached(agent, show):
    show("""<style>li button { visibility: hidden } li:hover button { visibility: visible }</style>
        <li>Milk <button>Drop</button></li><details><summary>More</summary>Warranty</details>
        <p style="margin-top:3000px;opacity:0;transition:opacity 1s">Plans</p>""")
    assert named((await agent.act(Hover(ref=await ref(agent, "Milk")))).view, "Drop")
    assert 'button "More"' in (await agent.act(Find(text="warranty"))).content
    assert (await agent.act(Find(text="plans"))).ok


async def test_a_code_is_secret_by_its_shape_and_a_card_however_it_is_grouped(agent, show):
    show(f"""<div>{"<input maxlength=1 value=7>" * 6}</div><p id=p></p>
        <input aria-label="Card number" oninput="p.textContent = value.replace(/(....)/g, '$1 ')">""")
    step = await agent.act(Type(ref=await ref(agent, "Card number"), text="4242424242424242"))
    assert [one.value for one in step.view.elements] == [None] * 7
    assert "4242" not in step.detail + step.view.root.text


async def test_a_second_click_does_not_hit_what_moves_under_the_pointer(agent, show, tab):
    show(
        '<li><button onclick="parentNode.remove()">F</button> A<li><button onclick="parentNode.remove()">G</button> B'
    )
    assert (await agent.act(Click(ref=await ref(agent, "F"), count=2))).problem == "gone"
    assert tab.js("document.body.innerText") == "G B"


async def test_a_button_kept_across_a_route_change_must_be_looked_at_again(agent, show, tab):
    show("<button onclick=\"document.title = 'hit'\">F</button>")
    button = await ref(agent, "F")
    tab.js("history.pushState(0, '', '/another-record')")
    assert ((await agent.act(Click(ref=button))).problem, tab.js("document.title")) == ("gone", "")


async def test_unlabelled_fields_take_the_text_on_the_right_side(agent, show):
    show("""<p>Yes <input type=radio> No <input type=radio></p><p><input type=radio> Tea <input type=radio> Jam</p>
        <p><input><label>City</label><input><label>Zip</label></p><p>Town <input> (optional)</p>""")
    assert [one.name for one in (await agent.observe()).elements] == [
        "Yes",
        "No",
        "Tea",
        "Jam",
        "City",
        "Zip",
        "Town",
    ]


async def test_a_password_that_the_user_filled_stays_out_of_the_address(agent, show, site):
    show(
        f'<form action="{site.page("<p>In</p>")}"><input type=password name=p value=filled1><button>F</button></form>'
    )
    step = await agent.act(Click(ref=await ref(agent, "F")))
    assert step.view.url.endswith("?p=(hidden)")
    assert "filled1" not in f"{step.as_dict()}{step.view.text}"
