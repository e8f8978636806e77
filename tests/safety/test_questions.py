"""A payment up for review is asked about, and a question names what is acted on."""

import pytest

from cdpagent import Click
from cdpagent.agent.user import ScriptedUser
from cdpagent.core.events import Asked
from cdpagent.core.principal import Principal
from cdpagent.planners.base import Done
from cdpagent.safety.classify import classify
from cdpagent.safety.proposals import propose
from tests.scripted_planner import run_with

REVIEWS = {
    "<div role=dialog><p>$75.00 from Checking to Ana Ruiz today</p><button>Cancel</button>{}</div>",
    "<div role=dialog><p>Fee $1.00</p><p>Amount: $75.00</p><p>To: Ana Ruiz</p>{}</div>",
    "<h1>Check your details</h1><dl><dt>Payee<dd>Ana Ruiz<dt>Amount<dd>$75.00"
    "<dt>Balance after<dd>$900.00</dl><button>Back</button>{}",
    "<h1>Payments</h1><p>You are sending $75.00 to Ana Ruiz.</p>{}",
}
GO_AHEADS = ("Looks right", "All correct", "Off it goes", "Got it", "Splendid", "Save")
NO_PAYMENTS = """
<div role=dialog><p>$75.00 to Ana Ruiz</p><button id=x>Edit details</button><button>Splendid</button></div>
<div role=dialog><p>Sent $75.00 to Ana Ruiz</p><button id=x>Print</button><button>Close</button></div>
<div role=dialog><p>Sent $75.00 to Ana Ruiz</p><button id=x>Close</button></div>
<div role=dialog><h2>Mug</h2><p>$9</p><button id=x>Add to cart</button></div>
<div role=dialog><p>$9</p><button id=x>Teal</button><button>Red</button><button>Tan</button><button>Pink</button></div>
<h2>Reviews</h2><p>Worth the $9.</p><button id=x>Funny</button>
"""
MENU = """<script>function menu(button) {
  button.ariaExpanded = true;
  document.body.insertAdjacentHTML('beforeend', '<div role=menu><button role=menuitem>Delete</button></div>');
}</script>"""


async def judged(agent, show, html):
    show(html)
    view = await agent.observe()
    [button] = (one for one in view.elements if one.attributes.get("id") == "x")
    action = Click(ref=button.ref)
    verdict = classify(action, view, Principal.PERSON)
    return verdict.needs_consent(named=True), propose(action, verdict, view, str)


async def test_the_go_ahead_of_a_review_asks_with_payee_and_amount(agent, show):
    for html in REVIEWS:
        for label in GO_AHEADS:
            asks, about = await judged(agent, show, html.format(f"<button id=x>{label}</button>"))
            assert (asks, about.onto, about.amount) == (True, "Ana Ruiz", "$75.00"), (html, label)


async def test_other_buttons_beside_an_amount_do_not(agent, show):
    for html in NO_PAYMENTS.strip().splitlines():
        assert not (await judged(agent, show, html))[0], html


async def test_a_post_goes_by_its_author_and_words_and_not_by_its_age(agent, show):
    post = "<article><a href=# onclick=''>Ana Ruiz</a> 4h <p>Rain again</p><button id=x>Delete</button></article>"
    assert (await judged(agent, show, post))[1].thing == "Ana Ruiz, Rain again"


async def question_after(runner, *names):
    async def pursue(task):
        for name in names:
            *_, last = (one for one in task.view.elements if one.name == name)
            await task.act(Click(ref=last.ref), name, named=True)
        return Done("")

    await run_with(runner, pursue, ScriptedUser())
    return [one for one in runner.events if isinstance(one, Asked)][-1].question.text


@pytest.mark.parametrize("declared", ["aria-haspopup=menu", ""])
async def test_a_menus_entry_names_the_row_that_opened_it(runner, show, declared):
    row = f"<tr><td>{{}}<td><button {declared} onclick=menu(this)>Options</button>"
    show(f"{MENU}<table>{row.format('Rota')}{row.format('Minutes')}</table><h2>Archive</h2>")
    assert 'for "Minutes"' in await question_after(runner, "Options", "Delete")


async def test_a_pages_own_menu_names_the_page(runner, show):
    show(
        f"{MENU}<h1>Leaking tap</h1><div><h3>Tags</h3><button>Edit</button></div>"
        "<button aria-haspopup=menu onclick=menu(this)>Options</button>"
    )
    assert 'under "Leaking tap"' in await question_after(runner, "Options", "Delete")
