import pytest

from cdpagent import Click, Extract, Find, Scroll, Type
from cdpagent.page.render import TEXT_LIMIT
from tests.python_docs import python_docs_folder
from tests.site import Site
from tests.views import named, ref

TALL = '<div style="height: 5000px"></div>'


async def test_controls_have_role_name_value_and_state(agent, show):
    show("""<h1>Account</h1><form>
        <label for=a>Email</label><input id=a value="x@example.com" required>
        <input name=id aria-label="Code name"><input name=children placeholder="Children">
        <label><input type=checkbox checked> Remember me</label>
        <label>Size <select><option>S<option selected>M</select></label>
        <span id=l>Volume</span><input type=range aria-labelledby=l value=30>
        <table><tr><td>Town<td><input></table>
        <input type=radio> Express
        <button disabled>Save</button><input type=submit></form>
        <a href="/help"><img alt="Help" width=20 height=20></a>
        <details><summary>More</summary>Shut away</details>
        <div role=switch aria-checked=true tabindex=0>Dark</div>""")
    view = await agent.observe()
    assert [
        (e.role, e.name, e.value, e.states - {"editable", "submit"}) for e in view.elements
    ] == [
        ("textbox", "Email", "x@example.com", {"required"}),
        ("textbox", "Code name", "", set()),
        ("textbox", "Children", "", set()),
        ("checkbox", "Remember me", None, {"checked"}),
        ("combobox", "Size", "M", set()),
        ("slider", "Volume", "30", set()),
        ("textbox", "Town", "", set()),
        ("radio", "Express", None, set()),
        ("button", "Save", None, {"disabled"}),
        ("button", "Submit", None, set()),
        ("link", "Help", None, set()),
        ("button", "More", None, {"collapsed"}),
        ("switch", "Dark", None, {"checked"}),
    ]
    assert "# Account" in view.text
    assert "options: S | M" in view.text
    assert "Shut away" not in view.text


async def test_like_buttons_are_told_apart_by_their_cards(agent, show):
    cards = "".join(
        f"<div class=card><b>Cable {n}</b><div><s>$20</s> $1{n}<sup>99</sup></div>"
        "<button>Add to cart</button></div>"
        for n in range(10)
    )
    show(f"<div>{cards}</div>")
    view = await agent.observe()
    texts = [next(b for b in e.ancestors() if b.kind == "item").text for e in view.elements]
    assert texts == [f"Cable {n} $20 $1{n}.99 Add to cart" for n in range(10)]
    assert "~~$20~~ $13.99" in view.text


async def test_tables_lists_alerts_and_errors_are_shown(agent, show):
    show("""<table><tr><th>Month<th>Sum<th><tr><td>March<td>12<td><button>Edit</button></table>
        <ul><li>One<li>Two</ul><div role=alert>Card declined</div>
        <input aria-label=Age aria-invalid=true aria-errormessage=e><p id=e>Too young</p>""")
    text = (await agent.observe()).text
    for expected in (
        "| March | 12 | [1] button",
        "- Two",
        "alert:\n Card declined",
        "error: Too young",
    ):
        assert expected in text


async def test_it_covers_a_screen_around_the_view_and_outlines_the_rest(agent, show):
    show(f"""<button>Here</button><div style="height: 110vh"></div><button>Near</button>{TALL}
        <h2>Returns</h2><button onclick="this.textContent='Pressed'">Far</button>""")
    view = await agent.observe()
    assert [(e.name, e.in_view) for e in view.elements] == [("Here", True), ("Near", False)]
    assert "Further below: 1 controls; headings: Returns" in view.text
    found = await agent.act(Find(text="far"))
    assert found.content == '[3] button "Far"'
    assert named((await agent.act(Click(ref=3))).view, "Pressed").in_view


async def test_find_says_when_there_is_nothing(agent, show):
    show("<p>Apples</p><p hidden>Pears</p>")
    assert (await agent.act(Find(text="pears"))).problem == "not_found"


async def test_a_long_snapshot_is_cut_and_says_so(agent, show):
    links = "".join(f'<a href="#">A link with a long name, number {n}</a> ' for n in range(2000))
    show(f'<div style="font-size: 4px">{links}</div>')
    view = await agent.observe()
    assert len(view.text) <= TEXT_LIMIT
    assert "was cut" in view.text
    assert "number 1999" in (await agent.act(Find(text="number 1999"))).content


async def test_a_page_beyond_the_size_limit_says_so_and_find_still_reaches_its_end(agent, show):
    show(f"<div>{'<br>' * 61000}</div><button>The end</button>")
    assert "The end" in (await agent.act(Find(text="the end"))).content
    assert "too large" in (await agent.act(Extract())).content


