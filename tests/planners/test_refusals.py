"""A press that the page refuses is not called done."""

import pytest

SAYS = """<p id=note {role}></p><button onclick="note.textContent = `{text}`">Save</button>"""


@pytest.mark.parametrize(
    ("role", "text", "status"),
    [
        ("role=alert", "Could not save: no network", "failed"),
        ("", "Error: the name is taken", "failed"),
        ("role=alert", "Saved with no errors", "done"),
    ],
)
async def test_by_its_notice(show, agent, role, text, status):
    show(SAYS.format(role=role, text=text))
    result = await agent.do("save")
    assert result.status == status
    assert text in result.say


async def test_a_form_that_the_server_sends_back(show, site, agent):
    again = site.page("<title>Error: Edit</title><p>Please correct the error below.")
    show(f"<form method=post action={again}><input name=a value=b><button>Save</button></form>")
    result = await agent.do("save")
    assert (result.status, result.say) == (
        "failed",
        "I pressed Save, but the page says: Please correct the error below.",
    )


async def test_a_posted_comment_about_an_error_is_no_failure(show, agent):
    show("""<p id=thread></p><textarea id=box aria-label=Comment>Sorry, I could not come</textarea>
        <button onclick="thread.textContent = box.value; box.value = ''">Post</button>""")
    assert (await agent.do("click Post", yes=True)).status == "done"


async def test_an_entry_is_chosen_by_its_menus_name(page, clicked):
    page("""<a id=guide href=/x>Two-factor actions guide</a>
        <button aria-haspopup=menu onclick="entries.hidden = false">Actions</button>
        <ul id=entries role=menu hidden>
        <li role=menuitem id=one>Action 1<li role=menuitem id=two>Action 2</ul>""")
    assert await clicked("choose action two from the actions menu") == "two"
