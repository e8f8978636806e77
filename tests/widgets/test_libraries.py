"""Other people's widgets, judged by what each library says its value is."""

import asyncio
import subprocess
from pathlib import Path

import pytest

from cdpagent import Check, Click, Drag, Press, Select, SetValue, Type
from tests.chromium import until
from tests.site import Site
from tests.views import named, ref

HERE = Path(__file__).parent
JQUERY = "jquery/dist/jquery.min.js"
STATES = "<option></option>" + "".join(
    f"<option>{name}</option>" for name in ("Ohio", "West Virginia", "Virginia", "Texas")
)


@pytest.fixture(scope="module")
def libraries():
    assert (HERE / "node_modules").is_dir(), "run `make test`, which installs the libraries"
    with Site(HERE / "node_modules") as site:
        yield site


@pytest.fixture
def load(libraries, tab):
    def load(files, html, script=""):
        tags = "".join(
            f'<link rel=stylesheet href="/{file}">'
            if file.endswith(".css")
            else f'<script src="/{file}"></script>'
            for file in files
        )
        tab.go(libraries.page(f"{tags}{html}<script>{script}</script>"))

    return load


async def do(agent, kind, name, role=None, **arguments):
    step = await agent.act(kind(ref=await ref(agent, name, role), **arguments))
    assert step.ok, f"{step.detail}\n{step.view.text}"
    return step.view


async def test_react_and_react_select(agent, libraries, load, tab):
    esbuild = [HERE / "node_modules/.bin/esbuild", "--bundle", "--minify", "--jsx=automatic"]
    bundle = subprocess.check_output([*esbuild, HERE / "react_form.jsx"])  # noqa: ASYNC221
    libraries.routes["/form.js"] = lambda handler: handler.reply(bundle)
    load([], '<div id=root></div><script src="/form.js"></script>')
    await do(agent, Type, "Name", text="Zoë 🙂")
    await do(agent, SetValue, "Day", value="2026-03-31")
    await do(agent, Select, "Size", options=["M"])
    await do(agent, Select, "Fruit", options=["apple"])
    await do(agent, Select, "Colours", options=["Red", "Blue"])
    await do(agent, Select, "Speed", options=["Fast"])
    view = await do(agent, Click, "Plain div")
    assert "Apple" in view.text
    assert (await agent.act(Type(ref=named(view, "Frozen").ref, text="x"))).problem == "reverted"
    drop_tea = next(one.ref for one in view.elements if one.name == "Drop")
    assert [(await agent.act(Click(ref=drop_tea))).problem for _ in range(2)] == [None, "gone"]
    assert tab.js("form") == {
        "name": "Zoë 🙂",
        "day": "2026-03-31",
        "size": "M",
        "fruit": "Apple",
        "colours": ["Red", "Blue"],
        "speed": "Fast",
        "opened": True,
        "rows": ["Jam"],
    }


DROPDOWNS = {
    "select2": (
        [JQUERY, "select2/dist/js/select2.min.js", "select2/dist/css/select2.min.css"],
        "$(s).select2({width: 300})",
    ),
    "tom-select": (
        ["tom-select/dist/js/tom-select.complete.min.js", "tom-select/dist/css/tom-select.css"],
        "new TomSelect(s)",
    ),
    "choices": (
        [
            "choices.js/public/assets/scripts/choices.js",
            "choices.js/public/assets/styles/choices.css",
        ],
        "new Choices(s)",
    ),
}


@pytest.mark.parametrize("library", DROPDOWNS)
@pytest.mark.parametrize("wanted", [["Virginia"], ["Ohio", "Texas"]], ids=["one", "several"])
async def test_dropdown_libraries(agent, load, tab, library, wanted):
    files, script = DROPDOWNS[library]
    multiple = "multiple" * (len(wanted) > 1)
    load(files, f"<label for=s>State</label><select id=s {multiple}>{STATES}</select>", script)
    await do(agent, Select, "State", "combobox", options=wanted)
    missing = await agent.act(Select(ref=await ref(agent, "State", "combobox"), options=["Narnia"]))
    assert missing.problem == "not_found"
    assert sorted(tab.js("[...s.selectedOptions].map(o => o.value)")) == wanted


