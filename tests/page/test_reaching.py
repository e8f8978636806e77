"""What no plain snapshot shows, or no plain click works: by commands, judged by the page."""

import pytest

from cdpagent import Click, Extract, Upload
from tests.views import named, ref

LIST = """<div id=pane style="{style}"><div id=rows style="height: 9000px; position: relative"></div></div>
<p id=log></p><script>
  function draw() {{
    const first = Math.max(0, (pane.scrollTop || scrollY) / 30 | 0);
    rows.innerHTML = [...Array({drawn}).keys()].map((at) => first + at).filter((at) => at < 300).map((at) =>
      `<div style="position: absolute; top: ${{at * 30}}px">Parcel ${{at}} costs $${{900 - at}}
       <button onclick="log.textContent = got = ${{at}}">Track</button></div>`).join("");
  }}
  addEventListener("scroll", draw, true); draw();
</script>"""
SAY = "<p id=log></p><script>say = (what) => (log.textContent = `Did ${window.got = what}`.length)</script>"
CASES = {
    "click beta folder": (
        "<div>Alpha folder</div><div>Beta folder</div>"
        "<script>onclick = (event) => say(event.target.textContent)</script>",
        "Beta folder",
    ),
    "pin the holiday plan": (
        """<div><p>Budget notes</p><p>Holiday plan</p></div><script>
        document.onmouseover = ({ target }) => target.matches("p:not(#log, :has(button))") &&
          target.insertAdjacentHTML("beforeend", ` <button onclick="say('${target.textContent}')">Pin</button>`)
        </script>""",
        "Holiday plan",
    ),
    "refuse the cookies": (
        "<p>An invitation <button onclick='say(1)'>Decline</button><p>"
        + "<a href=/>Link</a> " * 12
        + "<div>We use cookies. <button>Accept</button><button onclick='say(2)'>Essential only</button></div>",
        2,
    ),
    "set the stock for nails to 12": (
        """<table role=grid><tr><th>Item<th>Stock<tr><td tabindex=-1>Bolts<td tabindex=-1>5
        <tr><td tabindex=-1>Nails<td tabindex=-1>7</table><script>ondblclick = ({ target: cell }) => {
          cell.innerHTML = `<input value=${cell.innerText}>`; cell.firstChild.focus();
          cell.onchange = ({ target }) => say(`${cell.parentNode.rowIndex} ${cell.innerText = target.value}`) }
        </script>""".replace("<td tabindex", "<td role=gridcell tabindex"),
        "2 12",
    ),
    "set volume to 35": (
        """<div style="width: 300px; margin: 40px"><div id=thumb role=slider aria-label=Volume aria-valuemin=0
        aria-valuemax=50 aria-valuenow=0 style="width: 20px; height: 20px"></div></div><script>
        onmousemove = ({ buttons, x }) => buttons && say(+(thumb.ariaValueNow = Math.round((x - 58) / 5.6)))
        </script>""",
        35,
    ),
    "open minutes in spring in reports": (
        """<ul role=tree><li role=treeitem aria-expanded=false><span>Reports</span><ul role=group hidden>
        <li role=treeitem aria-expanded=false><span>Spring</span><ul role=group hidden>
        <li role=treeitem><span>Minutes</span></ul></ul></ul><script>onclick = ({ target }) => {
          const [item, group] = [target.closest("li"), target.nextElementSibling];
          group ? (item.ariaExpanded = !(group.hidden = !group.hidden)) : say(target.textContent) }</script>""",
        "Minutes",
    ),
    "expand travel": (
        """<table role=treegrid><tr tabindex=0 aria-expanded=false
        onkeydown="ariaExpanded = true; say(event.key)"><td>Travel<td>3 mails</table>""",
        "ArrowRight",
    ),
    "click kitchen": (
        """<img usemap=#plan width=300 height=200 src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">
        <map name=plan><area alt=Hall href=#hall coords="0,0,150,200" onclick="say('hall')">
        <area alt=Kitchen href=#kitchen shape=poly coords="300,0,300,200,160,200" onclick="say('kitchen')"></map>""",
        "kitchen",
    ),
}