HIDDEN = {
    "display": '<p style="display:none">SECRET</p>',
    "visibility": '<p style="visibility:hidden">SECRET <button>SECRET</button></p>',
    "opacity": '<div style="opacity:0"><p>SECRET <a href=#>SECRET</a></p></div>',
    "parked": '<p style="position:absolute;left:-9999px">SECRET</p>',
    "parked above": '<p style="position:absolute;top:-200px">SECRET <input></p>',
    "clipped": '<p style="position:absolute;clip:rect(0,0,0,0)">SECRET</p>',
    "collapsed": '<div style="height:0;overflow:hidden"><p>SECRET</p><button>SECRET</button></div>',
    "tiny": '<p style="font-size:0">SECRET</p>',
    "transparent": '<p style="color:transparent">SECRET</p>',
    "white on white": '<p style="color:#fff">SECRET</p>',
    "indented": '<p style="text-indent:-9999px">SECRET</p>',
    "scaled": '<p style="transform:scale(0)">SECRET</p>',
    "drawer": '<nav style="position:fixed;left:100%;width:200px"><a href=#>SECRET</a></nav>',
    "overlay": "<cdpagent-overlay><button>SECRET</button></cdpagent-overlay>",
    "unrendered": "<script>'SECRET'</script><template>SECRET</template><dialog>SECRET</dialog>",
}


async def test_hidden_text_is_left_out(agent, show):
    pieces = (html.replace("SECRET", f"SECRET-{kind}") for kind, html in HIDDEN.items())
    show(f'<p>Plain</p><p style="color:#fff;background:#000">Light</p>{"".join(pieces)}')
    view = await agent.observe()
    assert view.root.text == "Plain Light"
    assert (await agent.act(Extract())).content == "Plain\n\nLight"


async def test_secret_values_are_left_out(agent, show, tab):
    show("""<input id=p type=password aria-label=Password value=hunter2>
        <input autocomplete=one-time-code value=918273><label>CVV <input value=737></label>
        <input name=cardNumber value="12345678"><input aria-label=Note value="4242 4242 4242 4242">
        <fieldset><legend>Verification code</legend><input maxlength=1 value=6></fieldset>
        <input aria-label="Promo code" value=SPRING>""")
    await agent.observe()
    tab.js("p.type = 'text'; p.ariaLabel = 'Shown'")
    view = await agent.observe()
    assert [e.value for e in view.elements] == [None] * 6 + ["SPRING"]
    assert all("filled" in e.states for e in view.elements[:6])
    for secret in ("hunter2", "918273", "737", "12345678", "4242"):
        assert secret not in view.text.partition("---")[2]


async def test_nested_and_cross_origin_frames(agent, site, show, tab):
    inner = site.page("<button onclick=\"top.postMessage(event.isTrusted,'*')\">Deep</button>")
    middle = site.page(f'<p>Middle</p><input aria-label=Town><iframe src="{inner}"></iframe>')
    show(f"""<script>onmessage = (e) => document.title = e.data</script>
        <div style="height:1100px"></div>
        <iframe title=Pay style="transform:scale(.8);border:9px solid;padding:7px" height=300
         src="{middle.replace(site.url, site.other_url)}"></iframe>""")
    view = await agent.observe()
    assert 'frame "Pay" from localhost:\n Middle' in view.text
    assert not named(view, "Deep").in_view
    assert (await agent.act(Click(ref=named(view, "Deep").ref))).ok
    assert tab.js("document.title") == "true"
    step = await agent.act(Type(ref=named(view, "Town").ref, text="Oslo"))
    assert step.ok
    assert named(step.view, "Town").value == "Oslo"


@pytest.mark.parametrize("mode", ["open", "closed"])
@pytest.mark.parametrize("host", ["div", "my-widget"])
async def test_shadow_roots(agent, show, tab, mode, host):
    show(f"""<{host} id=h>Slotted</{host}><script>
        const root = h.attachShadow({{mode: "{mode}"}});
        root.innerHTML = "<button><slot></slot></button><i>Listens</i><div></div>";
        root.querySelector("i").addEventListener("click", () => {{}});
        root.firstChild.onclick = () => document.title = "pressed";
        const inner = root.lastChild.attachShadow({{mode: "{mode}"}});
        inner.innerHTML = "<label>Nested <input></label>";
        window.field = inner.querySelector("input")</script>""")
    assert (await agent.act(Click(ref=await ref(agent, "Slotted")))).ok
    assert (await agent.act(Type(ref=await ref(agent, "Nested"), text="in"))).ok
    assert named(await agent.observe(), "Listens").role == "clickable"
    assert tab.js("[document.title, field.value]") == ["pressed", "in"]