@pytest.mark.parametrize(
    ("multiple", "words", "status", "chosen"),
    [
        ("multiple", "select Ohio and Virginia from state", "done", ["Ohio", "Virginia", "Texas"]),
        ("multiple", "select Narnia from state", "failed", ["Texas"]),
        ("", "set state to Ohio", "done", ["Ohio"]),
        ("", "set state to Narnia", "failed", ["Texas"]),
        ("", "select Ohio and Virginia from state", "failed", ["Virginia"]),
    ],
)
async def test_text_in_a_dropdowns_search_box_is_no_choice(
    agent, load, tab, multiple, words, status, chosen
):
    files, script = DROPDOWNS["tom-select"]
    options = STATES.replace("<option>Texas", "<option selected>Texas")
    load(files, f"<label for=s>State</label><select id=s {multiple}>{options}</select>", script)
    assert (await agent.do(words)).status == status
    assert set(tab.js("[...s.selectedOptions].map(o => o.value)")) == set(chosen)


@pytest.mark.parametrize(("text", "kept"), [("Lisbon", "Lisbon"), ("Madrid", "Oslo")])
async def test_a_field_that_keeps_only_its_unmarked_suggestions(agent, load, tab, text, kept):
    load(
        [JQUERY, "jquery-ui-dist/jquery-ui.min.js", "jquery-ui-dist/jquery-ui.min.css"],
        "<label>Airport <input id=p value=Oslo></label>",
        """$(p).autocomplete({delay: 50, source: ["Lisbon", "Lille", "Oslo"],
          change: (_, {item}) => item || (p.value = "")})""",
    )
    step = await agent.act(Type(ref=await ref(agent, "Airport"), text=text))
    assert (step.ok, tab.js("p.blur(), p.value")) == (text == kept, kept)


@pytest.mark.parametrize("takes", [True, False])
async def test_a_card_goes_to_a_column_or_is_said_to_have_come_back(agent, load, tab, takes):
    rows = "".join(
        f"<div><b style='cursor: grab'>⠿</b> {name}</div>"
        for name in ("Methods", "Results", "Notes")
    )
    load(
        ["sortablejs/Sortable.min.js"],
        f"""<style>section {{ float: left; width: 200px }} section div {{ padding: 10px }}</style>
        <section><h3>Draft</h3><div id=u>{rows}</div></section>
        <section><h3 onclick="window.clicked = true">Published</h3><div id=v style="height: 200px"></div></section>""",
        f"""for (const list of [u, v]) new Sortable(list, {{ forceFallback: true, sort: false,
          group: {{ name: "all", put: {str(takes).lower()} }} }})""",
    )
    for name in ("Methods", "Results"):
        result = await agent.do(f"drag {name} to Published")
        assert (result.status == "done", name in tab.js("v.innerText")) == (takes, takes), (
            result.say
        )
    assert tab.js("window.clicked") is None


async def test_jquery_ui(agent, load, tab):
    load(
        [JQUERY, "jquery-ui-dist/jquery-ui.min.js", "jquery-ui-dist/jquery-ui.min.css"],
        f"""<label>City <input id=city></label><label>Day <input id=day></label>
        <label for=s>State</label><select id=s>{STATES}</select>
        <label for=c>Gift</label><input type=checkbox id=c><p>Level</p><div id=level></div>
        <ul id=list><li>One<li>Two<li>Three</ul>""",
        """$(city).autocomplete({source: (q, give) => setTimeout(give, 100, [q.term, "Other"])});
        $(day).datepicker({defaultDate: "03/01/2026"}); $(s).selectmenu(); $(c).checkboxradio();
        $(level).slider(); $(list).sortable()""",
    )
    await do(agent, Select, "City", options=["Oslo"])
    await do(agent, Click, "Day")
    await do(agent, Click, "17")
    await do(agent, Select, "State", options=["Texas"])
    await do(agent, Check, "Gift")
    view = await do(agent, Press, "Level", keys="ArrowRight", times=3)
    assert (await agent.act(Drag(ref=named(view, "One").ref, to=named(view, "Three").ref))).ok
    values = "[city.value, day.value, s.value, c.checked, $(level).slider('value'), list.innerText]"
    assert tab.js(values) == ["Oslo", "03/17/2026", "Texas", True, 3, "Two\nThree\nOne"]


@pytest.mark.parametrize("words", ["set arrival to May 4th 2026", "arrival is the 4th of May 2026"])
async def test_a_field_that_refuses_a_date_in_words_gets_it_from_its_calendar(
    agent, load, tab, words
):
    load(
        [JQUERY, "jquery-ui-dist/jquery-ui.min.js", "jquery-ui-dist/jquery-ui.min.css"],
        "<label>Arrival <input id=day></label>",
        '$(day).datepicker({defaultDate: "03/01/2026", duration: 0})',
    )
    assert (await agent.do(words)).status == "done"
    assert tab.js("day.value") == "05/04/2026"


