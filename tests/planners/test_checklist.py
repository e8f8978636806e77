"""A list of tasks with one box over it, whose rows show their commands under the pointer."""

import pytest

from cdpagent.core.view import Element, Text
from cdpagent.planners.direct.decide import Confirm
from tests.planners.still_page import acts_on, block, field, verdict_on, view_of

TASKS = """<style>.destroy, .edit, .editing label { display: none } .destroy:after { content: "✖" }
  li:hover .destroy, .editing .edit { display: inline }</style>
<h1>Chores</h1><input id=box placeholder="What is next?"><ul id=list></ul>
<ul><li><a href=#a>All</a><li><a href=#o>Open</a></ul><button>Clear finished</button>
<footer>Double-click a chore to edit it</footer>
<script>
function add(text) {
  const row = list.appendChild(document.createElement("li"));
  row.innerHTML = `<input type=checkbox><label>${text}</label>
    <button class=destroy></button><input class=edit>`;
  const [, label, destroy, edit] = row.children;
  destroy.onclick = () => row.remove();
  label.ondblclick = () => { row.className = "editing"; edit.value = label.innerText; edit.focus() };
  edit.onchange = () => { label.innerText = edit.value; row.className = "" };
}
["Pay rent", "Feed the cat", "Call Ann"].forEach(add);
box.addEventListener("change", () => { add(box.value); box.value = "" });
</script>"""
SHOWN = """[...list.children].map(
    (one) => one.children[1].textContent + (one.firstChild.checked ? " ✓" : "")).join()"""


@pytest.mark.parametrize(
    ("words", "replies", "wanted"),
    [
        ("add a task called buy milk", ["yes"], "Pay rent,Feed the cat,Call Ann,buy milk"),
        ("complete call Ann", ["yes"], "Pay rent,Feed the cat,Call Ann ✓"),
        ("delete call Ann", ["yes"], "Pay rent,Feed the cat"),
        ("remove feed the cat", ["yes"], "Pay rent,Call Ann"),
        ("rename feed the cat to feed the dog", [], "Pay rent,feed the dog,Call Ann"),
        ("rename pay rent to pay gas", ["yes"], "pay gas,Feed the cat,Call Ann"),
    ],
)
async def test_a_verb_on_a_task(agent, show, tab, words, replies, wanted):
    show(TASKS)
    result = await agent.do(words, replies=replies)
    assert (result.status, tab.js(SHOWN)) == ("done", wanted), result.say
    assert len(result.questions) == len(replies)


async def test_the_list_is_read_and_not_its_filters(agent, show):
    show(TASKS)
    assert "1, Pay rent; 2, Feed the cat; 3, Call Ann" in (await agent.do("read the list")).say


def checklist(box):
    tasks = enumerate(("Buy milk", "Mend the fence"), 2)
    rows = [block("item", Element(ref, "checkbox", name), Text(name)) for ref, name in tasks]
    return view_of(box, block("list", *rows))


@pytest.mark.parametrize(
    "words", ["add walk the dog", "add a task walk the dog", "put walk the dog on my list"]
)
def test_an_entry_is_a_guess_unless_the_box_says_that_it_adds(words):
    typing, enter = acts_on(checklist(field(1, "New task")), words)
    assert (typing.value, enter.value) == ("walk the dog", "Enter")
    guess = verdict_on(checklist(field(1, "What needs doing?")), words)
    assert (type(guess), guess.candidate.moves[0].value) == (Confirm, "walk the dog")
    assert not acts_on(checklist(field(1, "Add your email")), words)