@pytest.mark.parametrize("words", CASES)
async def test_a_command_reaches_it(agent, show, tab, words):
    html, expected = CASES[words]
    show(html + SAY)
    result = await agent.do(words)
    assert (result.status, tab.js("window.got")) == ("done", expected), result.say


@pytest.mark.parametrize(("style", "drawn"), [("height: 300px; overflow: auto", 12), ("", 35)])
async def test_a_list_that_is_only_partly_drawn(agent, show, tab, style, drawn):
    show(LIST.format(style=style, drawn=drawn))
    assert (await agent.observe()).partial
    assert (await agent.do("track the cheapest parcel")).status == "failed"
    assert tab.js("window.got") is None
    assert "only part" in (await agent.do("who sent the bicycle?")).say
    for words, row in (("the last parcel", 299), ("parcel 140", 140), ("the first parcel", 0)):
        result = await agent.do(f"track {words}")
        assert tab.js("window.got") == row, result.say


@pytest.mark.parametrize("words", ["click Archive in the Tom row", "archive the email from Tom"])
async def test_a_rows_hidden_button_is_reached_without_opening_the_row(agent, show, tab, words):
    rows = "".join(
        f"<tr><td>{name}<td>Lunch<td width=99><button>Archive</button>" for name in ("Ann", "Tom")
    )
    show(f"""<style>tr:not(:hover) button {{ display: none }}</style><table id=t>{rows}</table>{SAY}
      <script>hits = []; t.onclick = ({{ target }}) =>
        say(hits.push(target.localName + target.closest("tr").rowIndex))</script>""")
    await agent.do(words)
    assert tab.js("hits") == ["button1"]


@pytest.mark.parametrize(("sheet", "moves"), [("#0008", False), ("none", True)])
async def test_the_page_behind_a_dimming_sheet_stays(agent, show, tab, sheet, moves):
    show(f"""<main style="height: 5000px">Story</main>
      <div style="position: fixed; inset: 0; background: {sheet}"><p>Join our list</div>""")
    await agent.do("scroll down")
    assert tab.js("scrollY > 0") == moves


async def test_a_long_list_that_is_all_drawn_is_not_partial(agent, show):
    show("<div style='height: 300px; overflow: auto; padding-bottom: 60px'>" + "<p>Row" * 80)
    assert not (await agent.observe()).partial


async def test_the_view_names_covers_sites_and_merged_cells(agent, show, site):
    framed = site.page("<button>Pay</button>").replace(site.url, site.other_url)
    show(f"""<button>Under</button><div style="position: fixed; inset: 0 0 auto; height: 50px">Sale</div>
      <table><tr><th colspan=2>Fees<tr><td rowspan=2>Adult<td>Day<tr><td>Year</table><iframe src="{framed}"></iframe>""")
    view = await agent.observe()
    assert "Sale" in named(view, "Under").attributes["cover"]
    assert "frame from localhost:" in view.text
    table = "| Fees | Fees |\n| --- | --- |\n| Adult | Day |\n| Adult | Year |"
    assert table in (await agent.act(Extract())).content


async def test_an_area_that_takes_only_a_drop(agent, show, tab, tmp_path):
    (file := tmp_path / "cv.txt").write_text("mine")
    show("""<div ondragover="event.preventDefault()" ondrop="event.preventDefault();
      event.dataTransfer.files[0].text().then((text) => (textContent = window.got = text))">Drop here</div>""")
    assert (await agent.act(Upload(ref=await ref(agent, "Drop here"), paths=[str(file)]))).ok
    assert tab.js("got") == "mine"


async def test_a_tooltip_that_listens_is_no_second_control(agent, show):
    show("""<a href=/new>Add</a><div id=tip><div role=tooltip>Add</div></div>
      <script>tip.addEventListener("mousedown", () => {})</script>""")
    assert [one.role for one in (await agent.observe()).elements] == ["link"]


async def test_a_narrow_number_field_is_not_stepped_by_a_click(agent, show, tab):
    show("<input id=q aria-label=Count type=number value=2 style='width: 28px'>")
    await agent.act(Click(ref=await ref(agent, "Count")))
    assert tab.js("[q.value, document.activeElement === q]") == ["2", True]
