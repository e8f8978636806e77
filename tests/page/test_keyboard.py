import pytest

from cdpagent import Press, Type
from cdpagent.page.keys import CONTROL, META, SHIFT, parse_chord
from tests.views import ref

FIELDS = {
    "input": "<input id=f aria-label=F value=old>",
    "email": "<input id=f aria-label=F type=email value=old>",
    "textarea": "<textarea id=f aria-label=F>old</textarea>",
    "editor": "<div id=f aria-label=F contenteditable><p>old</p></div>",
}
VALUE = "f.value ?? f.innerText.trim()"


@pytest.mark.parametrize("kind", FIELDS)
async def test_replace_append_and_clear(agent, show, tab, kind):
    show(FIELDS[kind])
    field = await ref(agent, "F")
    for action, expected in [
        (Type(ref=field, text="er", append=True), "older"),
        (Type(ref=field, text="New@1"), "New@1"),
        (Type(ref=field, text=""), ""),
    ]:
        step = await agent.act(action)
        assert (tab.js(VALUE), step.ok) == (expected, True)


@pytest.mark.parametrize("text", ["Grüße `a` 日本語 مرحبا 👩‍👩‍👧 x", "long " * 100])
async def test_any_script_arrives_as_trusted_input(agent, show, tab, text):
    show('<input id=f aria-label=F oninput="window.forged ||= !event.isTrusted">')
    assert (await agent.act(Type(ref=await ref(agent, "F"), text=text))).ok
    assert tab.js("[f.value, forged]") == [text, False]


@pytest.mark.parametrize("kind", ["textarea", "editor"])
async def test_a_line_break_is_never_the_enter_key(agent, show, tab, kind):
    show(FIELDS[kind] + "<script>f.onkeydown = (e) => {window.sent ||= e.key == 'Enter'}</script>")
    assert (await agent.act(Type(ref=await ref(agent, "F"), text="one\ntwo"))).ok
    assert tab.js(VALUE).split() == ["one", "two"]
    assert not tab.js("window.sent")


@pytest.mark.parametrize(
    ("field", "text", "ok", "value"),
    [
        (
            "oninput=\"value=value.replace(/\\D/g,'').replace(/(...)(?=.)/g,'$1-')\"",
            "555123",
            True,
            "555-123",
        ),
        ('oninput="value=value.toUpperCase()"', "ab1", True, "AB1"),
        ("oninput=\"setTimeout(() => value='', 100)\"", "abc", False, ""),
        ("maxlength=2", "abc", False, ""),
        ("type=number", "abc", False, ""),
        ("oninput=\"value=value.replace('.','')\"", "12.50", False, ""),
        ("oninput=\"value=value.replace('-','')\"", "-5", False, ""),
        ("oninput=\"value=value.replace('@','')\"", "a@b.org", False, ""),
        ("readonly", "abc", False, ""),
    ],
)
async def test_the_value_is_checked_afterwards(agent, show, tab, field, text, ok, value):
    show(f"<input id=f aria-label=F {field}>")
    step = await agent.act(Type(ref=await ref(agent, "F"), text=text))
    assert (step.ok, tab.js("f.value")) == (ok, value)


async def test_a_password_never_follows_a_stolen_focus(agent, show, tab):
    show('<input type=password aria-label=F oninput="chat.focus()"><input id=chat>')
    step = await agent.act(Type(ref=await ref(agent, "F"), text="hunter2"))
    assert (step.problem, tab.js("chat.value")) == ("reverted", "")
    assert "hunter2" not in f"{step!r}{step.as_dict()}"


async def test_a_code_runs_on_through_its_boxes(agent, show, tab):
    box = '<input maxlength=1 aria-label="Digit {}" oninput="this.nextSibling?.focus()">'
    show(f"<div>{''.join(map(box.format, range(4)))}</div>")
    assert (await agent.act(Type(ref=await ref(agent, "Digit 0"), text="4071"))).ok
    assert tab.js("[...document.querySelectorAll('input')].map(i => i.value)") == list("4071")


