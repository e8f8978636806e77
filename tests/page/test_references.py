from cdpagent import Click, Navigate
from tests.views import named, ref


async def test_references_survive_changes_around_and_within(agent, show, tab):
    show("""<ul id=l><li>Tea <button onclick="this.textContent='Pause'">Play</button></ul>""")
    play = await ref(agent, "Play")
    tab.js("l.insertAdjacentHTML('afterbegin', '<li>Jam <button>New</button>')")
    assert await ref(agent, "Play") == play
    assert named((await agent.act(Click(ref=play))).view, "Pause").ref == play


async def test_a_score_that_changes_is_no_change_of_subject(agent, show):
    post = '<li><b>141</b><button onclick="previousSibling.textContent++">Up</button> On {}'
    show(f"<ul>{post.format('tea')}{post.format('jam')}</ul>")
    up = (await agent.observe()).elements[0].ref
    assert [(await agent.act(Click(ref=up))).ok for _ in range(2)] == [True, True]


async def test_a_replaced_element_fails_by_name(agent, show, tab):
    show("<div id=d><button onclick=\"document.title='hit'\">Save</button></div>")
    save = await ref(agent, "Save")
    tab.js("d.innerHTML = 'Another draft' + d.innerHTML")
    step = await agent.act(Click(ref=save))
    assert (step.problem, step.detail) == ("gone", 'The button "Save" is gone from the page.')
    assert tab.js("document.title") == ""


async def test_a_reference_from_the_last_page_hits_nothing_on_this_one(agent, show, site, tab):
    html = "<button onclick=\"document.title='hit'\">Save</button>"
    show(html)
    save = await ref(agent, "Save")
    view = (await agent.act(Navigate(url=site.page(html)))).view
    assert named(view, "Save").ref != save
    step = await agent.act(Click(ref=save))
    assert step.problem == "gone"
    assert '"Save"' in step.detail
    assert tab.js("document.title") == ""


async def test_a_row_reused_for_other_data_gets_new_references(agent, show, tab):
    row = "<li><button onclick=\"document.title='hit'\">Drop</button> <span>{}</span>"
    show(f"<ul>{row.format('Order 1001')}{row.format('Order 1002')}</ul>")
    first = (await agent.observe()).elements[0].ref
    tab.js("document.querySelector('span').firstChild.data = 'Order 1003'")
    assert (await agent.act(Click(ref=first))).problem == "gone"
    assert (await agent.observe()).elements[0].ref != first
    assert (await agent.act(Click(ref=first))).problem == "gone"
    assert tab.js("document.title") == ""


async def test_a_button_that_was_relabelled_since_the_snapshot_is_not_pressed(agent, show, tab):
    show("<button id=b onclick=\"document.title='hit'\">Next</button>")
    button = await ref(agent, "Next")
    tab.js("b.textContent = 'Pay now'")
    step = await agent.act(Click(ref=button))
    assert 'now reads "Pay now"' in step.detail
    assert tab.js("document.title") == ""


async def test_an_unknown_reference(agent, show):
    show("<p>Nothing</p>")
    assert (await agent.act(Click(ref=99))).detail == "Reference 99 is not on this page."