async def test_quill(agent, load, tab):
    load(
        ["quill/dist/quill.js", "quill/dist/quill.snow.css"],
        "<div id=e><p>Old</p></div>",
        "quill = new Quill(e, {theme: 'snow', placeholder: 'Write'})",
    )
    await do(agent, Type, "Write", text="Dear all,\nhello 🙂")
    await do(agent, Type, "Write", text=" again", append=True)
    await do(agent, Press, "Write", keys="Mod+a")
    await do(agent, Click, "bold")
    assert tab.js("[quill.getText(), quill.getFormat().bold]") == [
        "Dear all,\nhello 🙂 again\n",
        True,
    ]


async def test_imask_and_flatpickr(agent, load, tab):
    load(
        ["imask/dist/imask.js", "flatpickr/dist/flatpickr.js", "flatpickr/dist/flatpickr.css"],
        "<label>Phone <input id=p></label><label>Sum <input id=n></label><label>Day <input id=d></label>",
        """phone = IMask(p, {mask: "(000) 000-0000", lazy: false});
        sum = IMask(n, {mask: Number, thousandsSeparator: ",", radix: "."});
        flatpickr(d, {defaultDate: "2026-03-01"})""",
    )
    await do(agent, Type, "Phone", text="5551234567")
    await do(agent, Type, "Sum", text="1234.5")
    assert (await agent.act(Type(ref=await ref(agent, "Day"), text="x"))).problem == "disabled"
    await do(agent, Click, "March 17, 2026")
    assert tab.js("[phone.unmaskedValue, sum.typedValue, d.value]") == [
        "5551234567",
        1234.5,
        "2026-03-17",
    ]


async def test_nouislider_and_sortable(agent, load, tab):
    load(
        [
            "nouislider/dist/nouislider.js",
            "nouislider/dist/nouislider.css",
            "sortablejs/Sortable.js",
        ],
        '<p>Price</p><div id=s style="margin:30px"></div><ul id=list><li>One<li>Two<li>Three</ul>',
        "noUiSlider.create(s, {start: 20, step: 1, range: {min: 0, max: 200}}); Sortable.create(list)",
    )
    view = await do(agent, SetValue, "Price", value="137")
    assert (await agent.act(Drag(ref=named(view, "Three").ref, to=named(view, "One").ref))).ok
    assert tab.js("[s.noUiSlider.get(true), list.innerText]") == [137, "Three\nOne\nTwo"]


async def test_bootstrap(agent, load, tab):
    load(
        ["bootstrap/dist/js/bootstrap.bundle.js", "bootstrap/dist/css/bootstrap.css"],
        """<button data-bs-toggle=modal data-bs-target=#m>Open</button>
        <input type=checkbox class=btn-check id=c><label class=btn for=c>Gift</label>
        <div class="modal fade" id=m><div class=modal-dialog><div class=modal-content>
        <h2>Options</h2><div class=dropdown><button data-bs-toggle=dropdown>Sort</button>
        <ul class=dropdown-menu><li><a class=dropdown-item href=#new>Newest</a></ul></div>
        <button class=btn-close data-bs-dismiss=modal aria-label=Close></button></div></div></div>""",
    )
    view = await do(agent, Click, "Open")
    assert (
        'covered by dialog "Options"'
        in (await agent.act(Check(ref=named(view, "Gift").ref))).detail
    )
    await do(agent, Click, "Sort")
    await do(agent, Click, "Newest")
    await do(agent, Click, "Close")
    await do(agent, Check, "Gift")
    assert tab.js("[location.hash, c.checked]") == ["#new", True]


async def test_shoelace(agent, load, tab):
    folder = "@shoelace-style/shoelace/cdn"
    load(
        [f"{folder}/themes/light.css"],
        f"""<script type=module src="/{folder}/shoelace.js"></script>
        <sl-input id=i label=Name></sl-input><sl-switch id=w>Gift</sl-switch>
        <sl-select id=s label=Size><sl-option value=s>Small</sl-option><sl-option value=l>Large</sl-option>
        </sl-select><sl-radio-group id=r label=Speed><sl-radio value=f>Fast</sl-radio></sl-radio-group>
        <sl-range id=g label=Level></sl-range><sl-button onclick="d.show()">Open</sl-button>
        <sl-dialog id=d label=Hello>Text</sl-dialog>""",
    )
    await do(agent, Type, "Name", text="abc")
    await do(agent, Check, "Gift")
    await do(agent, Select, "Size", "combobox", options=["Large"])
    await do(agent, Check, "Fast")
    await do(agent, SetValue, "Level", value="40")
    await do(agent, Click, "Open")
    await do(agent, Click, "Close")
    values = "[i.value, w.checked, s.value, r.value, g.value, d.open]"
    assert tab.js(values) == ["abc", True, "l", "f", 40, False]