async def test_submit_presses_enter(agent, show, site, tab):
    results = site.page("<title>Results</title>")
    show(f'<form action="{results}"><input name=q aria-label=F></form>')
    step = await agent.act(Type(ref=await ref(agent, "F"), text="a b", submit=True))
    assert (tab.js("location.search"), step.view.title) == ("?q=a+b", "Results")


async def test_chords_edit_and_move_the_focus(agent, show, tab):
    show("<input aria-label=F value=copied><input id=g>")
    assert (await agent.act(Press(keys="Mod+a", ref=await ref(agent, "F")))).ok
    for keys, times in (("Mod+c", 1), ("Tab", 1), ("Mod+v", 1), ("Backspace", 3), ("Shift+y", 1)):
        assert (await agent.act(Press(keys=keys, times=times))).ok, keys
    assert tab.js("g.value") == "copY"
    assert (await agent.act(Press(keys="F9"))).problem == "no_effect"
    assert (await agent.act(Press(keys="Hyper+q"))).problem == "unsuitable"


@pytest.mark.parametrize(
    ("chord", "key", "modifiers", "text"),
    [
        ("ctrl + A", "a", CONTROL, ""),
        ("Cmd+Shift+z", "Z", META | SHIFT, ""),
        ("Control++", "+", CONTROL | SHIFT, ""),
        ("page down", "PageDown", 0, ""),
        ("return", "Enter", 0, "\r"),
        (" ", " ", 0, " "),
    ],
)
def test_chord_spellings(chord, key, modifiers, text):
    parsed = parse_chord(chord)
    assert (parsed.key, parsed.modifiers, parsed.text) == (key, modifiers, text)


COMBO = """<input id=f role=combobox aria-label=Wood aria-controls=l><ul id=l role=listbox hidden>
  <li role=option>Elm<li role=option>Elder</ul><input id=n aria-label=Note><script>
  f.oninput = () => (l.hidden = window.chosen = false);
  l.onmousedown = (event) => { event.preventDefault(); chosen = l.hidden = true };
  f.onblur = () => { l.hidden = true; if (!window.chosen) f.value = "" }</script>"""


@pytest.mark.parametrize(
    ("script", "text", "ok", "kept"),
    [
        ("f.oninput = () => f.value = (f.value.replace(/\\D/g, '') / 100).toFixed(2)", "25", True, "25.00"),
        ("f.oninput = () => f.value = f.value.replace(/[a-z]/g, '')", "two 2", False, "7.50"),
        ("f.onblur = () => f.value = Math.min(f.value, 10).toFixed(2)", "99", False, "7.50"),
        ("f.onblur = () => f.value = (+f.value).toFixed(2)", "9", True, "9.00"),
        ("f.oninput = () => f.value.length > 3 && f.setSelectionRange(3, 4)", "4829", True, "4829"),
    ],
)  # fmt: skip
async def test_a_value_survives_leaving_or_is_put_back(agent, show, tab, script, text, ok, kept):
    show(f"<input id=f aria-label=Amount value=7.50><script>{script}</script>")
    step = await agent.act(Type(ref=await ref(agent, "Amount"), text=text))
    assert (step.ok, tab.js("f.value")) == (ok, kept)


async def test_an_autocomplete_is_not_called_filled_and_then_empty(agent, show, tab):
    show(COMBO)
    assert (await agent.do("type Elm in wood and hello in note")).status == "done"
    assert tab.js("[f.value, n.value]") == ["Elm", "hello"]
    assert (await agent.do("type El in wood and bye in note")).status == "failed"


async def test_a_date_takes_the_format_that_its_field_shows(agent, show, tab):
    show("""<input id=f aria-label=Born onfocus="placeholder = 'dd.mm.yyyy'">""")
    await agent.do("set born to March 5th 1990")
    assert tab.js("f.value") == "05.03.1990"


@pytest.mark.parametrize("box", ["maxlength=1", "oninput='nextElementSibling?.focus()'"])
async def test_a_code_is_spread_over_its_boxes(agent, show, tab, box):
    show("<div id=d>" + f"<input style='width: 30px' {box}>" * 4 + "</div>")
    assert (await agent.do("enter the code 4829")).status == "done"
    assert tab.js("[...d.children].map((one) => one.value)") == list("4829")
