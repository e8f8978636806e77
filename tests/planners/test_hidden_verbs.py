"""A verb that an item shows only under the pointer, in its menu or once it is open."""

import pytest

from cdpagent.core.view import Element, Text
from cdpagent.language.phrase import Phrase
from cdpagent.planners.direct.errands import errands_in
from cdpagent.planners.direct.ground.scene import Scene
from tests.planners.hearing import Speaker
from tests.planners.still_page import block, view_of

SCRIPT = """<style>.row:not(:hover) .tools { display: none } .row { display: flex; gap: 9px }
  .hand { cursor: pointer }</style><p id=log></p><script>
  window.done = [];
  const note = (what) => { event.stopPropagation(); done.push(what); log.append(".") };
  const shut = () => document.querySelector("[role=menu],[role=listbox],dialog")?.remove();
  function menu(about, entries, role = "menu") {
    event.stopPropagation();
    const [list, opener] = [Object.assign(document.createElement("div"), {role}), event.target];
    for (const one of entries) list.append(Object.assign(document.createElement("div"), {
      role: role === "menu" ? "menuitem" : "option", textContent: one,
      onclick() { shut(); note(`${one}: ${about}`); if (role !== "menu") opener.textContent = one },
    }));
    document.body.append(list);
  }
  onkeydown = (event) => void (event.key === "Escape" && shut());
</script>"""


def more(about, *entries):
    return f"<button aria-label=More aria-haspopup=menu onclick=\"menu('{about}', {list(entries)})\">⋯</button>"


MAIL = "<nav><a href=# onclick=\"note('folder')\">Archive</a></nav><h1>Inbox</h1>" + "".join(
    f"""<div class="row hand" onclick="note('open {at}')">
    <input type=checkbox aria-label=Select onclick="event.stopPropagation()">
    <span>{name}</span><span><b>{subject}</b> - {text}</span><span>3 May</span>
    <span class=tools><button onclick="note('archive {at}')">Archive</button></span></div>"""
    for at, name, subject, text in (
        (1, "Ivo Marsh", "Gate code", "it changes on the first of the month"),
        (2, "Una Birch", "Seed order", "Ivo wants more beans"),
        (3, "Ivo Marsh", "Compost", "it comes on Friday"),
    )
)
CHAT = "<h1>Messages</h1>" + "".join(
    f"""<div class=row><div>{name}</div><div>{text}</div>
    <span class=tools>{more(name, "Pin to channel", f"Mute {name}", "Delete message")}</span></div>"""
    for name, text in (("Ivo Marsh", "Morning"), ("You", "On my way"), ("Una Birch", "See you"))
)
PEOPLE = (
    "<h1>Members</h1><table><tr><th><th>Name<th>Manager<th>"
    + "".join(
        f"""<tr><td><input type=checkbox aria-label="Select row" value={name[:3]}>
    <td><a href=# onclick="note('view {name}')">{name}</a><td>{boss}
    <td>{more(name[:3], "Suspend", "Reset password", "Resend invite", "Remove from team")}"""
        for name, boss in (
            ("Ivo Marsh", "Una Birch"),
            ("Una Birch", "Kit Dale"),
            ("Rae Holt", "Una Birch"),
        )
    )
    + "</table>"
)
NOTES = "".join(
    f"<article><h2>{name}</h2>{more(name, 'Delete')}<button>Edit</button><p>Some words</p></article>"
    for name in ("Old receipts", "Garden plan")
)
BOARD = (
    "<h1>Plan</h1><div style='display: flex; gap: 20px'>"
    + "".join(
        f"""<div class=column style="width: 200px; height: 200px" ondragover="return false"
    ondrop="note(held + ' to {column}')"><h2>{column}</h2>"""
        + "".join(
            f"""<div draggable=true ondragstart="held = '{card}'">{card} {more(card, "Archive")}</div>"""
            for card in cards
        )
        + f"""<button onclick="note('add to {column}')">Add a card</button></div>"""
        for column, cards in (
            ("To do", ("Order tiles", "Book skip")),
            ("Doing", ("Paint hall", "Fix tap")),
        )
    )
    + "</div>"
)


