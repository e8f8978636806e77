import io
import wave

import cdpagent
from tests.chromium import until


async def test_a_chain_looks_at_each_new_page(site, show, do, tab):
    docs = site.page("<form action=/found><input name=q aria-label=Search></form>")
    site.page("<h1>Found</h1>", "/found")
    show(f"<a href={docs}>Documentation</a>")
    await do("go to the docs and search for salt and pepper")
    assert tab.js("location.search") == "?q=salt+and+pepper"
    await do("go back")
    assert tab.js("location.href") == docs
    await do(f"go forward, then open {site.url.removeprefix('http://')}/found.")
    assert tab.js("location.href") == f"{site.url}/found"


async def test_a_page_with_no_search_box_searches_the_web(site, show, chromium, tab, monkeypatch):
    monkeypatch.setenv("CDPAGENT_SEARCH_URL", site.page("<h1>Web</h1>") + "?q={query}")
    show("<label>Name <input></label>")
    async with cdpagent.attach(chromium.url) as agent:
        await agent.do("search for fish & chips")
    assert tab.js("location.search") == "?q=fish+%26+chips"


async def test_scrolling_finding_and_zooming(show, do, tab):
    show("""<p>See Reviews below</p><div style='height:3000px'></div><h2 id=h>Reviews</h2>
        <div style='height:3000px'></div>""")
    await do("Scroll down.")
    screen = tab.js("scrollY")
    await do("go up a little")
    assert 0 < tab.js("scrollY") < screen
    await do("scroll to the reviews section")
    assert tab.js("Math.abs(h.getBoundingClientRect().top) < innerHeight")
    await do("find reviews on this page")
    assert tab.js("scrollY") < 100
    height = tab.js("h.getBoundingClientRect().height * devicePixelRatio")
    await do("make the text bigger")
    assert tab.js("h.getBoundingClientRect().height * devicePixelRatio") > height
    await do("reset the zoom")


async def test_tabs(site, show, do, chromium):
    show(f"<title>Start</title><a href={site.page('<title>Weather</title>Rain')}>Forecast</a>")
    await do("open Forecast in a new tab")
    await do("switch to the start tab")
    assert chromium.tabs()[0]["title"] == "Start"
    await do("close the weather tab")
    until(lambda: [one["title"] for one in chromium.tabs()] == ["Start"])


async def test_keys_pointer_and_dialogs(page, do, tab, tmp_path):
    page("""<input id=field onkeydown="log.append(event.key)"><input type=file id=file>
        <button ondblclick="log.append('double')" oncontextmenu="log.append('right'); return false"
          >Target</button><button onmouseenter="log.append('hover')">Info</button><p id=log></p>
        <p draggable=true>Apple</p><button ondragover="return false" ondrop="log.append('drop')"
          >Basket</button>
        <div role=dialog id=note>News <button onclick=note.remove()>×</button></div>""")
    await do("close the pop-up")
    await do("focus the text box and press the down arrow twice")
    await do("double-click Target, right-click it, hover over Info and drag Apple onto Basket")
    assert tab.js("log.textContent") == "ArrowDownArrowDowndoublerighthoverdrop"
    (tmp_path / "cv.txt").write_text("Me")
    await do(f"upload {tmp_path / 'cv.txt'}", yes=True)
    assert tab.js("[file.files[0].name, window.note]") == ["cv.txt", None]


async def test_media(site, show, do, tab):
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(b"\x80" * 8000 * 200)
    site.routes["/quiet.wav"] = lambda handler: handler.reply(sound.getvalue())
    show("<audio id=player controls></audio>")
    tab.js("""fetch("/quiet.wav").then(reply => reply.blob()).then(blob => new Promise(ready => {
        player.oncanplay = () => ready(); player.src = URL.createObjectURL(blob) }))""")
    await do("jump to 2:30, then rewind a minute and mute it")
    assert tab.js("[player.currentTime, player.muted]") == [90, True]
    await do("play")
    assert not tab.js("player.paused")
    await do("Pause the audio.")
    assert tab.js("player.paused")