@pytest.mark.parametrize("options", ["forceFallback: true", "animation: 150"])
async def test_rows_are_dragged_above_and_below_by_their_handle(agent, load, tab, options):
    rows = "".join(
        f"<li><b class=grip>≡</b> {name}" for name in ("Apples", "Pears", "Plums", "Figs")
    )
    html = f"<style>li {{ padding: 10px }}</style><ul id=u>{rows}</ul>"
    load(["sortablejs/Sortable.min.js"], html, f"new Sortable(u, {{ handle: '.grip', {options} }})")
    for words, order in (
        ("drag Figs below Apples", "Apples Figs Pears Plums"),
        ("move Apples above Plums", "Figs Pears Apples Plums"),
    ):
        result = await agent.do(words)
        assert tab.js("u.innerText.match(/\\w+/g).join(' ')") == order, result.say


async def test_an_editor_behind_a_hidden_input(agent, load, tab):
    files = ["codemirror/lib/codemirror.css", "codemirror/lib/codemirror.js"]
    options = "{ screenReaderLabel: 'Script', value: 'row\\n'.repeat(80) }"
    load(files, "<div id=d></div>", f"editor = CodeMirror(d, {options})")
    await do(agent, Type, "Script", text="print(1)")
    await do(agent, Type, "Script", text="\nprint(2)", append=True)
    assert tab.js("editor.getValue()") == "print(1)\nprint(2)"


LINES = [f"line {number} of many" for number in range(1, 300)]
EDITORS = {
    "quill": (
        ["quill/dist/quill.js", "quill/dist/quill.snow.css"],
        "editor = new Quill(e); editor.setText(text); read = () => editor.getText().trimEnd()",
    ),
    "codemirror": (
        ["codemirror/lib/codemirror.js", "codemirror/lib/codemirror.css"],
        "editor = CodeMirror(e, {value: text, lineNumbers: true}); read = () => editor.getValue()",
    ),
}


@pytest.mark.parametrize("name", EDITORS)
async def test_words_are_edited_far_down_in_an_editor(agent, load, tab, name):
    files, script = EDITORS[name]
    load(files, "<div id=e></div>", f"text = {LINES}.join('\\n'); {script}")
    for words in ("change line 250 of to row", "delete the last line", "undo that"):
        result = await agent.do(words)
        assert result.status == "done", result.say
        assert ("line 299" in tab.js("read()")) == (words != "delete the last line")
        await asyncio.sleep(1.3 * words.startswith("change"))  # or one undo takes back both edits
    assert tab.js("read()") == "\n".join(LINES).replace("line 250 of", "row")


@pytest.mark.parametrize(
    ("selecting", "text"),
    [
        ("select from old to plan", "The new went."),
        ("put the cursor after old", "The old new red plan went."),
    ],
)
async def test_a_code_editor_keeps_its_selection_for_the_next_command(
    agent, load, tab, selecting, text
):
    files, script = EDITORS["codemirror"]
    load(files, "<div id=e></div>", f"text = 'The old red plan went.'; {script}; editor.focus()")
    for words in (selecting, "type new"):
        result = await agent.do(words)
        assert result.status == "done", result.say
    assert tab.js("read()") == text


async def test_an_editor_that_copies_its_line_when_nothing_is_selected(agent, load, tab):
    load(
        ["monaco-editor/min/vs/loader.js"],
        "<div id=e style='height: 300px'></div>",
        """require.config({paths: {vs: "/monaco-editor/min/vs"}});
        require(["vs/editor/editor.main"], () => {
          window.editor = monaco.editor.create(e, {value: "Bins go out on Monday night.\\n"});
        })""",
    )
    until(lambda: tab.js("!!document.querySelector('.view-line')?.textContent"), 30)
    result = await agent.do("change Monday to Friday")
    assert tab.js("editor.getValue()") == "Bins go out on Friday night.\n", result.say
