"""Points and paths: where they land, and what the gate makes of what is under them."""

import pytest

from cdpagent import PointAt
from cdpagent.agent.user import ScriptedUser
from tests.scripted_planner import HIT, run
from tests.views import ref

CANVAS = """<canvas id=c aria-label=Board width=400 height=200 style="display:block"></canvas>
    <script>seen = []; for (const type of ["click", "dblclick", "contextmenu", "pointerup"])
    addEventListener(type, (e) => { e.preventDefault(); if (e.isTrusted)
      parent.postMessage(`${type} ${Math.round(e.offsetX)},${Math.round(e.offsetY)}`, "*") })
    onpointermove = (e) => e.buttons && e.offsetX > 355 && parent.postMessage("corner", "*")
    </script>"""
LISTENS = "<script>heard = new Set; onmessage = (e) => heard.add(e.data)</script>"
FILLS = 'style="position:fixed;inset:0;width:100%;height:100%;border:0"'


async def test_clicks_and_paths_land_in_a_canvas_far_down_in_another_sites_frame(
    agent, show, site, tab
):
    frame = site.page(CANVAS).replace(site.url, site.other_url)
    show(f'{LISTENS}<p style="height:700px"></p><iframe src="{frame}" width=500 height=300>')
    board = await ref(agent, "Board")
    for action in (
        PointAt(ref=board, x=25, y=50),
        PointAt(ref=board, x=50, y=10, count=2),
        PointAt(ref=board, x=10, y=10, button="right"),
        PointAt(ref=board, x=10, y=90, path=((90, 90), (75, 25))),
    ):
        step = await agent.act(action)
        assert step.ok, step.detail
    wanted = {"click 100,100", "dblclick 200,20", "contextmenu 40,20", "corner", "pointerup 300,50"}
    assert wanted <= set(tab.js("[...heard]"))


async def test_a_path_in_the_viewport_carries_a_native_drag(agent, show, tab):
    show("""<div draggable=true style="position:fixed;inset:0 50% 0 0">Card</div>
        <div style="position:fixed;inset:0 0 0 50%" ondragover="return false"
        ondrop="textContent = 'Dropped'">Shelf</div>""")
    assert (await agent.act(PointAt(x=20, y=50, path=((80, 50),)))).ok
    assert "Dropped" in tab.js("document.body.innerText")


@pytest.mark.parametrize(
    ("html", "question"),
    [
        (f'<button {FILLS} onclick="{HIT}">Pay now</button>', 'Press "Pay now" on 127.0.0.1?'),
        (
            f"<iframe {FILLS} srcdoc='<button {FILLS} onclick=top.go()>Delete</button>'></iframe>"
            f"<script>go = () => {{ {HIT} }}</script>",
            'Press "Delete" on 127.0.0.1?',
        ),
        (
            f'<body onclick="{HIT}"><div {FILLS}>Delete account</div>',
            'Press "Delete account" on 127.0.0.1?',
        ),
        (f'<canvas {FILLS} onclick="{HIT}"></canvas>', None),
    ],
    ids=["button", "frame", "bare words", "canvas"],
)
async def test_the_gate_judges_what_is_under_a_persons_point(runner, show, tab, html, question):
    show(html)
    result = await run(runner, lambda _: [PointAt(x=50, y=50)], ScriptedUser(["no"]))
    assert result.questions == ([question] if question else [])
    assert (tab.js("document.title") == "hit") == (question is None)


async def test_a_button_that_the_pointer_brings_is_not_pressed(runner, show, tab):
    show(f"""<div {FILLS} onpointermove="b.hidden = false">Notes</div>
        <button id=b hidden {FILLS} onclick="{HIT}">Pay now</button>""")
    result = await run(runner, lambda _: [PointAt(x=41, y=43)])
    assert (result.steps[0].problem, tab.js("document.title")) == ("gone", "")
