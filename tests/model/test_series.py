"""Several actions a call, the actions that widgets need, and the size of a prompt."""

import io
import json

import pytest
from PIL import Image

from tests.model.reader import call, script, section, series, snapshot

GOAL = "Sort this out for me, would you"
NAMES = ["Name", "Street", "Town", "Postcode", "Phone", "Email"]
ESSAY = "".join(f"Sentence number {number} of the page.\n" for number in range(200))


async def test_a_form_of_eight_fields_takes_two_calls(with_model, show, site, tab):
    site.page("<h1>Details saved</h1>", "/saved")
    fields = "".join(f"<p><label>{name} <input name={name}></label>" for name in NAMES)
    show(f"""<form action=/saved>{fields}<select name=size aria-label=Size><option>S<option>M</select>
        <label><input type=checkbox name=wrap>Gift wrap</label><button>Save</button></form>""")
    filling = [call("type", ref=name, text=name.lower()) for name in NAMES]
    filling += [call("select", ref="Size", options=["M"]), call("check", ref="Gift wrap")]
    done = ("end", {"kind": "done", "say": "Saved.", "evidence": "Details saved"})
    agent = await with_model(script(series(*filling, call("click", ref="Save")), done))
    result = await agent.do(GOAL)
    assert (result.status, result.say, len(agent.model.requests)) == ("done", "Saved.", 2)
    sent = "&".join(f"{name}={name.lower()}" for name in NAMES)
    assert tab.js("location.search") == f"?{sent}&size=M&wrap=on"


async def test_a_list_stops_where_the_rest_was_chosen_blind(with_model, show, tab):
    stops = {
        "a step failed": "disabled",
        "another page came": "onclick=\"location.search = 'next'\"",
        "a dialog opened": "onclick='d.show()'",
        "has changed since you saw it": "onclick=\"b.textContent = 'Show less'\"",
        "the page reported an error": "onclick=\"this.after('Error: not today')\"",
    }
    both = series(call("click", ref="Open"), call("click", ref="Show more"))
    agent = await with_model(script(*[both, call("give_up")] * len(stops)))
    for why, first in stops.items():
        show(f"""<p><button {first}>Open</button></p><dialog id=d><button>Close</button></dialog>
            <button id=b onclick="document.title = 'hit'">Show more</button>""")
        assert len((await agent.do(GOAL)).steps) == 1
        assert why in section(agent.model.requests[-1], "Now")
        assert tab.js("document.title") == ""


async def test_the_first_request_is_small_and_holds_no_table_twice(with_model, show):
    show("<button>Go</button>")
    agent = await with_model(call("answer"))
    await agent.do(GOAL)
    assert len(json.dumps(agent.model.requests[0].raw)) <= 8000
    rows = "".join(f"<tr><td><a href=/{n}>Town {n}</a><td>{n} ferries" for n in range(200))
    show(f"<table><tr><th>Place<th>Service{rows}</table>")
    await agent.do("what would you make of all this?")
    text = agent.model.requests[-1].text
    assert (text.count("| 7 ferries"), text.count("| 199 ferries")) == (1, 1)


@pytest.mark.parametrize("budget", [1500, 30_000])
async def test_a_long_form_keeps_its_button(with_model, show, budget):
    rows = "".join(f"<p style='height:50px'><label>Row {n} <input></label>" for n in range(60))
    agent = await with_model(call("answer"), snapshot_chars=budget)
    for end in (
        "<button>Save</button></form>",
        "<button type=button>Save</button></form>",
        "</form><button form=f>Save</button>",
    ):
        show(f"<form id=f>{rows}<p>{end}")
        await agent.do(GOAL)
        page = snapshot(agent.model.requests[-1])
        assert 'button "Save"' in page and "Row 58" not in page, end
        assert "find" in page


async def test_a_terminal_takes_one_call_and_one_yes(with_model, show, tab):
    show("""<div onclick="keys.focus()" style="cursor:pointer">Console</div><pre id=out>$ </pre>
        <input id=keys style="opacity:0;position:absolute;left:-999px"
        onkeydown="event.preventDefault(); out.append(event.key.length > 1 ? '\\nnotes.txt' : event.key)">""")
    typing = series(call("click", ref="Console"), call("type_keys", text="ls -a", submit=True))
    agent = await with_model(script(typing, call("done", "Listed.", evidence="notes.txt")))
    result = await agent.do(GOAL, yes=True)
    assert result.questions == ['Type "ls -a" and press Enter on 127.0.0.1?']
    assert (result.say, tab.js("out.textContent")) == ("Listed.", "$ ls -a\nnotes.txt")


async def test_a_drawing_takes_one_yes_and_its_screenshot_has_references(with_model, show):
    show("""<canvas id=c aria-label=Pad width=300 height=200 style="margin:40px"></canvas><script>
        onpointermove = (e) => e.buttons && c.getContext("2d").fillRect(e.offsetX, e.offsetY, 9, 9)</script>""")
    strokes = [call("point_at", ref="Pad", x=10, y=y, path=[[90, y]]) for y in (20, 80)]
    moves = (series(*strokes, call("look")), call("done", "Drawn.", evidence="step 2"))
    agent = await with_model(script(*moves))
    result = await agent.do(GOAL, yes=True)
    assert (result.say, len(result.questions)) == ("Drawn.", 1)
    corner = Image.open(io.BytesIO(agent.model.requests[1].image)).crop((30, 20, 60, 45))
    assert any(blue > red + 60 for _, (red, _, blue) in corner.getcolors(2**16))


async def test_nothing_unseen_is_replaced_without_a_yes(with_model, show, tab):
    retyped = call("type", ref="Page", text=ESSAY[:2000])
    over_all = series(
        call("select_text", ref="Page"), call("type", ref="Page", text="x", insert=True)
    )
    deleted = series(call("press", ref="Page", keys="Control+a"), call("press", keys="Backspace"))
    one_word = series(
        call("select_text", ref="Page", text="number 150"),
        call("type", ref="Page", text="No. 150", insert=True),
    )
    after_reading = (call("read", ref="Page"), call("type", ref="Page", text="New"))
    agent = await with_model(
        script(retyped, over_all, deleted, one_word, call("give_up"), *after_reading)
    )
    for _ in range(3):
        show(f"<textarea id=t aria-label=Page>{ESSAY}</textarea>")
        result = await agent.do(GOAL, replies=["no"])
        assert result.status == "cancelled", result.steps
        (question,) = result.questions
        assert question.startswith(f'Replace {len(ESSAY):,} characters in "Page" on 127.0.0.1')
    for text in (ESSAY.replace("number 150", "No. 150"), "New"):
        assert (await agent.do(GOAL)).questions == []
        assert tab.js("t.value") == text


async def test_ordinary_entries_and_a_home_made_dropdown_need_no_yes(with_model, show, tab):
    enter = "onkeydown=\"if (event.key == 'Enter') out.append(value + ';')\""
    show(f"""<input aria-label="New task" {enter}><ul><li><input aria-label=Untitled {enter}></ul>
        <div style="cursor:pointer" onclick="l.hidden = false">Colour</div><ul id=l hidden><li
        role=option onclick="l.previousSibling.textContent = 'Red'; l.hidden = true">Red</ul><p id=out>""")
    moves = series(
        call("type", ref="New task", text="water the plants", submit=True),
        call("type", ref="Untitled", text="invoices", submit=True),
        call("select", ref="Colour", options=["Red"]),
    )
    result = await (await with_model(script(moves))).do(GOAL)
    assert result.questions == []
    assert (
        tab.js("out.textContent + l.previousSibling.textContent") == "water the plants;invoices;Red"
    )