async def test_elements_with_only_a_listener_and_icon_buttons(agent, show, tab):
    show("""<style>.star { display:inline-block; width:16px; height:16px; background:gold }
        .star:hover { cursor: pointer }</style>
        <div id=app><div id=plain>Just a div</div><p>Only text</p><span class=star></span>
        <button><svg width=16 height=16 class="icon icon-trash"></svg></button>
        <button><svg width=16 height=16><title>Share</title></svg></button>
        <ul id=list><li>Alpha<li>Beta</ul></div><script>
        for (const el of [app, plain, list]) el.addEventListener("click", window.f = () => {})
        </script>""")
    assert [str(e) for e in (await agent.observe()).elements] == [
        'clickable "Just a div"',
        'clickable "star"',
        'button "trash"',
        'button "Share"',
        'clickable "Alpha"',
        'clickable "Beta"',
    ]


async def test_a_listener_added_later_is_seen(agent, show, tab):
    show("<div id=d>Later</div>")
    assert not (await agent.observe()).elements
    tab.js("d.addEventListener('mousedown', () => {})")
    assert named(await agent.observe(), "Later").role == "clickable"


async def test_fixed_children_of_off_screen_parents(agent, show):
    show(f"""{TALL}<footer><p>Far</p><div><span><button style="position:fixed;top:5px">Chat</button>
        </span></div></footer><div style="height:0;overflow:hidden">
        <button style="position:fixed;top:50px">Accept</button></div>""")
    view = await agent.observe()
    assert [(e.name, e.in_view) for e in view.elements] == [("Chat", True), ("Accept", True)]


async def test_an_inner_scroller_is_covered_like_the_page(agent, show):
    rows = "".join(f'<p style="height:50px;margin:0"><a href=#>Row {n}</a></p>' for n in range(200))
    show(f'<div aria-label=Rows style="height:200px;overflow:auto">{rows}</div>')
    view = await agent.observe()
    assert [e.name for e in view.elements if e.in_view] == ["Rows", *(f"Row {n}" for n in range(4))]
    assert len(view.elements) < 40
    step = await agent.act(Scroll(ref=named(view, "Rows").ref, direction="bottom"))
    assert named(step.view, "Row 199").in_view


async def test_what_lies_behind_a_modal_dialog_is_marked(agent, show):
    show(
        "<button>Behind</button><dialog id=d><button>Fine</button></dialog><script>d.showModal()</script>"
    )
    view = await agent.observe()
    assert ["covered" in e.states for e in view.elements] == [True, False]


async def test_a_hostile_or_strict_page_can_still_be_read(agent, show):
    policy = "default-src 'none'; script-src 'unsafe-inline'; require-trusted-types-for 'script'"
    show(
        """<button onclick="this.textContent='\\ud800 done'">Go</button><script>
        Element.prototype.getBoundingClientRect = JSON.stringify = Array.prototype.map = null;
        Object.defineProperty(window, "setTimeout", {get() { throw 1 }})</script>""",
        headers={"Content-Security-Policy": policy},
    )
    step = await agent.act(Click(ref=await ref(agent, "Go")))
    assert step.view.elements[0].name == "\ufffd done"


async def test_the_reader_gives_the_main_content_as_markdown(agent, show, site):
    show(f"""<nav><a href=/>Home</a></nav><main><h1>Tea</h1>
        <p>Brew it <b>hot</b>, says <a href="/guide">the guide</a>.</p>{TALL}
        <ol><li>Boil<li>Pour<ul><li>Slowly</ul></ol><pre>a = 1\n  b = <i>2</i></pre>
        <table><tr><th>Kind<th>Minutes<tr><td>Green<td>2</table></main><footer>Legal</footer>""")
    assert (await agent.act(Extract())).content == (
        f"# Tea\n\nBrew it hot, says [the guide]({site.url}/guide).\n\n"
        "1. Boil\n2. Pour\n   - Slowly\n\n```\na = 1\n  b = 2\n```\n\n"
        "| Kind | Minutes |\n| --- | --- |\n| Green | 2 |"
    )


async def test_looking_for_listeners_does_not_crash_the_tab(agent, tab):
    with Site(python_docs_folder()) as docs:
        tab.go(f"{docs.url}/index.html")
        for _ in range(4):
            assert named(await agent.observe(), "Tutorial")
            tab.js("for (let i = 0; i < 1e6; i++) window.garbage = [i]")