@pytest.mark.parametrize(
    ("html", "words", "done"),
    [
        (MAIL, "open the email from Una", ["open 2"]),
        (MAIL, "click gate code", ["open 1"]),
        (MAIL, "archive Una's email", ["archive 2"]),
        (MAIL, "archive both of Ivo's emails", ["archive 1", "archive 3"]),
        (MAIL, "look for the email from Una and archive it", ["archive 2"]),
        (MAIL, "archive it", []),
        (CHAT, "pin Ivo's message", ["Pin to channel: Ivo Marsh"]),
        (CHAT, "mute Una", ["Mute Una Birch: Una Birch"]),
        (CHAT, "delete the last message", ["Delete message: Una Birch"]),
        (CHAT, "delete my last message", ["Delete message: You"]),
        (PEOPLE, "suspend Una", ["Suspend: Una"]),
        (PEOPLE, "reset Rae's password", ["Reset password: Rae"]),
        (PEOPLE, "resend the invite to Ivo", ["Resend invite: Ivo"]),
        (PEOPLE, "remove Ivo from the team", ["Remove from team: Ivo"]),
        (PEOPLE, "suspend Kit Dale", []),
        (PEOPLE, "delete Rae's password", []),
        (NOTES, "delete garden plan", ["Delete: Garden plan"]),
        (BOARD, "move order tiles to doing", ["Order tiles to Doing"]),
        (BOARD, "put the tap card back in to do", ["Fix tap to To do"]),
        (BOARD, "click add a card under to do", ["add to To do"]),
        (BOARD, "archive the skip card", ["Archive: Book skip"]),
        (BOARD, "archive all the cards in doing", ["Archive: Paint hall", "Archive: Fix tap"]),
    ],
    ids=lambda value: value[:34] if isinstance(value, str) else "",
)
async def test_the_verb_is_done_to_the_item_named(agent, show, tab, html, words, done):
    show(html + SCRIPT)
    await agent.do(words, yes=True)
    assert tab.js("done") == done
    assert tab.js("document.querySelector('[role=menu]')") is None


async def test_the_verb_outlasts_a_question_on_which_item(agent, show, tab):
    show(MAIL + SCRIPT)
    result = await agent.do("archive Ivo's email", replies=["the compost one"])
    assert (result.status, tab.js("done")) == ("done", ["archive 3"])


@pytest.mark.parametrize(
    ("words", "ticked"),
    [("select Rae Holt", ["Rae"]), ("tick all the rows except Una", ["Ivo", "Rae"])],
)
async def test_a_name_in_another_column_is_not_its_row(do, show, tab, words, ticked):
    show(PEOPLE + SCRIPT)
    await do(words)
    assert tab.js("[...document.querySelectorAll(':checked')].map(one => one.value)") == ticked


async def test_an_event_is_opened_for_its_verb_only_after_a_yes(agent, show, tab):
    days = (("Monday", ("09:00 Stand up", "14:00 Dentist")), ("Friday", ("09:00 Stand up",)))
    show(
        "".join(
            f"<div class=day><h2>{day}</h2>"
            + "".join(f"<button onclick='details(this)'>{one}</button>" for one in events)
            + "</div>"
            for day, events in days
        )
        + """<script>function details({textContent}) {
          const box = document.body.appendChild(document.createElement("dialog"));
          box.innerHTML = `<button onclick="shut(); note('${textContent}')">Delete</button>`;
          box.showModal();
        }</script>"""
        + SCRIPT
    )
    await agent.do("delete the dentist appointment", replies=["no"], yes=True)
    assert tab.js("[done, document.querySelector('dialog')]") == [[], None]
    await agent.do("delete the dentist appointment", replies=["yes", "yes"], yes=True)
    assert tab.js("done") == ["14:00 Dentist"]


async def test_a_dropdown_is_opened_for_the_option_that_the_words_mean(agent, show, tab):
    show(
        """<div role=combobox tabindex=0 aria-label="Sort by" aria-haspopup=listbox
        onclick="menu('sort', ['Featured', 'Price: low to high'], 'listbox')">Featured</div>
        <ul><li><a href=# onclick="note('open')">Mug</a> $9<li><a href=#>Jug</a> $12</ul>"""
        + SCRIPT
    )
    assert (await agent.do("set the sort to newest")).status == "failed"
    await agent.do("show the cheapest first")
    assert tab.js("done") == ["Price: low to high: sort"]


async def test_a_new_thing_is_named_and_enter_is_a_key_in_its_box(do, page, tab):
    html = """<button onclick="box.hidden = false; box.firstChild.focus()">New folder</button>
        <form id=box hidden><input name=title placeholder="Enter a name"><button>OK</button></form>"""
    page(html)
    await do("make a new folder called receipts", yes=True)
    assert tab.js("submitted") == {"title": "receipts"}
    page(html)
    for words in ("click new folder", "type bills", "press enter"):
        await do(words, yes=True)
    assert tab.js("submitted") == {"title": "bills"}


async def test_a_name_that_was_not_clearly_heard_is_confirmed(runner, show, tab):
    show(CHAT + SCRIPT)
    result = await Speaker(runner)("pin ~Ivo's message", "no")
    assert result.questions[0].startswith("Did you mean Pin")
    assert tab.js("[done, document.querySelector('[role=menu]')]") == [[], None]


def test_the_first_of_a_list_of_links_stands_for_no_other():
    links = [Element(at, "link", name) for at, name in enumerate(("Boiler", "Receipts"), 1)]
    scene = Scene.of(view_of(block("item", *links, Text("Recent"))))
    (errand,) = errands_in(Phrase.of("delete receipts"), scene)
    assert not errand.items
