"""Pages that change by themselves, or later than they seem to."""

import pytest

from cdpagent import Back, Click, Scroll, Type
from tests.views import named, ref

NOTES = """<nav><a href=/tue id=tue>Tuesday</a></nav><main id=m></main><script>
  notes = {};
  show = (day) => m.innerHTML = `<h1>${day}</h1><input aria-label=Note oninput="notes.${day} = value">`;
  show("mon");
  tue.onclick = (event) => {
    event.preventDefault();
    history.pushState(0, "", "/tue");
    document.title = tue.className = tue.style.color = "red";
    setInterval(() => m.textContent === "mon" && !window.left && show("tue"), 1200);
  };
  onpopstate = () => setTimeout(() => show("mon"), 500, window.left = true);
</script>"""
TICKING = """<script>
  names = ["Ann", "Bob", "Cy", "Di"]; hits = [];
  row = (name) => `<tr><td>${name}<td><button>Pay</button>`;
  draw = {
    rewritten: () => names.forEach((name, at) => (rows.rows[at].cells[0].textContent = name)),
    redrawn: () => (rows.innerHTML = names.map(row).join("")),
  };
  rows.innerHTML = names.map(row).join("");
  rows.onclick = ({ target }) => {
    if (target.matches("button")) log.textContent = hits.push(target.closest("tr").cells[0].textContent);
  };
  // Once between the aim and the press, and once between the press and the release.
  sort = () => { names.push(names.shift()); draw[how]() };
  addEventListener("mousemove", () => setTimeout(sort), { once: true });
  addEventListener("mousedown", () => scheduler.postTask(sort, { priority: "user-blocking" }), { once: true });
</script>"""


async def test_the_next_step_waits_for_the_view_of_a_new_route(agent, show, tab):
    show(NOTES)
    step = await agent.act(Click(ref=await ref(agent, "Tuesday")))
    await agent.act(Type(ref=named(step.view, "Note").ref, text="milk"))
    assert tab.js("notes") == {"tue": "milk"}
    assert "# mon" in (await agent.act(Back())).view.text


async def test_a_new_query_whose_view_is_still_being_fetched_stops_the_next_step(agent, show, tab):
    show("""<a href=?day=tue id=tue>Tuesday</a><h1>Monday</h1><input id=note aria-label=Note><script>
      tue.onclick = () => (history.pushState(0, "", tue.href), fetch("/?delay=60").then(print), false)
    </script>""")
    result = await agent.do("open Tuesday and type milk in the note")
    assert (result.status, tab.js("note.value")) == ("failed", "")


@pytest.mark.parametrize("how", ["rewritten", "redrawn"])
async def test_a_press_follows_its_row(agent, show, tab, how):
    show(f"<table><tbody id=rows></table><p id=log></p><script>how = '{how}'</script>{TICKING}")
    bobs = [one for one in (await agent.observe()).elements if one.name == "Pay"][1]
    step = await agent.act(Click(ref=bobs.ref))
    assert (tab.js("hits"), step.ok) == (["Bob"], True)


async def test_a_redrawn_button_is_found_again_unless_it_is_about_something_else(agent, show, tab):
    show("""<main id=m></main><script>hits = [];
      draw = (about) => m.innerHTML =
        `<p>Delete ${about}?</p><button onclick="title = m.title = hits.push('${about}')">Yes</button>`;
      draw("notes")</script>""")
    yes = await ref(agent, "Yes")
    tab.js("draw('notes')")
    await agent.act(Click(ref=yes))
    tab.js("draw('photos')")
    assert (await agent.act(Click(ref=yes))).problem == "gone"
    assert tab.js("hits") == ["notes"]


async def test_a_label_may_grow_under_the_pointer(agent, show, tab):
    show("""<style>button:not(:hover) i { display: none }</style>
      <p><button onclick="document.title = 'hit'">Share <i>with a friend</i></button>""")
    assert (await agent.act(Click(ref=await ref(agent, "Share")))).ok
    assert tab.js("document.title") == "hit"


async def test_a_ticker_is_no_effect_of_a_button_that_only_reports_its_click(agent, show):
    show("""<button onclick="fetch('/beacon')">Dead</button><p id=p>Rain</p><script>
      onmousedown = () => setInterval(() => (document.title = p.textContent += " and sun"), 300)
      </script>""")
    assert (await agent.act(Click(ref=await ref(agent, "Dead")))).problem == "no_effect"


async def test_a_carousels_next_slide_is_no_effect_of_a_dead_button(agent, show):
    show(f"""<button>Dead</button><div id=c>{"<div hidden>Sale</div>" * 99}</div><script>
      turn = 0; setInterval(() => {{ c.children[turn].hidden = true; c.children[++turn].hidden = false }}, 400)
      </script>""")
    assert (await agent.act(Click(ref=await ref(agent, "Dead")))).problem == "no_effect"


async def test_what_is_in_front_or_fills_the_screen_scrolls(agent, show, tab):
    pane = "id=pane style='overflow: auto; background: white; {}'>" + "<p>Line" * 200 + "</div>"
    backdrop = "<div style='height: 5000px'></div><div style='position: fixed; inset: 0'></div>"
    for html in (
        backdrop + "<div " + pane.format("position: fixed; inset: 0 0 0 75%"),
        "<div style='height: 150px'>Top</div><div " + pane.format("height: 100vh"),
    ):
        show(html)
        await agent.act(Scroll())
        assert tab.js("[pane.scrollTop > 0, scrollY]") == [True, 0]
    show(
        "<div style='height: 5000px'></div><dialog id=d>Sure?</dialog><script>d.showModal()</script>"
    )
    assert ((await agent.act(Scroll())).problem, tab.js("scrollY")) == ("no_effect", 0)


async def test_what_is_kept_of_a_distant_part_does_not_hide_what_comes_on_screen(agent, show, tab):
    show("""<style>.open #a, :checked ~ * #b { display: block; position: fixed; top: 0 } #b { display: none }
      </style><input id=box type=checkbox aria-label=Box><p style="height: 5000px"></p>
      <div id=far><div><button id=a>A</button><button id=b>B</button></div></div>""")
    for change, names in (
        ("0", ["Box"]),
        ("box.checked = true", ["Box", "B"]),
        ("document.body.className = 'open'", ["Box", "A", "B"]),
        (
            "far.insertAdjacentHTML('beforeend', '<a href=/ style=position:fixed;top:0>C</a>')",
            ["Box", "A", "B", "C"],
        ),
    ):
        tab.js(change)
        assert [one.name for one in (await agent.observe()).elements] == names


@pytest.mark.parametrize(
    ("script", "waits"), [("", False), (".then(() => (p.title = 'late'))", True)]
)
async def test_only_a_reply_that_the_page_waits_for_is_waited_for(
    agent, show, site, tab, script, waits
):
    request = f"fetch('{site.page('', '/slow')}?delay={0.4 if waits else 60}', {{method: 'POST'}}).catch(() => 0){script}"
    show(f"""<p id=p></p><button onclick="p.textContent = 'Liked'; {request}">Like</button>""")
    step = await agent.act(Click(ref=await ref(agent, "Like")))
    assert (step.ok, step.changes.loading, tab.js("p.title")) == (True, False, "late" * waits)
